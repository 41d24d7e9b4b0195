#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "course/calendar/calendar.hpp"
#include "course/catalogue.hpp"
#include "season/season.hpp"

// The lists of rounds that a season can have.
namespace ortholap::season {

inline constexpr std::string_view kCup = "cup";
inline constexpr std::string_view kOwnList = "own";

struct Schedule {
  std::string key;  // as the settings hold it: a year, kCup or kOwnList
  std::string title;
  std::string car;  // its id; empty when the player chooses
  std::vector<Round> rounds;
};

// Rivals need a road and a finish line.
bool can_hold_race(const course::Course& course);

// As in the latest calendar that visits it. Any other course gets the laps of a Grand Prix's 305 km.
Round round_at(const course::Course& course, std::span<const course::Calendar> calendars);

// The cup, each calendar, and the player's own list, less any course that is gone.
std::vector<Schedule> schedules(const course::Catalogue& catalogue, std::span<const course::Calendar> calendars,
                                std::span<const std::string> own_courses);

}  // namespace ortholap::season
