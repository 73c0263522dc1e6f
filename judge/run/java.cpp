#include "judge/run/java.h"

#include <algorithm>
#include <set>

#include "judge/run/words.h"
#include "support/files.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

std::string without_bom(const fs::path& source) {
    const std::string text = read_file(source);
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

// Its constant pool holds the name, after a tag and a length, and the signature.
bool has_main(const std::string& class_file) {
    return class_file.find("\1\0\4main"sv) != std::string::npos &&
           class_file.find("([Ljava/lang/String;)V") != std::string::npos;
}

}  // namespace

fs::path stage_java_source(const fs::path& source, const fs::path& folder) {
    const std::string text = without_bom(source);
    const std::string type = public_java_type(text);
    fs::path copy = folder / ((type.empty() ? "Main" : type.substr(0, 200)) + ".java");
    write_file(copy, text);
    return copy;
}

std::string java_main_class(const fs::path& source, const fs::path& classes) {
    const std::string public_type = public_java_type(without_bom(source));
    std::set<std::pair<int, std::string>> ranked{{3, "Main"}};
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(classes)) {
        const fs::path& path = entry.path();
        if (path.extension() != ".class" || !has_main(read_file(path))) continue;
        std::string name = path.lexically_relative(classes).replace_extension();
        std::ranges::replace(name, '/', '.');
        ranked.emplace(path.stem() == public_type ? 0 : path.stem() == "Main" ? 1 : 2, name);
    }
    return ranked.begin()->second;
}

}  // namespace descent::judge
