#include "cli/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::cli {

double parse_number(std::string_view text, double min, double max) {
  const std::optional<double> number = io::parse_number(text);
  if (!number || *number < min || *number > max) {
    throw io::InputError(fmt::format("got \"{}\"; use a number from {} to {}", io::printable(text, 40), min, max));
  }
  return *number;
}

std::int64_t parse_integer(std::string_view text, std::int64_t min, std::int64_t max) {
  const std::string_view digits = io::trimmed(text);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || end != digits.data() + digits.size() || number < min || number > max) {
    throw io::InputError(
        fmt::format("got \"{}\"; use a whole number from {} to {}", io::printable(text, 40), min, max));
  }
  return number;
}

Sides parse_size(std::string_view text, Sides min, Sides max) {
  const std::size_t x = text.find_first_of("xX");
  if (x == std::string_view::npos) {
    throw io::InputError(fmt::format("got \"{}\"; write WxH, such as 1280x720", io::printable(text, 40)));
  }
  return {static_cast<int>(parse_integer(text.substr(0, x), min.width, max.width)),
          static_cast<int>(parse_integer(text.substr(x + 1), min.height, max.height))};
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> choices) {
  const std::string word = io::ascii_lower(io::trimmed(text));
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i] == word) return i;
  }
  throw io::InputError(fmt::format("got \"{}\"; use one of {}", io::printable(text, 40), fmt::join(choices, ", ")));
}

}  // namespace ortholap::cli
