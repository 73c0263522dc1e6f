#include "lab/map/map.h"

#include <fmt/format.h>

#include <atomic>

#include "lab/cli/commands.h"
#include "lab/cli/report.h"
#include "lab/plot/plot.h"
#include "support/files.h"
#include "support/parallel.h"

namespace descent::lab {
namespace {

constexpr double max_map_steps = 1e12;  // about an hour of one core
constexpr int max_jobs = 256;

Map compute_map(const Setup& setup, View view, int grid, int jobs) {
    Progress progress("Mapping");
    Mapper first(setup, view);
    Map map = first.blank(grid, grid);
    std::atomic<int> next_row = 0, rows_done = 0;
    std::atomic<bool> first_is_taken = false;
    in_parallel(std::min(jobs, grid), [&](const std::atomic<bool>& stop) {
        Mapper mapper = first_is_taken.exchange(true) ? Mapper(setup, view) : std::move(first);
        for (int row = next_row++; row < grid && !stop; row = next_row++) {
            const std::vector<Cell> cells = mapper.row(row, grid, grid);
            std::copy(cells.begin(), cells.end(), map.cells.begin() + row * grid);
            progress.update(static_cast<double>(++rows_done) / grid);
        }
    });
    return map;
}

std::string shares_table(const Map& map) {
    const std::vector<double> shares = map.shares();
    std::vector<std::vector<std::string>> rows = {{"", " share", "outcome", ""}};
    for (std::size_t index = 0; index < shares.size(); ++index) {
        const Ending& ending = map.endings[index];
        if (shares[index] == 0) continue;
        rows.push_back({{plot::ending_letter(map.endings, index)},
                        shares[index] < 0.0005 ? " <0.1%" : fmt::format("{:5.1f}%", 100 * shares[index]),
                        outcome_text(ending.outcome),
                        is_minimum(ending.outcome) ? ending.label : ""});
    }
    return table(rows);
}

}  // namespace

void map_command(const SetupOptions& options, const Outputs& outputs) {
    const Setup setup = setup_from(options);
    const bool by_rate = Formula(setup.formula).variables() == 1;
    const int grid = whole_from("grid", options["grid"].value_or("512"), 1, max_grid);
    const std::optional<std::string> jobs = options["jobs"];
    if (setup.methods.size() > 1) throw InputError("a map shows one optimizer");
    const bool names_rate =
        options["lr"] || options["optimizer"].value_or("").find(":lr=") != std::string::npos;
    if (by_rate && names_rate) {
        throw InputError(
            "with one variable a map tries a range of rates; give it as --view X0,X1,RATE0,RATE1, not --lr");
    }
    if (1.0 * grid * grid * setup.steps > max_map_steps) {
        throw InputError(
            fmt::format("a map may take {:g} steps in all; lower --grid or --steps", max_map_steps));
    }
    const Map map =
        compute_map(setup, setup.view.value_or(by_rate ? View{-5, 5} : View{-5, 5, -5, 5}), grid,
                    jobs ? whole_from("jobs", *jobs, 1, max_jobs) : std::min(core_count(), max_jobs));
    if (outputs.plot) write_file(*outputs.plot, plot::map_svg(map));
    write_stdout(plot::map_text(map, use_colour()) + '\n' + shares_table(map));
}

}  // namespace descent::lab
