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

Row assists_row(Settings& settings) {
  static constexpr std::array<std::string_view, 4> kLabels{"None", "Racing line", "Line and braking", "Full"};
  return choice_row("Assists",
                    "The racing line, then help with braking, then with steering too. Each level has its own records.",
                    settings.assists, kLabels);
}

Row limits_row(Settings& settings) {
  static constexpr std::array<std::string_view, 3> kLabels{"Void the lap", "Arcade crash", "Off"};
  return choice_row("Track limits", "What happens when all four wheels leave the track. With none, laps set no record.",
                    settings.limits, kLabels);
}

}  // namespace ortholap::app
