#include "view/world/relief.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "geo/easing.hpp"
#include "geo/quantile.hpp"

namespace ortholap::view {
namespace {

constexpr double kGantryAheadOfPoleM = 20.0;
constexpr int kStationsPerAnchor = 6;
constexpr std::size_t kMostAnchors = 3000;  // every height asks them all
constexpr double kAnchorSoftnessM2 = 30.0;  // so that the land is not dimpled round each
constexpr double kTerrainBlendM = 70.0;
constexpr double kLeastFreeboardM = 1.5;
// A road that comes this near the sea's level tells it better than the terrain, which is coarse at a shore.
constexpr double kShoreRoadM = 10.0;

}  // namespace

Roads::Roads(std::shared_ptr<const track::Track> of) : track(std::move(of)) {
  if (!track->has_road()) return;
  surfaces.emplace_back(*track, track->bridges());
  const geo::Pose& pole = track->grid().front();
  gantry = track->index_at(track->locate_anywhere(pole.position, pole.forward).s_m + kGantryAheadOfPoleM);
  if (track->pit_lane()) surfaces.emplace_back(track->pit_lane()->road, std::span<const track::Bridge>{});
}

Relief::Relief(std::shared_ptr<const Roads> roads, geo::LocalFrame frame, land::Terrain terrain)
    : roads_(std::move(roads)), frame_(std::move(frame)), terrain_(std::move(terrain)) {
  for (const RoadSurface& surface : roads_->surfaces) anchor_to(surface);
  if (anchors_.empty()) return;

  std::vector<double> shifts_m;
  double lowest_m = std::numeric_limits<double>::max();
  for (const Anchor& anchor : anchors_) {
    lowest_m = std::min(lowest_m, anchor.height_m);
    if (!std::isnan(anchor.terrain_m)) shifts_m.push_back(anchor.height_m - anchor.terrain_m);
  }
  sea_m_ = lowest_m - kLeastFreeboardM;
  if (shifts_m.empty()) return;
  const double shift_m = geo::median(std::move(shifts_m));
  if (sea_m_ - shift_m > kShoreRoadM) sea_m_ = shift_m;
  for (Anchor& anchor : anchors_) {
    if (std::isnan(anchor.terrain_m)) anchor.terrain_m = anchor.height_m - shift_m;
  }
}

void Relief::anchor_to(const RoadSurface& surface) {
  const std::vector<track::Station>& stations = surface.road().stations();
  const auto stride = std::max<std::size_t>(kStationsPerAnchor, 2 * stations.size() / kMostAnchors);
  for (std::size_t index = 0; index < stations.size(); index += stride) {
    if (stations[index].level != 0) continue;
    for (const double side : {-1.0, 1.0}) {
      const auto station = static_cast<int>(index);
      const double reach_m = surface.reach_m(station, side);
      const Vec3 point = surface.point(station, side * reach_m);
      const track::Side& beside = stations[index].side(side);
      anchors_.push_back({point.on_map(), point.z, terrain_m(point.on_map()).value_or(std::nan("")),
                          std::max({beside.wall_m, beside.gravel_m, reach_m}) - reach_m});
    }
  }
}

std::optional<double> Relief::terrain_m(geo::Vec2 point) const {
  if (terrain_.tiles.empty()) return std::nullopt;
  const std::optional<double> height_m = terrain_.height_at(geo::to_mercator(frame_.to_wpos(point)));
  constexpr double kLowestLandM = -450.0;  // deeper is the bed of the sea, which some sources give
  return height_m ? std::optional(std::max(*height_m, kLowestLandM)) : std::nullopt;
}

// Shepard's weights, by the inverse fourth power of the distance.
double Relief::land_m(geo::Vec2 point) const {
  const std::optional<double> from_tiles_m = terrain_m(point);
  if (anchors_.empty()) return from_tiles_m.value_or(0.0);
  double weights = 0.0;
  double road_m = 0.0;
  double tiles_at_road_m = 0.0;
  double level_for_m = 0.0;
  double nearest_m2 = std::numeric_limits<double>::max();
  for (const Anchor& anchor : anchors_) {
    const double apart_m2 = dot(anchor.place - point, anchor.place - point);
    const double weight = 1.0 / ((apart_m2 + kAnchorSoftnessM2) * (apart_m2 + kAnchorSoftnessM2));
    weights += weight;
    road_m += weight * anchor.height_m;
    tiles_at_road_m += weight * anchor.terrain_m;
    level_for_m += weight * anchor.level_for_m;
    nearest_m2 = std::min(nearest_m2, apart_m2);
  }
  if (!from_tiles_m || std::isnan(tiles_at_road_m)) return road_m / weights;
  const double share = geo::ramp(std::sqrt(nearest_m2) - level_for_m / weights, 0.0, kTerrainBlendM);
  return road_m / weights + geo::smooth_step(share) * (*from_tiles_m - tiles_at_road_m / weights);
}

}  // namespace ortholap::view
