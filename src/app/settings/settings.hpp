#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "app/settings/bindings.hpp"
#include "geo/wpos.hpp"
#include "season/choices.hpp"
#include "sim/setup.hpp"
#include "tiles/options.hpp"
#include "view/camera/camera.hpp"

namespace ortholap::app {

// three_button has no throttle: shift down, brake, shift up.
enum class Gears : std::uint8_t { automatic, manual, three_button };
inline constexpr std::array<std::string_view, 3> kGearsNames{"automatic", "manual", "three-button"};

enum class GhostChoice : std::uint8_t { best, ideal, none };
inline constexpr std::array<std::string_view, 3> kGhostNames{"best", "ideal", "none"};

enum class CourseOrder : std::uint8_t { calendar, name };
inline constexpr std::array<std::string_view, 2> kCourseOrderNames{"calendar", "name"};

struct NamedPlace {
  std::string name;
  geo::Wpos place;

  friend bool operator==(const NamedPlace&, const NamedPlace&) = default;
};

inline constexpr std::size_t kMostRecentPlaces = 6;
inline constexpr int kMaxPlayers = 2;
inline constexpr int kMinZoomPercent = 25;
inline constexpr int kMaxZoomPercent = 400;
inline constexpr int kMinSizePercent = 70;
inline constexpr int kMaxSizePercent = 150;
inline constexpr int kMinPracticeSpeedPercent = 50;
inline constexpr int kMaxRaceLaps = 100;
inline constexpr int kMaxDeadZonePercent = 50;
inline constexpr int kMinCacheMb = 16;
inline constexpr int kMaxCacheMb = 131'072;
inline constexpr std::size_t kMaxSettingBytes = 2000;

// All that the game remembers of the player's choices.
struct Settings {
  std::string course;      // an id; empty for the first course
  std::string car = "f1";  // an id, or a car file
  sim::Assists assists = sim::Assists::full;
  Gears gears = Gears::automatic;
  sim::Limits limits = sim::Limits::track;
  GhostChoice ghost = GhostChoice::best;
  sim::Start trial_start = sim::Start::flying;  // from the menu; the grid has a countdown
  sim::Weather trial_weather = sim::Weather::dry;
  CourseOrder course_order = CourseOrder::calendar;
  bool coach = true;
  bool line_in_braking_only = false;
  int practice_speed_percent = 100;
  int rivals = 8;
  int race_laps = 3;
  int difficulty = 30;
  sim::Weather weather = sim::Weather::dry;
  bool tyre_wear = false;  // in a race from the menu, scaled to its distance
  bool damage = false;
  int grid_position = 0;  // in a quick race: 1 is pole, and 0 is last
  season::People people = season::default_people();
  std::string calendar;                   // of a new season: a year, "own", or anything else for the cup
  std::vector<std::string> own_calendar;  // course ids
  int distance_percent = 5;
  season::Qualifying qualifying = season::Qualifying::one_shot;
  bool sprints = true;
  std::string roam_place;  // as typed
  std::string roam_car = "road";
  std::vector<NamedPlace> recent_places;  // the latest first

  view::View view = view::View::heading;
  int zoom_percent = 100;
  int size_percent = 100;  // of the menus and instruments
  bool night_races = true;
  bool reduce_motion = false;
  bool mph = false;
  bool full_screen = false;

  Bindings bindings = default_bindings();
  bool keys_by_position = true;  // false from reading release 1's file, until the window knows the layout
  bool mouse_steering = false;
  bool tilt_steering = false;
  bool rumble = true;
  int dead_zone_percent = 10;
  bool controls_seen = false;

  // In split screen the first player keeps the assists, gears and view above.
  int players = 1;
  sim::Assists second_assists = sim::Assists::full;
  Gears second_gears = Gears::automatic;
  view::View second_view = view::View::heading;
  int second_zoom_percent = 100;
  Bindings first_keys = default_seat_keys(0);
  Bindings second_keys = default_seat_keys(1);
  bool swap_pads = false;
  std::string site;  // the address of the game's page, for links

  int engine_volume = 80;  // percent
  int effects_volume = 80;
  int music_volume = 40;

  std::string tiles;  // as --tiles takes it; empty for the best at each place
  std::string map;    // as --map and --terrain take them; empty for the default
  std::string terrain;
  std::map<std::string, std::string> keys;  // by source id
  bool offline = false;
  int cache_mb = tiles::kDefaultCacheCapMib;

  friend bool operator==(const Settings&, const Settings&) = default;
};

// Puts it first among the recent places, in place of an earlier visit or else the oldest.
void remember_place(Settings& settings, NamedPlace place);

}  // namespace ortholap::app
