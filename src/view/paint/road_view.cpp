#include "view/paint/road_view.hpp"

#include <algorithm>
#include <cmath>

namespace ortholap::view {
namespace {

constexpr double kShortestChordTexels = 3.0;

}  // namespace

RoadView::RoadView(const track::Track& track, const geo::Affine& to_tile, const TileCanvas& canvas)
    : track_(track),
      canvas_(canvas),
      origin_(canvas.at(to_tile.origin)),
      east_(to_tile.x_axis / canvas.texel_m()),
      north_(to_tile.y_axis / canvas.texel_m()) {}

std::vector<StationRange> RoadView::stretches(double beyond_edge_m) const {
  if (!track_.has_road()) return {};
  const int count = static_cast<int>(road_->stations().size());
  const double slack = canvas_.texels(beyond_edge_m + 2.0 * road_->spacing_m()) + 2.0;
  const double texels_per_metre = canvas_.texels(1.0);
  std::vector<StationRange> found;
  for (int index = 0; index < (road_->closed() ? count + 1 : count); ++index) {
    const track::Station& station = road_->stations()[index == count ? 0 : index];
    const double edge = std::max(station.left.edge_m, station.right.edge_m) * texels_per_metre;
    if (!TileCanvas::shows(at(station.position), edge + slack)) continue;
    if (found.empty() || found.back().last != index - 1) found.push_back({index, index});
    found.back().last = index;
  }
  if (road_->closed() && found.size() > 1 && found.back().last == count) {
    found.front().first = found.back().first - count;
    found.pop_back();
  }
  return found;
}

std::vector<StationRange> RoadView::where(const std::vector<StationRange>& among,
                                          const std::function<bool(int)>& test) const {
  std::vector<StationRange> found;
  for (const StationRange stretch : among) {
    for (int first = stretch.first; first < stretch.last; ++first) {
      if (!test(first)) continue;
      int last = first;
      while (last < stretch.last && test(last + 1)) ++last;
      if (last > first) found.push_back({first, last});
      first = last;
    }
  }
  return found;
}

std::vector<geo::Vec2> RoadView::points(StationRange stretch, const Offset& offset) const {
  const int stride = std::max(1, static_cast<int>(kShortestChordTexels / canvas_.texels(road_->spacing_m())));
  std::vector<geo::Vec2> found;
  for (int index = stretch.first; index <= stretch.last; ++index) {
    if (index != stretch.first && index != stretch.last && road_->wrap_index(index) % stride != 0) continue;
    found.push_back(at(road_->station(index).beside(offset(index))));
  }
  return found;
}

void RoadView::trace_line(const std::vector<StationRange>& along, const Offset& offset, geo::Vec2 moved_by) const {
  for (const StationRange stretch : along) canvas_.trace(points(stretch, offset), moved_by);
}

void RoadView::trace_band(const std::vector<StationRange>& along, const Offset& left, const Offset& right,
                          geo::Vec2 moved_by) const {
  for (const StationRange stretch : along) {
    std::vector<geo::Vec2> outline = points(stretch, left);
    const std::vector<geo::Vec2> back = points(stretch, right);
    outline.insert(outline.end(), back.rbegin(), back.rend());
    canvas_.trace(outline, moved_by);
    cairo_close_path(canvas_.cairo());
  }
}

}  // namespace ortholap::view
