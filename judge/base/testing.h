// What all the judge's tests share.
#pragma once

#include <gtest/gtest.h>

#include "support/files.h"
#include "support/testing.h"

namespace descent::judge {

// Makes the file's folder too. A file that begins with #! is made executable.
inline std::filesystem::path save_file(std::filesystem::path path, std::string_view text) {
    std::filesystem::create_directories(path.parent_path());
    write_file(path, text);
    if (text.starts_with("#!")) std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
}

// Passes if `text` holds `part`, and shows all of `text` if not.
#define EXPECT_HOLDS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, std::string(text))

}  // namespace descent::judge
