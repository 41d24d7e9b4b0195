#include "challenge/daily.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "app/progress/progress_format.hpp"
#include "io/error.hpp"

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

TEST(Daily, TheBetterLapOfADayIsKeptAndSaved) {
  app::Progress progress{.daily_ms = {{"2027-03-08", 90'000}, {"2027-03-09", 70'000}}};
  progress.merge({.daily_ms = {{"2027-03-08", 89'000}, {"2027-03-09", 71'000}, {"2027-03-10", 1}}});
  EXPECT_EQ(app::parse_progress(app::progress_text(progress), "progress.json").daily_ms,
            (std::map<std::string, std::int64_t>{{"2027-03-08", 89'000}, {"2027-03-09", 70'000}, {"2027-03-10", 1}}));
}

}  // namespace
}  // namespace ortholap::challenge
