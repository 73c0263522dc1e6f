// Settings and setups as JSON, for the run file and for the page, with errors that name the field.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "lab/optimize/setup.h"

namespace descent::lab {

using Json = nlohmann::ordered_json;

// Reading throws an InputError if a key is missing or a value is out of range.
void to_json(Json& json, const Settings& settings);
void from_json(const Json& json, Settings& settings);
void to_json(Json& json, const Method& method);
void from_json(const Json& json, Method& method);
void to_json(Json& json, const View& view);
void from_json(const Json& json, View& view);
void to_json(Json& json, const Setup& setup);
void from_json(const Json& json, Setup& setup);

Json point_json(Point point, int variables);

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

// Says "runs[0].loss must be a number". Each level on the way up adds its part of the name.
struct FieldError : InputError {
    FieldError(const std::string& name, const std::string& problem);
    FieldError within(const std::string& outer) const;

    std::string name, problem;
};

// Readers: each takes a value to its C++ form, or throws a FieldError.
namespace as {

void require(bool holds, std::string_view expected);

double number(const Json& json);
bool flag(const Json& json);
std::string text(const Json& json);

template <class Value>
Value a(const Json& json) {
    return json.get<Value>();
}

struct Whole {
    std::int64_t most;  // from 0
    std::int64_t operator()(const Json& json) const;
};

struct PointOf {
    int variables;
    Point operator()(const Json& json) const;
};

template <class Read>
auto list_of(Read read) {
    return [read](const Json& json) {
        require(json.is_array(), "a list");
        std::vector<decltype(read(json))> items;
        try {
            for (const Json& item : json) items.push_back(read(item));
        } catch (const FieldError& error) {
            throw error.within("[" + std::to_string(items.size()) + "]");
        }
        return items;
    };
}

}  // namespace as

// Whether the object has the key, and it is not null.
bool has(const Json& object, const std::string& key);

template <class Read>
auto field(const Json& object, const std::string& key, Read read) {
    if (!has(object, key)) throw FieldError(key, "is missing");
    try {
        return read(object[key]);
    } catch (const FieldError& error) {
        throw error.within(key);
    }
}

}  // namespace descent::lab
