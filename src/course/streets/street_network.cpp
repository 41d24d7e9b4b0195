#include "course/streets/street_network.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "course/streets/junctions.hpp"
#include "logs/raw_log.hpp"

namespace ortholap::course {
namespace {

using Exits = std::vector<std::vector<int>>;

std::vector<Street> streets_between(const MapWays& map, const Junctions& junctions) {
  constexpr double kHeadingReachM = 8.0;
  std::vector<Street> streets;
  for (std::size_t way = 0; way < map.ways.size(); ++way) {
    const std::vector<Vec2>& points = map.ways[way].points;
    const auto at = [&](double index) {
      const std::size_t whole = std::min(static_cast<std::size_t>(index), points.size() - 2);
      return geo::mix(points[whole], points[whole + 1], index - static_cast<double>(whole));
    };
    const std::vector<WayJunction>& along = junctions.along[way];
    for (std::size_t i = 1; i < along.size(); ++i) {
      std::vector<Vec2> part{at(along[i - 1].index)};
      for (int point = static_cast<int>(along[i - 1].index) + 1; point < along[i].index; ++point)
        part.push_back(points[point]);
      part.push_back(at(along[i].index));
      Polyline path(std::move(part), false);
      const Vec2 first = path.direction(0.0, kHeadingReachM);
      const Vec2 last = path.direction(path.length_m(), kHeadingReachM);
      streets.push_back({std::move(path), along[i - 1].junction, along[i].junction, first, last, map.ways[way].kind});
    }
  }
  return streets;
}

// Calls `visit` with each segment that runs beside the middle of the street, and how far off it is.
template <typename Visit>
void each_beside(const Street& street, const SegmentGrid& grid, double reach_m, const Visit& visit) {
  constexpr double kParallelCosine = 0.85;
  const Vec2 middle = street.path.at(street.path.length_m() / 2.0);
  const Vec2 forward = street.path.direction(street.path.length_m() / 2.0);
  for (const SegmentGrid::Segment* segment : grid.near(middle, reach_m)) {
    const double share = segment->share_at(middle);
    const double gap_m = geo::distance(segment->at(share), middle);
    if (gap_m <= reach_m && std::abs(geo::dot(forward, geo::unit(segment->to - segment->from))) > kParallelCosine)
      visit(*segment, share, gap_m);
  }
}

// Some schemas keep names on lines of their own.
void name_streets(const std::vector<NamedLine>& names, std::vector<Street>& streets) {
  constexpr double kNameReachM = 3.0;
  std::vector<SegmentGrid::Segment> segments;
  for (int line = 0; line < std::ssize(names); ++line) add_segments(names[line].points, line, segments);
  const SegmentGrid grid(std::move(segments));
  for (Street& street : streets) {
    double least_m = kNameReachM;
    each_beside(street, grid, kNameReachM, [&](const SegmentGrid::Segment& segment, double, double gap_m) {
      if (gap_m >= least_m) return;
      least_m = gap_m;
      street.name = names[segment.line].name;
    });
    street.pit_lane = street.kind.way == land::WayKind::raceway && logs::names_pits(logs::spaced_words(street.name));
  }
}

void find_twins(const SegmentGrid& grid, std::vector<Street>& streets) {
  constexpr double kTwinReachM = 6.0;
  for (int index = 0; index < std::ssize(streets); ++index) {
    each_beside(streets[index], grid, kTwinReachM, [&](const SegmentGrid::Segment& segment, double share, double) {
      if (segment.line != index && share > 0.0 && share < 1.0) streets[segment.line].twins.push_back(index);
    });
  }
}

// Tarjan's search for the streets that alone join two parts of the network. What is left between them is made of loops.
class LoopFinder {
 public:
  LoopFinder(const Exits& exits, std::vector<Street>& streets)
      : exits_(exits), streets_(streets), order_(exits.size(), 0), low_(exits.size()), group_(exits.size()) {}

  void mark() && {
    for (int junction = 0; junction < std::ssize(exits_); ++junction) {
      if (order_[junction] == 0) search_island(junction);
    }
    std::vector<double> group_m(exits_.size());
    const auto is_in_loop = [&](const Street& street) { return group_[street.from] == group_[street.to]; };
    for (const Street& street : streets_)
      group_m[group_[street.from]] += is_in_loop(street) ? street.path.length_m() : 0.0;
    for (Street& street : streets_) street.loops_m = is_in_loop(street) ? group_m[group_[street.from]] : 0.0;
  }

 private:
  struct Visit {
    int junction = 0;
    int came_by = -1;  // a street
    std::size_t next = 0;
  };

  void enter(int junction, int came_by) {
    order_[junction] = low_[junction] = ++clock_;
    ungrouped_.push_back(junction);
    visits_.push_back({junction, came_by});
  }

  void leave() {
    const int junction = visits_.back().junction;
    visits_.pop_back();
    if (!visits_.empty()) low_[visits_.back().junction] = std::min(low_[visits_.back().junction], low_[junction]);
    if (low_[junction] != order_[junction]) return;
    for (; !ungrouped_.empty() && order_[ungrouped_.back()] >= order_[junction]; ungrouped_.pop_back())
      group_[ungrouped_.back()] = junction;
  }

  void search_island(int first) {
    enter(first, -1);
    while (!visits_.empty()) {
      Visit& visit = visits_.back();
      if (visit.next == exits_[visit.junction].size()) {
        leave();
        continue;
      }
      const int way = exits_[visit.junction][visit.next++];
      Street& street = streets_[way / 2];
      street.island = first;
      const int beyond = way % 2 == 0 ? street.to : street.from;
      if (order_[beyond] == 0) {
        enter(beyond, way / 2);
      } else if (way / 2 != visit.came_by) {
        low_[visit.junction] = std::min(low_[visit.junction], order_[beyond]);
      }
    }
  }

  const Exits& exits_;
  std::vector<Street>& streets_;
  std::vector<int> order_;  // in which the junctions were reached, from 1
  std::vector<int> low_;    // the earliest that can be reached from each without going back
  std::vector<int> group_;
  std::vector<int> ungrouped_;
  std::vector<Visit> visits_;
  int clock_ = 0;
};

}  // namespace

StreetNetwork::StreetNetwork(const land::LoadedMap& map, geo::Wpos near, NetworkOptions options) : frame_(near) {
  const MapWays ways = map_ways(map, frame_, options.raceways);
  const Junctions junctions = find_junctions(ways);
  streets_ = streets_between(ways, junctions);
  exits_.resize(junctions.count);
  std::vector<SegmentGrid::Segment> segments;
  for (int index = 0; index < std::ssize(streets_); ++index) {
    exits_[streets_[index].from].push_back(2 * index);
    exits_[streets_[index].to].push_back(2 * index + 1);
    add_segments(streets_[index].path.points(), index, segments);
  }
  grid_ = SegmentGrid(std::move(segments));
  name_streets(ways.names, streets_);
  find_twins(grid_, streets_);
  LoopFinder(exits_, streets_).mark();
}

std::vector<Spot> StreetNetwork::spots_near(Vec2 point, double reach_m) const {
  std::vector<Spot> spots;
  for (const SegmentGrid::Segment* segment : grid_.near(point, reach_m)) {
    const double share = segment->share_at(point);
    const Polyline& path = streets_[segment->line].path;
    const Spot spot{segment->line, geo::mix(path.s_of(segment->index), path.s_of(segment->index + 1), share),
                    geo::distance(segment->at(share), point)};
    if (spot.distance_m > reach_m) continue;
    if (spots.empty() || spots.back().street != spot.street) spots.push_back(spot);
    if (spot.distance_m < spots.back().distance_m) spots.back() = spot;
  }
  std::stable_sort(spots.begin(), spots.end(),
                   [](const Spot& a, const Spot& b) { return a.distance_m < b.distance_m; });
  return spots;
}

}  // namespace ortholap::course
