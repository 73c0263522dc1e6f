#include <set>

#include "judge/format/learn/refine.h"

namespace descent::judge::format {
namespace {

using Taken = std::set<std::string>;

enum class Place { header, row, edge };

std::string first_free(std::string_view letters, const Taken& taken) {
    for (const char letter : letters) {
        if (!taken.contains(std::string(1, letter))) return {letter};
    }
    return letters.front() + std::to_string(taken.size());
}

class Namer {
  public:
    explicit Namer(Format& format) : items_(format.items) { classify(format.statements); }

    void name(const std::vector<Statement>& statements, Taken taken, Place place) {
        for (const Statement& statement : statements) {
            const Place inner = statement.body.size() > 1 ? Place::header : Place::row;
            name(statement.body, taken, statement.graph ? Place::edge : inner);
            for (const Slots line : statement.lines) {
                Taken on_line = taken;
                for (int slot = line.first + (place == Place::edge ? 2 : 0); slot < line.end; ++slot) {
                    Item& item = items_[slot];
                    if (item.kind != Item::Kind::number && item.kind != Item::Kind::word) continue;
                    item.name = first_free(letters_for(slot, line, place), on_line);
                    on_line.insert(item.name);
                }
                if (statement.lines.size() == 1) taken = on_line;
            }
        }
    }

  private:
    void classify(const std::vector<Statement>& statements) {
        for (const Statement& statement : statements) {
            classify(statement.body);
            const std::vector<int> counts = names_in(statement.count);
            if (counts.empty()) continue;
            if (statement.body.size() > 1) tests_.insert(counts.front());
            if (statement.body[0].lines.size() > 1) queries_.insert(counts.front());
        }
    }

    bool follows_previous(int slot, Slots line) const {
        return slot > line.first && slot < line.end && names_in(items_[slot].low) == std::vector{slot - 1};
    }

    std::string_view letters_for(int slot, Slots line, Place place) const {
        const Item& item = items_[slot];
        if (item.kind == Item::Kind::word) return item.length ? "stuvw" : "cde";
        if (item.length) return "abcdef";
        if (tests_.contains(slot)) return "t";
        if (queries_.contains(slot)) return "qm";
        if (item.is_count) return place == Place::header ? "nmqk" : "kc";
        if (place == Place::edge) return "wcd";
        if (follows_previous(slot, line)) return "r";
        if (follows_previous(slot + 1, line)) return "l";
        if (place == Place::header) return slot == 0 ? "n" : "kxyzuvw";
        return names_in(item.high).empty() ? "xyzuvw" : "ijuv";
    }

    std::vector<Item>& items_;
    std::set<int> tests_;
    std::set<int> queries_;
};

}  // namespace

void set_names(Format& format) { Namer(format).name(format.statements, {}, Place::header); }

}  // namespace descent::judge::format
