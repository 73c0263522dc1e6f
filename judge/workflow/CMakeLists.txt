add_executable(closed_form ../submissions/accepted/closed_form.c)
set_target_properties(closed_form PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_options(closed_form PRIVATE -s)
set(closed_form_path "${CMAKE_CURRENT_BINARY_DIR}/closed_form")
set_source_files_properties(closed_form.cpp PROPERTIES OBJECT_DEPENDS "${closed_form_path}"
                            COMPILE_DEFINITIONS "CLOSED_FORM_PATH=\"${closed_form_path}\"")

find_package(Threads REQUIRED)
add_library(judge_workflow STATIC bench.cpp closed_form.cpp failure.cpp referee.cpp stress.cpp test.cpp
                                  test_folder.cpp)
add_dependencies(judge_workflow closed_form)
target_link_libraries(judge_workflow PUBLIC judge_check judge_quadratic judge_run Threads::Threads)

descent_test(judge_workflow_test SOURCES referee_test.cpp test_folder_test.cpp LINK judge_workflow)
