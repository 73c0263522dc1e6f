descent_find(CLI11 libcli11-dev)

descent_command(
  descent-judge
  SOURCES command.cpp data_commands.cpp main.cpp
  LINK judge_check judge_problem CLI11::CLI11)

include(judging.cmake)
