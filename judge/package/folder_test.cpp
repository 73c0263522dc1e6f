#include "judge/package/folder.h"

#include "judge/base/testing.h"
#include "support/text.h"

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
        "mkdir -p t/sub; cd t; touch 10.in 10.out 2.in 2.ans 2.out ._2.in spare.ans notes.txt 3.txt ans4.txt "
        "sub/A.B.IN "
        "../real;"
        "ln -s ../../real sub/A.B.ANS; ln -s .. sub/loop",
        "", top);
    const FolderTests found = find_tests(top / "t");
    ASSERT_EQ(found.tests.size(), 3);
    EXPECT_EQ(found.tests[0].answer.file(), top / "t/2.ans");
    EXPECT_EQ(found.tests[1].answer.file(), top / "t/10.out");
    EXPECT_EQ(found.tests[2].name, "sub/A.B");
    EXPECT_EQ(found.passed_over, (std::vector<std::string>{"3.txt", "ans4.txt", "spare.ans"}));
    for (const char* name : {"t/2.ans", "t/2.out", "t/spare.ans", "real"})
        EXPECT_TRUE(found.files.contains(top / name)) << name;
}

// Each test as "name input answer;".
std::string pairs_among(const std::string& files, const std::string& path = ".",
                        Answers answers = Answers::required) {
    const TestFolder folder;
    const std::filesystem::path top = std::filesystem::canonical(folder.path());
    run_shell("for f in " + files + "; do mkdir -p $(dirname $f); touch $f; done", "", top);
    std::string text;
    try {
        for (const judge::Test& test : find_tests(top / path, answers).tests) {
            text += test.name + ' ' + test.input.file().lexically_relative(top).string() + ' ' +
                    test.answer.file().lexically_relative(top).string() + ';';
        }
    } catch (const std::runtime_error& error) {
        return replace_all(error.what(), top.string(), "");
    }
    return text;
}

TEST(FindTests, KnowsTheWaysThatPeopleKeepThem) {
    EXPECT_EQ(pairs_among("01 01.a Makefile a a.out"), "01 01 01.a;");
    EXPECT_EQ(pairs_among("in/x.in out/x.out"), "x in/x.in out/x.out;");
    EXPECT_EQ(pairs_among("in/1.txt out/1.txt notes.txt"), "1 in/1.txt out/1.txt;");
    EXPECT_EQ(pairs_among("in/x.in out/x.out gen/x.in"), "x in/x.in out/x.out;");
    EXPECT_EQ(pairs_among("in/g/x.in out/g/x.out other.in other.ans", "in"), "g/x in/g/x.in out/g/x.out;");
    EXPECT_EQ(pairs_among("input/1.in input/1.ans output/2.in output/2.ans", "input"),
              "1 input/1.in input/1.ans;");
    EXPECT_EQ(pairs_among("1.in 1.ok 2.txt 2.out 3.dat 3.ans"), "1 1.in 1.ok;2 2.txt 2.out;3 3.dat 3.ans;");
    EXPECT_EQ(pairs_among("1.in 1.ans in1.txt out1.txt"), "1 1.in 1.ans;in1.txt in1.txt out1.txt;");
    EXPECT_EQ(pairs_among("in/big out/big"), "big in/big out/big;");
    EXPECT_EQ(pairs_among("input1.txt output1.txt Input10.txt Output10.txt"),
              "1 input1.txt output1.txt;10 Input10.txt Output10.txt;");
    EXPECT_EQ(pairs_among("input/input00.txt output/output00.txt"),
              "00 input/input00.txt output/output00.txt;");
    EXPECT_EQ(pairs_among("input.txt output.txt"), "input.txt input.txt output.txt;");
    EXPECT_EQ(pairs_among("I.1 O.1 g/i.2 g/o.2 main.o main.i"), "1 I.1 O.1;g/2 g/i.2 g/o.2;");
    EXPECT_EQ(pairs_among("a.in.1b a.out.1b"), "a.1b a.in.1b a.out.1b;");
    EXPECT_EQ(pairs_among("a/1_in.txt a/1_out.txt"), "a/1 a/1_in.txt a/1_out.txt;");
    EXPECT_EQ(pairs_among("in-order.in in-order.ans out.in out.ans input.txt"),
              "in-order in-order.in in-order.ans;out out.in out.ans;");
}

TEST(FindTests, TakesOneTestByItsPath) {
    EXPECT_EQ(pairs_among("1.in 1.ans 2.in 2.ans 3.in", "2.in"), "2 2.in 2.ans;");
    EXPECT_EQ(pairs_among("in/1 in/2 out/1 out/2", "in/2"), "2 in/2 out/2;");
    EXPECT_TRUE(pairs_among("1.in 1.ans", "1.ans").starts_with("/1.ans is not a test's input"));
}

TEST(FindTests, NeverDropsATestInSilence) {
    EXPECT_TRUE(pairs_among("in/1 in/2 out/1").starts_with("/./in/2 has no answer"));
    EXPECT_TRUE(pairs_among("01 01.a 02").starts_with("/./02 has no answer"));
    EXPECT_TRUE(pairs_among("input1.txt output1.txt input2.txt").starts_with("/./input2.txt has no answer"));
    EXPECT_TRUE(
        pairs_among("in1.txt input1.txt output1.txt").starts_with("in1.txt and input1.txt could each be"));
    EXPECT_EQ(pairs_among("1.in", ".", Answers::optional), "1 1.in ;");
}

TEST(FindTests, GivesUpOnAMazeOfLinks) {
    const TestFolder folder;
    run_shell("for i in $(seq 30); do mkdir $i; ln -s ../$((i + 1)) $i/a; ln -s a $i/b; done", "",
              folder.path());
    EXPECT_THROW(find_tests(folder.path() / "1"), ProblemFault);
}

TEST(FindTests, SendsAPackageToItsOwnOption) {
    for (const char* path : {"p", "p/data", "p/data/secret/1.in"}) {
        EXPECT_HOLDS(pairs_among("p/problem.yaml p/data/secret/1.in p/data/secret/1.ans", path),
                     "use --problem");
    }
}

}  // namespace
}  // namespace descent::judge
