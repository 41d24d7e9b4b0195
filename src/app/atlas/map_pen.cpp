#include "app/atlas/map_pen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ortholap::app {
namespace {

constexpr draw::Colour kCasing{0x0d1117, 0.85};
constexpr double kRim = 1.5;

geo::Vec2 as_vector(draw::Point point) { return {point.x, point.y}; }
draw::Point as_point(geo::Vec2 vector) { return {vector.x, vector.y}; }

bool may_touch(draw::Point a, draw::Point b, draw::Rect area) {
  return std::max(a.x, b.x) >= area.x && std::min(a.x, b.x) <= area.right() && std::max(a.y, b.y) >= area.y &&
         std::min(a.y, b.y) <= area.bottom();
}

bool boxes_overlap(draw::Rect a, draw::Rect b) { return may_touch({a.x, a.y}, {a.right(), a.bottom()}, b); }

// Whether the line's last point may give way to `next`: `lead` is the first that followed the point before it.
bool carries_on(const PixelLine& line, draw::Point lead, draw::Point next) {
  constexpr double kMostBendPx = 0.33;
  if (line.size() < 2) return false;
  const geo::Vec2 from = as_vector(line[line.size() - 2]);
  const geo::Vec2 way = geo::unit(as_vector(lead) - from);
  return std::abs(geo::cross(way, as_vector(next) - from)) < kMostBendPx &&
         geo::dot(way, as_vector(next) - as_vector(line.back())) > -kMostBendPx;
}

}  // namespace

std::vector<PixelLine> visible_parts(std::span<const draw::Point> line, draw::Rect area) {
  std::vector<PixelLine> parts;
  bool drawing = false;
  draw::Point lead;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const bool was_drawing = std::exchange(drawing, may_touch(line[i - 1], line[i], area));
    if (!drawing) continue;
    if (!was_drawing) parts.push_back({line[i - 1]});
    if (carries_on(parts.back(), lead, line[i])) {
      parts.back().back() = line[i];
    } else {
      parts.back().push_back(lead = line[i]);
    }
  }
  return parts;
}

PixelLine MapPen::pixels_of(std::span<const geo::Wpos> places, bool closed) const {
  PixelLine line;
  line.reserve(places.size() + 1);
  for (const geo::Wpos place : places) line.push_back(window_.pixel_of(place));
  if (closed && !line.empty()) line.push_back(line.front());
  return line;
}

void MapPen::stroke(std::span<const draw::Point> line, draw::Colour colour, double width) {
  // Cairo's cost grows with the box round a path, so a long one goes in pieces. Only a see-through one shows joints.
  constexpr std::size_t kPiece = 24;
  cairo_save(canvas().cairo());
  cairo_set_antialias(canvas().cairo(), CAIRO_ANTIALIAS_FAST);
  cairo_set_line_join(canvas().cairo(), CAIRO_LINE_JOIN_BEVEL);
  cairo_set_tolerance(canvas().cairo(), 0.5);
  for (const PixelLine& part : visible_parts(line, window_.bounds().inset(-px(width)))) {
    const std::size_t piece = colour.alpha < 0.8 ? part.size() : kPiece;
    for (std::size_t first = 0; first + 1 < part.size(); first += piece)
      canvas().polyline(std::span(part).subspan(first, std::min(piece + 1, part.size() - first)), colour, px(width));
  }
  cairo_restore(canvas().cairo());
}

void MapPen::cased(std::span<const draw::Point> line, draw::Colour colour, double width) {
  stroke(line, kCasing, width + 2.0 * kRim);
  stroke(line, colour, width);
}

void MapPen::arrows(std::span<const draw::Point> line, draw::Colour colour) {
  const double gap_px = px(130.0);
  double next_px = gap_px / 2.0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const geo::Vec2 step = as_vector(line[i]) - as_vector(line[i - 1]);
    const double step_px = geo::length(step);
    for (; next_px < step_px && may_touch(line[i - 1], line[i], window_.bounds()); next_px += gap_px) {
      const geo::Vec2 ahead = step * (px(1.0) / step_px);
      const geo::Vec2 at = as_vector(line[i - 1]) + step * (next_px / step_px);
      if (!shows(as_point(at))) continue;
      const auto corner = [&](double along, double across) {
        return as_point(at + geo::rotated({along, across}, ahead));
      };
      canvas().polygon({{corner(10.0, 0.0), corner(-6.5, 8.0), corner(-6.5, -8.0)}}, kCasing);
      canvas().polygon({{corner(6.5, 0.0), corner(-5.0, 5.5), corner(-5.0, -5.5)}}, colour);
    }
    next_px -= step_px;
    next_px -= gap_px * std::floor(next_px / gap_px);
  }
}

void MapPen::route(const course::StreetRoute& route, draw::Colour colour, std::optional<int> first_open_leg) {
  PixelLine line;
  std::size_t clicked = 0;
  for (const course::RoutePoint& point : route.points) {
    line.push_back(window_.pixel_of(point.place));
    if (!first_open_leg || point.leg < *first_open_leg) clicked = line.size();
  }
  if (line.empty()) return;
  if (route.closed) line.push_back(line.front());
  clicked = std::min(clicked, line.size() - 1);
  cased(std::span(line).subspan(clicked), draw::theme::kText, 3.0);
  cased(std::span(line).first(clicked + 1), colour, 5.0);
  arrows(std::span(line).first(clicked + 1), colour);
}

void MapPen::dot(draw::Point at, double radius, draw::Colour colour) {
  if (!shows(at)) return;
  canvas().disc(at, px(radius + kRim), kCasing);
  canvas().disc(at, px(radius), colour);
}

void MapPen::dots(std::span<const draw::Point> places, double radius, draw::Colour colour) {
  const int half_px = static_cast<int>(px(radius + kRim)) + 1;
  draw::Canvas stamp({2 * half_px, 2 * half_px});
  stamp.disc(stamp.bounds().centre(), px(radius + kRim), kCasing);
  stamp.disc(stamp.bounds().centre(), px(radius), colour);
  for (const draw::Point at : places) {
    if (shows(at)) canvas().paste(stamp, {at.x - half_px, at.y - half_px});
  }
}

void MapPen::ring(draw::Point at, double radius, draw::Colour colour) {
  if (!shows(at)) return;
  const draw::Rect box = draw::Rect{at.x, at.y, 0.0, 0.0}.inset(-px(radius));
  canvas().outline(box, kCasing, px(5.0), px(radius));
  canvas().outline(box, colour, px(2.5), px(radius));
}

void MapPen::badge(draw::Point at, const std::string& text, draw::Colour colour) {
  if (!shows(at)) return;
  dot(at, text.size() > 2 ? 14.0 : 11.0, colour);
  draw::text(canvas(), text, at,
             {.size_px = px(13.0),
              .colour = draw::theme::kBackground,
              .face = draw::Face::bold,
              .align = draw::Align::centre});
  taken_.push_back(draw::Rect{at.x, at.y, 0.0, 0.0}.inset(-px(10.0)));
}

std::optional<draw::Rect> MapPen::tag(draw::Point at, const std::string& text, draw::Colour colour) {
  const auto is_free = [this](draw::Rect box) {
    return std::none_of(taken_.begin(), taken_.end(), [box](draw::Rect other) { return boxes_overlap(box, other); });
  };
  draw::Rect box{std::round(at.x + px(14.0)), std::round(at.y - px(11.0)), px(20.0), std::round(px(22.0))};
  if (text.empty() || !shows(at) || !is_free(box)) return std::nullopt;
  const draw::TextStyle style{
      .size_px = px(14.0), .colour = colour, .face = draw::Face::bold, .max_width_px = px(260.0)};
  box.width = draw::text_size(text, style).width + std::round(px(12.0));
  if (!is_free(box)) return std::nullopt;
  canvas().fill(box, draw::theme::kPanel);
  draw::text(canvas(), text, {box.x + px(6.0), box.centre().y}, style);
  return taken_.emplace_back(box);
}

void MapPen::warning(geo::Wpos place, const std::string& words) {
  const draw::Point at = window_.pixel_of(place);
  if (!shows(at)) return;
  ring(at, 17.0, draw::theme::kYellow);
  const double widest_px = std::min(px(280.0), window_.size().width - px(30.0));
  const draw::TextStyle style{
      .size_px = px(14.0), .colour = draw::theme::kBackground, .max_width_px = widest_px, .wrap = true};
  const draw::Size size = draw::text_size(words, style);
  draw::Rect box{0.0, at.y + px(26.0), size.width + px(16.0), size.height + px(10.0)};
  // Towards the middle of the screen, since the caption is at its top and the buttons are at its foot.
  const double down = at.y > window_.middle().y ? -1.0 : 1.0;
  if (down < 0.0) box.y = at.y - px(26.0) - box.height;
  box.x = std::max(std::min(at.x - box.width / 2.0, window_.size().width - box.width - px(4.0)), px(4.0));
  if (std::any_of(taken_.begin(), taken_.end(),
                  [&](draw::Rect other) { return other.height > px(24.0) && boxes_overlap(box, other); }))
    return;
  const double base_y = at.y + down * (px(26.0) + 1.0);
  canvas().polygon({{{at.x, at.y + down * px(17.0)}, {at.x + px(8.0), base_y}, {at.x - px(8.0), base_y}}},
                   draw::theme::kYellow);
  canvas().fill(box, draw::theme::kYellow, px(5.0));
  draw::text(canvas(), words, {box.x + px(8.0), box.y + px(13.0)}, style);
  taken_.push_back(box);
}

std::string length_words(double length_m) {
  const long metres = std::lround(length_m);
  return metres < 1000 ? fmt::format("{} m", metres) : fmt::format("{},{:03} m", metres / 1000, metres % 1000);
}

}  // namespace ortholap::app
