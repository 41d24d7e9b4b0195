#include "io/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace ortholap::io {
namespace {

using namespace std::string_view_literals;

struct WideForm {
  std::size_t unit_bytes = 2;
  bool big_endian = false;
};

bool is_character(char32_t code) { return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff); }

// Our formats are mostly ASCII, whose wide forms have a zero in every byte of a unit but one.
std::optional<WideForm> wide_form(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return WideForm{4, false};
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return WideForm{4, true};
  if (bytes.starts_with("\xff\xfe")) return WideForm{2, false};
  if (bytes.starts_with("\xfe\xff")) return WideForm{2, true};
  const std::size_t sample = std::min<std::size_t>(bytes.size(), 1024);
  std::array<std::size_t, 4> zeros{};
  for (std::size_t i = 0; i < sample; ++i) zeros[i % 4] += bytes[i] == '\0' ? 1 : 0;
  const auto mostly_zero = [&](std::size_t place) { return zeros[place] * 8 > sample; };
  if (mostly_zero(1) && mostly_zero(2)) return WideForm{4, mostly_zero(0)};
  if (mostly_zero(1) && mostly_zero(3)) return WideForm{2, false};
  if (mostly_zero(0) && mostly_zero(2)) return WideForm{2, true};
  return std::nullopt;
}

std::string from_wide(std::string_view bytes, WideForm form) {
  const std::size_t count = bytes.size() / form.unit_bytes;
  const auto unit_at = [&](std::size_t index) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < form.unit_bytes; ++i) {
      const std::size_t place = form.big_endian ? i : form.unit_bytes - 1 - i;
      unit = unit << 8U | static_cast<unsigned char>(bytes[index * form.unit_bytes + place]);
    }
    return unit;
  };
  std::string text;
  text.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    char32_t code = unit_at(i);
    if (code >> 10U == 0x36 && i + 1 < count && unit_at(i + 1) >> 10U == 0x37) {  // a surrogate pair
      code = 0x10000 + ((code & 0x3ffU) << 10U | (unit_at(++i) & 0x3ffU));
    }
    append_utf8(text, is_character(code) ? code : kReplacementCharacter);
  }
  return text;
}

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u32string_view kFrom0x80 = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(kFrom0x80.size() == 32);
  return byte >= 0x80 && byte < 0xa0 ? kFrom0x80[byte - 0x80] : byte;
}

std::string from_narrow(std::string bytes) {
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  if (std::all_of(bytes.begin(), bytes.end(), is_ascii)) return bytes;
  std::string text;
  text.reserve(bytes.size());
  for (std::string_view rest = bytes; !rest.empty();) {
    const auto first = static_cast<unsigned char>(rest.front());
    append_utf8(text, take_code_point(rest).value_or(from_windows_1252(first)));
  }
  return text;
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& utf8) {
  constexpr std::array<char32_t, 4> kSmallest{0, 0x80, 0x800, 0x10000};  // a longer form than needed is invalid
  const auto lead = static_cast<unsigned char>(utf8.front());
  utf8.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  if (lead < 0xc0 || lead > 0xf4 || utf8.size() < more) return std::nullopt;
  char32_t code = lead & (0x3fU >> more);
  for (std::size_t i = 0; i < more; ++i) {
    const auto byte = static_cast<unsigned char>(utf8[i]);
    if (byte >> 6U != 2) return std::nullopt;
    code = code << 6U | (byte & 0x3fU);
  }
  if (code < kSmallest[more] || !is_character(code)) return std::nullopt;
  utf8.remove_prefix(more);
  return code;
}

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> kLead{0, 0xc0, 0xe0, 0xf0};
  const unsigned more = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80 ? 1 : 0;
  text += static_cast<char>(kLead[more] | code >> (6 * more));
  for (unsigned i = more; i-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3fU));
}

std::string to_utf8(std::string bytes) {
  const std::optional<WideForm> wide = wide_form(bytes);
  std::string text = wide ? from_wide(bytes, *wide) : from_narrow(std::move(bytes));
  constexpr std::string_view kBom = "\xef\xbb\xbf";
  std::size_t start = 0;
  while (std::string_view(text).substr(start).starts_with(kBom)) start += kBom.size();
  text.erase(0, start);
  return text;
}

}  // namespace ortholap::io
