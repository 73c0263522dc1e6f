#include "lab/plot/ground.h"

#include <algorithm>

#include "lab/plot/contours.h"
#include "lab/plot/curve.h"
#include "lab/plot/typeset.h"

namespace descent::lab::plot {
namespace {

constexpr int contour_count = 13;

std::string hatching(Box box, const Look& look) {
    PathData lines;
    for (int index = 0; index * 10 < box.width + box.height; ++index) {
        const Pixel top{box.left + index * 10, box.top};
        if (const auto part = box.clip({top, top + Pixel{-box.height, box.height}})) lines.segment(*part);
    }
    return stroked(lines, blend(look.theme.rule, look.theme.muted, 0.25), 1);
}

std::string curve_svg(const Formula& formula, double time, const Frame& frame, const Look& look) {
    const Curve curve = trace_curve(formula, time, frame);
    PathData line;
    PathData below;
    for (Line piece : curve.pieces) {
        piece = simplified(piece);
        line.visible_part(piece, frame.box);
        const double lowest = frame.box.bottom() + 10 * frame.box.height;
        for (Pixel& corner : piece) corner.y = std::clamp(corner.y, -lowest, lowest);
        piece.insert(piece.end(), {{piece.back().x, lowest}, {piece.front().x, lowest}});
        below.polygon(piece);
    }
    const Theme& theme = look.theme;
    std::string svg = grid_svg(frame, look) + filled(below, 0x7f9bb8, "opacity='.2'");
    for (const Box& gap : curve.gaps) {
        svg += hatching(gap, look);
        if (gap.width > 5 * look.em) svg += callout(gap, gap.centre(), {}, "undefined", look);
    }
    return clipped(frame.box, svg + stroked(line, theme.muted, 0.14 * look.em));
}

Colour shade(std::size_t band, std::size_t levels, const Theme& theme) {
    return blend(theme.low_ground, theme.high_ground, levels == 0 ? 1 : static_cast<double>(band) / levels);
}

// The shades in a row above the box's right corner, between the lowest level and the highest.
std::string shade_key(const std::vector<double>& levels, Box box, const Look& look) {
    if (levels.empty()) return "";
    const Font font{0.85 * look.em, look.theme.muted, Anchor::end};
    const std::string highest = number_label(levels.back(), 2);
    const double baseline = box.top - 0.55 * look.em;
    const double side = 0.5 * look.em;
    const double left = box.right() - text_width(highest, font.size) - side * (levels.size() + 1.6);
    std::string svg = label({box.right(), baseline}, highest, font) +
                      label({left - 0.6 * side, baseline}, "loss " + number_label(levels.front(), 2), font);
    for (std::size_t band = 0; band <= levels.size(); ++band) {
        const Box swatch{left + side * band, baseline - 1.3 * side, side, 1.4 * side};
        svg += outlined(PathData().rectangle(swatch), shade(band, levels.size(), look.theme), look.theme.rule,
                        0.5);
    }
    return svg;
}

std::string contours_svg(const Formula& formula, double time, const Frame& frame, const Look& look,
                         double cell_pixels) {
    const std::vector<double> levels = contour_levels(formula, frame, contour_count);
    const std::vector<Band> bands = contour_bands(formula, time, frame, levels, cell_pixels);
    const std::vector<Line>& domain = bands.back().loops;
    const bool has_gaps =
        domain.size() != 1 || std::any_of(domain[0].begin(), domain[0].end(),
                                          [&](Pixel at) { return frame.box.grown(-0.5).contains(at); });
    std::string svg = has_gaps ? hatching(frame.box, look) : "";
    svg += "<g fill-rule='evenodd'>\n";
    for (std::size_t band = bands.size(); band-- > 0;) {
        PathData loops;
        for (const Line& loop : bands[band].loops) loops.polygon(loop);
        const Colour colour = shade(band, levels.size(), look.theme);
        svg += outlined(loops, colour, blend(colour, look.theme.muted, 0.22), 0.8);
    }
    return clipped(frame.box, svg + "</g>\n") + shade_key(levels, frame.box, look);
}

}  // namespace

Box inside_axes(Box space, const Axis& up, const Look& look) {
    Box box{space.left, space.top + 1.6 * look.em, space.width, space.height - 3.1 * look.em};
    double margin = 2.3 * look.em;
    for (const Tick& tick : ticks_up({box, {}, up}, look)) {
        margin = std::max(margin, text_width(tick.label, 0.9 * look.em) + 0.7 * look.em);
    }
    box.left += std::round(margin);
    box.width -= std::round(margin) + 1;
    return box;
}

std::vector<Tick> ticks_across(const Frame& frame, const Look& look) {
    return frame.across.ticks(frame.box.width / (5.5 * look.em));
}

std::vector<Tick> ticks_up(const Frame& frame, const Look& look) {
    return frame.up.ticks(std::max(3.0, frame.box.height / (4 * look.em)));
}

std::string grid_svg(const Frame& frame, const Look& look) {
    const Box& box = frame.box;
    PathData lines;
    for (const Tick& tick : ticks_up(frame, look)) {
        const double y = box.bottom() - tick.fraction * box.height;
        lines.move({box.left, y}).line({box.right(), y});
    }
    return stroked(lines, look.theme.rule, 1);
}

std::string axes_svg(const Frame& frame, std::string_view across_name, std::string_view up_name,
                     const Look& look) {
    const Box& box = frame.box;
    const double size = 0.9 * look.em;
    const double baseline = box.bottom() + 1.3 * look.em;
    std::string svg = label({box.right(), baseline}, across_name, {look.em, look.theme.ink, Anchor::end}) +
                      label({box.left, box.top - 0.55 * look.em}, up_name, {look.em, look.theme.ink});
    PathData marks;
    for (const Tick& tick : ticks_across(frame, look)) {
        const double x = box.left + tick.fraction * box.width;
        marks.move({x, box.bottom()}).line({x, box.bottom() + 4});
        const double room =
            box.right() - x - text_width(across_name, look.em) - text_width(tick.label, size) / 2;
        if (room > size / 2)
            svg += label({x, baseline}, tick.label, {size, look.theme.muted, Anchor::middle});
    }
    for (const Tick& tick : ticks_up(frame, look)) {
        const double y = box.bottom() - tick.fraction * box.height;
        marks.move({box.left - 4, y}).line({box.left, y});
        svg += label({box.left - 0.5 * look.em, y + 0.35 * size}, tick.label,
                     {size, look.theme.muted, Anchor::end});
    }
    return svg + stroked(marks.rectangle(box), blend(look.theme.rule, look.theme.muted, 0.35), 1);
}

std::string ground_svg(const Formula& formula, double time, const Frame& frame, const Look& look,
                       double cell_pixels) {
    if (formula.variables() == 1)
        return curve_svg(formula, time, frame, look) + axes_svg(frame, "x", "f(x)", look);
    return contours_svg(formula, time, frame, look, cell_pixels) + axes_svg(frame, "x", "y", look);
}

}  // namespace descent::lab::plot
