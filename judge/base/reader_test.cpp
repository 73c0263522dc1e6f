#include "judge/base/reader.h"

#include <vector>

#include "judge/base/testing.h"

namespace descent::judge {
namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;

Lines all_lines(Reader reader) {
    Lines lines;
    for (std::string_view line = reader.line(); !line.empty(); line = reader.line()) lines.emplace_back(line);
    return lines;
}

TEST(Reader, SplitsAtEachKindOfLineEnd) {
    EXPECT_EQ(all_lines(Reader("a\nb\r\n\rc\0d\re"s)), (Lines{"a\n", "b\r\n", "\r", "c\0d\r"s, "e"}));
    EXPECT_EQ(all_lines(Reader("")), Lines{});
}

TEST(Reader, KeepsALineEndWholeAcrossTheBufferEdge) {
    const TestFolder folder;
    for (std::size_t length = 65530; length < 65540; ++length) {
        const std::string first = std::string(length, 'a') + "\r\n";
        write_file(folder.path() / "lines", first + "b\r");
        EXPECT_EQ(all_lines(Reader::open(folder.path() / "lines")), (Lines{first, "b\r"}));
    }
}

TEST(Reader, GivesAnEndlessLineInPieces) {
    const Lines lines = all_lines(Reader(std::string(Reader::max_window_bytes + 5, 'a')));
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines[1], "aaaaa");
}

TEST(Reader, SkipsAPrefixOnlyWhenItIsWhole) {
    Reader reader("abc");
    EXPECT_FALSE(reader.skip("abcd"));
    EXPECT_TRUE(reader.skip("ab"));
    EXPECT_EQ(reader.line(), "c");
}

TEST(Reader, RefusesAMissingFileAndAFolder) {
    const TestFolder folder;
    EXPECT_THROW(Reader::open(folder.path() / "missing"), std::system_error);
    EXPECT_THROW(Reader::open(folder.path()), std::system_error);
}

}  // namespace
}  // namespace descent::judge
