// The solver against the reference wherever both accept, and its batches against its plain path.
#include <cstdint>
#include <cstdlib>

#include "judge/quadratic/answer.h"
#include "solution/embedded.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace descent;
    const std::string once(reinterpret_cast<const char*>(bytes), size);
    // The second copy arrives in a later read, and so meets the shapes that the first one taught.
    const std::string twice = once + "\n" + once;
    if (solution::solve(twice, {.bytes_per_read = size + 1}) !=
        solution::solve(twice, {.use_vectors = false})) {
        std::abort();
    }
    const solution::Result result = solution::solve(once, {.bytes_per_read = size / 3 + 1});
    try {
        if (result.status == 0 && result.answers != judge::answer(once)) std::abort();
    } catch (const judge::InputError&) {
        return 0;
    }
    return 0;
}
