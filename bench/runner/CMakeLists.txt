descent_find(nlohmann_json nlohmann-json3-dev)

add_executable(runner_typical ../baselines/typical.cpp)
add_executable(runner_bench runner_bench.cpp)
target_link_libraries(runner_bench PRIVATE judge_quadratic test_support nlohmann_json::nlohmann_json
                                           benchmark::benchmark_main)
target_compile_definitions(runner_bench PRIVATE JUDGE="$<TARGET_FILE:descent-judge>"
                                                TYPICAL="$<TARGET_FILE:runner_typical>"
                                                CHECKER="$<TARGET_FILE:fscanf_check>")
add_dependencies(runner_bench descent-judge fscanf_check runner_typical)
