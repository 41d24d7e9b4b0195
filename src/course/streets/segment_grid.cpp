#include "course/streets/segment_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace ortholap::course {
namespace {

constexpr double kGridCellM = 24.0;
constexpr std::uint32_t kMostInBucket = 300;  // five times the densest real junction; it bounds the work on a tangle

geo::Bounds box_round(geo::Vec2 from, geo::Vec2 to, double reach_m) {
  geo::Bounds box(from);
  box.add(to);
  box.low -= {reach_m, reach_m};
  box.high += {reach_m, reach_m};
  return box;
}

}  // namespace

double SegmentGrid::Segment::share_at(geo::Vec2 point) const {
  const geo::Vec2 along = to - from;
  return std::clamp(geo::dot(point - from, along) / std::max(geo::dot(along, along), 1e-12), 0.0, 1.0);
}

// A bucket may come more than once.
template <typename Visit>
void SegmentGrid::each_bucket(geo::Vec2 from, geo::Vec2 to, double reach_m, const Visit& visit) const {
  const auto cell = [](double metres) { return static_cast<int>(std::floor(metres / kGridCellM)); };
  const auto mask = static_cast<std::uint32_t>(starts_.size() - 2);
  const int pieces = 1 + cell(geo::distance(from, to));
  for (int piece = 0; piece < pieces; ++piece) {
    const geo::Bounds box =
        box_round(geo::mix(from, to, 1.0 * piece / pieces), geo::mix(from, to, (piece + 1.0) / pieces), reach_m);
    for (int y = cell(box.low.y); y <= cell(box.high.y); ++y) {
      for (int x = cell(box.low.x); x <= cell(box.high.x); ++x)
        visit((static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(y) * 2'654'435'761U) & mask);
    }
  }
}

SegmentGrid::SegmentGrid(std::vector<Segment> segments)
    : segments_(std::move(segments)), starts_(std::bit_ceil(segments_.size() + 4096) + 1) {
  for (const Segment& segment : segments_)
    each_bucket(segment.from, segment.to, 0.0, [this](std::uint32_t bucket) { ++starts_[bucket + 1]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  items_.resize(starts_.back());
  std::vector<std::uint32_t> next = starts_;
  for (std::uint32_t item = 0; item < segments_.size(); ++item) {
    each_bucket(segments_[item].from, segments_[item].to, 0.0,
                [&](std::uint32_t bucket) { items_[next[bucket]++] = item; });
  }
}

std::vector<const SegmentGrid::Segment*> SegmentGrid::near(geo::Vec2 from, geo::Vec2 to, double reach_m) const {
  constexpr double kWidestReachM = 2000.0;
  std::vector<const Segment*> found;
  if (segments_.empty() || !(geo::length(from) + geo::length(to) < 1e7)) return found;
  const geo::Bounds box = box_round(from, to, reach_m);
  each_bucket(from, to, std::min(reach_m, kWidestReachM), [&](std::uint32_t bucket) {
    for (std::uint32_t at = starts_[bucket]; at < std::min(starts_[bucket + 1], starts_[bucket] + kMostInBucket);
         ++at) {
      const Segment& segment = segments_[items_[at]];
      const geo::Bounds its = box_round(segment.from, segment.to, 0.0);
      if (its.low.x <= box.high.x && its.high.x >= box.low.x && its.low.y <= box.high.y && its.high.y >= box.low.y)
        found.push_back(&segment);
    }
  });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

void add_segments(const std::vector<geo::Vec2>& points, int line, std::vector<SegmentGrid::Segment>& segments) {
  for (std::size_t i = 1; i < points.size(); ++i)
    segments.push_back({points[i - 1], points[i], line, static_cast<int>(i) - 1});
}

}  // namespace ortholap::course
