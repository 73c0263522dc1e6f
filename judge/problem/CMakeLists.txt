add_library(judge_problem STATIC answer.cpp case.cpp cursor.cpp generate.cpp groups.cpp
                                 literal.cpp shrink.cpp simpler.cpp validate.cpp)
target_link_libraries(judge_problem PUBLIC judge_base)

descent_test(
  judge_problem_test
  SOURCES answer_test.cpp generate_test.cpp literal_test.cpp shrink_test.cpp validate_test.cpp
  LINK judge_problem)
descent_fuzzer(validate_fuzzer SOURCES validate_fuzz.cpp LINK judge_problem)
