#include "draw/lettering.hpp"

#include <pango/pangocairo.h>

#include <cmath>
#include <memory>

namespace ortholap::draw {
namespace {

struct Unref {
  void operator()(gpointer object) const { g_object_unref(object); }
};
using Layout = std::unique_ptr<PangoLayout, Unref>;
using Context = std::unique_ptr<PangoContext, Unref>;

Context make_context() {
  Context context(pango_font_map_create_context(pango_cairo_font_map_get_default()));
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  pango_cairo_context_set_font_options(context.get(), options);
  cairo_font_options_destroy(options);
  return context;
}

Layout lay_out(const std::string& text, const TextStyle& style) {
  thread_local const Context context = make_context();
  Layout layout(pango_layout_new(context.get()));
  PangoFontDescription* font = pango_font_description_new();
  const bool display = style.face == Face::display;
  // Droid is named, or Japanese would take its kanji from the Korean font.
  pango_font_description_set_family_static(font, display ? "Roboto Condensed,Roboto,Droid Sans Fallback,sans-serif"
                                                         : "Roboto,Droid Sans Fallback,sans-serif");
  pango_font_description_set_weight(font, style.face == Face::regular ? PANGO_WEIGHT_NORMAL : PANGO_WEIGHT_BOLD);
  pango_font_description_set_style(font, display ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_font_description_set_stretch(font, display ? PANGO_STRETCH_CONDENSED : PANGO_STRETCH_NORMAL);
  pango_font_description_set_absolute_size(font, font_size_px(style) * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font);
  pango_font_description_free(font);

  pango_layout_set_text(layout.get(), text.c_str(), -1);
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

}  // namespace

Lettering letter(const std::string& text, const TextStyle& style) {
  const Layout layout = lay_out(text, style);
  PangoRectangle box;
  pango_layout_get_pixel_extents(layout.get(), nullptr, &box);
  const double baseline_y = static_cast<double>(pango_layout_get_baseline(layout.get())) / PANGO_SCALE;
  Lettering lettering = blank_lettering({box.width, box.height}, baseline_y, style);
  cairo_t* cairo = lettering.picture.cairo();
  cairo_translate(cairo, lettering.margin_px - box.x, lettering.margin_px - box.y);
  if (style.halo) {
    pango_cairo_layout_path(cairo, layout.get());
    lettering.picture.set_colour(kHalo);
    cairo_set_line_width(cairo, halo_width_px(style));
    cairo_stroke(cairo);
  }
  lettering.picture.set_colour({style.colour.rgb});
  pango_cairo_show_layout(cairo, layout.get());
  return lettering;
}

}  // namespace ortholap::draw
