#include "judge/package/yaml.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "judge/base/text.h"
#include "support/files.h"

namespace descent::judge {
namespace {

// A real file is a few kilobytes, with a few dozen keys. yaml-cpp finds a key by looking at every one.
constexpr std::size_t max_file_bytes = megabyte;
constexpr std::size_t max_keys = 1000;

// yaml-cpp takes neither a lone CR nor a tab on a blank line.
std::string plain_lines(std::string_view saved) {
    const std::string text = as_unix_text(saved);
    std::string plain;
    for (const std::string_view line : split_lines(text)) plain += trimmed(line).empty() ? "\n" : line;
    return plain;
}

}  // namespace

Yaml::Yaml(const YAML::Node& node, std::filesystem::path file, std::string key)
    : node_(node), file_(std::move(file)), key_(std::move(key)) {}

Yaml Yaml::load(const std::filesystem::path& file, const Rewrite& rewrite) {
    std::string text = std::filesystem::exists(file) ? read_file(file, max_file_bytes + 1) : "";
    if (text.size() > max_file_bytes) throw ProblemFault(file.string() + " is over 1 MB");
    if (!is_utf16(text)) text = plain_lines(text);
    if (rewrite) text = rewrite(text);
    if (text.size() > max_file_bytes) throw ProblemFault(file.string() + " is over 1 MB with its constants");
    try {
        Yaml top(YAML::Load(text), file, "");
        top.keys();
        return top;
    } catch (const YAML::Exception& error) {
        std::string cause = error.msg;
        if (cause == YAML::ErrorMsg::MAP_VALUE) {
            cause += "; here or just above, a colon lacks its space, or a value with a colon lacks quotes";
        }
        if (contains('\n' + text, "\n*")) cause += "; a key that begins with * needs quotes";
        if (contains(text, "\n\t")) cause += "; indent with spaces, not tabs";
        if (contains(text, "\u00a0")) cause += "; replace its no-break spaces with plain ones";
        if (contains(text, "```")) cause += "; take out the lines with ```";
        throw ProblemFault(
            fmt::format("{}, line {}: this is not YAML: {}", file.string(), error.mark.line + 1, cause));
    }
}

Yaml::operator bool() const { return node_.IsDefined() && !node_.IsNull(); }

bool Yaml::is_map() const { return *this && node_.IsMap(); }

Yaml Yaml::operator[](const std::string& key) const {
    if (*this && !is_map()) keys();
    const std::string name = key_.empty() ? key : key_ + '.' + key;
    return {is_map() && node_[key] ? node_[key] : YAML::Node(), file_, name};
}

std::vector<std::string> Yaml::keys() const {
    if (!*this) return {};
    if (!is_map()) throw fault("expected lines of the form \"key: value\", with a space after the colon");
    if (node_.size() > max_keys) throw fault("this has over 1,000 keys");
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const auto& entry : node_) {
        const Yaml key(entry.first, file_, key_);
        names.push_back(key.text());
        // Readers disagree on which one counts.
        if (!seen.insert(names.back()).second) throw key.fault(names.back() + " is given twice");
    }
    return names;
}

std::string Yaml::text() const {
    if (!*this) return "";
    if (!node_.IsScalar()) throw fault("expected one value");
    return node_.Scalar();
}

std::vector<std::string> Yaml::words() const {
    std::vector<std::string> all;
    if (*this && node_.IsSequence()) {
        for (const YAML::Node& item : node_) all.push_back(Yaml(item, file_, key_).text());
        return all;
    }
    std::istringstream stream(text());
    for (std::string word; stream >> word;) all.push_back(word);
    return all;
}

double Yaml::number(double least, double most) const {
    double value = 0;
    const bool is_number = YAML::convert<double>::decode(node_, value);
    if (is_number && value >= least && value <= most) return value;
    throw fault(
        fmt::format("expected a number from {} to {}, with no unit, not \"{}\"", least, most, text()));
}

void Yaml::note_unknown_keys(std::string_view known, std::vector<std::string>& notes) const {
    constexpr std::size_t most_notes = 20;  // one slip may have been copied into the file of every test
    for (const std::string& key : keys()) {
        if (contains(known, ' ' + key + ' ') || notes.size() >= most_notes) continue;
        const std::string note = (*this)[key].fault("the format has no such key, so it is ignored.").what();
        if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }
}

ProblemFault Yaml::fault(const std::string& cause) const {
    const int line = *this ? node_.Mark().line + 1 : 0;
    return ProblemFault(fmt::format("{}{}: {}{}", file_.string(),
                                    line > 0 ? fmt::format(", line {}", line) : "",
                                    key_.empty() ? "" : key_ + ": ", cause));
}

}  // namespace descent::judge
