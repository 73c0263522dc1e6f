// The engine's answers as JSON. src/types.ts describes each.
#pragma once

#include <nlohmann/json.hpp>

#include "lab/map/map.h"
#include "lab/page/bridge/stage.h"
#include "lab/plot/markup.h"
#include "lab/record/checkpoint.h"

namespace descent::lab::page {

using Json = nlohmann::json;

inline Json json_of(const Setup& setup) { return Json::parse(write_setup(setup)); }
inline Json json_of(const View& view) { return {view.x0, view.x1, view.y0, view.y1}; }
inline Json json_of(const plot::Box& box) { return {box.left, box.top, box.width, box.height}; }

inline View view_from(const Json& json) {
    const View view{json.at(0), json.at(1), json.at(2), json.at(3)};
    if (view.x0 >= view.x1 || view.y0 >= view.y1)
        throw InputError("each range of a view goes from low to high");
    return view;
}

Json catalog_json();
Json state_json(const Stage& stage);
Json frame_json(Stage& stage, const Json& request);

// One pass of the overlay, and the map that such a pass drew.
Json overlay_json(const Json& request);
Map overlay_map(const Json& request, const std::string& cells);

}  // namespace descent::lab::page
