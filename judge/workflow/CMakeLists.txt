add_library(judge_workflow STATIC bench.cpp failure.cpp referee.cpp stress.cpp test.cpp verify.cpp)
target_link_libraries(judge_workflow PUBLIC judge_problem)

descent_test(judge_workflow_test SOURCES referee_test.cpp LINK judge_workflow)
