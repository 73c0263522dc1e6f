// The map over the page's picture. With one variable the picture's heights are losses, so its map is a single
// row, at the present rate.
#include "lab/page/bridge/replies.h"
#include "lab/plot/map_picture.h"

namespace descent::lab::page {
namespace {

Mapper mapper_for(const Json& request) {
    const Setup setup = field(request, "setup", as::a<Setup>);
    View view = view_from(request.at("view"));
    if (Formula(setup.formula).variables() == 1) view.y1 = view.y0;
    return {setup, view};
}

Map blank_for(const Mapper& mapper, const Json& request) {
    return mapper.blank(std::clamp<int>(request.at("columns"), 1, max_grid),
                        std::clamp<int>(request.at("rows"), 1, max_grid));
}

}  // namespace

Json map_setup_json(Stage& stage, const Json& method) {
    Setup setup = afresh(stage.plan(), stage.settings_step()).setup;
    setup.methods = {setup.methods.at(method)};
    // A map has starts of its own, so it need not be made again when these move.
    setup.starts = {Point{}};
    setup.restarts = 0;
    return setup;
}

Json overlay_json(const Json& request) {
    Mapper mapper = mapper_for(request);
    Map map = blank_for(mapper, request);
    map.cells.clear();
    for (int row = 0; row < map.rows; ++row) {
        const std::vector<Cell> cells = mapper.row(row, map.columns, map.rows);
        map.cells.insert(map.cells.end(), cells.begin(), cells.end());
    }
    std::string cells;
    for (const Cell& cell : map.cells) cells += static_cast<char>('A' + cell.ending);
    Json key = Json::array();
    const std::vector<double> shares = map.shares();
    for (std::size_t ending = 0; ending < shares.size(); ++ending) {
        if (shares[ending] == 0) continue;
        key.push_back({{"badge", plot::badge_svg(map.endings, ending, {12, 12}, 16)},
                       {"label", map.endings[ending].label},
                       {"share", plot::share_label(shares[ending])}});
    }
    return {{"svg", plot::overlay_svg(map, box_from(request.at("box")), request.at("em"))},
            {"key", key},
            {"cells", cells}};
}

Map overlay_map(const Json& request, const std::string& cells) {
    Map map = blank_for(mapper_for(request), request);
    map.cells.clear();
    for (const char letter : cells) map.cells.push_back({static_cast<std::uint8_t>(letter - 'A'), 0});
    return map;
}

}  // namespace descent::lab::page
