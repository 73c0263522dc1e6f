#include "judge/workflow/test_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// Takes a run of digits, less its leading zeros, or else one character.
std::string_view take_piece(std::string_view& text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string_view piece = text.substr(0, std::max<std::size_t>(digits, 1));
    text.remove_prefix(piece.size());
    while (piece.size() > 1 && piece[0] == '0') piece.remove_prefix(1);
    return piece;
}

class Search {
  public:
    // `folder` is canonical, and `parents` holds the folders that led to it, to end a loop of links.
    void visit(const fs::path& folder, const std::string& prefix, std::set<fs::path> parents) {
        if (!parents.insert(folder).second) return;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            const std::string name = entry.path().filename();
            if (name.starts_with('.')) continue;
            if (entry.is_directory()) {
                visit(fs::canonical(entry), prefix + name + '/', parents);
            } else {
                add_file(entry, prefix + name);
            }
        }
    }

    FolderTests finish(const fs::path& top) {
        for (auto& [name, test] : by_name_) {
            if (test.input.empty()) continue;
            if (test.answer.empty()) {
                throw std::runtime_error(
                    fmt::format("{0}.in has no answer: add {0}.ans or {0}.out", (top / name).string()));
            }
            test.name = name;
            found_.tests.push_back(std::move(test));
        }
        if (found_.tests.empty()) {
            throw std::runtime_error(top.string() +
                                     " has no tests: a test is NAME.in with NAME.ans or NAME.out");
        }
        std::ranges::stable_sort(found_.tests, naturally_before, &TestFiles::name);
        return std::move(found_);
    }

  private:
    void add_file(const fs::directory_entry& entry, const std::string& name) {
        const std::size_t dot = std::min(name.rfind('.'), name.size());
        std::string extension = name.substr(dot);
        for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
        if (extension != ".in" && extension != ".ans" && extension != ".out") return;
        if (!entry.is_regular_file()) throw std::runtime_error(entry.path().string() + " is not a file");
        const std::string path = entry.is_symlink() ? fs::canonical(entry) : entry.path();
        found_.files.insert(path);
        TestFiles& test = by_name_[name.substr(0, dot)];
        if (extension == ".in") {
            test.input = path;
        } else if (extension == ".ans" ||
                   test.answer.empty()) {  // beside an answer, .out is someone's output
            test.answer = path;
        }
    }

    std::map<std::string, TestFiles> by_name_;
    FolderTests found_;
};

}  // namespace

bool naturally_before(std::string_view left, std::string_view right) {
    while (!left.empty() && !right.empty()) {
        const std::string_view first = take_piece(left);
        const std::string_view second = take_piece(right);
        const auto is_number = [](std::string_view piece) { return piece[0] >= '0' && piece[0] <= '9'; };
        if (is_number(first) && is_number(second) && first.size() != second.size())
            return first.size() < second.size();
        if (first != second) return first < second;
    }
    return !right.empty();
}

FolderTests find_tests(const fs::path& folder) {
    if (!fs::is_directory(folder)) throw std::runtime_error(folder.string() + " is not a folder");
    Search search;
    search.visit(fs::canonical(folder), "", {});
    return search.finish(folder);
}

}  // namespace descent::judge
