#include "lab/record/paths.h"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>
#include <fmt/format.h>

namespace descent::lab {
namespace {

constexpr std::size_t points_per_report = 1 << 15;  // of progress

constexpr std::size_t max_depth = 32;
constexpr std::size_t max_values = 5'000'000;  // a change of settings has about 14
constexpr int max_keys = 1000;                 // of one object, whose keys are searched one by one

// The shortest text that reads back as the same bits. JSON readers take "-0" for the integer 0.
void append_number(std::string& text, double value) {
    if (value == 0 && std::signbit(value)) {
        text += "-0.0";
        return;
    }
    char digits[32];
    text.append(digits, fmt::format_to(digits, FMT_COMPILE("{}"), value));
}

void append_point(std::string& text, Point point, int variables) {
    text += '[';
    for (int axis = 0; axis < variables; ++axis) {
        append_number(text, point[axis]);
        text += axis + 1 < variables ? ',' : ']';
    }
}

// Copies the text, minding only strings and brackets, and leaves the rest of the grammar to the parser.
class Lifter {
  public:
    Lifter(std::string_view text, const OnProgress& on_progress) : text_(text), on_progress_(on_progress) {}

    Lifted lift() {
        while (place_ < text_.size()) {
            const std::size_t first = place_;
            const std::string_view token = next_token();
            lifted_.outline += token;
            if (token == R"("path")") lift_if_list();
            if (place_ == first + 1) count(token[0]);
        }
        return std::move(lifted_);
    }

  private:
    // A whole string, or else one character.
    std::string_view next_token() {
        const std::size_t first = place_++;
        if (text_[first] == '"') {
            while (place_ < text_.size() && text_[place_] != '"') place_ += text_[place_] == '\\' ? 2 : 1;
            place_ = std::min(place_ + 1, text_.size());
        }
        return text_.substr(first, place_ - first);
    }

    void count(char mark) {
        if (mark == '[' || mark == '{') keys_.push_back(0);
        if ((mark == ']' || mark == '}') && !keys_.empty()) keys_.pop_back();
        if (mark == ':' && !keys_.empty()) ++keys_.back();
        if (mark == ',') ++values_;
        if (keys_.size() > max_depth)
            throw InputError(fmt::format("it is nested more than {} deep", max_depth));
        if (values_ > max_values) {
            throw InputError(fmt::format("it has over {} values besides its paths", max_values));
        }
        if (!keys_.empty() && keys_.back() > max_keys) {
            throw InputError(fmt::format("an object has over {} keys", max_keys));
        }
    }

    void skip_space() {
        for (; place_ < text_.size(); ++place_) {
            const char next = text_[place_];
            if (next != ' ' && next != '\n' && next != '\r' && next != '\t') return;
            if (next == '\n') lifted_.outline += next;  // so that the parser's errors name the right line
        }
    }

    bool take(char mark) {
        skip_space();
        const bool found = place_ < text_.size() && text_[place_] == mark;
        if (found) ++place_;
        return found;
    }

    void require(bool holds) const {
        if (holds) return;
        const bool at_end = text_.find_first_of(",]", place_) == std::string_view::npos;
        throw InputError(at_end ? "it is cut short"
                                : "a path must be a list of points, each one or two numbers");
    }

    double number() {
        skip_space();
        double value = 0;
        const auto [end, error] =
            fast_float::from_chars(text_.data() + place_, text_.data() + text_.size(), value);
        require(error == std::errc() && std::isfinite(value));
        place_ = end - text_.data();
        return value;
    }

    Point point() {
        require(take('['));
        Point point = {number(), NAN};
        if (take(',')) point[1] = number();
        require(take(']'));
        return point;
    }

    void lift_if_list() {
        if (!take(':')) return;
        lifted_.outline += ':';
        if (!take('[')) return;
        lifted_.outline += fmt::format("[{}]", lifted_.paths.size());
        std::vector<Point>& path = lifted_.paths.emplace_back();
        if (take(']')) return;
        do {
            path.push_back(point());
            if (path.size() % points_per_report == 0 && on_progress_)
                on_progress_(1.0 * place_ / text_.size());
        } while (take(','));
        require(take(']'));
    }

    std::string_view text_;
    const OnProgress& on_progress_;
    Lifted lifted_;
    std::size_t place_ = 0;
    std::size_t values_ = 0;
    std::vector<int> keys_;  // for each open bracket
};

}  // namespace

void write_with_paths(const Sink& sink, std::string_view outline, const Session& session,
                      const OnProgress& on_progress) {
    constexpr std::string_view opening = R"("path": [)";  // inside a string, its quotes would be escaped
    const int variables = session.formula().variables();
    std::size_t points = 0;
    for (const Run& run : session.runs()) points += run.path.size();
    std::string text;
    std::size_t written = 0;
    for (const Run& run : session.runs()) {
        const std::size_t length = outline.find(opening) + opening.size();
        text += outline.substr(0, length);
        outline.remove_prefix(length);
        for (const Point& point : run.path) {
            if (&point != run.path.data()) text += ',';
            append_point(text, point, variables);
            ++written;
            if (written % points_per_report != 0) continue;
            sink(text);
            text.clear();
            if (on_progress) on_progress(1.0 * written / points);
        }
    }
    text += outline;
    sink(text);
}

Lifted lift_paths(std::string_view text, const OnProgress& on_progress) {
    return Lifter(text, on_progress).lift();
}

}  // namespace descent::lab
