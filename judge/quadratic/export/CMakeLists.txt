# The command carries every file of the package, so that it exports with the checkout gone.
set(names "")
set(paths "")
# embed(FOLDER_IN_PACKAGE SOURCE_FOLDER PATTERN...)
function(embed target_folder source_folder)
  list(TRANSFORM ARGN PREPEND "${source_folder}/")
  file(GLOB found CONFIGURE_DEPENDS LIST_DIRECTORIES false RELATIVE "${source_folder}" ${ARGN})
  list(TRANSFORM found PREPEND "${target_folder}/" OUTPUT_VARIABLE new_names)
  list(TRANSFORM found PREPEND "${source_folder}/" OUTPUT_VARIABLE new_paths)
  set(names ${names} ${new_names} PARENT_SCOPE)
  set(paths ${paths} ${new_paths} PARENT_SCOPE)
endfunction()

embed(problem_statement "${CMAKE_CURRENT_SOURCE_DIR}" problem.en.tex)
embed(input_validators/validate "${CMAKE_CURRENT_SOURCE_DIR}/validator" build main.cpp)
embed(input_validators/validate "${PROJECT_SOURCE_DIR}"
      judge/base/decimal.cpp judge/base/decimal.h judge/base/reader.cpp judge/base/reader.h judge/quadratic/case.h
      judge/quadratic/cursor.cpp judge/quadratic/cursor.h judge/quadratic/validate.cpp judge/quadratic/validate.h
      support/descriptor.h)
embed(submissions "${PROJECT_SOURCE_DIR}/judge/submissions" */*.c */*.cpp */*.java */*.py */*.rs)

add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded_files.cpp "-DNAMES=${names}" "-DPATHS=${paths}" -P
          "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake ${paths}
  COMMENT "Embedding the problem package"
  VERBATIM)

add_library(judge_export STATIC export.cpp "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp")
target_link_libraries(judge_export PUBLIC judge_package judge_quadratic)

# Built here only so that warnings and lint reach it.
add_library(package_validator OBJECT validator/main.cpp)

descent_test(judge_export_test SOURCES export_test.cpp LINK judge_check judge_export NEEDS descent-judge)
