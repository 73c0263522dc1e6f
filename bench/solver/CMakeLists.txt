find_path(FAST_FLOAT fast_float/fast_float.h)
descent_require(FAST_FLOAT libfast-float-dev)

# The contenders are linked statically, as on the original judge and as descent-solve is.
foreach(peer typical library expert)
  add_executable(${peer} ../baselines/${peer}.cpp)
  target_link_options(${peer} PRIVATE -static)
endforeach()
foreach(variant solution solution_unoptimised)
  add_executable(${variant} "${PROJECT_SOURCE_DIR}/solution/solution.cpp")
  set_target_properties(${variant} PROPERTIES CXX_STANDARD 11)
  target_link_options(${variant} PRIVATE -static)
endforeach()
target_compile_options(solution_unoptimised PRIVATE -O0)

add_executable(solver_bench process_bench.cpp)
target_link_libraries(solver_bench PRIVATE judge_quadratic test_support benchmark::benchmark)
target_compile_definitions(solver_bench PRIVATE CONTENDERS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                                                COMMAND="$<TARGET_FILE:descent-solve>")
add_dependencies(solver_bench typical library expert solution solution_unoptimised descent-solve)

add_executable(stages_bench stages_bench.cpp)
target_link_libraries(stages_bench PRIVATE solver judge_quadratic benchmark::benchmark_main)
