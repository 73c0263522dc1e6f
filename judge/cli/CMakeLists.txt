descent_find(CLI11 libcli11-dev)
descent_find(nlohmann_json nlohmann-json3-dev)

add_library(judge_units STATIC units.cpp)
target_link_libraries(judge_units PUBLIC support)
descent_fuzzer(units_fuzzer SOURCES units_fuzz.cpp LINK judge_units)

descent_command(
  descent-judge
  SOURCES class_report.cpp data_commands.cpp failure_report.cpp json_report.cpp judging_commands.cpp keep.cpp main.cpp
          options.cpp problem_choice.cpp stress_choice.cpp stress_commands.cpp text_report.cpp verify_report.cpp
          wording.cpp
  LINK judge_export judge_package judge_quadratic_problem judge_units judge_workflow CLI11::CLI11
       nlohmann_json::nlohmann_json)

descent_test(judge_data_commands_test SOURCES data_commands_test.cpp LINK judge_quadratic NEEDS descent-judge)
descent_test(
  judging_test
  SOURCES any_problem_test.cpp building_test.cpp judging_test.cpp package_test.cpp stress_test.cpp
  LINK judge_quadratic judge_run judge_units uses_misbehave nlohmann_json::nlohmann_json
  NEEDS descent-judge misbehave)
