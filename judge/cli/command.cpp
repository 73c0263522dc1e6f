#include "judge/cli/command.h"

#include <fmt/format.h>

#include <charconv>

#include "judge/quadratic/groups.h"

namespace descent::judge {

void add_comparison_options(CLI::App& command, Comparison& comparison) {
    static const std::map<std::string, Compare> modes = {
        {"absolute", Compare::absolute}, {"relative", Compare::relative}, {"exact", Compare::exact}};
    const auto set_mode = [&comparison](const std::string& name) {
        if (!modes.contains(name)) throw CLI::ValidationError("--compare", "use absolute, relative or exact");
        comparison.mode = modes.at(name);
    };
    const auto set_tolerance = [&comparison](const std::string& text) {
        const std::optional<Decimal> tolerance = Decimal::parse(text);
        if (!tolerance || tolerance->sign() < 0) {
            throw CLI::ValidationError("--tolerance", "use a number that is 0 or more, such as 1e-6");
        }
        comparison.tolerance = *tolerance;
    };
    command
        .add_option_function<std::string>("--compare", set_mode,
                                          "absolute (default), relative (either error) or exact (as text)")
        ->type_name("MODE");
    command
        .add_option_function<std::string>("--tolerance", set_tolerance, "The error allowed (default 1e-6)")
        ->type_name("NUMBER");
}

CLI::Validator whole_number() {
    const auto complain = [](std::string& text) -> std::string {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || text != std::to_string(value)) {
            return fmt::format("{} is not a whole number in plain digits below 2^64, such as 1000", text);
        }
        return "";
    };
    return {complain, ""};
}

std::string groups_help() {
    std::string help;
    for (const Tier tier : {Tier::contest, Tier::extreme}) {
        help += tier == Tier::contest ? "Contest groups (an honest solution in doubles passes):\n"
                                      : "\nExtreme groups (only an exact one is sure of every digit):\n";
        for (const Group& group : groups()) {
            if (group.tier == tier) help += fmt::format("  {:<10}{}\n", group.name, group.description);
        }
    }
    return help;
}

}  // namespace descent::judge
