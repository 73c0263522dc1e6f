add_library(judge_problem STATIC compare.cpp protocol.cpp)
target_link_libraries(judge_problem PUBLIC judge_check judge_run)
