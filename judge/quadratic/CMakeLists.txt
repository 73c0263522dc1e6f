add_library(judge_quadratic STATIC answer.cpp case.cpp cursor.cpp generate.cpp groups.cpp
                                 literal.cpp shrink.cpp simpler.cpp validate.cpp)
target_link_libraries(judge_quadratic PUBLIC judge_base judge_shrink)

descent_test(
  judge_quadratic_test
  SOURCES answer_test.cpp generate_test.cpp literal_test.cpp shrink_test.cpp validate_test.cpp
  LINK judge_quadratic)
descent_fuzzer(validate_fuzzer SOURCES validate_fuzz.cpp LINK judge_quadratic)
