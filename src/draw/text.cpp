#include "draw/text.hpp"

#include <fmt/format.h>
#include <pango/pangocairo.h>

#include <cmath>
#include <string>
#include <unordered_map>
#include <utility>

#include "io/text.hpp"

namespace ortholap::draw {
namespace {

constexpr std::size_t kMaxTextBytes = 2000;
constexpr std::size_t kCacheGenerationPixels = 1'500'000;  // 6 MB; two generations are kept

struct Unref {
  void operator()(gpointer object) const { g_object_unref(object); }
};
using Layout = std::unique_ptr<PangoLayout, Unref>;

struct Lettering {
  Canvas picture;
  Size size;            // of the text, without the margin
  int margin_px = 0;    // room for the halo and for italics that lean out
  double middle_y = 0;  // of the first line's capitals, from the text's top
};

// Lays out strings and keeps their pictures. When the young generation is full it replaces the old one, so a string
// that is still in use survives and the rest go.
class Typesetter {
 public:
  Typesetter() {
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    pango_cairo_context_set_font_options(context_.get(), options);
    cairo_font_options_destroy(options);
  }

  const Lettering& lettering(std::string_view utf8, const TextStyle& style) {
    std::string key = fmt::format("{} {} {} {} {} {} {} {}", std::lround(style.size_px * 4.0), style.colour.rgb,
                                  static_cast<int>(style.face), static_cast<int>(style.align),
                                  std::lround(style.max_width_px), style.wrap, style.halo, utf8);
    if (const auto found = young_.find(key); found != young_.end()) return found->second;
    auto survivor = old_.extract(key);
    Lettering made = survivor ? std::move(survivor.mapped()) : render(utf8, style);
    if (young_pixels_ > kCacheGenerationPixels) {
      old_ = std::exchange(young_, {});
      young_pixels_ = 0;
    }
    young_pixels_ += static_cast<std::size_t>(made.picture.size().width) * made.picture.size().height;
    return young_.emplace(std::move(key), std::move(made)).first->second;
  }

 private:
  Layout lay_out(std::string_view utf8, const TextStyle& style) const {
    Layout layout(pango_layout_new(context_.get()));
    PangoFontDescription* font = pango_font_description_new();
    const bool display = style.face == Face::display;
    pango_font_description_set_family_static(font,
                                             display ? "Roboto Condensed,Roboto,sans-serif" : "Roboto,sans-serif");
    pango_font_description_set_weight(font, style.face == Face::regular ? PANGO_WEIGHT_NORMAL : PANGO_WEIGHT_BOLD);
    pango_font_description_set_style(font, display ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_stretch(font, display ? PANGO_STRETCH_CONDENSED : PANGO_STRETCH_NORMAL);
    pango_font_description_set_absolute_size(font, std::max(1.0, std::round(style.size_px * 4.0) / 4.0) * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), font);
    pango_font_description_free(font);

    pango_layout_set_text(layout.get(), io::printable(utf8, kMaxTextBytes).c_str(), -1);
    pango_layout_set_auto_dir(layout.get(), FALSE);
    if (style.max_width_px > 0.0) {
      pango_layout_set_width(layout.get(), static_cast<int>(std::lround(style.max_width_px)) * PANGO_SCALE);
      pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
      pango_layout_set_ellipsize(layout.get(), style.wrap ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
      pango_layout_set_alignment(layout.get(), style.align == Align::left     ? PANGO_ALIGN_LEFT
                                               : style.align == Align::centre ? PANGO_ALIGN_CENTER
                                                                              : PANGO_ALIGN_RIGHT);
    }
    return layout;
  }

  Lettering render(std::string_view utf8, const TextStyle& style) const {
    constexpr double kCapitalHeightEm = 0.71;
    constexpr int kMaxPicturePx = 8192;  // wider than any screen
    const Layout layout = lay_out(utf8, style);
    PangoRectangle box;
    pango_layout_get_pixel_extents(layout.get(), nullptr, &box);
    const int margin_px = 2 + static_cast<int>(style.size_px * 0.12);
    Canvas picture(
        {std::min(box.width + 2 * margin_px, kMaxPicturePx), std::min(box.height + 2 * margin_px, kMaxPicturePx)});
    cairo_t* cairo = picture.cairo();
    cairo_translate(cairo, margin_px - box.x, margin_px - box.y);
    if (style.halo) {
      pango_cairo_layout_path(cairo, layout.get());
      picture.set_colour({0x000000, 0.75});
      cairo_set_line_width(cairo, 1.5 + style.size_px * 0.12);
      cairo_stroke(cairo);
    }
    picture.set_colour({style.colour.rgb});
    pango_cairo_show_layout(cairo, layout.get());
    const double baseline_y = static_cast<double>(pango_layout_get_baseline(layout.get())) / PANGO_SCALE;
    return {
        std::move(picture), {box.width, box.height}, margin_px, baseline_y - style.size_px * kCapitalHeightEm / 2.0};
  }

  std::unique_ptr<PangoContext, Unref> context_{pango_font_map_create_context(pango_cairo_font_map_get_default())};
  std::unordered_map<std::string, Lettering> young_;
  std::unordered_map<std::string, Lettering> old_;
  std::size_t young_pixels_ = 0;
};

Typesetter& typesetter() {
  thread_local Typesetter instance;
  return instance;
}

}  // namespace

Rect text(Canvas& canvas, std::string_view utf8, Point at, const TextStyle& style) {
  if (utf8.empty()) return {at.x, at.y, 0.0, 0.0};
  const Lettering& lettering = typesetter().lettering(utf8, style);
  const double width = lettering.size.width;
  const double left = at.x - (style.align == Align::left ? 0.0 : style.align == Align::centre ? width / 2.0 : width);
  const double top = at.y - lettering.middle_y;
  canvas.paste(lettering.picture, {left - lettering.margin_px, top - lettering.margin_px}, style.colour.alpha);
  return {left, top, width, static_cast<double>(lettering.size.height)};
}

Size text_size(std::string_view utf8, const TextStyle& style) { return typesetter().lettering(utf8, style).size; }

}  // namespace ortholap::draw
