add_library(judge_problem STATIC answer.cpp case.cpp cursor.cpp generate.cpp groups.cpp
                                 literal.cpp shrink.cpp simpler.cpp validate.cpp)
target_link_libraries(judge_problem PUBLIC judge_base)
