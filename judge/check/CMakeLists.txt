add_library(judge_check STATIC check.cpp words.cpp)
target_link_libraries(judge_check PUBLIC judge_base)
