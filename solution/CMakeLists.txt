descent_command(descent-solve SOURCES command.cpp)
set_target_properties(descent-solve PROPERTIES CXX_STANDARD 11)
# Loading libraries would take longer than solving a judge's test.
target_link_options(descent-solve PRIVATE -static-libgcc -Wl,--as-needed)
install(FILES solution.cpp DESTINATION "${CMAKE_INSTALL_DATADIR}/descent")

if(BUILD_TESTING OR DESCENT_FUZZ)
  add_library(solution_embedded STATIC embedded.cpp)
endif()
descent_test(
  solution_test
  SOURCES command_test.cpp forms_test.cpp paths_test.cpp
  LINK solution_embedded
  NEEDS descent-solve)
