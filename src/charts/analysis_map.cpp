#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "charts/analysis_sheet.hpp"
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

void draw_coloured_road(const AnalysisSheet& sheet, std::span<const draw::Point> path) {
  std::size_t from = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const draw::Colour colour = faster_colour(sheet.analysis.points, from);
    if (i + 1 < path.size() && faster_colour(sheet.analysis.points, i) == colour) continue;
    sheet.canvas.polyline(path.subspan(from, i - from + 1), colour, sheet.px(5));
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
void draw_start(const AnalysisSheet& sheet, std::span<const draw::Point> path) {
  const geo::Vec2 ahead = road_direction(path, 0) * sheet.unit_px;
  const geo::Vec2 side = geo::left_of(ahead);
  sheet.canvas.line(shifted(path[0], side * 7.0), shifted(path[0], side * -7.0), draw::theme::kText, sheet.px(2.5));
  const std::array arrow{shifted(path[0], ahead * 17.0), shifted(path[0], ahead * 7.0 + side * 5.5),
                         shifted(path[0], ahead * 7.0 - side * 5.5)};
  sheet.canvas.polygon(arrow, draw::theme::kText);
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
std::vector<draw::Rect> label_boxes(const AnalysisSheet& sheet, std::span<const draw::Point> road, draw::Point at,
                                    geo::Vec2 size) {
  constexpr int kDirections = 16;
  std::vector<std::pair<double, draw::Rect>> ranked;
  for (const double gap : {sheet.px(6), sheet.px(11)}) {
    for (int i = 0; i < kDirections; ++i) {
      const geo::Vec2 out = geo::exact::turn(2.0 * geo::kPi * i / kDirections);
      const double to_edge = 0.5 / std::max(std::abs(out.x) / size.x, std::abs(out.y) / size.y);
      const draw::Point corner = shifted(at, out * (to_edge + gap) - size / 2.0);
      const draw::Rect box{corner.x, corner.y, size.x, size.y};
      const double clearance = clearance_px(road, box);
      ranked.emplace_back(
          clearance < sheet.px(kLeastClearance) ? clearance - gap - sheet.px(100) : clearance - 2.0 * gap, box);
    }
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<draw::Rect> boxes;
  boxes.reserve(ranked.size());
  for (const auto& entry : ranked) boxes.push_back(entry.second);
  return boxes;
}

// A costly corner's label may cover the road; any other is left out instead.
void draw_corner_labels(const AnalysisSheet& sheet, const MapPaths& paths, draw::Rect bounds) {
  const std::vector<laps::Comparison>& points = sheet.analysis.points;
  const double from_m = points.front().distance_m;
  const double step_m = points[1].distance_m - from_m;
  LabelRoom room;
  for (const laps::CornerResult& corner : corners_by_rank(sheet)) {
    const bool costly = sheet.is_costly(corner);
    const draw::TextStyle style =
        costly ? sheet.style(12, draw::theme::kBackground, draw::Face::bold, draw::Align::centre)
               : sheet.style(11, draw::theme::kDimText, draw::Face::regular, draw::Align::centre);
    const double padding = sheet.px(costly ? 8 : 2);
    const geo::Vec2 size{draw::text_size(corner.name, style).width + padding, style.size_px * 0.8 + padding};
    const std::size_t index = std::min<std::size_t>(std::lround((corner.apex_m - from_m) / step_m), points.size() - 1);
    for (const draw::Rect box : label_boxes(sheet, paths.road, paths.compared[index], size)) {
      if (!costly && clearance_px(paths.road, box) < sheet.px(kLeastClearance)) break;
      if (!bounds.contains({box.x, box.y}) || !bounds.contains({box.right(), box.bottom()}) || !room.take(box))
        continue;
      if (costly) sheet.canvas.fill(box, kCostlyColour, sheet.px(4));
      draw::text(sheet.canvas, corner.name, box.centre(), style);
      break;
    }
  }
}

void draw_map_key(const AnalysisSheet& sheet, draw::Rect row) {
  draw::TextStyle style = sheet.style(12, draw::theme::kDimText);
  style.max_width_px = row.width * 0.3;
  double x = row.x;
  for (const auto& [name, colour] :
       {std::pair(sheet.analysis.lap.name, kLapColour), std::pair(sheet.analysis.reference.name, kReferenceColour),
        std::pair(std::string("even"), kEvenColour)}) {
    sheet.canvas.line({x + sheet.px(2), row.centre().y}, {x + sheet.px(12), row.centre().y}, colour, sheet.px(5));
    x = draw::text(sheet.canvas, name, {x + sheet.px(20), row.centre().y}, style).right() + sheet.px(14);
  }
}

}  // namespace

void draw_faster_map(const AnalysisSheet& sheet, draw::Rect area) {
  draw::Rect room = sheet.card(area, "WHO WAS FASTER");
  room.height -= sheet.px(16);
  draw_map_key(sheet, {room.x, room.bottom(), room.width, sheet.px(18)});
  const MapPaths paths = fitted_paths(sheet.analysis, room.inset(sheet.px(20)));
  sheet.canvas.polyline(paths.road, draw::theme::kBackground, sheet.px(10));
  sheet.canvas.polyline(paths.road, kEvenColour.faded(0.35), sheet.px(5));
  draw_coloured_road(sheet, paths.compared);
  draw_start(sheet, paths.road);
  draw_corner_labels(sheet, paths,
                     {area.x + sheet.px(4), room.y - sheet.px(6), area.width - sheet.px(8), room.height + sheet.px(6)});
}

}  // namespace ortholap::charts
