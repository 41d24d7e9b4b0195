#include "app/menu/menu_canvas.hpp"

#include <algorithm>
#include <cmath>

namespace ortholap::app {
namespace {

constexpr double kLeastPointsPerUnit = 0.8;  // which makes the smallest text 11 points high
constexpr double kLeastUnitsEachWay = 440.0;
constexpr double kFingerPoints = 44.0;

double pixels_per_unit_to_hold(draw::Size canvas, double width, double height) {
  return std::min(canvas.width / width, canvas.height / height);
}

double usual_pixels_per_unit(const draw::Canvas& canvas) {
  const double filling = pixels_per_unit_to_hold(canvas.size(), 1100.0, 720.0);
  const double legible = std::max(filling, kLeastPointsPerUnit * canvas.viewing.pixels_per_point);
  return std::min(legible * canvas.viewing.size,
                  pixels_per_unit_to_hold(canvas.size(), kLeastUnitsEachWay, kLeastUnitsEachWay));
}

}  // namespace

MenuCanvas::MenuCanvas(draw::Canvas& canvas) : canvas_(canvas), pixels_per_unit_(usual_pixels_per_unit(canvas)) {}

MenuCanvas::MenuCanvas(draw::Canvas& canvas, draw::Size least)
    : canvas_(canvas),
      pixels_per_unit_(
          std::min(usual_pixels_per_unit(canvas), pixels_per_unit_to_hold(canvas.size(), least.width, least.height))) {}

MenuCanvas MenuCanvas::shrunk(double share) const {
  MenuCanvas smaller = *this;
  smaller.pixels_per_unit_ *= share;
  return smaller;
}

MenuCanvas MenuCanvas::redirected(draw::Canvas& other) const {
  MenuCanvas same(other);
  same.pixels_per_unit_ = pixels_per_unit_;
  return same;
}

double MenuCanvas::target_height(double for_a_mouse) const {
  return std::max(for_a_mouse, touch() ? kFingerPoints * canvas_.viewing.pixels_per_point / pixels_per_unit_ : 0.0);
}

draw::Rect MenuCanvas::in_pixels(draw::Rect rect) const {
  const auto whole = [&](double units) { return std::round(units * pixels_per_unit_); };
  return {whole(rect.x), whole(rect.y), whole(rect.right()) - whole(rect.x), whole(rect.bottom()) - whole(rect.y)};
}

draw::Rect MenuCanvas::in_units(draw::Rect pixels) const {
  return {pixels.x / pixels_per_unit_, pixels.y / pixels_per_unit_, pixels.width / pixels_per_unit_,
          pixels.height / pixels_per_unit_};
}

draw::TextStyle MenuCanvas::scaled(draw::TextStyle style) const {
  style.size_px *= pixels_per_unit_;
  style.max_width_px *= pixels_per_unit_;
  return style;
}

void MenuCanvas::fill(draw::Rect rect, draw::Colour colour, double corner_radius) {
  canvas_.fill(in_pixels(rect), colour, corner_radius * pixels_per_unit_);
}

void MenuCanvas::outline(draw::Rect rect, draw::Colour colour, double corner_radius) {
  const double line_px = std::max(1.0, std::round(pixels_per_unit_));
  canvas_.outline(in_pixels(rect).inset(line_px / 2.0), colour, line_px, corner_radius * pixels_per_unit_);
}

void MenuCanvas::bar(draw::Rect rect, double share, draw::Colour colour) {
  fill(rect, colour.faded(0.25), rect.height / 2.0);
  fill({rect.x, rect.y, rect.width * std::clamp(share, 0.0, 1.0), rect.height}, colour, rect.height / 2.0);
}

void MenuCanvas::arrow(draw::Point centre, draw::Point towards, draw::Colour colour) {
  const auto corner = [&](double along, double across) {
    return point_in_pixels(
        {centre.x + towards.x * along - towards.y * across, centre.y + towards.y * along + towards.x * across});
  };
  canvas_.polygon({{corner(4.0, 0.0), corner(-4.0, 6.0), corner(-4.0, -6.0)}}, colour);
}

draw::Rect MenuCanvas::key_cap(std::string_view name, draw::Point left) {
  const draw::TextStyle style{.size_px = 14.0, .face = draw::Face::bold, .align = draw::Align::centre};
  const draw::Rect cap{left.x, left.y - 12.0, std::max(24.0, measure(name, style).width + 14.0), 24.0};
  fill(cap, draw::theme::kRaised, 5.0);
  outline(cap, draw::theme::kDimText.faded(0.45), 5.0);
  text(name, cap.centre(), style);
  return cap;
}

draw::Rect MenuCanvas::key_hint(std::string_view name, std::string_view meaning, draw::Point left) {
  const draw::Rect cap = key_cap(name, left);
  const draw::Rect words =
      text(meaning, {cap.right() + 8.0, left.y}, {.size_px = 15.0, .colour = draw::theme::kDimText});
  return {cap.x, cap.y, words.right() + 22.0 - cap.x, cap.height};
}

draw::Rect MenuCanvas::text(std::string_view utf8, draw::Point at, const draw::TextStyle& style) {
  return in_units(draw::text(canvas_, utf8, point_in_pixels(at), scaled(style)));
}

draw::Rect MenuCanvas::measure(std::string_view utf8, const draw::TextStyle& style) const {
  const draw::Size size = draw::text_size(utf8, scaled(style));
  return in_units({0.0, 0.0, static_cast<double>(size.width), static_cast<double>(size.height)});
}

}  // namespace ortholap::app
