#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "cli/values.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::cli {
namespace {

constexpr std::size_t kMaxPlaceBytes = 2000;
constexpr std::string_view kNumberCharacters = "0123456789.+-";

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

// "@34.8,136.5,17z" (Google), "#map=17/34.8/136.5" (OpenStreetMap), "geo:34.8,136.5" or "?q=34.8,136.5".
std::string place_in_link(std::string text) {
  replace_all(text, "%2c", ",");
  for (const std::string_view mark : {"@", "#map=", "geo:", "ll=", "q=", "query="}) {
    std::size_t start = text.find(mark);
    if (start == std::string::npos) continue;
    start = mark == "#map=" ? text.find('/', start) + 1 : start + mark.size();
    const std::size_t between = text.find_first_not_of(kNumberCharacters, start);
    if (between == start || between == std::string::npos) continue;
    const std::size_t end = text.find_first_not_of(kNumberCharacters, between + 1);
    return text.substr(start, between - start) + " " + text.substr(between + 1, end - between - 1);
  }
  return text;
}

// Leaves numbers, hemisphere letters and spaces.
std::string without_punctuation(std::string text) {
  replace_all(text, "−", "-");
  const bool decimal_commas = text.find('.') == std::string::npos && std::count(text.begin(), text.end(), ',') > 1;
  replace_all(text, ", ", " ");
  replace_all(text, ",", decimal_commas ? "." : " ");
  for (const std::string_view mark :
       {"°", "º", "′", "″", "’", "”", "\u00a0", "'", "\"", ";", "(", ")", "[", "]", "\t"}) {
    replace_all(text, mark, " ");
  }
  return text;
}

struct PlaceWords {
  std::vector<double> numbers;
  std::string hemispheres;
};

std::optional<PlaceWords> split_place(std::string_view text) {
  PlaceWords words;
  while (!(text = io::trimmed(text)).empty()) {
    const std::size_t length = std::min(text.find_first_not_of(kNumberCharacters), text.size());
    if (const std::optional<double> number = io::parse_number(text.substr(0, length))) {
      words.numbers.push_back(*number);
    } else if (length == 0 && std::string_view("nsew").find(text.front()) != std::string_view::npos) {
      words.hemispheres += text.front();
    } else {
      return std::nullopt;
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return words;
}

// Degrees, and perhaps minutes and seconds.
std::optional<double> to_degrees(std::span<const double> parts, char hemisphere) {
  const bool negative = std::signbit(parts[0]);
  double degrees = std::abs(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (parts[i] < 0.0 || parts[i] >= 60.0 || parts[i - 1] != std::floor(parts[i - 1])) return std::nullopt;
    degrees += parts[i] / (i == 1 ? 60.0 : 3600.0);
  }
  if (negative && hemisphere != ' ') return std::nullopt;
  return negative || hemisphere == 's' || hemisphere == 'w' ? -degrees : degrees;
}

std::optional<geo::Wpos> read_place(std::string_view text) {
  const std::string plain = without_punctuation(place_in_link(io::ascii_lower(text)));
  const std::optional<PlaceWords> words = split_place(plain);
  if (!words) return std::nullopt;
  const std::span<const double> numbers = words->numbers;
  const std::string sides = words->hemispheres.empty() ? "  " : words->hemispheres;
  const auto is_east_west = [](char side) { return side == 'e' || side == 'w'; };
  if (numbers.empty() || numbers.size() > 6 || numbers.size() % 2 != 0 || sides.size() != 2) return std::nullopt;
  if (sides != "  " && is_east_west(sides[0]) == is_east_west(sides[1])) return std::nullopt;
  // Four bare numbers might be two places; only letters or a degree sign make them degrees and minutes.
  if (numbers.size() > 2 && sides == "  " && text.find("°") == std::string_view::npos) return std::nullopt;

  const std::optional<double> first = to_degrees(numbers.first(numbers.size() / 2), sides[0]);
  const std::optional<double> second = to_degrees(numbers.last(numbers.size() / 2), sides[1]);
  if (!first || !second) return std::nullopt;
  return is_east_west(sides[0]) ? geo::Wpos{*second, *first} : geo::Wpos{*first, *second};
}

}  // namespace

geo::Wpos parse_place(std::string_view text) {
  const std::optional<geo::Wpos> place = text.size() <= kMaxPlaceBytes ? read_place(text) : std::nullopt;
  if (!place) {
    throw io::InputError(
        fmt::format("\"{}\" is not a place; write LAT,LNG, such as 34.8431,136.5406", io::printable(text, 60)));
  }
  if (!geo::is_on_map(*place)) {
    throw io::InputError(
        fmt::format("{:g},{:g} is off the map; give the latitude first (-85 to 85), then the longitude (-180 to 180)",
                    place->lat_deg, place->lng_deg));
  }
  return *place;
}

}  // namespace ortholap::cli
