// descent-solve: solution.cpp, with the options and signal handling that a judge's sandbox may forbid.
#include <csignal>

#define main solve_stdin
#include "solution/solution.cpp"  // NOLINT(bugprone-suspicious-include)
#undef main

constexpr char help[] = R"(Prints the minimum of each quadratic, rounded exactly to six places.

Usage: descent-solve [--help | --version] < FILE

Example:
  echo 'y=2*x^2+1 (3,19)' | descent-solve

A bad case prints nan, and its line, column and cause on stderr.
Exit status: 0, 1 after a bad case, 2 for wrong use or a failed read or write.
)";

int main(int count, char** arguments) {
	std::signal(SIGPIPE, SIG_IGN);
	if (count == 1) return solve_stdin();
	const bool wants_help = strcmp(arguments[1], "--help") == 0 || strcmp(arguments[1], "-h") == 0;
	if (!wants_help && strcmp(arguments[1], "--version") != 0) {
		fputs("descent-solve reads its standard input: descent-solve < FILE\n", stderr);
		return 2;
	}
	if (fputs(wants_help ? help : "descent-solve " DESCENT_VERSION "\n", stdout) < 0 || fflush(stdout) != 0) {
		give_up("cannot write the output");
	}
}
