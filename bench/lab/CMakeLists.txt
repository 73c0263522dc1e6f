# A library of its own, so that it gets plain -O2 and none of the engine's flags.
add_library(adam_loop STATIC ../baselines/adam_loop.cpp)

add_executable(map_bench map_bench.cpp)
target_link_libraries(map_bench PRIVATE lab_engine adam_loop benchmark::benchmark_main)

add_executable(remedy_bench remedy_bench.cpp)
target_link_libraries(remedy_bench PRIVATE lab_engine benchmark::benchmark_main)

add_executable(best_rate_bench best_rate_bench.cpp)
target_link_libraries(best_rate_bench PRIVATE lab_engine benchmark::benchmark_main)
