// JSON text to values, with errors that name the field.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "lab/record/checkpoint.h"

namespace descent::lab {

// The arrays under "path" keys are kept out of the tree, where a point would take five times the memory.
// In the tree, each is replaced by its index in `paths`.
struct Document {
    explicit Document(std::string_view text, const OnProgress& on_progress = {});  // throws InputError

    nlohmann::json root;
    std::vector<std::vector<Point>> paths;  // y is NaN where a point has one number
};

// A value and where it stands. Every accessor throws InputError if it is not of that kind.
class Field {
  public:
    Field(const nlohmann::json& value, std::string name) : value_(value), name_(std::move(name)) {}

    bool has(std::string_view key) const;  // and it is not null
    Field operator[](std::string_view key) const;
    std::vector<Field> items() const;

    double number() const;
    std::int64_t whole(std::int64_t most) const;  // from 0
    bool flag() const;
    const std::string& text() const;
    Point point(int variables) const;

    void require(bool holds, std::string_view expected) const;

  private:
    const nlohmann::json& value_;
    std::string name_;
};

}  // namespace descent::lab
