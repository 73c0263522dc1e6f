#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

#include "support/files.h"
#include "support/random.h"
#include "support/testing.h"
#include "support/text.h"

namespace descent {
namespace {

TEST(Random, GivesTheSplitMix64Sequence) {
    Random random{0};
    EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
    EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Text, PrintableEscapesOnlyWhatATerminalWouldObey) {
    EXPECT_EQ(printable("x² \"a\\b\"\n\t"), "x² \"a\\b\"\n\t");
    EXPECT_EQ(printable("\x1b[2J\r"), "\\x1b[2J\\r");
    EXPECT_EQ(printable("a\xff"), "a\\xff");
}

TEST(Text, AQuotedWordReachesTheProgramUnchanged) {
    for (const std::string word : {"", "plain", "it's $HOME `id` *", "a\nb"}) {
        EXPECT_EQ(run_shell("printf '<%s>' " + shell_quote(word)).out, "<" + word + ">");
    }
}

TEST(Files, WritingFollowsALinkAndKeepsTheMode) {
    const TestFolder folder;
    run_shell("echo old >real; chmod 600 real; ln -s real link", "", folder.path());
    write_file(folder.path() / "link", "new");
    EXPECT_EQ(run_shell("cat real; stat -c %a real; ls -A", "", folder.path()).out, "new600\nlink\nreal\n");
    EXPECT_EQ(read_file(folder.path() / "link", 2), "ne");
}

TEST(Files, AFailedWriteKeepsTheOldFile) {
    const TestFolder folder;
    write_file(folder.path() / "file", "good");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{10, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    EXPECT_THROW(write_file(folder.path() / "file", std::string(100, 'x')), std::system_error);
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_EQ(run_shell("cat file; ls -A", "", folder.path()).out, "goodfile\n");
    EXPECT_THROW(write_file("/dev/full", "x"), std::system_error);
    EXPECT_THROW(read_file(folder.path()), std::system_error);
}

}  // namespace
}  // namespace descent
