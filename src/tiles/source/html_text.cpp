#include "tiles/source/html_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "io/text.hpp"
#include "io/unicode.hpp"

namespace ortholap::tiles {
namespace {

struct Entity {
  std::string_view html;
  std::string_view text;
};
constexpr std::array<Entity, 11> kEntities{{{"&amp;", "&"},
                                            {"&lt;", "<"},
                                            {"&gt;", ">"},
                                            {"&quot;", "\""},
                                            {"&apos;", "'"},
                                            {"&copy;", "©"},
                                            {"&reg;", "®"},
                                            {"&trade;", "™"},
                                            {"&nbsp;", "\u00a0"},
                                            {"&ndash;", "–"},
                                            {"&mdash;", "—"}}};

// Moves "&copy;", "&#169;" or "&#xA9;" from the front of `html` to the end of `text`.
bool take_entity(std::string_view& html, std::string& text) {
  for (const Entity& entity : kEntities) {
    if (!html.starts_with(entity.html)) continue;
    text += entity.text;
    html.remove_prefix(entity.html.size());
    return true;
  }
  if (!html.starts_with("&#")) return false;
  const bool hex = html.starts_with("&#x");
  const char* last = html.data() + html.size();
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(html.data() + (hex ? 3 : 2), last, code, hex ? 16 : 10);
  if (error != std::errc{} || end == last || *end != ';' || code > 0x10ffff) return false;
  io::append_utf8(text, code);
  html.remove_prefix(end + 1 - html.data());
  return true;
}

}  // namespace

std::string text_of_html(std::string_view html) {
  constexpr std::size_t kMaxCreditBytes = 300;
  std::string text;
  while (!html.empty() && text.size() <= kMaxCreditBytes) {
    if (take_entity(html, text)) continue;
    if (const std::size_t close = html[0] == '<' ? html.find('>') : html.npos; close != html.npos) {
      if (html.starts_with("<br")) text += ' ';
      html.remove_prefix(close + 1);
    } else {
      const bool space = static_cast<unsigned char>(html[0]) <= ' ';
      if (!space || !text.ends_with(' ')) text += space ? ' ' : html[0];
      html.remove_prefix(1);
    }
  }
  return io::printable(io::trimmed(text), kMaxCreditBytes);
}

std::string html_of_text(std::string_view text) {
  const auto escapes_end = kEntities.begin() + 3;  // & < and >
  std::string html;
  for (const char& letter : text) {
    const std::string_view one(&letter, 1);
    const auto entity = std::find_if(kEntities.begin(), escapes_end, [&](Entity e) { return e.text == one; });
    html += entity == escapes_end ? one : entity->html;
  }
  return html;
}

}  // namespace ortholap::tiles
