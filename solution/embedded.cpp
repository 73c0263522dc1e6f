#include "solution/embedded.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

descent::solution::Settings chosen;
std::string_view unread;
FILE* answer_stream;
FILE* message_stream;
long long answer_count;

ssize_t read_piece(char* bytes, std::size_t capacity) {
	const std::size_t size = unread.copy(bytes, std::min(capacity, chosen.bytes_per_read));
	unread.remove_prefix(size);
	return size;
}

}  // namespace

// The submission stays free of test hooks: its few links to the system are redirected here.
#undef stdout
#undef stderr
#define stdout answer_stream
#define stderr message_stream
#define read(descriptor, bytes, capacity) read_piece(bytes, capacity)
#define __builtin_cpu_supports(name) (chosen.use_vectors && __builtin_cpu_supports(name))  // NOLINT
#define setvbuf(...)  // A memory stream needs its buffer.
#define main run_solution
#include "solution/solution.cpp"  // NOLINT(bugprone-suspicious-include)
#undef __builtin_cpu_supports

namespace descent::solution {
namespace {

class MemoryStream {
  public:
	explicit MemoryStream(FILE*& stream) : stream_(stream) { stream = open_memstream(&bytes_, &size_); }
	~MemoryStream() {
		fclose(stream_);
		free(bytes_);
	}
	std::string text() {
		fflush(stream_);
		return {bytes_, size_};
	}

  private:
	FILE*& stream_;
	char* bytes_ = nullptr;
	std::size_t size_ = 0;
};

void forget_last_run() {
	in.lines_done = 0;
	in.began = in.ended = false;
	in.bytes[0] = 0;
	tally = {};
#ifdef AVX2
	min_lines = 0;  // so that short inputs reach the batches
	formulas.count = points.count = 0;
	memset(formulas.slots, 0, sizeof formulas.slots);
	memset(points.slots, 0, sizeof points.slots);
#endif
}

}  // namespace

Result solve(std::string_view input, const Settings& settings) {
	forget_last_run();
	chosen = settings;
	unread = input;
	MemoryStream answers(answer_stream);
	MemoryStream messages(message_stream);
	Result result{run_solution(), answers.text(), messages.text()};
	answer_count = std::count(result.answers.begin(), result.answers.end(), '\n');
	return result;
}

Paths last_paths() {
	return {answer_count - tally.in_doubles - tally.in_128_bits - tally.in_groups - tally.refused, tally.in_doubles,
		tally.in_128_bits, tally.in_groups, tally.refused};
}

bool has_vectors() {
#ifdef AVX2
	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("fma");
#else
	return false;
#endif
}

}  // namespace descent::solution
