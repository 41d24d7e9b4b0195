#include "app/pages/choice_rows.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "app/pages/car_choice.hpp"
#include "app/pages/course_search.hpp"
#include "app/pages/pages.hpp"
#include "cars/garage.hpp"
#include "platform/page.hpp"

namespace ortholap::app {

Row course_row(ScreenStack& screens, CourseChoice choice, const GroundSources& sources) {
  return {.label = "Course",
          .value = short_name(choice.selected()),
          .help = "Step through the courses, or open the list.",
          .activate = [&screens, choice, &sources] { screens.open(make_courses_page(screens, choice, sources)); },
          .adjust =
              [choice](int step) {
                const std::vector<course::Course>& courses = choice.catalogue.courses;
                choice.settings.course = courses[stepped(&choice.selected() - courses.data(), step, courses.size())].id;
              }};
}

Row car_row(std::string& choice) {
  const sim::CarPtr car = peek_car(choice);
  return {.label = "Car",
          .value = car ? car->name : std::filesystem::path(choice).filename().string(),
          .help = std::string("Each car has its own records and medals.") +
                  (platform::has_page() ? "" : " Add your own car files to " + user_cars_dir().string()),
          .adjust = [&choice](int step) {
            const std::vector<std::string> all = car_choices();
            const auto found = std::find(all.begin(), all.end(), choice);
            choice = all[found == all.end() ? 0 : stepped(found - all.begin(), step, all.size())];
          }};
}

Row players_row(Settings& settings) {
  return {.label = "Players",
          .value = settings.players > 1 ? "Two" : "One",
          .help = "Two share the screen. Two players, in the main menu, has their keys, assists and views.",
          .adjust = [&settings](int) { settings.players = settings.players > 1 ? 1 : 2; }};
}

Row gears_row(Settings& settings, int player) {
  static constexpr std::array<std::string_view, 3> kLabels{"Automatic", "Manual", "Three buttons"};
  return choice_row("Gears", "Three buttons: no throttle, only shift down, brake and shift up.",
                    player == 0 ? settings.gears : settings.second_gears, kLabels);
}

Row view_row(Settings& settings, int player) {
  static constexpr std::array<std::string_view, 5> kLabels{"Heading up", "North up", "Chase", "High", "Cockpit"};
  return choice_row("View", "North up never turns, if a turning view makes you dizzy.",
                    player == 0 ? settings.view : settings.second_view, kLabels);
}

Row assists_row(Settings& settings, int player) {
  static constexpr std::array<std::string_view, 4> kLabels{"None", "Racing line", "Line and braking", "Full"};
  return choice_row("Assists",
                    "The racing line, then help with braking, then with steering too. Each level has its own records.",
                    player == 0 ? settings.assists : settings.second_assists, kLabels);
}

Row limits_row(Settings& settings) {
  static constexpr std::array<std::string_view, 3> kLabels{"Void the lap", "Arcade crash", "Off"};
  return choice_row("Track limits", "What happens when all four wheels leave the track. With none, laps set no record.",
                    settings.limits, kLabels);
}

int rivals_beside(int players, int chosen) {
  return std::clamp(chosen, players > 1 ? 0 : 1, track::kGridSlots - players);
}

Row rivals_row(int& rivals, int players) {
  const int shown = rivals_beside(players, rivals);
  return {.label = "Rivals",
          .value = std::to_string(shown),
          .help = "They drive the same car as you, with no extra grip.",
          .adjust = [&rivals, players, shown](int step) { rivals = rivals_beside(players, shown + step); }};
}

Row driver_row(ScreenStack& screens, Settings& settings) {
  Row row = link_row(screens, "Your driver", "Your name, number, team and colours.",
                     [&screens, &settings] { return make_driver_page(screens, settings); });
  row.value = settings.people[0].name + "  ·  " + std::to_string(settings.people[0].number);
  return row;
}

Row weather_row(const std::string& label, const std::string& help, sim::Weather& weather) {
  static constexpr std::array<std::string_view, 3> kLabels{"Dry", "Wet", "Changing"};
  return choice_row(label, help, weather, kLabels);
}

std::vector<Row> condition_rows(Settings& settings) {
  return {
      weather_row("Weather", "Changing weather comes with a forecast, and may call for other tyres.", settings.weather),
      switch_row("Tyre wear and fuel", "Scaled to the distance, so that a short race wears a set as a long one does.",
                 settings.tyre_wear),
      switch_row("Damage", "A hard hit costs downforce, until you stop.", settings.damage)};
}

}  // namespace ortholap::app
