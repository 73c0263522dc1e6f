#include "lab/record/document.h"

#include <fmt/format.h>

#include "lab/record/format.h"

namespace descent::lab {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_depth = 32;
constexpr std::size_t max_values = 5'000'000;  // outside the paths; a change of settings has 14

// Receives the parser's events, as nlohmann::json_sax lays them down.
class Builder {
  public:
    Builder(std::string_view text, Document& document, std::function<void(double)> on_points)
        : text_(text), document_(document), on_points_(std::move(on_points)) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
    bool number_float(double value, const std::string&) { return number(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    bool binary(Json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Json::object()); }
    bool end_object() { return close(); }

    bool key(std::string& key) {
        key_ = std::move(key);
        return true;
    }

    bool start_array(std::size_t) {
        if (path_depth_ == 0) {
            if (open_.empty() || !open_.back()->is_object() || key_ != "path") return open(Json::array());
            add(document_.paths.size());
            document_.paths.emplace_back();
        } else {
            require_in_path(path_depth_ == 1);
            document_.paths.back().push_back({NAN, NAN});
            coordinates_ = 0;
            if (++points_ % points_per_report == 0) on_points_(static_cast<double>(points_));
        }
        ++path_depth_;
        return true;
    }

    bool end_array() {
        if (path_depth_ == 0) return close();
        require_in_path(path_depth_-- == 1 || coordinates_ > 0);
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception&) {
        if (text_.starts_with("\xff\xfe") || text_.starts_with("\xfe\xff"))
            throw InputError("it is UTF-16; save it as UTF-8");
        if (position > text_.size()) throw InputError(text_.empty() ? "it is empty" : "it is cut short");
        const std::string_view before = text_.substr(0, position - 1);
        throw InputError(
            fmt::format("line {} is not valid JSON", 1 + std::count(before.begin(), before.end(), '\n')));
    }

  private:
    static void require_in_path(bool holds) {
        if (!holds) throw InputError("a path must be a list of points, each one or two numbers");
    }

    bool number(double value) {
        if (path_depth_ == 0) return add(value);
        require_in_path(path_depth_ == 2 && coordinates_ < 2);
        document_.paths.back().back()[coordinates_++] = value;
        return true;
    }

    Json& place_for_next() {
        require_in_path(path_depth_ == 0);
        if (++values_ > max_values)
            throw InputError(fmt::format("it has over {} values besides its paths", max_values));
        if (open_.empty()) return document_.root;
        return open_.back()->is_object() ? (*open_.back())[key_] : open_.back()->emplace_back();
    }

    bool add(Json value) {
        place_for_next() = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (open_.size() == max_depth)
            throw InputError(fmt::format("it is nested more than {} deep", max_depth));
        open_.push_back(&(place_for_next() = std::move(container)));
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    Document& document_;
    std::function<void(double)> on_points_;
    std::vector<Json*> open_;
    std::string key_;
    std::size_t values_ = 0, points_ = 0;
    int path_depth_ = 0;  // 1 in a path, 2 in one of its points
    int coordinates_ = 0;
};

}  // namespace

Document::Document(std::string_view text, const OnProgress& on_progress) {
    // Nearly every '[' of a long file opens a point.
    const double arrays = static_cast<double>(std::count(text.begin(), text.end(), '['));
    Builder builder(text, *this, [&](double points) {
        if (on_progress) on_progress(points / arrays);
    });
    Json::sax_parse(text.data(), text.data() + text.size(), &builder);
}

void Field::require(bool holds, std::string_view expected) const {
    if (!holds) throw InputError(fmt::format("{} must be {}", name_.empty() ? "it" : name_, expected));
}

bool Field::has(std::string_view key) const {
    require(value_.is_object(), "an object");
    const auto found = value_.find(key);
    return found != value_.end() && !found->is_null();
}

Field Field::operator[](std::string_view key) const {
    const std::string name = fmt::format("{}{}{}", name_, name_.empty() ? "" : ".", key);
    if (!has(key)) throw InputError(name + " is missing");
    return {*value_.find(key), name};
}

std::vector<Field> Field::items() const {
    require(value_.is_array(), "a list");
    std::vector<Field> fields;
    fields.reserve(value_.size());
    for (const Json& item : value_) fields.emplace_back(item, fmt::format("{}[{}]", name_, fields.size()));
    return fields;
}

double Field::number() const {
    require(value_.is_number(), "a number");
    return value_.get<double>();
}

std::int64_t Field::whole(std::int64_t most) const {
    const double value = number();
    require(value >= 0 && value <= static_cast<double>(most) && value == std::trunc(value),
            fmt::format("a whole number from 0 to {}", most));
    return static_cast<std::int64_t>(value);
}

bool Field::flag() const {
    require(value_.is_boolean(), "true or false");
    return value_.get<bool>();
}

const std::string& Field::text() const {
    require(value_.is_string(), "a string");
    return value_.get_ref<const std::string&>();
}

Point Field::point(int variables) const {
    const std::vector<Field> numbers = items();
    require(static_cast<int>(numbers.size()) == variables,
            variables == 1 ? "one number in a list" : "two numbers");
    return {numbers[0].number(), variables == 2 ? numbers[1].number() : 0};
}

}  // namespace descent::lab
