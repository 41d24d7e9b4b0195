#include "challenge/daily.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "app/friends/friends.hpp"
#include "app/play/prepare.hpp"
#include "app/progress/progress_format.hpp"
#include "app/request/sharing.hpp"
#include "car/key_driver.hpp"
#include "io/error.hpp"
#include "support/sandbox.hpp"

namespace ortholap::challenge {
namespace {

TEST(Daily, EveryCourseHasItsTurnAndNoneComesAgainWithinAFortnight) {
  const course::Catalogue catalogue = course::load_catalogue();
  std::map<std::string, int> last_seen;
  std::set<std::string> cars;
  int wet_days = 0;
  for (int day = 0; day < 100; ++day) {
    const Daily daily = daily_on(parse_day("2026-12-01") + std::chrono::days(day), catalogue);
    EXPECT_GT(day - last_seen.try_emplace(daily.course.id, -100).first->second, 14) << daily.course.id;
    last_seen[daily.course.id] = day;
    cars.insert(daily.car->id);
    wet_days += daily.weather == sim::Weather::wet ? 1 : 0;
  }
  EXPECT_EQ(last_seen.size(), catalogue.shipped_count);
  EXPECT_EQ(cars.size(), 4U);
  EXPECT_NEAR(wet_days, 25, 12);
}

// Players with different builds must meet on the same course, so the draw may not change.
TEST(Daily, ADayIsTheSameWhateverCoursesThePlayerHasAdded) {
  course::Catalogue catalogue = course::load_catalogue();
  catalogue.courses.push_back({.id = "my_club"});
  const Daily daily = daily_on(parse_day("2027-03-08"), catalogue);
  EXPECT_EQ(daily.course.id, "istanbul");
  EXPECT_EQ(daily.car->id, "f1");
}

TEST(Daily, OnlyRealDatesAreDays) {
  EXPECT_EQ(parse_day("2000-01-01").time_since_epoch().count(), 10957);
  EXPECT_EQ(day_text(parse_day("2028-02-29")), "2028-02-29");
  for (const char* text : {"", "2027-02-29", "2027-3-8", "2027-03-08x", "1999-12-31", "2027/03/08", "-027-03-08"})
    EXPECT_THROW(parse_day(text), io::InputError) << text;
}

TEST(Daily, ACleanLapOnKeysBecomesTheDaysBest) {
  app::Request request =
      app::linked_request("?daily=2026-12-19", {.limits = sim::Limits::off}, course::load_catalogue());
  EXPECT_EQ(request.limits, sim::Limits::track);
  request.limits = sim::Limits::off;  // so that the test sets no record
  const auto drive = std::make_shared<app::Drive>(app::prepare_drive(request));
  const auto presenter = std::make_shared<app::Presenter>(*drive, tiles::ImageryOptions{.source = "paint"}, true);
  const test::Sandbox sandbox;
  app::ProgressStore progress(sandbox / "progress.json");
  const app::Settings settings;
  const auto add_on = app::make_challenge_add_on({drive, presenter, request}, settings, progress);

  test::KeyDriver keys({});
  drive->player = [&keys](const sim::World& world) { return keys.tick(world); };
  while (drive->best_lap() == nullptr && drive->world().seconds() < 300.0)
    drive->advance(0.1, [&add_on](const sim::World& world, auto events) { add_on->observe(world, events); });
  ASSERT_NE(drive->best_lap(), nullptr);
  EXPECT_THAT(progress.values().daily_ms,
              testing::ElementsAre(testing::Pair("2026-12-19", drive->best_lap()->lap.time_ms)));
}

TEST(Daily, TheBetterLapOfADayIsKeptAndSaved) {
  app::Progress progress{.daily_ms = {{"2027-03-08", 90'000}, {"2027-03-09", 70'000}}};
  progress.merge({.daily_ms = {{"2027-03-08", 89'000}, {"2027-03-09", 71'000}, {"2027-03-10", 1}}});
  EXPECT_EQ(app::parse_progress(app::progress_text(progress), "progress.json").daily_ms,
            (std::map<std::string, std::int64_t>{{"2027-03-08", 89'000}, {"2027-03-09", 70'000}, {"2027-03-10", 1}}));
}

}  // namespace
}  // namespace ortholap::challenge
