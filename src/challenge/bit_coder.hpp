#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace ortholap::challenge {

// What has been seen of one kind of bit.
struct Odds {
  std::int32_t of_one = 0x8000;  // in 65,536ths
  std::int32_t seen = 0;
};

inline constexpr int kMostNumberBits = 30;

// The same for one kind of number.
struct NumberOdds {
  Odds zero;
  std::array<Odds, kMostNumberBits> longer;  // than so many bits
  std::array<Odds, kMostNumberBits> second;  // bit, of a number of that length
};

// An adaptive arithmetic coder, in whole numbers. Writing and reading make the same calls, so a format is set down
// once: a writer returns the value that it is given, and a reader ignores that and returns what it has read.
class BitCoder {
 public:
  BitCoder() = default;                       // writes
  explicit BitCoder(std::string_view bytes);  // reads; past their end come zeros

  bool reads() const { return reads_; }
  bool bit(Odds& odds, bool value);
  std::uint32_t bits(int count, std::uint32_t value);  // each as likely as not
  std::int64_t number(NumberOdds& odds, std::int64_t value);

  std::string finished() const;  // all that was written

 private:
  void read_byte();

  bool reads_ = false;
  std::string bytes_;
  std::size_t read_ = 0;
  std::uint32_t low_ = 0;
  std::uint32_t high_ = 0xffffffff;
  std::uint32_t window_ = 0;
};

}  // namespace ortholap::challenge
