add_library(judge_shrink STATIC passes.cpp shrinker.cpp)

descent_test(judge_shrink_test SOURCES shrinker_test.cpp LINK judge_shrink)
