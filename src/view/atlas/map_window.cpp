#include "view/atlas/map_window.hpp"

#include <algorithm>
#include <cmath>

#include "geo/tile_frame.hpp"

namespace ortholap::view {
namespace {

constexpr double kInsideEdge = 1e-9;

geo::MercatorPoint onto_map(geo::MercatorPoint point) {
  return {point.x - std::floor(point.x), std::clamp(point.y, kInsideEdge, 1.0 - kInsideEdge)};
}

double the_short_way(double east) { return east - std::round(east); }

}  // namespace

MapWindow::MapWindow(geo::Wpos centre, double zoom, draw::Size size)
    : centre_(onto_map(geo::to_mercator(centre))), size_(size) {
  set_zoom(zoom);
}

double MapWindow::metres_per_pixel() const { return geo::parallel_m(centre_place().lat_deg) / world_px_; }

draw::Point MapWindow::pixel_of(geo::MercatorPoint point) const {
  return {middle().x + the_short_way(point.x - centre_.x) * world_px_, middle().y + (point.y - centre_.y) * world_px_};
}

geo::MercatorPoint MapWindow::point_at(draw::Point pixel) const {
  return {centre_.x + (pixel.x - middle().x) / world_px_, centre_.y + (pixel.y - middle().y) / world_px_};
}

geo::Wpos MapWindow::place_at(draw::Point pixel) const { return geo::from_mercator(onto_map(point_at(pixel))); }

void MapWindow::set_zoom(double zoom) {
  zoom_ = std::clamp(zoom, kWidestZoom, kClosestZoom);
  world_px_ = geo::kTilePixels * std::exp2(zoom_);
}

void MapWindow::put(geo::MercatorPoint point, draw::Point pixel) {
  centre_ = onto_map({point.x - (pixel.x - middle().x) / world_px_, point.y - (pixel.y - middle().y) / world_px_});
}

void MapWindow::pan(draw::Point map_moves_px) {
  put(centre_, {middle().x + map_moves_px.x, middle().y + map_moves_px.y});
}

void MapWindow::zoom_by(double zooms, draw::Point fixed_pixel) {
  const geo::MercatorPoint fixed = point_at(fixed_pixel);
  set_zoom(zoom_ + zooms);
  put(fixed, fixed_pixel);
}

void MapWindow::fit(std::span<const geo::Wpos> places, draw::Rect area, double closest_zoom) {
  if (places.empty()) return;
  const geo::MercatorPoint first = geo::to_mercator(places.front());
  geo::Bounds box({0.0, 0.0});
  for (const geo::Wpos place : places) {
    const geo::MercatorPoint point = geo::to_mercator(place);
    box.add({the_short_way(point.x - first.x), point.y - first.y});
  }
  const double fitting_px = std::min(std::max(area.width, 1.0) / std::max(box.size().x, kInsideEdge),
                                     std::max(area.height, 1.0) / std::max(box.size().y, kInsideEdge));
  set_zoom(std::min(std::log2(fitting_px / geo::kTilePixels), closest_zoom));
  put({first.x + box.middle().x, first.y + box.middle().y}, area.centre());
}

}  // namespace ortholap::view
