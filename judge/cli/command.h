// How a subcommand joins descent-judge. Its file ends with:
//     const bool registered = register_command({.position = 10, .name = "test", ...});
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

#include "judge/check/check.h"

namespace descent::judge {

// Runs the subcommand and returns the exit status. Faults are thrown, and main reports them.
using Action = std::function<int()>;

struct Command {
    int position;  // in --help, lowest first
    const char* name;
    const char* summary;
    const char* example;                   // one or more lines, each a whole command
    Action (*declare)(CLI::App& command);  // adds the options; the action owns their values
    int fault_status = 2;                  // for wrong use and for our own faults
};

bool register_command(const Command& command);

// --compare and --tolerance
void add_comparison_options(CLI::App& command, Comparison& comparison);

// Refuses what CLI11 would wrap round or read as octal or hexadecimal: -1, 010, 0x10.
CLI::Validator whole_number();

// The table of groups, for a command's help.
std::string groups_help();

}  // namespace descent::judge
