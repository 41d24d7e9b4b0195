#include "draw/text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <unordered_map>
#include <utility>

#include "draw/lettering.hpp"
#include "io/text.hpp"

namespace ortholap::draw {
namespace {

constexpr std::size_t kMaxTextBytes = 2000;
constexpr std::size_t kCacheGenerationPixels = 1'500'000;  // 6 MB; two generations are kept

// Keeps the pictures of strings. When the young generation is full it replaces the old one, so a string that
// is still in use survives and the rest go.
class Typesetter {
 public:
  const Lettering& lettering(std::string_view utf8, const TextStyle& style) {
    std::string key = fmt::format("{} {} {} {} {} {} {} {}", std::lround(style.size_px * 4.0), style.colour.rgb,
                                  static_cast<int>(style.face), static_cast<int>(style.align),
                                  std::lround(style.max_width_px), style.wrap, style.halo, utf8);
    if (const auto found = young_.find(key); found != young_.end()) return found->second;
    auto survivor = old_.extract(key);
    Lettering made = survivor ? std::move(survivor.mapped()) : letter(io::printable(utf8, kMaxTextBytes), style);
    if (young_pixels_ > kCacheGenerationPixels) {
      old_ = std::exchange(young_, {});
      young_pixels_ = 0;
    }
    young_pixels_ += static_cast<std::size_t>(made.picture.size().width) * made.picture.size().height;
    return young_.emplace(std::move(key), std::move(made)).first->second;
  }

 private:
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
