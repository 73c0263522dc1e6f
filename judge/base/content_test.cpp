#include "judge/base/content.h"

#include "judge/base/testing.h"

namespace descent::judge {
namespace {

TEST(Content, ALargeFileIsComparedAndCopiedWithoutBeingHeld) {
    const TestFolder folder;
    std::string text(5'000'000, 'x');
    write_file(folder.path() / "large", text);
    const Content large = Content::of_file(folder.path() / "large").loaded();
    EXPECT_FALSE(large.file().empty());
    EXPECT_TRUE(large == Content(text));
    large.copy_to(folder.path() / "copy");
    EXPECT_TRUE(read_file(folder.path() / "copy") == text);
    text.back() = 'y';
    EXPECT_FALSE(large == Content(text));
    EXPECT_FALSE(Content(text) == large);
}

TEST(Content, ASmallFileIsHeldOnceLoaded) {
    const TestFolder folder;
    write_file(folder.path() / "small", "first");
    const Content small = Content::of_file(folder.path() / "small").loaded();
    std::filesystem::remove(folder.path() / "small");
    EXPECT_EQ(small.text(), "first");
    EXPECT_THROW(Content::of_file(folder.path() / "small").size(), std::system_error);
}

}  // namespace
}  // namespace descent::judge
