// The real binary, as a shell sees it.
#include <gtest/gtest.h>

#include "support/files.h"
#include "support/testing.h"

namespace descent {
namespace {

TEST(SolveCommand, SolvesTheSample) {
	const ShellResult result = run_shell("descent-solve", read_file(source_path("testdata/sample.in")));
	EXPECT_EQ(result.out, "0.000000\n1.000000\n");
	EXPECT_EQ(result.status, 0);
}

TEST(SolveCommand, ExplainsItself) {
	EXPECT_NE(run_shell("descent-solve --help").out.find("Example"), std::string::npos);
	EXPECT_TRUE(run_shell("descent-solve --version").out.starts_with("descent-solve "));
	EXPECT_EQ(run_shell("descent-solve cases.txt").status, 2);
}

TEST(SolveCommand, ReportsAFailedReadOrWrite) {
	const ShellResult full = run_shell("descent-solve >/dev/full", "y=x^2\n");
	EXPECT_EQ(full.status, 2);
	EXPECT_EQ(full.err, "cannot write the answers: No space left on device\n");
	EXPECT_EQ(run_shell("yes y=x^2 2>/dev/null | head -n 999999 2>/dev/null | descent-solve | true").err,
		"cannot write the answers: Broken pipe\n");
	EXPECT_EQ(run_shell("descent-solve <.").err, "cannot read the input: Is a directory\n");
}

TEST(SolveCommand, AnswersALineBeforeTheNextArrives) {
	const ShellResult result = run_shell(
		"mkfifo in out; timeout 60 descent-solve <in >out & exec 3>in 4<out;"
		"echo y=x^2+1 >&3; read -r first <&4; echo \"y=x^2+$first+x\" >&3; read -r second <&4; echo \"$second\"");
	EXPECT_EQ(result.out, "0.750000\n");
}

// 2.5 MB of data, with the C library's code, leaves the whole process under 4 MB.
TEST(SolveCommand, NeedsNoMoreMemoryForOneEndlessLine) {
	const ShellResult result =
		run_shell("yes 'y=x^2+1 (0,1)' | head -n 2000000 | tr '\\n' ' ' | (ulimit -d 2500; descent-solve) | uniq -c");
	EXPECT_EQ(result.out, "2000000 1.000000\n");
}

TEST(SolveCommand, FitsAJudgesSourceLimit) {
	EXPECT_LT(read_file(source_path("solution/solution.cpp")).size(), 32 * 1024);
}

}  // namespace
}  // namespace descent
