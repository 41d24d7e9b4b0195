#include "app/request/request.hpp"

#include <gmock/gmock.h>

#include "app/play/turn_warning.hpp"
#include "app/settings/settings_format.hpp"
#include "cars/garage.hpp"
#include "support/shapes.hpp"

namespace ortholap::app {
namespace {

const course::Catalogue kTwoCourses{.courses = {{.id = "first"}, {.id = "second"}}};

TEST(Request, FlagsWinOverSettingsAndSettingsFillTheRest) {
  const Options options{.course = "second", .course_from_query = true, .rivals = 4, .car = "kart"};
  const Settings saved{.car = "road", .assists = sim::Assists::line, .race_laps = 9};
  const Request request = command_line_request(options, with_flags(saved, options), kTwoCourses);
  ASSERT_TRUE(request.course);
  EXPECT_EQ(request.course->id, "second");
  EXPECT_EQ(request.car->id, "kart");
  EXPECT_EQ(request.assists, sim::Assists::line);
  EXPECT_EQ(request.rivals, 4);
  EXPECT_EQ(request.laps, 3);
}

TEST(Request, APlaceAloneIsARoamAndNothingIsTheFirstCourse) {
  EXPECT_FALSE(command_line_request({.at = geo::Wpos{35.0, 136.0}}, {}, kTwoCourses).course);
  EXPECT_EQ(command_line_request({}, {}, kTwoCourses).course.value().id, "first");
}

TEST(Request, AMenuDropsTheFlagsOfTheDriveThatTheCommandLineNamed) {
  Options options{.laps = 5, .seed = 7, .autopilot = true, .ghost_file = "lap.olr"};
  EXPECT_EQ(menu_request(options, {}).laps, 5);
  EXPECT_EQ(with_flags({}, options).race_laps, 5);

  options.course = "second";
  const Request request = menu_request(options, {});
  EXPECT_EQ(request.laps, 0);
  EXPECT_FALSE(request.ghost_file);
  EXPECT_EQ(request.seed, 7U);
  EXPECT_TRUE(request.autopilot && request.scripted);
}

TEST(Request, AFlagIsNeverSavedButAChangeToItIs) {
  Settings saved;
  const Settings at_launch = with_flags(saved, {.car = "kart", .view = view::View::north, .tiles = "paint"});
  Settings changed = at_launch;
  changed.view = view::View::chase;
  copy_changes(at_launch, changed, saved);
  EXPECT_EQ(saved, Settings{.view = view::View::chase});
}

TEST(TurnWarning, NamesTheTurnAndACarThatCanTakeIt) {
  const track::Track hairpins(test::oval_track(100.0, 3.0, 3.0));
  const auto warning_for = [&](const char* id) {
    const sim::CarSpec& car = *cars::shipped_car(id);
    return turn_warning(hairpins, car, sim::make_plan(hairpins, car));
  };
  EXPECT_THAT(warning_for("f1").value(), testing::ContainsRegex("cannot take T[12] .*needs 5.5 m.*Kart"));
  EXPECT_FALSE(warning_for("kart"));
}

}  // namespace
}  // namespace ortholap::app
