#include "challenge/bit_coder.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace ortholap::challenge {
namespace {

constexpr std::int32_t kCertain = 0x10000;
constexpr std::int32_t kLongestMemory = 96;  // bits; older ones count for less and less

}  // namespace

BitCoder::BitCoder(std::string_view bytes) : reads_(true), bytes_(bytes) {
  for (std::size_t i = 0; i < sizeof window_; ++i) read_byte();
}

void BitCoder::read_byte() {
  window_ = window_ << 8U | (read_ < bytes_.size() ? static_cast<std::uint8_t>(bytes_[read_++]) : 0U);
}

bool BitCoder::bit(Odds& odds, bool value) {
  const auto middle = static_cast<std::uint32_t>(low_ + std::uint64_t{high_ - low_} * odds.of_one / kCertain);
  if (reads_) value = window_ <= middle;
  if (value) {
    high_ = middle;
  } else {
    low_ = middle + 1;
  }
  odds.seen = std::min(odds.seen + 1, kLongestMemory);
  odds.of_one += ((value ? kCertain : 0) - odds.of_one) / (odds.seen + 1);
  while (low_ >> 24U == high_ >> 24U) {
    reads_ ? read_byte() : bytes_.push_back(static_cast<char>(low_ >> 24U));
    low_ <<= 8U;
    high_ = high_ << 8U | 0xffU;
  }
  return value;
}

std::uint32_t BitCoder::bits(int count, std::uint32_t value) {
  std::uint32_t coded = 0;
  for (int place = count - 1; place >= 0; --place) {
    Odds even;
    coded = coded << 1U | (bit(even, (value >> place & 1U) != 0) ? 1U : 0U);
  }
  return coded;
}

// Its length in unary, its bits after the leading one, and its sign.
std::int64_t BitCoder::number(NumberOdds& odds, std::int64_t value) {
  if (bit(odds.zero, value == 0)) return 0;
  const auto size = static_cast<std::uint32_t>(std::abs(value));
  const auto width = static_cast<int>(std::bit_width(size));
  int rest = 0;
  while (rest + 1 < kMostNumberBits && bit(odds.longer[rest], rest + 1 < width)) ++rest;
  std::uint32_t coded = 1;
  if (rest > 0) {
    coded = bit(odds.second[rest], (size >> (rest - 1) & 1U) != 0) ? 3 : 2;
    coded = coded << (rest - 1) | bits(rest - 1, size);
  }
  return bits(1, value < 0 ? 1 : 0) != 0 ? -std::int64_t{coded} : std::int64_t{coded};
}

// With zeros after it, that last byte lies between the two ends.
std::string BitCoder::finished() const { return bytes_ + static_cast<char>((low_ >> 24U) + 1); }

}  // namespace ortholap::challenge
