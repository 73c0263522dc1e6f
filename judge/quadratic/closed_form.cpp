#include "judge/quadratic/closed_form.h"

#include "support/files.h"

// The judge carries the executable, so that it needs neither the checkout nor a compiler.
asm(".pushsection .rodata\n"
    "closed_form_begin: .incbin \"" CLOSED_FORM_PATH
    "\"\n"
    "closed_form_end:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char closed_form_begin[], closed_form_end[];

namespace descent::judge {

std::filesystem::path write_closed_form(const std::filesystem::path& folder) {
    std::filesystem::path path = folder / "closed-form";
    write_file(path, {closed_form_begin, closed_form_end});
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
}

}  // namespace descent::judge
