#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "course/catalogue.hpp"
#include "sim/setup.hpp"

namespace ortholap::challenge {

// Days are those of UTC, so that everyone has the same challenge at the same time.
using Day = std::chrono::sys_days;

Day today();
Day parse_day(std::string_view text);  // "2026-03-08" or "today". Throws io::InputError
std::string day_text(Day day);

// A few flying laps, of which the best counts.
struct Daily {
  const course::Course& course;  // the catalogue's
  sim::CarPtr car;
  sim::Weather weather = sim::Weather::dry;
  int laps = 0;
};

// It follows from the day and the shipped courses alone. Every course has its turn before any comes again.
Daily daily_on(Day day, const course::Catalogue& catalogue);

}  // namespace ortholap::challenge
