#include "app/atlas/street_supply.hpp"

#include <algorithm>
#include <utility>

#include "course/course.hpp"
#include "course/streets/street_tiles.hpp"
#include "io/error.hpp"

namespace ortholap::app {
namespace {

constexpr std::size_t kSpareStreetTiles = 8;  // beyond those wanted, so that a wandering pointer makes no work

}  // namespace

int StreetSupply::zoom() const { return std::min(std::max(course::kStreetZoom, map_.min_zoom()), map_.max_zoom()); }

void StreetSupply::want(std::span<const geo::Wpos> places, double margin_m) {
  wanted_.clear();
  if (zoom() >= 0 && !places.empty()) {
    near_ = places.back();
    try {
      wanted_ = course::street_tiles(places, margin_m, zoom());
    } catch (const io::InputError&) {
      if (places.size() > 1) return want(places.last(1), margin_m);
    }
  }
  take_in_tiles();
  busy_ = busy_ || outdated_ ||
          std::any_of(lacking_.begin(), lacking_.end(), [this](auto tile) { return !is_absent(tile); });
}

bool StreetSupply::is_absent(geo::TileId tile) const {
  return std::find(absent_.begin(), absent_.end(), tile) != absent_.end();
}

void StreetSupply::take_in_tiles() {
  lacking_.clear();
  for (const geo::TileId tile : wanted_) {
    if (held_.contains(tile)) continue;
    if (auto content = map_.exact(tile)) {
      held_.emplace(tile, std::move(content));
      outdated_ = true;
    } else {
      lacking_.push_back(tile);
    }
  }
}

bool StreetSupply::update() {
  take_in_tiles();
  bool renewed = false;
  for (Streets& built : built_.take()) {
    streets_ = std::move(built);
    building_ = false;
    renewed = true;
  }
  absent_ = lacking_;
  const bool awaited = std::erase_if(absent_, [this](geo::TileId tile) { return map_.pending(tile); }) > 0;
  if (outdated_ && !building_) {
    const auto is_unwanted = [this](const auto& entry) {
      return std::find(wanted_.begin(), wanted_.end(), entry.first) == wanted_.end();
    };
    const bool left_behind = geo::rough_distance_m(network()->frame().origin(), near_) > course::kMaxLengthM / 5.0;
    if (left_behind || held_.size() > wanted_.size() + kSpareStreetTiles) std::erase_if(held_, is_unwanted);
    outdated_ = false;
    building_ = true;
    builder_.post([this, map = held_, near = near_] { built_.put({map, near}); });
  }
  const bool was_busy = std::exchange(busy_, awaited || outdated_ || building_);
  return renewed || was_busy != busy_;
}

bool StreetSupply::has_no_map_at(geo::Wpos place) const { return zoom() < 0 || is_absent(geo::tile_at(place, zoom())); }

}  // namespace ortholap::app
