#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/request/options.hpp"
#include "app/settings/settings.hpp"
#include "course/catalogue.hpp"
#include "laps/trace.hpp"

// A start is a value. Flags, query and settings resolve into a Request once, and the menus make the same value.
namespace ortholap::app {

inline constexpr int kDefaultRaceLaps = 3;

enum class LessonPart : std::uint8_t { steering, slow_braking, braking };

struct Request {
  std::optional<course::Course> course;  // nothing: a free roam from `at`
  std::optional<geo::Wpos> at;           // on a course, in place of the grid
  std::optional<double> heading_deg;
  sim::Start start = sim::Start::grid;
  bool to_street = false;            // a roam moves to the nearest street, once the map has come
  bool countdown = false;            // before a start from the grid
  std::optional<LessonPart> lesson;  // it sets its own assists
  int laps = 0;                      // 0: no end
  int rivals = 0;
  int players = 1;  // two share the screen, and always race
  std::optional<std::uint64_t> seed;
  std::optional<int> difficulty;
  sim::Weather weather = sim::Weather::dry;
  double wear = 0.0;
  int grand_prix_laps = 0;  // in place of `wear`: so many laps wear the tyres as a Grand Prix does
  bool damage = false;
  std::optional<sim::Compound> tyres;  // the humans' first set; nothing: what suits the race
  sim::CarPtr car;                     // null: the default car
  std::optional<std::string> ghost_file;
  std::shared_ptr<const laps::Trace> ghost_lap;           // or one that is already in the course's metres
  std::string practice;                                   // corners, as --practice takes them; empty for whole laps
  std::shared_ptr<const challenge::Challenge> challenge;  // from a link; its lap is the ghost
  std::string daily;                                      // the date, when this is a daily challenge
  // Ready for the grid, with the players first; one with no car gets `car`. `rivals` still counts the others. With
  // none, the field is made from the people, the teams and the seed.
  std::vector<sim::Entrant> entrants;
  season::People people = season::default_people();
  std::optional<int> grid_slot;      // the first player's in such a field, from 0; nothing: last
  std::optional<season::Part> part;  // of the season that is being played

  // These follow the settings at each restart.
  sim::Limits limits = sim::Limits::track;
  sim::Assists assists = sim::Assists::off;
  Gears gears = Gears::automatic;
  GhostChoice ghost = GhostChoice::none;
  sim::Assists second_assists = sim::Assists::off;
  Gears second_gears = Gears::automatic;

  bool autopilot = false;
  std::optional<double> cruise_kmh;
  std::optional<double> seconds;
  bool scripted = false;  // a script waits for the run to end, so nothing may wait for a key

  bool is_race() const { return rivals > 0 || players > 1; }
};

// The settings in force: the saved ones under the flags that override them.
Settings with_flags(Settings saved, const Options& options);
// A script gets the same run whatever the player last chose in the menus. Only the imagery's settings carry over.
Settings script_settings(const Settings& saved);

// Whether the command line's course is a file of laps, such as a logger's, and not a course.
bool names_a_log(const Options& options, const course::Catalogue& catalogue);

// A log names a drive on its track, in a car like the logged one, against its best lap.
// The drive that the command line names: its course; else a roam, if it names a place; else the first course.
// `settings` are those in force. Throws io::InputError.
Request command_line_request(const Options& options, const Settings& settings, const course::Catalogue& catalogue);
// What a menu starts from: a time trial with no course yet, under the flags that did not name a drive of their own.
Request menu_request(const Options& options, const Settings& settings);
// The request under the settings that the player may change between restarts.
Request with_preferences(Request request, const Settings& settings);

// Warns of each user course that is broken.
course::Catalogue open_catalogue();

}  // namespace ortholap::app
