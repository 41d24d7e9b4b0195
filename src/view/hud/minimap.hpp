#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "view/hud/pen.hpp"

namespace ortholap::view {

inline constexpr double kMapSide = 250.0;

// The side of the square that `HudInfo::surroundings` should fill.
int minimap_pixels(draw::Size screen, const draw::Viewing& viewing = {});

// Bottom left, north up: the course with all its cars, or the surroundings when there is no road.
class Minimap {
 public:
  void draw(const HudFrame& frame);

 private:
  void draw_course(const HudFrame& frame, draw::Rect box);
  void draw_surroundings(const HudFrame& frame, draw::Rect box);
  void fit(const track::Track& track);
  draw::Point on_map(geo::Vec2 ground) const;
  draw::Point emptiest_corner(const track::Track& track) const;
  void paint_course(const Pen& pen, const track::Track& track) const;
  void draw_dot(const Pen& pen, geo::Vec2 ground, draw::Colour colour, double radius);

  Panel panel_;
  std::optional<std::uint64_t> fitted_hash_;  // of the track that the next three were worked out for
  geo::Vec2 middle_;
  geo::Vec2 half_size_;  // of the panel, which takes the shape of the course
  double units_per_metre_ = 1.0;
  std::map<std::pair<std::uint32_t, double>, draw::Canvas> dots_;  // by colour and radius
};

}  // namespace ortholap::view
