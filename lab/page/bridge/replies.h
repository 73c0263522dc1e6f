// The engine's answers as JSON. src/types.ts describes each.
#pragma once

#include "lab/map/map.h"
#include "lab/page/bridge/stage.h"
#include "lab/plot/markup.h"
#include "lab/record/checkpoint.h"
#include "lab/record/json.h"

namespace descent::lab::page {

inline Json json_of(const plot::Box& box) { return {box.left, box.top, box.width, box.height}; }

inline View view_from(const Json& json) {
    const View view = json;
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
