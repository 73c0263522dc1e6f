add_library(judge_quadratic STATIC answer.cpp case.cpp cursor.cpp generate.cpp groups.cpp
                                 literal.cpp shrink.cpp simpler.cpp validate.cpp)
target_link_libraries(judge_quadratic PUBLIC judge_base judge_shrink)

descent_test(
  judge_quadratic_test
  SOURCES answer_test.cpp generate_test.cpp literal_test.cpp shrink_test.cpp validate_test.cpp
  LINK judge_quadratic)
descent_fuzzer(validate_fuzzer SOURCES validate_fuzz.cpp LINK judge_quadratic)

add_executable(closed_form ../submissions/accepted/closed_form.c)
set_target_properties(closed_form PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_options(closed_form PRIVATE -s)
set(closed_form_path "${CMAKE_CURRENT_BINARY_DIR}/closed_form")
set_source_files_properties(closed_form.cpp PROPERTIES OBJECT_DEPENDS "${closed_form_path}"
                            COMPILE_DEFINITIONS "CLOSED_FORM_PATH=\"${closed_form_path}\"")

# The same as a Problem, for the workflows.
add_library(judge_quadratic_problem STATIC closed_form.cpp problem.cpp ruling.cpp)
add_dependencies(judge_quadratic_problem closed_form)
target_link_libraries(judge_quadratic_problem PUBLIC judge_problem judge_quadratic)
descent_test(judge_quadratic_problem_test SOURCES problem_test.cpp LINK judge_quadratic_problem)

add_subdirectory(export)
