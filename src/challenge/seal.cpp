#include "challenge/seal.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <charconv>
#include <cstdint>

#include "io/error.hpp"

namespace ortholap::challenge {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr std::size_t kHeadChars = 4;  // one for the version, and three for the length
constexpr std::size_t kCheckChars = 8;

std::string check_of(std::string_view text) {
  return fmt::format("{:08x}", crc32(0, reinterpret_cast<const Bytef*>(text.data()), static_cast<uInt>(text.size())));
}

// From digits of one width to digits of another. Bits that are left over make a last digit only if that is narrower.
std::string regrouped(std::string_view digits, unsigned from_bits, unsigned to_bits) {
  std::string made;
  std::uint32_t held = 0;
  unsigned count = 0;
  const std::uint32_t mask = (1U << to_bits) - 1;
  for (const char digit : digits) {
    held = held << from_bits | static_cast<std::uint8_t>(digit);
    for (count += from_bits; count >= to_bits; count -= to_bits)
      made += static_cast<char>(held >> (count - to_bits) & mask);
  }
  if (count > 0 && to_bits < from_bits) made += static_cast<char>(held << (to_bits - count) & mask);
  return made;
}

[[noreturn]] void refuse_damage(std::string_view word) {
  std::size_t length = kHeadChars + kCheckChars;
  if (word.size() >= kHeadChars) std::from_chars(word.data() + 1, word.data() + kHeadChars, length, 16);
  if (word.size() < length && length <= kMaxLinkChars)
    throw io::InputError("the challenge link is cut short; copy all of it, or ask for it again");
  throw io::InputError("the challenge link was altered on its way; copy it exactly, or ask for it again");
}

}  // namespace

std::string sealed(std::string_view bytes) {
  std::string body = regrouped(bytes, 8, 6);
  for (char& digit : body) digit = kDigits[digit];
  const std::string text = fmt::format("{:x}{:03x}{}", kLinkVersion, kHeadChars + body.size() + kCheckChars, body);
  return text + check_of(text);
}

std::string unsealed(std::string_view word) {
  if (word.size() < kHeadChars + kCheckChars || word.size() > kMaxLinkChars) refuse_damage(word);
  const std::string_view text = word.substr(0, word.size() - kCheckChars);
  if (!word.ends_with(check_of(text)) || text.find_first_not_of(kDigits) != std::string_view::npos) refuse_damage(word);
  if (text.front() != '0' + kLinkVersion)
    throw io::InputError("the challenge link is from a later version of this game; upgrade Ortholap");
  std::string body(text.substr(kHeadChars));
  for (char& digit : body) digit = static_cast<char>(kDigits.find(digit));
  return regrouped(body, 6, 8);
}

}  // namespace ortholap::challenge
