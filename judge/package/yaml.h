// A value in one of a package's YAML files. Every error names the file, the line and the key.
#pragma once

#include <yaml-cpp/node/node.h>

#include <filesystem>
#include <string>
#include <vector>

#include "judge/problem/problem.h"

namespace descent::judge {

class Yaml {
  public:
    // A file that is absent or empty is a map with no keys. `rewrite` is applied to its text.
    static Yaml load(const std::filesystem::path& file, const Rewrite& rewrite = {});

    Yaml(const Yaml&) = default;
    Yaml& operator=(const Yaml&) = delete;  // yaml-cpp would write through to the document

    // False for a key that is absent or has no value.
    explicit operator bool() const;
    bool is_map() const;

    Yaml operator[](const std::string& key) const;
    std::vector<std::string> keys() const;

    std::string text() const;
    std::vector<std::string> words() const;  // a list, or a text split at white space
    double number(double least, double most) const;

    // Other tools add keys of their own, but a misspelt one must not pass unseen. Each of `known` is between
    // spaces.
    void note_unknown_keys(std::string_view known, std::vector<std::string>& notes) const;

    ProblemFault fault(const std::string& cause) const;

  private:
    Yaml(const YAML::Node& node, std::filesystem::path file, std::string key);

    YAML::Node node_;
    std::filesystem::path file_;
    std::string key_;  // "limits.memory"
};

}  // namespace descent::judge
