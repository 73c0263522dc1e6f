#include "judge/run/program.h"

#include <elf.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>

namespace descent::judge {

CommandLine fill_in(const Language::Words& pattern, const Fields& fields) {
    CommandLine command;
    for (std::string_view rest : pattern) {
        if (const auto whole = fields.find(rest); whole != fields.end()) {
            command.insert(command.end(), whole->second.begin(), whole->second.end());
            continue;
        }
        std::string& word = command.emplace_back();
        for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
            const std::size_t end = rest.find('}') + 1;
            word.append(rest.substr(0, open)).append(fields.at(rest.substr(open, end - open)).front());
            rest.remove_prefix(end);
        }
        word.append(rest);
    }
    return command;
}

Run Program::run(Sandbox& sandbox, std::string_view input, const Limits& limits, const Tick& tick) const {
    constexpr std::int64_t largest_java_stack = 1024 * megabyte;
    Fields all = fields;
    all["{memory_kb}"] = {std::to_string(limits.memory_bytes / kilobyte)};
    all["{stack_kb}"] = {std::to_string(std::min(limits.memory_bytes, largest_java_stack) / kilobyte)};
    Run run = sandbox.run(fill_in(language->run, all), input, limits, {}, tick);
    if (run.ending != Ending::signal && run.ending != Ending::exit_code) return run;
    const std::string_view sign = language->out_of_memory;
    const bool says_so = !sign.empty() && (run.error_tail + run.error_head).find(sign) != std::string::npos;
    // When its arrays are larger than the machine, the kernel gives up on a program before it is loaded.
    const bool too_large =
        run.ending == Ending::signal && run.code == SIGSEGV && static_bytes > machine_bytes();
    if (says_so || too_large) run.ending = Ending::memory_refused;
    return run;
}

std::int64_t loaded_bytes(const std::filesystem::path& executable) {
    std::ifstream file(executable, std::ios::binary);
    Elf64_Ehdr header{};
    file.read(reinterpret_cast<char*>(&header), sizeof header);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64) return 0;
    file.seekg(header.e_phoff);
    std::uint64_t bytes = 0;
    Elf64_Phdr segment{};
    for (int left = header.e_phnum; left > 0 && file.read(reinterpret_cast<char*>(&segment), sizeof segment);
         --left) {
        if (segment.p_type == PT_LOAD) bytes += segment.p_memsz;
    }
    return bytes;
}

}  // namespace descent::judge
