# Tests that join the parts, which do not include each other.
descent_fuzzer(solver_fuzzer SOURCES solver_fuzz.cpp LINK solver_testing judge_quadratic)
descent_test(
  joint_test
  SOURCES solver_test.cpp story_test.cpp
  LINK judge_quadratic solver_testing
  NEEDS descent-solve descent-judge descent-lab)
if(NOT BUILD_TESTING)
  return()
endif()

function(test_build name)
  add_test(NAME "Builds.${name}" COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-build"
                                         "$<TARGET_FILE:descent-judge>" ${ARGN})
endfunction()

test_build(OriginalJudge g++ -std=gnu++11 -static)
test_build(Sanitized g++ -std=c++11 -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
test_build(UnsignedChar g++ -std=c++11 -O2 -funsigned-char)
test_build(ChineseCharset g++ -std=gnu++11 -fexec-charset=GBK)
find_program(CLANG clang++)
if(NOT CLANG)
  message(STATUS "solution.cpp will not be tested with Clang. Install it with: sudo apt-get install clang")
endif()
foreach(standard 11 14 17 20)
  test_build(Gcc${standard} g++ -std=c++${standard} -O2 -Wextra -pedantic)
  if(CLANG)
    test_build(Clang${standard} "${CLANG}" -std=c++${standard} -O2 -Wextra -pedantic)
  endif()
endforeach()
