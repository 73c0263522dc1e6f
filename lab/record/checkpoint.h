// The run file, format 1: a session's results and all that it takes to go on. See docs/run-file.md.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/diagnose/diagnose.h"
#include "lab/optimize/session.h"

namespace descent::lab {

constexpr std::size_t max_checkpoint_bytes = 1'200'000'000;  // 54 bytes a step at the very most

// Told the fraction done, now and then, in a long job.
using OnProgress = std::function<void(double)>;

std::string write_checkpoint(const Session& session, const std::vector<Diagnosis>& diagnoses,
                             const OnProgress& on_progress = {});
Session read_checkpoint(std::string_view json, const OnProgress& on_progress = {});  // throws InputError

// The file's "setup" and "settings" objects on their own. Only the formula and the starts must be given.
std::string write_setup(const Setup& setup);
Setup read_setup(std::string_view json);        // throws InputError
Settings read_settings(std::string_view json);  // throws InputError

}  // namespace descent::lab
