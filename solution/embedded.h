// Runs solution.cpp inside another program, for tests and fuzzers.
#pragma once

#include <string>
#include <string_view>

namespace descent::solution {

struct Settings {
	bool use_vectors = true;
	std::size_t bytes_per_read = std::string::npos;
};

struct Result {
	int status;
	std::string answers;
	std::string messages;

	bool operator==(const Result&) const = default;
};

// How many cases of the last run each path settled.
struct Paths {
	long long in_batches, in_doubles, in_128_bits, in_groups, refused;
};

Result solve(std::string_view input, const Settings& settings = {});
Paths last_paths();
bool has_vectors();

}  // namespace descent::solution
