#pragma once

#include <string>

#include "judge/workflow/bench.h"
#include "judge/workflow/shrink.h"
#include "judge/workflow/stress.h"
#include "judge/workflow/test.h"

namespace descent::judge {

// The parts that reports share. Each ends with a newline, unless it is empty.
std::string headline(const Setup& setup, Verdict verdict, std::string_view extent);
std::string conditions(const Setup& setup);
std::string gap_warning(Guards guards);
std::string paragraph(const std::vector<std::string>& sentences);  // after a blank line

std::string text_report(const TestRecord& record);
std::string text_report(const StressRecord& record, std::string_view replay_command);
// `next_command` is given if the failure was not shrunk for want of a format, and empty if none was learned.
std::string text_report(const ShrinkRecord& record, const std::optional<std::string>& next_command);
std::string guess_advice(std::string_view next_command);
std::string text_report(const BenchRecord& record);

}  // namespace descent::judge
