#include "judge/run/sanitizer.h"

#include <fstream>
#include <regex>
#include <sstream>

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// std::regex recurses on each character, and the lines that we look for are far shorter.
constexpr std::size_t max_line_bytes = 2000;

std::string line_of(const fs::path& file, int number) {
    std::ifstream text(file);
    std::string line;
    for (int count = 0; count < number; ++count) {
        if (!std::getline(text, line)) return "";
    }
    line.erase(0, line.find_first_not_of(" \t"));
    return line.substr(0, line.find('\r'));
}

// Fills in the place if `line` names one in the program. Only the program's own files are ever read.
void look_for_place(const std::string& line, const fs::path& source, SanitizerFinding& finding) {
    static const std::regex place(R"(([^/]+?):(\d{1,8})(:\d+)?(: runtime error.*)?$)");
    std::smatch parts;
    if (!std::regex_search(line, parts, place)) return;
    const fs::path own = fs::is_directory(source) ? source / parts.str(1) : source;
    if (own.filename() != parts.str(1) || !fs::is_regular_file(own)) return;
    finding.place = parts.str(1) + ':' + parts.str(2);
    finding.source_line = line_of(own, std::stoi(parts.str(2)));
}

std::optional<SanitizerFinding> find_in(const std::string& errors, const fs::path& source) {
    static const std::regex start(R"((?:: runtime error|(?:ERROR|WARNING): \w+Sanitizer): (.+?))"
                                  R"((?: on (?:unknown )?(?:address )?0x.*| \(pid=.*)?$)");
    std::optional<SanitizerFinding> finding;
    std::istringstream lines(errors);
    for (std::string line; std::getline(lines, line);) {
        if (line.size() > max_line_bytes) continue;
        std::smatch parts;
        if (std::regex_search(line, parts, start)) {
            if (finding) break;
            finding = {parts.str(1), "", ""};
        }
        if (finding && finding->place.empty()) look_for_place(line, source, *finding);
    }
    return finding;
}

}  // namespace

std::optional<SanitizerFinding> sanitizer_finding(const Run& run, const fs::path& source) {
    if (!run.says("Sanitizer: ") && !run.says(": runtime error: ")) return std::nullopt;
    const std::optional<SanitizerFinding> early = find_in(run.error_head, source);
    return early ? early : find_in(run.error_tail, source);
}

}  // namespace descent::judge
