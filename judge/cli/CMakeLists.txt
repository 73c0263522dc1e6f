descent_find(CLI11 libcli11-dev)

descent_command(
  descent-judge
  SOURCES command.cpp data_commands.cpp export_command.cpp main.cpp
  LINK judge_check judge_export judge_quadratic CLI11::CLI11)
descent_test(judge_data_commands_test SOURCES data_commands_test.cpp LINK judge_quadratic NEEDS descent-judge)

include(judging.cmake)
