add_library(judge_package STATIC folder.cpp submissions.cpp write.cpp)
target_link_libraries(judge_package PUBLIC judge_problem)

descent_test(judge_package_test SOURCES folder_test.cpp LINK judge_package)
