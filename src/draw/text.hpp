#pragma once

#include <string_view>

#include "draw/canvas.hpp"
#include "draw/theme.hpp"

// Text in any script. Each thread keeps the pictures of its recent strings, so a string that does not
// change costs one copy a frame.
namespace ortholap::draw {

enum class Face { regular, bold, display };  // display: condensed bold italic, for times and titles
enum class Align { left, centre, right };

struct TextStyle {
  double size_px = 16.0;
  Colour colour = theme::kText;
  Face face = Face::regular;
  Align align = Align::left;
  double max_width_px = 0.0;  // 0: no limit. Longer text ends in an ellipsis, or wraps
  bool wrap = false;
  bool halo = false;  // a dark rim, for text with no panel behind it
};

// `at.x` is the left end, centre or right end, and `at.y` the middle of the first line. Returns what was covered.
Rect text(Canvas& canvas, std::string_view utf8, Point at, const TextStyle& style = {});
Size text_size(std::string_view utf8, const TextStyle& style = {});

}  // namespace ortholap::draw
