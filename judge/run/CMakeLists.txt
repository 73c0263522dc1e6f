find_path(SECCOMP_INCLUDE_DIR seccomp.h)
find_library(SECCOMP_LIBRARY seccomp)
descent_require(SECCOMP_INCLUDE_DIR libseccomp-dev)
descent_require(SECCOMP_LIBRARY libseccomp-dev)
find_package(Threads REQUIRED)

add_library(
  judge_run STATIC
  build.cpp build_cache.cpp call_filter.cpp call_monitor.cpp channel.cpp compile.cpp dialogue.cpp ending.cpp
  file_rules.cpp fork_server.cpp imports.cpp java.cpp language.cpp launcher.cpp machine.cpp process_tree.cpp program.cpp
  sandbox.cpp scratch.cpp source.cpp spawn.cpp streams.cpp toolchain.cpp watch.cpp)
# The fork server's Python source, as a string literal.
file(READ fork_server.py fork_server_source)
file(CONFIGURE OUTPUT fork_server_source.inc CONTENT "R\"python(@fork_server_source@)python\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fork_server.py)
target_include_directories(judge_run PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(judge_run SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIR})
target_link_libraries(judge_run PUBLIC judge_base Threads::Threads PRIVATE ${SECCOMP_LIBRARY})

descent_fuzzer(build_words_fuzzer SOURCES words_fuzz.cpp LINK judge_run)

if(BUILD_TESTING)
  add_executable(misbehave misbehave.c)
  target_link_libraries(misbehave PRIVATE Threads::Threads)
  set_target_properties(misbehave PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_library(uses_misbehave INTERFACE)
  target_compile_definitions(uses_misbehave INTERFACE MISBEHAVE="$<TARGET_FILE:misbehave>")
endif()
descent_test(
  judge_run_test
  SOURCES build_test.cpp confinement_test.cpp fork_server_test.cpp sandbox_test.cpp test_main.cpp words_test.cpp
  LINK judge_run uses_misbehave
  NEEDS misbehave)
