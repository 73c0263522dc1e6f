#include "lab/optimize/labels.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace descent::lab {
namespace {

// More than anyone types, and few enough for a legend.
constexpr int label_digits = 6;

// An optimizer that chooses its own step has no rate to speak of while that is the usual 1.
bool is_worth_naming(const Setting& setting, const Method& method) {
    if (setting.name == "lr" && method.optimizer->chooses_step) return method.settings.rate != full_step;
    return uses(method, setting.name);
}

// The different labels that the setting has among the methods.
std::set<std::string> labels_among(const Setting& setting, const std::vector<Method>& methods) {
    std::set<std::string> labels;
    for (const Method& method : methods) {
        if (uses(method, setting.name)) labels.insert(setting_label(setting, method.settings));
    }
    return labels;
}

// The label that holds for all the methods that it could be thought to hold for, if there is one.
std::optional<std::string> shared_label(const Setting& setting, std::vector<Method> methods) {
    const auto is_plain = [](const Method& method) { return !method.optimizer->chooses_step; };
    if (std::any_of(methods.begin(), methods.end(), is_plain)) {
        std::erase_if(methods, [&](const Method& method) { return !is_worth_naming(setting, method); });
    }
    const std::set<std::string> labels = labels_among(setting, methods);
    return labels.size() == 1 ? std::optional(*labels.begin()) : std::nullopt;
}

}  // namespace

std::string list_text(const std::vector<std::string>& items) {
    if (items.size() < 2) return items.empty() ? "" : items[0];
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string setting_label(const Setting& setting, const Settings& settings) {
    const std::string text = setting.text(settings, label_digits);
    if (setting.name == "gradient")
        return settings.gradient == Gradient::exact ? "exact gradients" : text + " differences";
    if (text.empty()) return fmt::format("the default {}", setting.label);
    return fmt::format("{} {}", setting.label, text);
}

std::vector<std::string> method_labels(const std::vector<Method>& methods) {
    std::vector<std::string> labels;
    labels.reserve(methods.size());
    for (const Method& method : methods) labels.emplace_back(method.optimizer->label);
    for (const Setting& setting : all_settings) {
        if (shared_label(setting, methods)) continue;
        for (std::size_t index = 0; index < methods.size(); ++index) {
            const Method& method = methods[index];
            if (!is_worth_naming(setting, method) || setting.text(method.settings).empty()) continue;
            labels[index] += ", " + setting_label(setting, method.settings);
        }
    }
    std::map<std::string, int> seen;
    for (std::string& label : labels) {
        const int count = ++seen[label];
        if (count > 1) label += fmt::format(" ({})", count);
    }
    return labels;
}

std::vector<std::string> shared_labels(const std::vector<Method>& methods) {
    std::vector<std::string> labels;
    for (const Setting& setting : all_settings) {
        const std::optional<std::string> label = shared_label(setting, methods);
        if (!label || setting.name == "tol") continue;
        const auto names_it = [&](const Method& method) { return is_worth_naming(setting, method); };
        const bool is_news = setting.name == "lr" || label != setting_label(setting, {});
        if (is_news && std::any_of(methods.begin(), methods.end(), names_it)) labels.push_back(*label);
    }
    return labels;
}

}  // namespace descent::lab
