#include "lab/optimize/labels.h"

#include <fmt/format.h>

#include <map>

namespace descent::lab {
namespace {

// More than anyone types, and few enough for a legend.
constexpr int label_digits = 6;

// Whether the reader could not take the setting for granted. A rate is always news, unless it is the full
// step of an optimizer that chooses its own.
bool is_news(const Setting& setting, const Method& method) {
    if (setting.name == "lr") return !method.optimizer->chooses_step || method.settings.rate != full_step;
    return uses(method, setting.name) && setting.text(method.settings) != setting.text({});
}

// Whether all the methods use the setting, with one value.
bool is_shared(const Setting& setting, const std::vector<Method>& methods) {
    const std::string first = setting.text(methods[0].settings);
    return std::all_of(methods.begin(), methods.end(), [&](const Method& method) {
        return uses(method, setting.name) && setting.text(method.settings) == first;
    });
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
        const auto has_news = [&](const Method& method) { return is_news(setting, method); };
        if (is_shared(setting, methods) || std::none_of(methods.begin(), methods.end(), has_news)) continue;
        for (std::size_t index = 0; index < methods.size(); ++index) {
            const Method& method = methods[index];
            // Beside "momentum 0.5", the default needs saying too.
            const bool contrasts =
                setting.name != "lr" && uses(method, setting.name) && !setting.text(method.settings).empty();
            if (has_news(method) || contrasts)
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
        const auto has_news = [&](const Method& method) { return is_news(setting, method); };
        if (setting.name != "tol" && is_shared(setting, methods) &&
            std::any_of(methods.begin(), methods.end(), has_news)) {
            labels.push_back(setting_label(setting, methods[0].settings));
        }
    }
    return labels;
}

}  // namespace descent::lab
