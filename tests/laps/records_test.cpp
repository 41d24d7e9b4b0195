#include "laps/records/records.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "io/files.hpp"
#include "jobs/executor.hpp"
#include "laps/files/lap_file.hpp"
#include "laps/records/record_file.hpp"
#include "laps/store/stored_parts.hpp"
#include "runs.hpp"
#include "support/full_disk.hpp"
#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"

namespace ortholap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RecordsTest : public testing::Test {
 protected:
  static laps::Trace lap_of(std::int64_t first_ms, std::int64_t second_ms, std::int64_t third_ms) {
    const std::int64_t time_ms = first_ms + second_ms + third_ms;
    laps::Trace trace = steady_lap(*oval_venue().track, oval_venue().track->length_m() / laps::to_seconds(time_ms));
    trace.lap = {.time_ms = time_ms, .sectors_ms = {first_ms, second_ms, third_ms}};
    return trace;
  }

  laps::Records open(const laps::RecordClass& of = {}) { return {box.dir(), oval_venue(), of, 20.0}; }
  std::optional<laps::Record> peek(const laps::RecordClass& of = {}) {
    return laps::peek_bests(box.dir(), oval_venue(), of).current;
  }
  std::ptrdiff_t file_count() { return std::distance(std::filesystem::directory_iterator(box / "oval"), {}); }

  // Runs `work` as another game would, and returns its process.
  static pid_t in_another_process(const std::function<bool()>& work) {
    const pid_t child = fork();
    if (child != 0) return child;
    const jobs::Executor own(jobs::Mode::threads);  // threads do not survive a fork
    _exit(work() ? 0 : 1);
  }
  static int status_of(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return status;
  }

  Sandbox box;
  const std::string file_name = laps::record_path("", oval_venue(), {}).string();
};

TEST_F(RecordsTest, WetLapsHaveTheirOwn) {
  EXPECT_TRUE(open().add(lap_of(8000, 8000, 8000)));
  EXPECT_FALSE(open({.wet = true}).earlier());
  EXPECT_TRUE(open({.wet = true}).add(lap_of(9000, 9000, 9000)));
  EXPECT_EQ(peek()->lap_ms, 24'000);
  EXPECT_EQ(peek({.wet = true})->lap_ms, 27'000);
  EXPECT_FALSE(open().earlier());
}

// Never make this file again. Only its name says that the lap was wet.
TEST_F(RecordsTest, AWetRecordOfFormat2IsStillFoundAndOnlyInTheWet) {
  std::filesystem::copy(source_dir() / "tests/fixtures/records_v2_wet", box.dir(),
                        std::filesystem::copy_options::recursive);
  EXPECT_EQ(open({.wet = true}).best_trace().value().lap.time_ms, 23'558);
  EXPECT_FALSE(open().best_trace());
}

TEST_F(RecordsTest, KeepTheBestLapItsGhostAndTheBestOfEachSector) {
  {
    laps::Records records = open();
    EXPECT_FALSE(records.record());
    EXPECT_TRUE(records.add(lap_of(8000, 8000, 8000)));
    EXPECT_TRUE(records.add(lap_of(7000, 8500, 8000)));
    EXPECT_FALSE(records.add(lap_of(9000, 9000, 7500)));
    EXPECT_EQ(records.best_trace()->lap.time_ms, 23'500);
  }
  laps::Records records = open();
  EXPECT_EQ(records.record()->lap_ms, 23'500);
  EXPECT_THAT(records.record()->sectors_ms, ElementsAre(7000, 8000, 7500));
  EXPECT_NEAR(laps::sample_at(records.best_trace()->samples, 11.75).s_m, oval_venue().track->length_m() / 2.0, 0.05);
  EXPECT_TRUE(records.take_messages().empty());
  EXPECT_EQ(peek()->medal(), laps::Medal::bronze);
  EXPECT_EQ(laps::open_lap(box / file_name, oval_venue(), {}).lap.time_ms, 23'500);
}

TEST_F(RecordsTest, IgnoreVoidLapsAndLapsFromTheGrid) {
  laps::Trace cut = lap_of(1000, 1000, 1000);
  laps::Trace from_grid = cut;
  cut.lap.void_reason = sim::VoidReason::off_track;
  from_grid.lap.from_rest = true;
  EXPECT_FALSE(open().add(cut));
  EXPECT_FALSE(open().add(from_grid));
  EXPECT_FALSE(peek());
}

TEST_F(RecordsTest, AreApartForEachCarAndLevelOfAssists) {
  const std::array<laps::RecordClass, 4> classes{
      {{}, {.car = "kart"}, {.assists = sim::Assists::full}, {.autopilot = true}}};
  for (int i = 0; i < 4; ++i) open(classes[i]).add(lap_of(8000, 8000, 8000 + i));
  for (int i = 0; i < 4; ++i) EXPECT_EQ(peek(classes[i])->lap_ms, 24'000 + i);
}

TEST_F(RecordsTest, StayInTheirFolderWhateverTheCoursesId) {
  laps::Venue venue = oval_venue();
  venue.id = "../../x";
  laps::Records(box / "a/b/records", venue, {}, 20.0).add(lap_of(8000, 8000, 8000));
  EXPECT_TRUE(laps::peek_bests(box / "a/b/records", venue, {}).current);
  EXPECT_FALSE(std::filesystem::exists(box / "a/x"));
}

TEST_F(RecordsTest, OfThreeGamesAtOnceAreMerged) {
  std::vector<pid_t> games;
  games.reserve(3);
  for (int game = 0; game < 3; ++game) {
    games.push_back(in_another_process([&] {
      laps::Records records = open();
      for (int lap = 1; lap <= 8; ++lap) {
        std::array<int, 3> sectors_ms{9000, 9000, 9000};
        sectors_ms.at(game) -= 100 * lap + game;
        records.add(lap_of(sectors_ms[0], sectors_ms[1], sectors_ms[2]));
        records.flush();
      }
      return records.take_messages().empty();
    }));
  }
  for (const pid_t game : games) EXPECT_EQ(status_of(game), 0);
  EXPECT_THAT(peek()->sectors_ms, ElementsAre(8200, 8199, 8198));
  EXPECT_THAT(open().best_trace()->lap.sectors_ms, ElementsAre(9000, 9000, 8198));
}

TEST_F(RecordsTest, SurviveAGameKilledInTheMiddleOfASave) {
  open().add(lap_of(8000, 8000, 8000));
  const rlim_t whole = std::filesystem::file_size(box / file_name);
  for (const rlim_t bytes : {rlim_t{0}, rlim_t{30}, whole / 2}) {
    const int status = status_of(in_another_process([&] {
      die_in_a_write(bytes);
      return open().add(lap_of(7000, 7000, 7000));
    }));
    EXPECT_EQ(WTERMSIG(status), SIGKILL);
    EXPECT_EQ(peek()->lap_ms, 24'000);
  }
  open().add(lap_of(7500, 7500, 7500));
  EXPECT_EQ(peek()->lap_ms, 22'500);
  EXPECT_EQ(file_count(), 2);  // the record and the lock
}

TEST_F(RecordsTest, OnAFullDiskKeepTheOldFileSaySoAndSaveLater) {
  open().add(lap_of(8000, 8000, 8000));
  const int status = status_of(in_another_process([&] {
    std::optional<FullDisk> full(std::in_place, 100);
    laps::Records records = open();
    records.add(lap_of(7000, 7000, 7000));
    records.flush();
    const std::vector<std::string> messages = records.take_messages();
    const bool told = !messages.empty() && messages[0].starts_with("The record was not saved");
    const bool kept = peek()->lap_ms == 24'000 && records.record()->lap_ms == 21'000;
    full.reset();
    return told && kept;
  }));
  EXPECT_EQ(status, 0);
  EXPECT_EQ(peek()->lap_ms, 21'000);
}

TEST_F(RecordsTest, ADamagedFileIsSetAsideNotOverwritten) {
  io::write_atomically(box / file_name, "damaged");
  EXPECT_FALSE(peek());
  laps::Records records = open();
  EXPECT_THAT(records.take_messages(), ElementsAre(HasSubstr("damaged")));
  records.add(lap_of(8000, 8000, 8000));
  records.flush();
  EXPECT_THAT(records.take_messages(), ElementsAre(HasSubstr("is kept as")));
  EXPECT_EQ(peek()->lap_ms, 24'000);
  EXPECT_EQ(file_count(), 3);
}

TEST_F(RecordsTest, AFileFromALaterReleaseIsLeftAlone) {
  const std::string newer = laps::PackageWriter("{}").bytes({"RCRD", "record", laps::kRecordPackage.version + 1});
  io::write_atomically(box / file_name, newer);
  laps::Records records = open();
  records.add(lap_of(8000, 8000, 8000));
  records.flush();
  EXPECT_THAT(records.take_messages(),
              testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(HasSubstr("upgrade"))));
  EXPECT_EQ(box.read(file_name), newer);
}

TEST_F(RecordsTest, OfTwoCoursesWithOneIdAreApart) {
  open().add(lap_of(8000, 8000, 8000));
  track::TrackDef other_finish = oval_track(400.0, 50.0);
  std::rotate(other_finish.gates.begin(), other_finish.gates.begin() + 1, other_finish.gates.end());
  for (const laps::Venue& namesake : {venue_for(oval_track(900.0, 80.0)), venue_for(other_finish),
                                      venue_for(oval_track(400.0, 50.0), "oval", {52.0, -1.0})}) {
    laps::Records records(box.dir(), namesake, {}, 20.0);
    EXPECT_FALSE(records.best_trace());
    EXPECT_TRUE(records.add(steady_lap(*namesake.track, 100.0)));
    records.flush();
    EXPECT_THAT(records.take_messages(), testing::IsEmpty());
  }
  EXPECT_EQ(peek()->lap_ms, 24'000);
}

TEST_F(RecordsTest, OfAnEarlierTracingStayOnShow) {
  open().add(lap_of(8000, 8000, 8000));
  const laps::Bests bests = laps::peek_bests(box.dir(), venue_for(oval_track(405.0, 51.0)), {});
  EXPECT_FALSE(bests.current);
  EXPECT_EQ(bests.earlier.value().record.lap_ms, 24'000);
  EXPECT_EQ(bests.earlier.value().label, "Old tracing");
}

TEST_F(RecordsTest, OfEarlierPhysicsStayOnShowWithTheirGhostAndNeverCompete) {
  const laps::Trace fast = lap_of(6000, 6000, 6000);
  box.write("oval/f1-off.old.record",
            laps::encode_record({{18'000, fast.lap.sectors_ms}, kLapsOrigin, fast, laps::kPhysicsVersion - 1}));
  laps::Records records = open();
  EXPECT_FALSE(records.record());
  EXPECT_EQ(records.best_trace().value().name, "Old best");
  EXPECT_EQ(records.earlier().value().label, "Old physics");
  EXPECT_TRUE(records.add(lap_of(8000, 8000, 8000)));
  records.flush();
  const laps::Bests bests = laps::peek_bests(box.dir(), oval_venue(), {});
  EXPECT_EQ(bests.current.value().lap_ms, 24'000);
  EXPECT_EQ(bests.earlier.value().trace.lap.time_ms, 18'000);
  EXPECT_FALSE(laps::peek_bests(box.dir(), oval_venue(), {.autopilot = true}).earlier);
}

TEST(Records, OfRelease1AreOnShowOnTodaysSuzuka) {
  const course::Course course = course::find_course(course::load_catalogue(), "suzuka");
  const course::Site site = course::make_site(course);
  const laps::Bests bests =
      laps::peek_bests(source_dir() / "tests/fixtures/release-1/data/ortholap/records",
                       {course.id, course.name, site.frame.origin(), site.track}, {.autopilot = true});
  EXPECT_EQ(bests.earlier.value().record.lap_ms, 86'967);
  EXPECT_NEAR(bests.earlier.value().trace.samples.back().s_m, site.track->length_m(), 80.0);
}

TEST(Records, OfRelease1FollowACourseThatGaveItsIdUp) {
  const course::Site site = course::make_site(course::find_course(course::load_catalogue(), "suzuka"));
  const auto dir = source_dir() / "tests/fixtures/release-1/data/ortholap/records";
  const auto earlier = [&](const std::string& id) {
    return laps::peek_bests(dir, {id, "Mine", site.frame.origin(), site.track}, {.autopilot = true}).earlier;
  };
  EXPECT_TRUE(laps::has_records(dir, "suzuka_2"));
  EXPECT_EQ(earlier("suzuka_2").value().record.lap_ms, 86'967);
  EXPECT_FALSE(laps::has_records(dir, "suzuka_east"));
  EXPECT_FALSE(earlier("suzuka_east"));
}

TEST(Records, OfACarThatBorrowsAShippedIdAreItsOwn) {
  sim::CarSpec car = shipped_spec("f1");
  EXPECT_EQ(laps::record_name(car), "f1");
  car.power_kw += 1.0;
  EXPECT_THAT(laps::record_name(car), testing::MatchesRegex("f1-[0-9a-f]{16}"));
}

// Never make this file again: it stands for the records that players have kept.
TEST_F(RecordsTest, Format1StillOpens) {
  box.write("oval/f1-off.record", io::read_file(source_dir() / "tests/fixtures/record_v1.record", io::kMebibyte));
  EXPECT_EQ(open().earlier().value().record.lap_ms, 19987);
  EXPECT_NEAR(open().best_trace()->samples.back().s_m, oval_venue().track->length_m(), 0.2);
}

TEST(Medals, ComeAtSharesOfTheIdealLapRoundedUpToATenth) {
  EXPECT_EQ(laps::medal_time_ms(laps::Medal::gold, 86.983), 90'500);
  EXPECT_EQ(laps::medal_for(104'000, 100.0), laps::Medal::gold);
  EXPECT_EQ(laps::medal_for(104'001, 100.0), laps::Medal::silver);
  EXPECT_EQ(laps::medal_for(120'000, 100.0), laps::Medal::bronze);
  EXPECT_EQ(laps::medal_for(120'001, 100.0), laps::Medal::none);
  EXPECT_EQ(laps::medal_for(50'000, 0.0), laps::Medal::none);
}

TEST(Records, AreNotSetWithCruiseControlOrWithoutLimits) {
  EXPECT_TRUE(laps::can_set_records(Solo{.limits = sim::Limits::arcade}));
  EXPECT_FALSE(laps::can_set_records(Solo{.limits = sim::Limits::off}));
  EXPECT_FALSE(laps::can_set_records(Solo{.cruise_mps = 90.0}));
}

}  // namespace
}  // namespace ortholap::test
