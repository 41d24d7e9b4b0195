#include "io/colour.hpp"

#include <fmt/format.h>

#include <charconv>

namespace ortholap::io {

std::uint32_t read_rgb(const JsonField& field) {
  const std::string text = field.text();
  const char* end = text.data() + text.size();
  std::uint32_t rgb = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgb, 16).ptr != end) {
    field.fail(R"(is not a colour; write one like "#c9b48a")");
  }
  return rgb;
}

std::string rgb_text(std::uint32_t rgb) { return fmt::format("#{:06x}", rgb); }

}  // namespace ortholap::io
