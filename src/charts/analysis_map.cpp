#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "charts/analysis_pen.hpp"
#include "geo/exact_math.hpp"
#include "geo/units.hpp"

// The map of who was faster where.
namespace ortholap::charts {
namespace {

constexpr draw::Colour kEvenColour{0x77818f};
// Who was faster is judged over this share of the lap each side of a point, so that the colours do not flicker.
constexpr std::size_t kJudgingWindowsPerLap = 200;
// A smaller share of the time through a window counts as even.
constexpr double kEvenShare = 0.002;
// In units, from the middle of the road to a label: a little over half of the road's width.
constexpr double kLeastClearance = 3.5;

// The same lines in pixels.
struct MapPaths {
  std::vector<draw::Point> road;
  std::vector<draw::Point> compared;
};

// North is up, and both axes have one scale.
MapPaths fitted_paths(const laps::Analysis& analysis, draw::Rect room) {
  std::vector<geo::Vec2> compared;
  compared.reserve(analysis.points.size());
  for (const laps::Comparison& point : analysis.points) compared.push_back(point.position);
  const std::vector<geo::Vec2>& road = analysis.road.empty() ? compared : analysis.road;
  geo::Vec2 low = road.front();
  geo::Vec2 high = low;
  for (const geo::Vec2 point : road) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  const double scale =
      std::min(room.width / std::max(high.x - low.x, 1.0), room.height / std::max(high.y - low.y, 1.0));
  const auto in_pixels = [&](const std::vector<geo::Vec2>& line) {
    std::vector<draw::Point> path;
    for (const geo::Vec2 point : line) {
      const geo::Vec2 offset = (point - geo::mix(low, high, 0.5)) * scale;
      path.push_back({room.centre().x + offset.x, room.centre().y - offset.y});
    }
    return path;
  };
  return {in_pixels(road), in_pixels(compared)};
}

draw::Colour faster_colour(const std::vector<laps::Comparison>& points, std::size_t index) {
  const std::size_t reach = std::max<std::size_t>(1, points.size() / kJudgingWindowsPerLap);
  const laps::Comparison& from = points[index - std::min(index, reach)];
  const laps::Comparison& to = points[std::min(index + reach, points.size() - 1)];
  const double even_s = kEvenShare * (to.distance_m - from.distance_m) / std::max(points[index].speed_mps, 1.0);
  const double lost_s = to.gap_s - from.gap_s;
  return std::abs(lost_s) < even_s ? kEvenColour : lost_s > 0.0 ? kReferenceColour : kLapColour;
}

void draw_coloured_road(const AnalysisPen& pen, std::span<const draw::Point> path) {
  std::size_t from = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const draw::Colour colour = faster_colour(pen.analysis.points, from);
    if (i + 1 < path.size() && faster_colour(pen.analysis.points, i) == colour) continue;
    pen.canvas.polyline(path.subspan(from, i - from + 1), colour, pen.px(5));
    from = i;
  }
}

// On the screen, so its y runs downwards.
geo::Vec2 road_direction(std::span<const draw::Point> path, std::size_t index) {
  constexpr std::size_t kReach = 4;
  const draw::Point from = path[index - std::min(index, kReach)];
  const draw::Point to = path[std::min(index + kReach, path.size() - 1)];
  return geo::unit({to.x - from.x, to.y - from.y});
}

draw::Point shifted(draw::Point point, geo::Vec2 by) { return {point.x + by.x, point.y + by.y}; }

// The start line, with an arrow beside it for the direction.
void draw_start(const AnalysisPen& pen, std::span<const draw::Point> path) {
  const geo::Vec2 ahead = road_direction(path, 0) * pen.unit_px;
  const geo::Vec2 side = geo::left_of(ahead);
  pen.canvas.line(shifted(path[0], side * 7.0), shifted(path[0], side * -7.0), draw::theme::kText, pen.px(2.5));
  const std::array arrow{shifted(path[0], ahead * 17.0), shifted(path[0], ahead * 7.0 + side * 5.5),
                         shifted(path[0], ahead * 7.0 - side * 5.5)};
  pen.canvas.polygon(arrow, draw::theme::kText);
}

double clearance_px(std::span<const draw::Point> path, draw::Rect box) {
  constexpr std::size_t kMostPointsTried = 1000;  // about one a pixel
  double nearest = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < path.size(); i += 1 + path.size() / kMostPointsTried) {
    const draw::Point point = path[i];
    nearest = std::min(nearest, geo::length({point.x - std::clamp(point.x, box.x, box.right()),
                                             point.y - std::clamp(point.y, box.y, box.bottom())}));
  }
  return nearest;
}

// The places round a point for a label, the best first: clear of the road, then near the point.
std::vector<draw::Rect> label_boxes(const AnalysisPen& pen, std::span<const draw::Point> road, draw::Point at,
                                    geo::Vec2 size) {
  constexpr int kDirections = 16;
  std::vector<std::pair<double, draw::Rect>> ranked;
  for (const double gap : {pen.px(6), pen.px(11)}) {
    for (int i = 0; i < kDirections; ++i) {
      const geo::Vec2 out = geo::exact::turn(2.0 * geo::kPi * i / kDirections);
      const double to_edge = 0.5 / std::max(std::abs(out.x) / size.x, std::abs(out.y) / size.y);
      const draw::Point corner = shifted(at, out * (to_edge + gap) - size / 2.0);
      const draw::Rect box{corner.x, corner.y, size.x, size.y};
      const double clearance = clearance_px(road, box);
      ranked.emplace_back(clearance < pen.px(kLeastClearance) ? clearance - gap - pen.px(100) : clearance - 2.0 * gap,
                          box);
    }
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<draw::Rect> boxes;
  boxes.reserve(ranked.size());
  for (const auto& entry : ranked) boxes.push_back(entry.second);
  return boxes;
}

// A costly corner's label may cover the road; any other is left out instead.
void draw_corner_labels(const AnalysisPen& pen, const MapPaths& paths, draw::Rect bounds) {
  const std::vector<laps::Comparison>& points = pen.analysis.points;
  const double from_m = points.front().distance_m;
  const double step_m = points[1].distance_m - from_m;
  LabelRoom room;
  for (const laps::CornerResult& corner : corners_by_rank(pen)) {
    const bool costly = pen.is_costly(corner);
    const draw::TextStyle style = costly
                                      ? pen.style(12, draw::theme::kBackground, draw::Face::bold, draw::Align::centre)
                                      : pen.style(11, draw::theme::kDimText, draw::Face::regular, draw::Align::centre);
    const double padding = pen.px(costly ? 8 : 2);
    const geo::Vec2 size{draw::text_size(corner.short_label(), style).width + padding, style.size_px * 0.8 + padding};
    const std::size_t index = std::min<std::size_t>(std::lround((corner.apex_m - from_m) / step_m), points.size() - 1);
    for (const draw::Rect box : label_boxes(pen, paths.road, paths.compared[index], size)) {
      if (!costly && clearance_px(paths.road, box) < pen.px(kLeastClearance)) break;
      if (!bounds.contains({box.x, box.y}) || !bounds.contains({box.right(), box.bottom()}) || !room.take(box))
        continue;
      if (costly) pen.canvas.fill(box, kCostlyColour, pen.px(4));
      draw::text(pen.canvas, corner.short_label(), box.centre(), style);
      break;
    }
  }
}

void draw_map_key(const AnalysisPen& pen, draw::Rect row) {
  draw::TextStyle style = pen.style(12, draw::theme::kDimText);
  style.max_width_px = row.width * 0.3;
  double x = row.x;
  for (const auto& [name, colour] :
       {std::pair(pen.analysis.lap.name, kLapColour), std::pair(pen.analysis.reference.name, kReferenceColour),
        std::pair(std::string("even"), kEvenColour)}) {
    pen.canvas.line({x + pen.px(2), row.centre().y}, {x + pen.px(12), row.centre().y}, colour, pen.px(5));
    x = draw::text(pen.canvas, name, {x + pen.px(20), row.centre().y}, style).right() + pen.px(14);
  }
}

}  // namespace

std::vector<draw::Point> draw_faster_map(const AnalysisPen& pen, draw::Rect area) {
  draw::Rect room = pen.card(area, "WHO WAS FASTER");
  room.height -= pen.px(16);
  draw_map_key(pen, {room.x, room.bottom(), room.width, pen.px(18)});
  const MapPaths paths = fitted_paths(pen.analysis, room.inset(pen.px(20)));
  pen.canvas.polyline(paths.road, draw::theme::kBackground, pen.px(10));
  pen.canvas.polyline(paths.road, kEvenColour.faded(0.35), pen.px(5));
  draw_coloured_road(pen, paths.compared);
  draw_start(pen, paths.road);
  draw_corner_labels(pen, paths,
                     {area.x + pen.px(4), room.y - pen.px(6), area.width - pen.px(8), room.height + pen.px(6)});
  return paths.compared;
}

}  // namespace ortholap::charts
