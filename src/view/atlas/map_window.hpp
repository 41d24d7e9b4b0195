#pragma once

#include <span>

#include "draw/shapes.hpp"
#include "geo/mercator.hpp"

namespace ortholap::view {

// What a screen shows of the flat map of the world, north up.
class MapWindow {
 public:
  static constexpr double kWidestZoom = 2.0;
  static constexpr double kClosestZoom = 21.0;

  // At a whole zoom, a pixel of that zoom's tiles is one of the screen.
  MapWindow(geo::Wpos centre, double zoom, draw::Size size);

  geo::MercatorPoint centre() const { return centre_; }
  geo::Wpos centre_place() const { return geo::from_mercator(centre_); }
  double zoom() const { return zoom_; }
  draw::Size size() const { return size_; }
  draw::Point middle() const { return {size_.width / 2.0, size_.height / 2.0}; }
  draw::Rect bounds() const { return {0.0, 0.0, 1.0 * size_.width, 1.0 * size_.height}; }
  double world_px() const { return world_px_; }
  double metres_per_pixel() const;  // at the centre

  // Of the copy of the world that is nearest the centre.
  draw::Point pixel_of(geo::MercatorPoint point) const;
  draw::Point pixel_of(geo::Wpos place) const { return pixel_of(geo::to_mercator(place)); }
  // x runs on unbroken across the antimeridian.
  geo::MercatorPoint point_at(draw::Point pixel) const;
  geo::Wpos place_at(draw::Point pixel) const;  // always on the map

  void resize(draw::Size size) { size_ = size; }
  void pan(draw::Point map_moves_px);
  void zoom_by(double zooms, draw::Point fixed_pixel);
  // Shows all those places within that part of the screen, and no closer than `closest_zoom`.
  void fit(std::span<const geo::Wpos> places, draw::Rect area, double closest_zoom);

  friend bool operator==(const MapWindow& a, const MapWindow& b) {
    return a.centre_.x == b.centre_.x && a.centre_.y == b.centre_.y && a.zoom_ == b.zoom_ && a.size_ == b.size_;
  }

 private:
  void set_zoom(double zoom);
  void put(geo::MercatorPoint point, draw::Point pixel);

  geo::MercatorPoint centre_;
  double zoom_ = 0.0;
  double world_px_ = 0.0;
  draw::Size size_;
};

inline double pixels_between(draw::Point a, draw::Point b) { return geo::distance({a.x, a.y}, {b.x, b.y}); }

}  // namespace ortholap::view
