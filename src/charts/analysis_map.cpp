#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "charts/analysis_sheet.hpp"

// The map of who was faster where.
namespace ortholap::charts {
namespace {

constexpr draw::Colour kEvenColour{0x77818f};
// Who was faster is judged over this share of the lap each side of a point, so that the colours do not flicker.
constexpr std::size_t kJudgingWindowsPerLap = 200;
// A smaller share of the time through a window counts as even.
constexpr double kEvenShare = 0.002;

// North is up, and both axes have one scale.
std::vector<draw::Point> fitted_path(const std::vector<laps::Comparison>& points, draw::Rect room) {
  geo::Vec2 low = points.front().position;
  geo::Vec2 high = low;
  for (const laps::Comparison& point : points) {
    low = {std::min(low.x, point.position.x), std::min(low.y, point.position.y)};
    high = {std::max(high.x, point.position.x), std::max(high.y, point.position.y)};
  }
  const double scale = std::min(room.width / std::max(high.x - low.x, 1.0), room.height / std::max(high.y - low.y, 1.0));
  std::vector<draw::Point> path;
  for (const laps::Comparison& point : points) {
    const geo::Vec2 offset = (point.position - geo::mix(low, high, 0.5)) * scale;
    path.push_back({room.centre().x + offset.x, room.centre().y - offset.y});
  }
  return path;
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
  sheet.canvas.polyline(path, draw::theme::kBackground, sheet.px(10));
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
  double nearest = std::numeric_limits<double>::infinity();
  for (const draw::Point point : path) {
    nearest = std::min(nearest, geo::length({point.x - std::clamp(point.x, box.x, box.right()),
                                             point.y - std::clamp(point.y, box.y, box.bottom())}));
  }
  return nearest;
}

// Beside the road, on the side with more room.
draw::Rect label_box(const AnalysisSheet& sheet, std::span<const draw::Point> path, std::size_t index, geo::Vec2 size) {
  const geo::Vec2 side = geo::left_of(road_direction(path, index));
  const double reach = sheet.px(6) + (std::abs(side.x) * size.x + std::abs(side.y) * size.y) / 2.0;
  const auto box_at = [&](double sign) {
    const draw::Point corner = shifted(path[index], side * (reach * sign) - size / 2.0);
    return draw::Rect{corner.x, corner.y, size.x, size.y};
  };
  return clearance_px(path, box_at(1.0)) > clearance_px(path, box_at(-1.0)) ? box_at(1.0) : box_at(-1.0);
}

void draw_corner_labels(const AnalysisSheet& sheet, std::span<const draw::Point> path) {
  const std::vector<laps::Comparison>& points = sheet.analysis.points;
  const double from_m = points.front().distance_m;
  const double step_m = points[1].distance_m - from_m;
  LabelRoom room;
  for (const laps::CornerResult& corner : corners_by_rank(sheet)) {
    const bool costly = sheet.is_costly(corner);
    const draw::TextStyle style = costly ? sheet.style(12, draw::theme::kBackground, draw::Face::bold, draw::Align::centre)
                                         : sheet.style(11, draw::theme::kDimText, draw::Face::regular, draw::Align::centre);
    const double padding = sheet.px(costly ? 8 : 2);
    const geo::Vec2 size{draw::text_size(corner.name, style).width + padding, style.size_px * 0.8 + padding};
    const std::size_t index = std::min<std::size_t>(std::lround((corner.apex_m - from_m) / step_m), path.size() - 1);
    const draw::Rect box = label_box(sheet, path, index, size);
    if (!costly && clearance_px(path, box) < sheet.px(2.5)) continue;
    if (!room.take(box)) continue;
    if (costly) sheet.canvas.fill(box, kCostlyColour, sheet.px(4));
    draw::text(sheet.canvas, corner.name, box.centre(), style);
  }
}

void draw_map_key(const AnalysisSheet& sheet, draw::Rect row) {
  draw::TextStyle style = sheet.style(12, draw::theme::kDimText);
  style.max_width_px = row.width * 0.3;
  double x = row.x;
  for (const auto& [name, colour] : {std::pair(sheet.analysis.lap.name, kLapColour),
                                     std::pair(sheet.analysis.reference.name, kReferenceColour),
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
  const std::vector<draw::Point> path = fitted_path(sheet.analysis.points, room.inset(sheet.px(16)));
  draw_coloured_road(sheet, path);
  draw_start(sheet, path);
  draw_corner_labels(sheet, path);
}

}  // namespace ortholap::charts
