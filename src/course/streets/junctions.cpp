#include "course/streets/junctions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "course/streets/segment_grid.hpp"

namespace ortholap::course {
namespace {

using geo::Vec2;

constexpr double kTouchUnits = 2.0;  // simplifying moves a line by one, and rounding by most of another
constexpr double kLeastTouchM = 0.9;
constexpr double kLooseReachM = 2.5;  // an end that touches nothing may have been drawn this short
constexpr double kSeamReachM = 15.0;  // along a tile's side, for a way that leaves at a shallow angle

class WayJoiner {
 public:
  explicit WayJoiner(const MapWays& map)
      : ways_(map.ways),
        touch_m_(std::max(kLeastTouchM, kTouchUnits * map.unit_m)),
        along_(ways_.size()),
        parents_(2 * ways_.size()),
        met_(2 * ways_.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
    std::vector<SegmentGrid::Segment> segments;
    for (int way = 0; way < std::ssize(ways_); ++way) {
      add_segments(ways_[way].points, way, segments);
      along_[way] = {{0.0, 2 * way}, {static_cast<double>(ways_[way].points.size() - 1), 2 * way + 1}};
    }
    grid_ = SegmentGrid(std::move(segments));
  }

  Junctions join() && {
    const int ends = static_cast<int>(met_.size());
    for (int end = 0; end < ends; ++end) {
      if (is_cut(end)) join_across_seam(end);
      join_end(end);
    }
    for (int end = 0; end < ends; ++end) {
      if (met_[end] == 0 && !is_cut(end)) join_loose_end(end);
    }
    for (const SegmentGrid::Segment& segment : grid_.segments()) join_crossings(segment);
    for (int way = 0; way < std::ssize(ways_); ++way) merge_neighbours(way);
    return numbered();
  }

 private:
  // An end is twice its way's index, and 1 more for the last point. It is also the first node there.
  const MapWay& way_of(int end) const { return ways_[end / 2]; }
  Vec2 at_end(int end) const { return end % 2 == 0 ? way_of(end).points.front() : way_of(end).points.back(); }
  bool is_cut(int end) const { return end % 2 == 0 ? way_of(end).cut_at_start : way_of(end).cut_at_end; }
  Vec2 outwards(int end) const {
    const std::vector<Vec2>& points = way_of(end).points;
    return geo::unit(at_end(end) - points[end % 2 == 0 ? 1 : points.size() - 2]);
  }

  int root(int node) {
    while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
    return node;
  }
  void unite(int a, int b) {
    const int kept = root(b);
    parents_[root(a)] = kept;
  }
  void attach(int node, const SegmentGrid::Segment& segment, double share) {
    along_[segment.line].push_back({segment.index + share, node});
  }

  static bool is_same_grade(const MapWay& a, const MapWay& b) {
    return a.kind.level == b.kind.level && (a.kind.level == land::Level::ground || a.layer == b.layer);
  }

  void join_across_seam(int end) {
    int best = -1;
    double least_m = kSeamReachM;
    for (const SegmentGrid::Segment* segment : grid_.near(at_end(end), kSeamReachM)) {
      const MapWay& way = ways_[segment->line];
      if (way.tile == way_of(end).tile || way.kind.way != way_of(end).kind.way || !is_same_grade(way, way_of(end)))
        continue;
      for (const int other : {2 * segment->line, 2 * segment->line + 1}) {
        const Vec2 gap = at_end(other) - at_end(end);
        if (!is_cut(other) || geo::length(gap) >= least_m || std::abs(geo::cross(outwards(end), gap)) > 2.0 * touch_m_)
          continue;
        best = other;
        least_m = geo::length(gap);
      }
    }
    if (best >= 0) unite(end, best);
  }

  void join_end(int end) {
    const Vec2 place = at_end(end);
    for (const SegmentGrid::Segment* segment : grid_.near(place, touch_m_)) {
      const double share = segment->share_at(place);
      if (geo::distance(segment->at(share), place) > touch_m_) continue;
      const bool same_grade = is_same_grade(ways_[segment->line], way_of(end));
      const bool own_tip =
          segment->line == end / 2 && geo::distance(end % 2 == 0 ? segment->from : segment->to, place) == 0.0;
      if (same_grade && !own_tip) {
        attach(end, *segment, share);
        met_[end] = 1;
      }
      for (const int other : {2 * segment->line, 2 * segment->line + 1}) {
        if (same_grade || is_cut(end) || is_cut(other) || geo::distance(at_end(other), place) > touch_m_) continue;
        if (runs_on(end) && runs_on(other)) continue;  // each only happens to be split where they cross
        unite(end, other);
        met_[end] = 1;
      }
    }
  }

  // Whether a way of its own level carries straight on from it.
  bool runs_on(int end) const {
    constexpr double kStraightOnCosine = -0.9;
    for (const SegmentGrid::Segment* segment : grid_.near(at_end(end), touch_m_)) {
      for (const int other : {2 * segment->line, 2 * segment->line + 1}) {
        if (is_same_grade(way_of(other), way_of(end)) && geo::distance(at_end(other), at_end(end)) <= touch_m_ &&
            geo::dot(outwards(other), outwards(end)) < kStraightOnCosine)
          return true;
      }
    }
    return false;
  }

  // A bridge or a tunnel must come to ground somewhere. A road may also start from the side of one, at one of its
  // points; anywhere else it only happens to end above or below it.
  void join_loose_end(int end) {
    const Vec2 place = at_end(end);
    const SegmentGrid::Segment* best = nullptr;
    double least_m = kLooseReachM;
    for (const SegmentGrid::Segment* segment : grid_.near(place, kLooseReachM)) {
      const MapWay& way = ways_[segment->line];
      const double gap_m = geo::distance(segment->at(segment->share_at(place)), place);
      const bool at_point = std::min(geo::distance(segment->from, place), geo::distance(segment->to, place)) < 0.05;
      const bool may_join =
          is_same_grade(way, way_of(end)) || at_point || (way.kind.level == land::Level::ground && gap_m <= touch_m_);
      if (segment->line == end / 2 || !may_join || gap_m >= least_m) continue;
      best = segment;
      least_m = gap_m;
    }
    if (best != nullptr) attach(end, *best, best->share_at(place));
  }

  void join_crossings(const SegmentGrid::Segment& one) {
    const MapWay& way = ways_[one.line];
    for (const SegmentGrid::Segment* other : grid_.near(one.from, one.to, 0.05)) {
      const MapWay& its = ways_[other->line];
      if (other <= &one || (other->line == one.line && other->index == one.index + 1)) continue;
      if (way.kind.level != its.kind.level) continue;
      if (way.tile == its.tile && one.to == other->to && is_same_grade(way, its)) {
        meet(one, 1.0, *other, 1.0);
        continue;
      }
      const auto is_motorway = [](const MapWay& each) { return each.kind.way == land::WayKind::motorway; };
      if (way.kind.level != land::Level::ground || way.layer != its.layer || is_motorway(way) || is_motorway(its))
        continue;
      const double across = geo::cross(one.to - one.from, other->to - other->from);
      if (std::abs(across) < 1e-6) continue;
      const double share = geo::cross(other->from - one.from, other->to - other->from) / across;
      const double its_share = geo::cross(other->from - one.from, one.to - one.from) / across;
      const auto is_within = [](double part) { return std::abs(part - 0.5) < 0.501; };
      if (is_within(share) && is_within(its_share))
        meet(one, std::clamp(share, 0.0, 1.0), *other, std::clamp(its_share, 0.0, 1.0));
    }
  }

  void meet(const SegmentGrid::Segment& one, double share, const SegmentGrid::Segment& other, double its_share) {
    constexpr std::size_t kMostOnWay = 5000;  // bounds the work on a tangle
    if (along_[one.line].size() > kMostOnWay) return;
    const int node = static_cast<int>(parents_.size());
    parents_.push_back(node);
    attach(node, one, share);
    attach(node, other, its_share);
  }

  void merge_neighbours(int way) {
    const std::vector<Vec2>& points = ways_[way].points;
    std::vector<double> s_m{0.0};
    for (std::size_t i = 1; i < points.size(); ++i) s_m.push_back(s_m.back() + geo::distance(points[i - 1], points[i]));
    const auto s_of = [&](const WayJunction& each) {
      const std::size_t whole = std::min(static_cast<std::size_t>(each.index), points.size() - 2);
      return geo::mix(s_m[whole], s_m[whole + 1], each.index - static_cast<double>(whole));
    };
    std::stable_sort(along_[way].begin(), along_[way].end(),
                     [](const WayJunction& a, const WayJunction& b) { return a.index < b.index; });
    std::vector<WayJunction> kept;
    for (const WayJunction& each : along_[way]) {
      if (!kept.empty() && s_of(each) - s_of(kept.back()) < touch_m_) {
        unite(each.junction, kept.back().junction);
      } else {
        kept.push_back(each);
      }
    }
    along_[way] = std::move(kept);
  }

  Junctions numbered() {
    Junctions junctions{std::move(along_)};
    std::vector<int> numbers(parents_.size(), -1);
    for (std::vector<WayJunction>& way : junctions.along) {
      for (WayJunction& each : way) {
        int& number = numbers[root(each.junction)];
        if (number < 0) number = junctions.count++;
        each.junction = number;
      }
    }
    return junctions;
  }

  const std::vector<MapWay>& ways_;
  double touch_m_;
  SegmentGrid grid_;
  std::vector<std::vector<WayJunction>> along_;  // with nodes for junctions, until they are numbered
  std::vector<int> parents_;                     // nodes with one root are one junction
  std::vector<char> met_;                        // for each end
};

}  // namespace

Junctions find_junctions(const MapWays& map) { return WayJoiner(map).join(); }

}  // namespace ortholap::course
