#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "io/unicode.hpp"
#include "platform/system.hpp"

namespace ortholap::io {
namespace {

void normalise_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

// XML forbids U+FFFE and U+FFFF too.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
}

std::uint64_t name_hash(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325ULL;  // FNV-1a: stored names depend on it, so it must never change
  for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
  return hash;
}

}  // namespace

std::string decode_text(std::string bytes) {
  std::string text = to_utf8(std::move(bytes));
  normalise_line_ends(text);
  if (text.ends_with('\x1a')) text.pop_back();  // DOS's end-of-file mark
  return text;
}

std::string printable(std::string_view text, std::size_t max_bytes) {
  std::string result;
  while (!text.empty()) {
    const char32_t code = take_code_point(text).value_or(kReplacementCharacter);
    const std::size_t before = result.size();
    append_utf8(result, is_control(code) ? U' ' : code);
    if (result.size() > max_bytes) return result.substr(0, before);
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  const char* first = text.data();
  const char* end = first + text.size();
  while (first != end && is_space(*first)) ++first;
  while (first != end && is_space(end[-1])) --end;
  return {first, end};
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const std::optional<double> number = platform::read_double(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string safe_file_name(std::string_view name) {
  constexpr std::size_t kMaxPlainBytes = 64;
  constexpr std::array<std::string_view, 4> kWindowsDevices{"con", "prn", "aux", "nul"};
  std::string plain = ascii_lower(name.substr(0, kMaxPlainBytes));
  const auto is_odd = [](char c) { return !((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-'); };
  std::replace_if(plain.begin(), plain.end(), is_odd, '_');
  if (plain.starts_with('-')) plain.front() = '_';
  const bool reserved = std::find(kWindowsDevices.begin(), kWindowsDevices.end(), plain) != kWindowsDevices.end();
  if (plain == name && !plain.empty() && !reserved) return plain;
  return fmt::format("{}+{:016x}", plain, name_hash(name));  // no plain name holds a +
}

std::string format_lap_time(double seconds) {
  const long long ms = std::llround(std::abs(seconds) * 1000.0);
  const char* sign = seconds < 0.0 && ms > 0 ? "-" : "";
  if (ms < 60'000) return fmt::format("{}{}.{:03}", sign, ms / 1000, ms % 1000);
  return fmt::format("{}{}:{:02}.{:03}", sign, ms / 60'000, ms / 1000 % 60, ms % 1000);
}

}  // namespace ortholap::io
