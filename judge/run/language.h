// The languages that a submission may be in. To add one, add a row to the table in language.cpp.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "judge/run/limits.h"

namespace descent::judge {

// What a slow runtime gets on top of the limits.
struct Allowance {
    int time_factor = 1;
    std::chrono::milliseconds extra_time{};
    std::int64_t extra_memory_bytes = 0;

    Limits added_to(Limits limits) const;
};

// In the commands, {source} and {flags} are the user's, {out} is the folder of what the compiler made,
// {home} is where the toolchain lives, {main} is a Java program's main class, and {memory_kb} and
// {stack_kb} are the limits.
struct Language {
    using Words = std::vector<std::string_view>;

    std::string_view name;
    Words extensions{};
    // Its first word is looked up on PATH and is {tool}. What it prints is the compiler's identity, and the
    // lines that hold `home_marker` and then a path name the toolchain's files, {home} first. That leads
    // past pyenv, rustup and their like, whose own start-up would otherwise be charged to the submission.
    Words probe{};
    std::string_view home_marker{};
    std::string_view flags{};
    Words compile{};  // may list the files that it read in {out}/inputs.d, as a Makefile rule
    Words run;
    Allowance allowance{};
    std::string_view out_of_memory{};  // what its runtime prints when an allocation fails
    bool reads_source_folder = false;  // when it runs
    bool names_file_after_class = false;
};

std::span<const Language> languages();

// By extension, or for a script by its first line. Null for any other file.
const Language* find_language(const std::filesystem::path& source);

}  // namespace descent::judge
