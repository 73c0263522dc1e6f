// Runs as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/diagnose/diagnose.h"
#include "support/terminal.h"

namespace descent::lab {

// A session that has ended, and what became of each run.
struct Result {
    Session session;
    std::vector<Diagnosis> diagnoses;
    std::string caption = {};
};

// Lines of at most 80 columns: the first begins with `lead`, the others with as many spaces.
std::string wrapped(std::string_view lead, std::string_view text);

// Left-aligned columns, two spaces apart.
std::string table(const std::vector<std::vector<std::string>>& rows);

std::string outcome_text(Outcome outcome);  // coloured on a terminal

// A row for each run, then the evidence and advice.
std::string summary_text(const Result& result);

// A line for each step of each run.
std::string steps_csv(const Session& session, Progress& progress);
void print_trace(const Session& session);

}  // namespace descent::lab
