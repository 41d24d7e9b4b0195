#include "draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <numbers>
#include <string>

#include "io/error.hpp"
#include "io/files.hpp"

namespace ortholap::draw {
namespace {

constexpr double kQuarterTurnRad = std::numbers::pi / 2.0;

void trace_rect(cairo_t* cairo, Rect rect, double corner_radius) {
  const double radius = std::min({corner_radius, rect.width / 2.0, rect.height / 2.0});
  if (radius <= 0.0) {
    cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
    return;
  }
  const Rect centres = rect.inset(radius);
  cairo_new_sub_path(cairo);
  cairo_arc(cairo, centres.right(), centres.bottom(), radius, 0.0, kQuarterTurnRad);
  cairo_arc(cairo, centres.x, centres.bottom(), radius, kQuarterTurnRad, 2.0 * kQuarterTurnRad);
  cairo_arc(cairo, centres.x, centres.y, radius, 2.0 * kQuarterTurnRad, 3.0 * kQuarterTurnRad);
  cairo_arc(cairo, centres.right(), centres.y, radius, 3.0 * kQuarterTurnRad, 4.0 * kQuarterTurnRad);
  cairo_close_path(cairo);
}

void trace_points(cairo_t* cairo, std::span<const Point> points) {
  cairo_new_path(cairo);
  for (const Point point : points) cairo_line_to(cairo, point.x, point.y);
}

}  // namespace

Canvas::Canvas(cairo_surface_t* surface) : cairo_(cairo_create(surface), cairo_destroy) {
  cairo_surface_destroy(surface);  // the context holds it now
  if (cairo_status(cairo()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc();
  cairo_set_line_join(cairo(), CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cairo(), CAIRO_LINE_CAP_ROUND);
}

Canvas::Canvas(Size size)
    : Canvas(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, std::max(size.width, 1), std::max(size.height, 1))) {}

Canvas::Canvas(std::uint32_t* pixels, Size size, int stride_pixels)
    : Canvas(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels), CAIRO_FORMAT_ARGB32,
                                                 size.width, size.height, stride_pixels * 4)) {
  cairo_surface_mark_dirty(surface());
}

Canvas Canvas::part(Rect area) const {
  const int left = std::min(static_cast<int>(area.x), size().width - 1);
  const int top = std::min(static_cast<int>(area.y), size().height - 1);
  Canvas made(row(top) + left,
              {std::min(static_cast<int>(area.width), size().width - left),
               std::min(static_cast<int>(area.height), size().height - top)},
              cairo_image_surface_get_stride(surface()) / 4);
  made.viewing = viewing;
  return made;
}

Size Canvas::size() const {
  return {cairo_image_surface_get_width(surface()), cairo_image_surface_get_height(surface())};
}

Rect Canvas::bounds() const {
  return {0.0, 0.0, static_cast<double>(size().width), static_cast<double>(size().height)};
}

std::uint32_t* Canvas::row(int y) const {
  cairo_surface_mark_dirty(surface());  // or cairo would go on believing that a new surface is clear
  const std::ptrdiff_t stride_bytes = cairo_image_surface_get_stride(surface());
  return reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface()) + y * stride_bytes);
}

void Canvas::set_colour(Colour colour) {
  const auto channel = [&](unsigned shift) { return (colour.rgb >> shift & 0xffU) / 255.0; };
  cairo_set_source_rgba(cairo(), channel(16), channel(8), channel(0), colour.alpha);
}

void Canvas::clear(Colour colour) {
  set_colour(colour);
  cairo_set_operator(cairo(), CAIRO_OPERATOR_SOURCE);
  cairo_paint(cairo());
  cairo_set_operator(cairo(), CAIRO_OPERATOR_OVER);
}

void Canvas::fill(Rect rect, Colour colour, double corner_radius) {
  set_colour(colour);
  trace_rect(cairo(), rect, corner_radius);
  cairo_fill(cairo());
}

void Canvas::outline(Rect rect, Colour colour, double line_width, double corner_radius) {
  set_colour(colour);
  trace_rect(cairo(), rect, corner_radius);
  cairo_set_line_width(cairo(), line_width);
  cairo_stroke(cairo());
}

void Canvas::disc(Point centre, double radius, Colour colour) {
  set_colour(colour);
  cairo_new_path(cairo());
  cairo_arc(cairo(), centre.x, centre.y, radius, 0.0, 4.0 * kQuarterTurnRad);
  cairo_fill(cairo());
}

void Canvas::polygon(std::span<const Point> corners, Colour colour) {
  set_colour(colour);
  trace_points(cairo(), corners);
  cairo_fill(cairo());
}

void Canvas::line(Point from, Point to, Colour colour, double width) { polyline({{from, to}}, colour, width); }

void Canvas::polyline(std::span<const Point> points, Colour colour, double width, bool closed) {
  set_colour(colour);
  trace_points(cairo(), points);
  if (closed) cairo_close_path(cairo());
  cairo_set_line_width(cairo(), width);
  cairo_stroke(cairo());
}

void Canvas::paste(const Canvas& other, Point top_left, double alpha) {
  cairo_set_source_surface(cairo(), other.surface(), std::round(top_left.x), std::round(top_left.y));
  cairo_paint_with_alpha(cairo(), alpha);
  set_colour({});  // lets go of the other surface
}

void Canvas::save_png(const std::filesystem::path& file) const {
  std::string bytes;
  const auto append = [](void* target, const unsigned char* data, unsigned length) {
    static_cast<std::string*>(target)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  };
  const cairo_status_t status = cairo_surface_write_to_png_stream(surface(), append, &bytes);
  if (status != CAIRO_STATUS_SUCCESS) {
    throw io::WorkError(file.string() + ": the picture could not be encoded: " + cairo_status_to_string(status));
  }
  io::write_atomically(file, bytes);
}

}  // namespace ortholap::draw
