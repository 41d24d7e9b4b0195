#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "charts/analysis_sheet.hpp"
#include "geo/units.hpp"

// Speed and gap against distance. The two plots share their left and right edges.
namespace ortholap::charts {
namespace {

// Two equal laps get a flat line, and not their rounding enlarged.
constexpr double kLeastGapRangeS = 0.1;

// 1, 2 or 5 times a power of ten, at least as large as asked.
double round_step(double at_least) {
  const double power = std::pow(10.0, std::floor(std::log10(at_least)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= at_least) return factor * power;
  }
  return 10.0 * power;
}

// Marks stand at whole multiples of the step.
struct PlotAxis {
  double min = 0.0;
  double max = 1.0;
  double step = 1.0;

  double share(double value) const { return (value - min) / (max - min); }
  std::vector<double> marks() const {
    std::vector<double> values;
    for (auto i = std::llround(std::ceil(min / step)); i * step <= max; ++i) values.push_back(i * step);
    return values;
  }
};

PlotAxis padded_axis(double min, double max, double least_range, double most_marks) {
  const double pad = std::max((max - min) * 0.06, (least_range - (max - min)) / 2.0);
  return {min - pad, max + pad, round_step((max - min + 2.0 * pad) / std::max(most_marks, 2.5))};
}

struct Plot {
  draw::Rect box;
  PlotAxis along;
  PlotAxis up;

  double x(double distance_m) const { return box.x + box.width * along.share(distance_m); }
  double y(double value) const { return box.bottom() - box.height * up.share(value); }
};

Plot make_plot(const AnalysisSheet& sheet, draw::Rect room, double bottom_units) {
  const draw::Rect box{room.x + sheet.px(38), room.y, room.width - sheet.px(42), room.height - sheet.px(bottom_units)};
  const double from_m = sheet.analysis.points.front().distance_m;
  const double to_m = sheet.analysis.points.back().distance_m;
  return {box, {from_m, to_m, round_step((to_m - from_m) * sheet.px(80) / box.width)}};
}

template <class Value>
std::vector<draw::Point> curve_of(const AnalysisSheet& sheet, const Plot& plot, Value value) {
  std::vector<draw::Point> curve;
  for (const laps::Comparison& point : sheet.analysis.points) {
    curve.push_back({plot.x(point.distance_m), plot.y(value(point))});
  }
  return curve;
}

// Crisp at any size.
void draw_rule(const AnalysisSheet& sheet, draw::Point from, draw::Point to, draw::Colour colour) {
  const double width = std::max(1.0, std::round(sheet.unit_px));
  sheet.canvas.fill(
      {std::round(from.x), std::round(from.y), std::max(width, to.x - from.x), std::max(width, to.y - from.y)}, colour);
}

template <class Label>
void draw_backdrop(const AnalysisSheet& sheet, const Plot& plot, Label label) {
  for (const laps::CornerResult& corner : sheet.analysis.costliest) {
    const double left = plot.x(corner.from_m);
    sheet.canvas.fill({left, plot.box.y, plot.x(corner.to_m) - left - sheet.px(1.5), plot.box.height},
                      kCostlyColour.faded(0.06));
  }
  for (const double value : plot.up.marks()) {
    draw_rule(sheet, {plot.box.x, plot.y(value)}, {plot.box.right(), plot.y(value)}, draw::theme::kText.faded(0.07));
    draw::text(sheet.canvas, label(value), {plot.box.x - sheet.px(8), plot.y(value)},
               sheet.style(12, draw::theme::kDimText, draw::Face::regular, draw::Align::right));
  }
  for (const double line_m : sheet.analysis.sector_lines_m) {
    if (line_m < plot.along.min || line_m > plot.along.max) continue;
    draw_rule(sheet, {plot.x(line_m), plot.box.y}, {plot.x(line_m), plot.box.bottom()}, draw::theme::kText.faded(0.22));
  }
}

void draw_sector_names(const AnalysisSheet& sheet, const Plot& plot) {
  std::vector<double> starts_m = sheet.analysis.sector_lines_m;
  if (starts_m.empty()) return;
  starts_m.insert(starts_m.begin(), plot.along.min);
  LabelRoom room;
  for (std::size_t i = 0; i < starts_m.size(); ++i) {
    const draw::Rect box{plot.x(starts_m[i]) + sheet.px(6), plot.box.bottom() - sheet.px(20), sheet.px(28),
                         sheet.px(20)};
    if (box.x < plot.box.x || box.right() > plot.box.right() || !room.take(box)) continue;
    draw::text(sheet.canvas, fmt::format("S{}", i + 1), {box.x, box.centre().y},
               sheet.style(12, draw::theme::kDimText.faded(0.8), draw::Face::bold));
  }
}

void draw_corner_names(const AnalysisSheet& sheet, const Plot& plot) {
  LabelRoom room;
  for (const laps::CornerResult& corner : corners_by_rank(sheet)) {
    const bool costly = sheet.is_costly(corner);
    const draw::TextStyle style = sheet.style(11.5, costly ? kCostlyColour : draw::theme::kDimText,
                                              costly ? draw::Face::bold : draw::Face::regular, draw::Align::centre);
    const double x = plot.x(corner.apex_m);
    const double width = draw::text_size(corner.name, style).width + sheet.px(4);
    draw_rule(sheet, {x, plot.box.bottom()}, {x, plot.box.bottom() + sheet.px(4)}, style.colour.faded(0.7));
    if (room.take({x - width / 2.0, 0.0, width, 1.0})) {
      draw::text(sheet.canvas, corner.name, {x, plot.box.bottom() + sheet.px(15)}, style);
    }
  }
}

// Fills the shape only within the box.
void fill_within(draw::Canvas& canvas, draw::Rect box, std::span<const draw::Point> shape, draw::Colour colour) {
  cairo_save(canvas.cairo());
  cairo_rectangle(canvas.cairo(), box.x, box.y, box.width, box.height);
  cairo_clip(canvas.cairo());
  canvas.polygon(shape, colour);
  cairo_restore(canvas.cairo());
}

}  // namespace

void draw_speed_plot(const AnalysisSheet& sheet, draw::Rect area) {
  const auto shown = [&](double mps) { return sheet.mph ? geo::mps_to_mph(mps) : geo::mps_to_kmh(mps); };
  Plot plot = make_plot(sheet, sheet.card(area, sheet.mph ? "SPEED, mph" : "SPEED, km/h"), 18);
  double slowest_mps = sheet.analysis.points.front().speed_mps;
  double fastest_mps = slowest_mps;
  for (const laps::Comparison& point : sheet.analysis.points) {
    slowest_mps = std::min({slowest_mps, point.speed_mps, point.reference_speed_mps});
    fastest_mps = std::max({fastest_mps, point.speed_mps, point.reference_speed_mps});
  }
  plot.up = padded_axis(shown(slowest_mps), shown(fastest_mps), 20.0, plot.box.height / sheet.px(34));
  draw_backdrop(sheet, plot, [](double value) { return fmt::format("{:.0f}", value); });
  draw_sector_names(sheet, plot);
  draw_corner_names(sheet, plot);

  const double width = std::max(1.4, sheet.px(2));
  sheet.canvas.polyline(curve_of(sheet, plot, [&](const auto& point) { return shown(point.reference_speed_mps); }),
                        kReferenceColour, width);
  sheet.canvas.polyline(curve_of(sheet, plot, [&](const auto& point) { return shown(point.speed_mps); }), kLapColour,
                        width);
}

void draw_gap_plot(const AnalysisSheet& sheet, draw::Rect area) {
  Plot plot = make_plot(sheet, sheet.card(area, "GAP, s  (a rising line is time being lost)"), 18);
  double least_s = 0.0;
  double most_s = 0.0;
  for (const laps::Comparison& point : sheet.analysis.points) {
    least_s = std::min(least_s, point.gap_s);
    most_s = std::max(most_s, point.gap_s);
  }
  plot.up = padded_axis(least_s, most_s, kLeastGapRangeS, plot.box.height / sheet.px(24));
  const int decimals = plot.up.step < 0.099 ? 2 : plot.up.step < 0.99 ? 1 : 0;
  draw_backdrop(sheet, plot, [&](double value) { return value == 0.0 ? "0" : signed_text(value, decimals); });
  for (const double distance_m : plot.along.marks()) {
    if (plot.x(distance_m) > plot.box.right() - sheet.px(8)) continue;
    draw::text(sheet.canvas, fmt::format("{:.0f} m", distance_m),
               {plot.x(distance_m), plot.box.bottom() + sheet.px(15)},
               sheet.style(11.5, draw::theme::kDimText, draw::Face::regular, draw::Align::centre));
  }

  const std::vector<draw::Point> curve = curve_of(sheet, plot, [](const auto& point) { return point.gap_s; });
  const draw::Rect& box = plot.box;
  const double level = plot.y(0.0);
  std::vector<draw::Point> shape = curve;
  shape.insert(shape.end(), {{box.right(), level}, {box.x, level}});
  // Each side takes the colour of the lap that is ahead there.
  fill_within(sheet.canvas, {box.x, box.y, box.width, level - box.y}, shape, kReferenceColour.faded(0.25));
  fill_within(sheet.canvas, {box.x, level, box.width, box.bottom() - level}, shape, kLapColour.faded(0.3));
  draw_rule(sheet, {box.x, level}, {box.right(), level}, draw::theme::kText.faded(0.3));
  sheet.canvas.polyline(curve, draw::theme::kText, std::max(1.4, sheet.px(2)));
}

}  // namespace ortholap::charts
