#pragma once

#include <functional>
#include <future>

namespace descent::judge {

// A value that is made once, by the first thread that asks for it. Copies share it, or its exception.
template <typename Value>
class Later {
  public:
    explicit Later(std::function<Value()> make)
        : value_(std::async(std::launch::deferred, std::move(make))) {}

    const Value& get() const { return std::shared_future<Value>(value_).get(); }

    // Makes it, for a list of such jobs to run side by side.
    std::function<void()> job() const {
        return [later = *this] { later.get(); };
    }

  private:
    std::shared_future<Value> value_;
};

}  // namespace descent::judge
