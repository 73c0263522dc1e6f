// Each line is a file's name. No file may be in two tests, and the natural order must be an order.
#include "judge/base/text.h"
#include "judge/package/test_names.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace descent::judge;
    std::vector<std::string_view> names = split_lines({reinterpret_cast<const char*>(bytes), size});
    std::ranges::stable_sort(names, naturally_before);
    TestFiles files;
    for (const std::string_view name : names) {
        if (naturally_before(name, names.front()) || naturally_before(names.back(), name)) std::abort();
        files[trimmed(name)] = trimmed(name);
    }
    std::set<std::filesystem::path> used;
    try {
        for (const Test& test : pair_tests(files).tests) {
            if (!used.insert(test.input.file()).second || !used.insert(test.answer.file()).second)
                std::abort();
        }
    } catch (const std::runtime_error&) {
    }
    return 0;
}
