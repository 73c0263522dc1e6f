// Options as text to a setup, and back. The command line and the page's links and fields all come through
// here.
#pragma once

#include <string>
#include <vector>

#include "lab/optimize/setup.h"

namespace descent::lab {

struct Option {
    std::string name;  // without dashes
    std::string text;

    bool operator==(const Option&) const = default;
};

using Options = std::vector<Option>;  // in the order given; a name may repeat

// The text of an option that takes one value. Throws an OptionError if it is given different ones.
std::optional<std::string> single_value(const Options& options, std::string_view name);

struct Request {
    Setup setup;
    std::vector<std::size_t> best_rates =
        {};  // the methods that ask for their best rate; see race/best_rate.h

    bool names_rate = false;  // for all methods or for one

    // A complaint for each setting that was given but that no run uses. It is in the setup all the same.
    std::vector<OptionError> idle = {};
};

// Lays the options over `base`: start, optimizer, each of all_settings, steps, restarts, seed and view. There
// is a method for each optimizer and each combination of its settings' values. Throws OptionError.
Request read_options(const Options& options, Setup base);

// The fewest options that make `setup` of `base`. A command leaves out the settings that no run uses.
enum class IdleSettings { kept, left_out };
Options options_for(const Setup& setup, const Setup& base, IdleSettings idle = IdleSettings::kept);

// Every setting, as text that reads back exactly.
Options options_of(const Settings& settings);

// These throw OptionError.
Point read_start(std::string_view text, const Formula& formula);
View read_view(std::string_view text);

}  // namespace descent::lab
