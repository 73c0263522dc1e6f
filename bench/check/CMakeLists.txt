add_executable(fscanf_check ../baselines/fscanf_check.cpp)
add_executable(check_bench check_bench.cpp)
target_link_libraries(check_bench PRIVATE judge_quadratic test_support benchmark::benchmark_main)
target_compile_definitions(check_bench PRIVATE JUDGE="$<TARGET_FILE:descent-judge>"
                                               FSCANF_CHECK="$<TARGET_FILE:fscanf_check>")
add_dependencies(check_bench descent-judge fscanf_check)
