# test, stress and bench.
descent_find(nlohmann_json nlohmann-json3-dev)

add_library(judge_units STATIC units.cpp)
target_link_libraries(judge_units PUBLIC support)
descent_fuzzer(units_fuzzer SOURCES units_fuzz.cpp LINK judge_units)

target_sources(descent-judge PRIVATE failure_report.cpp json_report.cpp judging_commands.cpp text_report.cpp
                                     wording.cpp)
target_link_libraries(descent-judge PRIVATE judge_units judge_workflow nlohmann_json::nlohmann_json)

descent_test(
  judging_test
  SOURCES judging_test.cpp
  LINK judge_units judge_workflow uses_misbehave nlohmann_json::nlohmann_json
  NEEDS descent-judge misbehave)
