#pragma once

#include <filesystem>

namespace descent::judge {

// Writes the built-in yardstick, submissions/accepted/closed_form.c as compiled with the judge, into
// `folder`.
std::filesystem::path write_closed_form(const std::filesystem::path& folder);

}  // namespace descent::judge
