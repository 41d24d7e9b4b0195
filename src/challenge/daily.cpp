#include "challenge/daily.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "cars/garage.hpp"
#include "course/site.hpp"
#include "geo/split_mix.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::challenge {
namespace {

constexpr int kFirstYear = 2000;
constexpr double kLongestForThreeLapsM = 10'000.0;
constexpr std::uint64_t kDaysPerWetDay = 4;
constexpr std::array<std::string_view, 6> kDailyCars{"f1", "f1", "f1-2026", "f1-2026", "gt3", "road"};

std::uint64_t draw(std::uint64_t seed, std::uint64_t number) {
  return geo::split_mix((seed * 1000 + number + 1) * geo::kSplitMixStep);
}

// The list is shuffled anew for each round of days. Its two halves stay apart, so no course comes again soon.
std::size_t course_index(std::uint64_t day, std::size_t count) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  const auto shuffle = [&order](std::size_t from, std::size_t to, std::uint64_t seed) {
    for (std::size_t i = from + 1; i < to; ++i) std::swap(order[i], order[from + draw(seed, i) % (i - from + 1)]);
  };
  shuffle(0, count, 0);
  shuffle(0, count / 2, day / count);
  shuffle(count / 2, count, day / count);
  return order[day % count];
}

}  // namespace

Day today() { return std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()); }

Day parse_day(std::string_view text) {
  if (io::ascii_lower(text) == "today") return today();
  const auto number_at = [text](std::size_t from, std::size_t count) {
    std::uint16_t number = 0;
    if (from + count <= text.size()) std::from_chars(text.data() + from, text.data() + from + count, number);
    return number;
  };
  const std::chrono::year_month_day date{std::chrono::year(number_at(0, 4)), std::chrono::month(number_at(5, 2)),
                                         std::chrono::day(number_at(8, 2))};
  if (!date.ok() || date.year() < std::chrono::year(kFirstYear) || day_text(date) != text) {
    throw io::InputError(fmt::format("\"{}\" is no day; use today, or a date from {} on such as 2026-03-08",
                                     io::printable(text, 40), kFirstYear));
  }
  return date;
}

std::string day_text(Day day) {
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

Daily daily_on(Day day, const course::Catalogue& catalogue) {
  const auto number = static_cast<std::uint64_t>(day.time_since_epoch().count());
  const course::Course& course = catalogue.courses[course_index(number, catalogue.shipped_count)];
  return {course, cars::shipped_car(kDailyCars[draw(number, 0) % kDailyCars.size()]),
          draw(number, 1) % kDaysPerWetDay == 0 ? sim::Weather::wet : sim::Weather::dry,
          course::quick_length_m(course) < kLongestForThreeLapsM ? 3 : 1};
}

}  // namespace ortholap::challenge
