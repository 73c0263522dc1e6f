#include "judge/run/file_rules.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "judge/run/system_call.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// From the kernel's interface; the headers of long-term distributions are older than these.
constexpr std::uint64_t right_to_move = 1 << 13;      // since version 2
constexpr std::uint64_t right_to_truncate = 1 << 14;  // since version 3
constexpr std::uint64_t rights_to_tcp = 0b11;         // bind and connect, since version 4
constexpr std::uint64_t scopes = 0b11;                // abstract sockets and signals, since version 6
struct RulesetAttributes {
    std::uint64_t file_rights, network_rights, scopes;
};

constexpr std::uint64_t rights_to_read =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;

constexpr std::array system_paths = {"/usr", "/bin",  "/sbin",     "/lib",        "/lib64",      "/nix/store",
                                     "/sys", "/proc", "/dev/zero", "/dev/random", "/dev/urandom"};
// The part of /etc that loaders and runtimes read, by how the names begin. The rest may hold secrets.
constexpr std::array settings = {"ld.",   "java",     "python",    "passwd",
                                 "group", "nsswitch", "localtime", "crypto-policies"};

std::uint64_t known_rights(Guards guards) {
    return (right_to_move - 1) | (guards.landlock_version >= 2 ? right_to_move : 0) |
           (guards.landlock_version >= 3 ? right_to_truncate : 0);
}

// A path that is absent, or that takes no rules (a pipe, say), stays closed.
void add_rule(int ruleset, const fs::path& path, std::uint64_t rights) {
    const Descriptor file(open(path.c_str(), O_PATH | O_CLOEXEC | O_NOFOLLOW));
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0 || S_ISLNK(status.st_mode)) return;
    if (!S_ISDIR(status.st_mode)) rights &= ~LANDLOCK_ACCESS_FS_READ_DIR;
    const landlock_path_beneath_attr rule{rights, file.get()};
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

// Landlock can only allow, so a folder with something hidden in it is allowed entry by entry.
void allow_reading(int ruleset, const fs::path& path, const std::set<std::string>& hidden) {
    const std::string prefix = path / "";
    const auto next = hidden.lower_bound(prefix);
    if (next == hidden.end() || !next->starts_with(prefix)) return add_rule(ruleset, path, rights_to_read);
    add_rule(ruleset, path, LANDLOCK_ACCESS_FS_READ_DIR);
    std::error_code unlisted;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, unlisted)) {
        if (!hidden.contains(entry.path())) allow_reading(ruleset, entry.path(), hidden);
    }
}

}  // namespace

Descriptor make_ruleset(const FileAccess& access, Guards guards) {
    const RulesetAttributes attributes{known_rights(guards), guards.landlock_version >= 4 ? rights_to_tcp : 0,
                                       guards.landlock_scopes_signals() ? scopes : 0};
    Descriptor ruleset(checked(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
                               "cannot use Landlock"));
    std::vector<fs::path> readable = access.readable;
    readable.insert(readable.end(), system_paths.begin(), system_paths.end());
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator("/etc", absent)) {
        const std::string name = entry.path().filename();
        if (std::ranges::any_of(settings, [&](const char* start) { return name.starts_with(start); })) {
            readable.push_back(entry.path());
        }
    }
    for (const fs::path& path : readable) {
        const fs::path real = fs::canonical(path, absent);
        if (!absent) allow_reading(ruleset.get(), real, access.hidden);
    }
    add_rule(ruleset.get(), "/dev/null", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
    return ruleset;
}

void allow_writing(int ruleset, const fs::path& folder, Guards guards) {
    add_rule(ruleset, folder,
             known_rights(guards) & ~(LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK));
}

bool enter_ruleset(int ruleset) { return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0; }

}  // namespace descent::judge
