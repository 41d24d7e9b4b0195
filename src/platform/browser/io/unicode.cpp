#include "io/unicode.hpp"

#include <algorithm>
#include <cstdint>

#include "io/text.hpp"
#include "platform/browser/script.hpp"

namespace ortholap::io {
namespace {

constexpr std::size_t kBytesThatTell = 64;

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_code_point(text)) return false;
  }
  return true;
}

bool is_scalar(char32_t code) { return code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff); }

char32_t unit_at(std::string_view bytes, std::size_t at, std::size_t width, bool big_endian) {
  char32_t unit = 0;
  for (std::size_t i = 0; i < width; ++i)
    unit = unit << 8U | static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
  return unit;
}

bool looks_like_utf32(std::string_view start, bool big_endian) {
  int valid = 0;
  int invalid = 0;
  for (std::size_t at = 0; at + 4 <= start.size(); at += 4)
    ++(is_scalar(unit_at(start, at, 4, big_endian)) ? valid : invalid);
  return valid > 10 * invalid;
}

// With no mark, Latin letters must outnumber zeros among the first units.
bool looks_like_utf16(std::string_view start, bool big_endian) {
  constexpr std::size_t kBytes = 30;
  if (start.size() >= 2 && unit_at(start, 0, 2, big_endian) == 0xfeff) return true;
  int lead = 0;
  for (std::size_t at = 0; at + 2 <= std::min(start.size(), kBytes) && lead >= 0; at += 2) {
    const char32_t unit = unit_at(start, at, 2, big_endian);
    lead += unit == 0 ? -1 : (unit >= ' ' && unit <= 0xff) || unit == '\n' ? 1 : 0;
  }
  return start.size() >= 4 && lead > 0;
}

// TextDecoder knows no UTF-32.
std::string from_utf32(std::string_view bytes, bool big_endian) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 4)
    append_utf8(text, at + 4 <= bytes.size() ? unit_at(bytes, at, 4, big_endian) : kReplacementCharacter);
  return text;
}

std::string decoded(std::string bytes) {
  const std::string_view start = std::string_view(bytes).substr(0, kBytesThatTell);
  const auto decode = [&](const std::string& encoding) {
    return platform::call_script<std::string>("toUtf8", platform::byte_view(bytes), encoding);
  };
  for (const bool big_endian : {false, true}) {
    if (looks_like_utf32(start, big_endian)) return from_utf32(bytes, big_endian);
  }
  for (const bool big_endian : {false, true}) {
    if (looks_like_utf16(start, big_endian)) return decode(big_endian ? "utf-16be" : "utf-16le");
  }
  return is_utf8(bytes) ? std::move(bytes) : decode("windows-1252");
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& utf8) {
  const auto lead = static_cast<unsigned char>(utf8.front());
  utf8.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || lead > 0xf4) return std::nullopt;
  const unsigned following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  // The second byte's range keeps out overlong forms, surrogates and what lies past U+10FFFF.
  unsigned lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  unsigned highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  char32_t code = lead & 0x3fU >> following;
  for (unsigned i = 0; i < following; ++i, lowest = 0x80, highest = 0xbf) {
    const unsigned byte = utf8.empty() ? 0 : static_cast<unsigned char>(utf8.front());
    if (byte < lowest || byte > highest) return std::nullopt;
    code = code << 6U | (byte & 0x3fU);
    utf8.remove_prefix(1);
  }
  return code;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  if (!is_scalar(code)) code = kReplacementCharacter;
  unsigned following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xff80U >> following | code >> 6 * following));
  while (following-- > 0) text.push_back(static_cast<char>(0x80U | (code >> 6 * following & 0x3fU)));
}

std::string to_utf8(std::string bytes) {
  constexpr std::string_view kBom = "\xef\xbb\xbf";
  const auto without_marks = [&](std::string text) {
    std::size_t marks = 0;
    while (std::string_view(text).substr(marks).starts_with(kBom)) marks += kBom.size();
    return std::move(text.erase(0, marks));
  };
  return without_marks(decoded(without_marks(std::move(bytes))));
}

std::string folded(std::string_view utf8) {
  return is_ascii(utf8) ? ascii_lower(utf8) : platform::call_script<std::string>("folded", platform::byte_view(utf8));
}

std::string without_accents(std::string_view utf8) {
  return is_ascii(utf8) ? std::string(utf8)
                        : platform::call_script<std::string>("withoutAccents", platform::byte_view(utf8));
}

}  // namespace ortholap::io
