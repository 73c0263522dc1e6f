#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "judge/problem/test.h"

namespace descent::judge {

// What the rulings on accepted outputs have to say: each topic once, in the words of the earliest test.
class Remarks {
  public:
    void add(const Ruling& ruling, std::uint64_t test_index) {
        for (const auto& [topic, text] : ruling.remarks) keep_earliest(by_topic_[topic], {test_index, text});
        keep_earliest(reassurance_, {test_index, ruling.reassurance});
    }

    std::vector<std::string> sentences() const {
        std::vector<std::string> all;
        for (const auto& [topic, remark] : by_topic_) all.push_back(remark.text);
        if (all.empty() && !reassurance_.text.empty()) all.push_back(reassurance_.text);
        return all;
    }

  private:
    struct Remark {
        std::uint64_t test_index = 0;
        std::string text;
    };

    static void keep_earliest(Remark& kept, const Remark& offered) {
        if (offered.text.empty()) return;
        if (kept.text.empty() || offered.test_index < kept.test_index) kept = offered;
    }

    std::map<std::string, Remark> by_topic_;
    Remark reassurance_;
};

}  // namespace descent::judge
