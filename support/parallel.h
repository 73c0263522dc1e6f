#pragma once

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <vector>

namespace descent {

// The cores that this process may use.
inline int core_count() {
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    return std::max(CPU_COUNT(&cores), 1);
}

// Runs `work` on `jobs` threads. When one throws, `stop` tells the others, and its exception is passed on.
inline void in_parallel(int jobs, const std::function<void(const std::atomic<bool>& stop)>& work) {
    std::atomic<bool> stop = false;
    const auto guarded = [&] {
        try {
            work(stop);
        } catch (...) {
            stop = true;
            throw;
        }
    };
    std::vector<std::future<void>> threads(jobs);
    try {
        for (std::future<void>& thread : threads) thread = std::async(std::launch::async, guarded);
    } catch (...) {
        stop = true;
        throw;
    }
    for (std::future<void>& thread : threads) thread.get();
}

// Calls `work` with each index below `count`, in rising order, on up to `jobs` threads.
inline void for_each_index(int jobs, std::size_t count, const std::function<void(std::size_t index)>& work) {
    std::atomic<std::size_t> next = 0;
    in_parallel(std::min<std::size_t>(jobs, count), [&](const std::atomic<bool>& stop) {
        for (std::size_t index = next++; index < count && !stop; index = next++) work(index);
    });
}

}  // namespace descent
