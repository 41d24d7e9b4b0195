#include "course/streets/map_ways.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "course/course.hpp"

namespace ortholap::course {
namespace {

using geo::Vec2;

constexpr int kCoarsestStreetZoom = 12;
constexpr double kMostWayKmInTile = 2000.0;  // the densest on Earth have about 250

bool is_drivable(const land::MapShape& shape, bool raceways) {
  using land::WayKind;
  if (shape.way == WayKind::raceway) return raceways;
  return shape.way >= WayKind::path && shape.way != WayKind::rail && !shape.steps;
}

// The shares of the segment between which it lies in the tile's square: Liang and Barsky's clipping.
std::optional<std::pair<double, double>> part_in_square(Vec2 from, Vec2 to) {
  double first = 0.0;
  double last = 1.0;
  for (const auto& [start, step] : {std::pair(from.x, to.x - from.x), std::pair(from.y, to.y - from.y)}) {
    if (step == 0.0) {
      if (start < 0.0 || start >= land::kMapUnits) return std::nullopt;
      continue;
    }
    const double at_low = -start / step;
    const double at_high = (land::kMapUnits - start) / step;
    first = std::max(first, std::min(at_low, at_high));
    last = std::min(last, std::max(at_low, at_high));
  }
  return first < last ? std::optional(std::pair(first, last)) : std::nullopt;
}

// In the tile's units.
std::vector<MapWay> parts_in_square(const land::Ring& line, const MapWay& blank) {
  std::vector<MapWay> parts;
  bool running = false;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const auto part = part_in_square(line[i - 1], line[i]);
    if (part && !running) {
      parts.push_back(blank);
      parts.back().points = {geo::mix(line[i - 1], line[i], part->first)};
      parts.back().cut_at_start = i > 1 || part->first > 0.0;
    }
    running = part && part->second == 1.0;
    if (!part) continue;
    parts.back().points.push_back(geo::mix(line[i - 1], line[i], part->second));
    parts.back().cut_at_end = !running || i + 1 < line.size();
  }
  return parts;
}

void add_tile(const land::MapTile& tile, int number, const geo::LocalFrame& frame, bool raceways, MapWays& found) {
  double left_m = kMostWayKmInTile * 1000.0;
  const auto to_metres = [&](std::vector<Vec2>& points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2 share = points[i] / land::kMapUnits;
      points[i] = frame.to_local(geo::from_mercator(geo::point_in(tile.id, share.x, share.y)));
      if (i > 0) left_m -= geo::distance(points[i - 1], points[i]);
    }
    return left_m > 0.0;
  };
  for (const land::MapShape& shape : tile.ways.shapes) {
    if (!is_drivable(shape, raceways)) continue;
    const MapWay blank{.kind = {shape.way, shape.level, shape.oneway}, .layer = shape.layer, .tile = number};
    for (MapWay& way : parts_in_square(tile.line(shape), blank)) {
      if (!to_metres(way.points)) return;
      found.ways.push_back(std::move(way));
    }
  }
  for (const land::MapShape& shape : tile.street_names.shapes) {
    for (MapWay& part : parts_in_square(tile.line(shape), {})) {
      if (!to_metres(part.points)) return;
      found.names.push_back({std::move(part.points), tile.names[shape.name]});
    }
  }
}

}  // namespace

MapWays map_ways(const land::LoadedMap& map, const geo::LocalFrame& frame, bool raceways) {
  MapWays found;
  const int zoom = std::max(kCoarsestStreetZoom, map.empty() ? 0 : map.rbegin()->first.z);
  int number = 0;
  for (const auto& [id, tile] : map) {
    if (id.z != zoom || !tile) continue;
    if (geo::rough_distance_m(geo::from_mercator(geo::point_in(id, 0.5, 0.5)), frame.origin()) > kMaxLengthM) continue;
    found.unit_m = tile->unit_m();
    add_tile(*tile, number++, frame, raceways, found);
  }
  return found;
}

}  // namespace ortholap::course
