// Any bytes are refused, or give a session that goes on and saves a file that reads back the same.
#include <cstdlib>
#include <optional>

#include "lab/record/checkpoint.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace descent::lab;
    std::optional<Session> session;
    try {
        session.emplace(read_checkpoint({data, size}));
        session->set_step_limit(session->clock() + 3);
    } catch (const InputError&) {
        return 0;
    }
    session->advance();
    const std::vector<Diagnosis> diagnoses = diagnose(*session);
    const std::string saved = write_checkpoint(*session, diagnoses);
    if (write_checkpoint(read_checkpoint(saved), diagnoses) != saved) std::abort();
    return 0;
}
