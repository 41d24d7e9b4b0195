#include "draw/lettering.hpp"

#include <cstdint>

#include "platform/browser/script.hpp"

namespace ortholap::draw {

Lettering letter(const std::string& text, const TextStyle& style) {
  const emscripten::val layout = platform::call_script("layOutText", text, static_cast<int>(style.face),
                                                       font_size_px(style), std::round(style.max_width_px), style.wrap);
  Lettering lettering =
      blank_lettering({layout["width"].as<int>(), layout["height"].as<int>()}, layout["baseline"].as<double>(), style);
  const Size size = lettering.picture.size();
  const emscripten::val pixels(emscripten::typed_memory_view(size.width * size.height, lettering.picture.row(0)));
  platform::call_script<void>("paintText", layout, pixels, size.width, lettering.margin_px,
                              static_cast<int>(style.align) / 2.0, style.colour.rgb,
                              style.halo ? halo_width_px(style) : 0.0, kHalo.alpha);
  return lettering;
}

}  // namespace ortholap::draw
