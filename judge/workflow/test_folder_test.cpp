#include "judge/workflow/test_folder.h"

#include <gtest/gtest.h>

#include "support/testing.h"

namespace descent::judge {
namespace {

TEST(NaturalOrder, ComparesRunsOfDigitsAsNumbers) {
    const std::vector<std::string> names{
        "",     "1",  "02",  "10", "99999999999999999999", "100000000000000000000", "a", "a/2",
        "a/10", "a2", "a2b", "a10"};
    for (std::size_t left = 0; left < names.size(); ++left) {
        for (std::size_t right = 0; right < names.size(); ++right) {
            EXPECT_EQ(naturally_before(names[left], names[right]), left < right)
                << names[left] << ' ' << names[right];
        }
    }
}

TEST(FindTests, PairsFilesInSubfoldersAndListsEveryAnswerToHide) {
    const TestFolder folder;
    const std::filesystem::path top = std::filesystem::canonical(folder.path());
    run_shell(
        "mkdir -p t/sub; cd t; touch 10.in 10.out 2.in 2.ans 2.out ._2.in spare.ans notes.txt sub/A.B.IN "
        "../real;"
        "ln -s ../../real sub/A.B.ANS; ln -s .. sub/loop",
        "", top);
    const FolderTests found = find_tests(top / "t");
    ASSERT_EQ(found.tests.size(), 3);
    EXPECT_EQ(found.tests[0].answer, top / "t/2.ans");
    EXPECT_EQ(found.tests[1].answer, top / "t/10.out");
    EXPECT_EQ(found.tests[2].name, "sub/A.B");
    for (const char* name : {"t/2.ans", "t/2.out", "t/spare.ans", "real"})
        EXPECT_TRUE(found.files.contains(top / name)) << name;
}

}  // namespace
}  // namespace descent::judge
