#include "view/hud/minimap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "view/hud/layout.hpp"
#include "view/scene/livery.hpp"

namespace ortholap::view {
namespace {

constexpr double kMapBorder = 6.0;   // round the surroundings
constexpr double kMapMargin = 22.0;  // round a course
constexpr double kMapCaptionHeight = 26.0;
constexpr double kMapRoadWidth = 4.0;

void draw_pointer(const Pen& pen, draw::Point at, geo::Vec2 forward, draw::Colour colour) {
  const auto arrow = [&](double size, draw::Colour fill) {
    const auto corner = [&](double ahead, double left) {
      const geo::Vec2 offset = geo::rotated({ahead, left}, forward) * size;
      return draw::Point{at.x + offset.x, at.y - offset.y};
    };
    pen.polygon({corner(1.15, 0.0), corner(-0.8, 0.85), corner(-0.5, 0.0), corner(-0.8, -0.85)}, fill);
  };
  arrow(12.5, kInk);
  arrow(10.0, draw::theme::kText);
  arrow(6.5, colour);
}

void draw_north(const Pen& pen, draw::Point at, geo::Vec2 north) {
  const auto corner = [&](double ahead, double left) {
    const geo::Vec2 offset = geo::rotated({ahead, left}, north);
    return draw::Point{at.x + offset.x, at.y - offset.y};
  };
  pen.polygon({corner(15.0, 0.0), corner(8.5, 4.5), corner(8.5, -4.5)}, draw::theme::kDimText);
  pen.text("N", at, label_style(draw::Align::centre));
}

void draw_scale_bar(const Pen& pen, double metres_per_pixel) {
  const double bar_m = draw::round_length(90.0 * pen.scale() * metres_per_pixel);
  const draw::Rect bar{16.0, kMapSide - 19.0, bar_m / metres_per_pixel / pen.scale(), 3.0};
  pen.fill(bar.inset(-1.5), kInk);
  pen.fill(bar, draw::theme::kText);
  draw::TextStyle style = label_style(draw::Align::left, draw::theme::kText);
  style.halo = true;
  pen.text(bar_m >= 1000.0 ? fmt::format("{:g} km", bar_m / 1000.0) : fmt::format("{:g} m", bar_m),
           {bar.x, bar.y - 12.0}, style);
}

}  // namespace

int minimap_pixels(draw::Size screen, const draw::Viewing& viewing) {
  return std::max(1, static_cast<int>((kMapSide - 2.0 * kMapBorder) * hud_layout(screen, viewing).lower.scale));
}

void Minimap::draw(const HudFrame& frame) {
  const track::Track& track = frame.moment.track();
  if (!track.has_road()) {
    return draw_surroundings(frame, {frame.area.x, frame.area.bottom() - kMapSide - kMapCaptionHeight, kMapSide,
                                     kMapSide + kMapCaptionHeight});
  }
  if (fitted_hash_ != track.hash()) fit(track);
  draw_course(frame, {frame.area.x, frame.area.bottom() - 2.0 * half_size_.y, 2.0 * half_size_.x, 2.0 * half_size_.y});
}

void Minimap::fit(const track::Track& track) {
  geo::Bounds bounds(track.stations().front().position);
  for (const track::Station& station : track.stations()) bounds.add(station.position);
  middle_ = bounds.middle();
  const geo::Vec2 extent_m = bounds.size();
  units_per_metre_ =
      1.0 / std::max(extent_m.x / (kColumnWidth - 2.0 * kMapMargin), extent_m.y / (kMapSide - 2.0 * kMapMargin));
  half_size_ = {std::max(kMapSide / 2.0, extent_m.x * units_per_metre_ / 2.0 + kMapMargin),
                std::max(kMapSide / 3.0, extent_m.y * units_per_metre_ / 2.0 + kMapMargin)};
  fitted_hash_ = track.hash();
}

// A car that has left the map waits at its edge.
draw::Point Minimap::on_map(geo::Vec2 ground) const {
  const geo::Vec2 reach = half_size_ - geo::Vec2{14.0, 14.0};
  const geo::Vec2 offset = (ground - middle_) * units_per_metre_;
  return {half_size_.x + std::clamp(offset.x, -reach.x, reach.x),
          half_size_.y - std::clamp(offset.y, -reach.y, reach.y)};
}

draw::Point Minimap::emptiest_corner(const track::Track& track) const {
  draw::Point best;
  double most_room = -1.0;
  for (const double x : {2.0 * half_size_.x - 16.0, 16.0}) {
    for (const double y : {23.0, 2.0 * half_size_.y - 16.0}) {
      double room = kMapSide;
      for (const track::Station& station : track.stations()) {
        const draw::Point at = on_map(station.position);
        room = std::min(room, geo::length({at.x - x, at.y - y}));
      }
      if (room <= most_room) continue;
      most_room = room;
      best = {x, y};
    }
  }
  return best;
}

void Minimap::paint_course(const Pen& pen, const track::Track& track) const {
  const auto stretch = [&](double from_s_m, double length_m) {
    std::vector<draw::Point> points;
    const int steps = 1 + static_cast<int>(length_m * units_per_metre_ / 2.0);
    for (int i = 0; i <= steps; ++i)
      points.push_back(pen.pixel(on_map(track.station_at(from_s_m + length_m * i / steps).position)));
    return points;
  };
  const draw::Colour road{0xd5dae1};
  pen.canvas().polyline(stretch(0.0, track.length_m()), road, kMapRoadWidth * pen.scale());
  for (const track::Section& tunnel : track.tunnels()) {
    pen.canvas().polyline(stretch(tunnel.from_m, tunnel.length_m()), {0x56606d}, kMapRoadWidth * pen.scale());
  }
  for (const track::Bridge& bridge : track.bridges()) {
    const double middle_s_m = bridge.from_s_m + track.ahead_m(bridge.from_s_m, bridge.to_s_m) / 2.0;
    const double unit_m = 1.0 / units_per_metre_;
    pen.canvas().polyline(stretch(middle_s_m - unit_m, 2.0 * unit_m), kInk, 2.2 * kMapRoadWidth * pen.scale());
    pen.canvas().polyline(stretch(middle_s_m - 7.0 * unit_m, 14.0 * unit_m), road, kMapRoadWidth * pen.scale());
  }
  for (const track::Gate& gate : track.gates()) {
    const geo::Vec2 middle = gate.s_m ? track.station_at(*gate.s_m).position : geo::mix(gate.left, gate.right, 0.5);
    const geo::Vec2 across = geo::unit(gate.right - gate.left) * (6.0 / units_per_metre_);
    if (&gate != &track.gates().back()) {
      pen.canvas().line(pen.pixel(on_map(middle - across)), pen.pixel(on_map(middle + across)), draw::theme::kYellow,
                        2.5 * pen.scale());
      continue;
    }
    const draw::Point finish = on_map(middle);
    pen.fill({finish.x - 7.0, finish.y - 7.0, 14.0, 14.0}, kInk);
    pen.chequer({finish.x - 6.0, finish.y - 6.0}, 3, 3, 4.0);
  }
}

void Minimap::draw_dot(const Pen& pen, geo::Vec2 ground, draw::Colour colour, double radius) {
  const int side = 2 * static_cast<int>(std::ceil(radius * pen.scale()));
  const auto [dot, is_new] = dots_.try_emplace({colour.rgb, radius}, draw::Size{side, side});
  draw::Canvas& picture = dot->second;
  if (is_new) picture.disc(picture.bounds().centre(), radius * pen.scale(), colour);
  const draw::Point at = pen.pixel(on_map(ground));
  // Centred on a whole pixel, so that dots of different sizes are concentric.
  pen.canvas().paste(picture, {std::round(at.x) - side / 2.0, std::round(at.y) - side / 2.0});
}

void Minimap::draw_course(const HudFrame& frame, draw::Rect box) {
  const Moment& moment = frame.moment;
  const Pen pen = panel_.show(frame.screen, box, std::to_string(moment.track().hash()), [&](const Pen& paper) {
    dots_.clear();
    paint_course(paper, moment.track());
    draw_north(paper, emptiest_corner(moment.track()), frame.info.north);
  });
  // All the rims go first, or a pack of cars would be nothing but rims.
  for (const bool rims : {true, false}) {
    for (int car = 0; car < static_cast<int>(moment.poses.size()); ++car) {
      if (car != moment.followed)
        draw_dot(pen, moment.poses[car].position, rims ? kInk : livery(moment.world, car).body, rims ? 6.2 : 4.7);
    }
  }
  if (moment.ghost) {
    draw_dot(pen, moment.ghost->position, draw::theme::kBlue, 6.2);
    draw_dot(pen, moment.ghost->position, kInk, 3.5);  // hollow, unlike a car's
  }
  draw_pointer(pen, on_map(moment.pose().position), moment.pose().forward, livery(moment.world, moment.followed).body);
}

void Minimap::draw_surroundings(const HudFrame& frame, draw::Rect box) {
  const HudInfo& info = frame.info;
  const Pen pen = panel_.show(frame.screen, box, "", [](const Pen&) {});
  if (info.surroundings != nullptr) {
    pen.canvas().paste(*info.surroundings, pen.pixel({kMapBorder, kMapBorder}));
    pen.disc({kMapSide - 24.0, 24.0}, 14.0, draw::theme::kPanel);
    if (info.surroundings_metres_per_pixel > 0.0) draw_scale_bar(pen, info.surroundings_metres_per_pixel);
  }
  draw_north(pen, {kMapSide - 24.0, 28.0}, {0.0, 1.0});
  const geo::Vec2 forward = frame.moment.pose().forward;
  draw_pointer(pen, {kMapSide / 2.0, kMapSide / 2.0}, {geo::cross(forward, info.north), geo::dot(forward, info.north)},
               livery(frame.moment.world, frame.moment.followed).body);
  pen.text(info.place_text, {kMapSide / 2.0, kMapSide + kMapCaptionHeight / 2.0 - 3.0},
           at_most(kMapSide - 2.0 * kMapBorder, label_style(draw::Align::centre, draw::theme::kText)));
}

}  // namespace ortholap::view
