#include "view/hud/credits.hpp"

#include <algorithm>
#include <cmath>

#include "draw/text.hpp"
#include "io/text.hpp"
#include "view/camera/camera.hpp"

namespace ortholap::view {
namespace {

constexpr std::size_t kMostCreditBytes = 1200;  // about eight lines on the smallest screen
constexpr double kCreditPaddingPx = 6.0;
constexpr draw::Colour kCreditBacking{0x10151d, 0.7};

double logo_width_px(const land::Credit& credit, double height_px) {
  if (!credit.logo || credit.logo->pixels.empty()) return 0.0;
  return std::min(height_px * credit.logo->width / credit.logo->height, 8.0 * height_px);
}

void draw_logo(draw::Canvas& canvas, const land::Image& logo, draw::Rect box) {
  // Cairo only reads a source's pixels.
  const draw::Canvas source(const_cast<std::uint32_t*>(logo.pixels.data()), {logo.width, logo.height}, logo.width);
  cairo_t* cairo = canvas.cairo();
  cairo_save(cairo);
  cairo_translate(cairo, box.x, box.y);
  cairo_scale(cairo, box.width / logo.width, box.height / logo.height);
  cairo_set_source_surface(cairo, source.surface(), 0.0, 0.0);
  cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR);
  cairo_paint(cairo);
  cairo_restore(cairo);
}

// Text on its backing, in a bottom corner. `lead_px` is left free before the text. Returns the backing.
draw::Rect draw_footnote(draw::Canvas& canvas, const std::string& words, draw::TextStyle style, double bottom,
                         double lead_px) {
  const double screen_width = canvas.size().width;
  style.max_width_px = std::max(1.0, screen_width - lead_px - 2.0 * kCreditPaddingPx);
  const draw::Size size = draw::text_size(words, style);
  const double width = std::ceil(size.width + lead_px + 2.0 * kCreditPaddingPx);
  const double height = size.height + 4.0;
  const bool on_right = style.align == draw::Align::right;
  const draw::Rect box{on_right ? screen_width - width : 0.0, bottom - height, width, height};
  canvas.fill(box, kCreditBacking);
  draw::text(canvas, words,
             {on_right ? screen_width - kCreditPaddingPx : kCreditPaddingPx, box.y + 2.0 + 0.62 * style.size_px},
             style);
  return box;
}

}  // namespace

int draw_credits(draw::Canvas& canvas, std::span<const land::Credit> credits, const std::string& status) {
  const draw::Rect screen = canvas.bounds();
  const draw::TextStyle style{
      .size_px =
          std::round(std::max({11.0, 9.0 * canvas.viewing.pixels_per_point, 14.0 * screen_scale(canvas.size())})),
      .align = draw::Align::right,
      .wrap = true};
  const double logo_height = std::round(1.15 * style.size_px);
  std::string words;
  double logos_width = 0.0;
  for (const land::Credit& credit : credits) {
    if (!credit.text.empty()) words += (words.empty() ? "" : "  |  ") + credit.text;
    if (const double width = logo_width_px(credit, logo_height); width > 0.0) logos_width += width + kCreditPaddingPx;
  }

  draw::Rect band{screen.width, screen.height, 0.0, 0.0};
  if (!words.empty() || logos_width > 0.0)
    band = draw_footnote(canvas, io::printable(words, kMostCreditBytes), style, screen.height, logos_width);
  double x = band.x + kCreditPaddingPx;
  for (const land::Credit& credit : credits) {
    const double width = logo_width_px(credit, logo_height);
    if (width <= 0.0) continue;
    draw_logo(canvas, *credit.logo, {x, band.y + 2.0, width, logo_height});
    x += width + kCreditPaddingPx;
  }

  double top = band.y;
  if (!status.empty()) {
    const draw::TextStyle quiet{.size_px = style.size_px, .colour = {0xd5dae1}};
    const bool fits_beside = draw::text_size(status, quiet).width + 4.0 * kCreditPaddingPx < band.x;
    top = std::min(top, draw_footnote(canvas, status, quiet, fits_beside ? screen.height : band.y, 0.0).y);
  }
  return static_cast<int>(screen.height - top);
}

}  // namespace ortholap::view
