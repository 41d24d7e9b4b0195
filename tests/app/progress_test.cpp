#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/ladder/awards.hpp"
#include "app/ladder/lap_awards.hpp"
#include "app/progress/progress_format.hpp"
#include "app/progress/progress_store.hpp"
#include "io/files.hpp"
#include "support/full_disk.hpp"
#include "support/sandbox.hpp"

namespace ortholap::app {
namespace {

using laps::Medal;
using sim::Assists;
using testing::ElementsAre;
using testing::HasSubstr;

// Against an ideal of 100 s: gold at 104, silver at 110 and bronze at 120.
CourseProgress earned_in(double seconds, Assists assists, sim::Lap lap = {}) {
  lap.time_ms = static_cast<std::int64_t>(seconds * 1000.0);
  return earned_by(lap, assists, "f1", 100.0);
}

Progress progress_at(const std::string& course, const CourseProgress& progress) {
  return {.courses = {{course, progress}}};
}

TEST(Ladder, EachStepNeedsLessHelp) {
  EXPECT_THAT(earned_in(130.0, Assists::full).steps, ElementsAre(true, false, false, false, false));
  EXPECT_THAT(earned_in(119.0, Assists::braking).steps, ElementsAre(true, true, false, false, false));
  EXPECT_THAT(earned_in(130.0, Assists::line).steps, ElementsAre(true, false, true, false, false));
  EXPECT_THAT(earned_in(119.0, Assists::off).steps, ElementsAre(true, true, true, true, false));
  EXPECT_EQ(earned_in(130.0, Assists::line).next_step(), LadderStep::bronze);
}

TEST(Ladder, GoldNeedsYourOwnBraking) {
  EXPECT_EQ(earned_in(101.0, Assists::full).medal("f1"), Medal::silver);
  EXPECT_EQ(earned_in(101.0, Assists::braking).medal("f1"), Medal::silver);
  EXPECT_EQ(earned_in(101.0, Assists::line).medal("f1"), Medal::gold);
}

TEST(Ladder, AVoidRewoundOrPitLapEarnsNothingAndOneFromRestNoMedal) {
  EXPECT_EQ(earned_in(101.0, Assists::off, {.void_reason = sim::VoidReason::off_track}), CourseProgress{});
  EXPECT_EQ(earned_in(101.0, Assists::off, {.rewound = true}), CourseProgress{});
  EXPECT_EQ(earned_in(101.0, Assists::off, {.through_pits = true}), CourseProgress{});
  EXPECT_EQ(earned_in(101.0, Assists::full, {.from_rest = true}), earned_in(130.0, Assists::full));
}

TEST(Awards, AMedalARecordAndAStepAreEachCelebratedOnce) {
  AwardedLap driven{.lap = {.time_ms = 103'000}, .assists = Assists::full, .car = "f1", .ideal_s = 100.0};
  const Award first = award_for(driven, {});
  EXPECT_EQ(first.title, "Silver medal");
  EXPECT_THAT(first.detail, HasSubstr("Gold needs your own braking"));
  EXPECT_EQ(first.offer, LadderStep::own_braking);

  const CourseProgress silver = earned_in(103.0, Assists::full);
  driven.record_ms = 103'250;
  EXPECT_EQ(award_for(driven, silver).title, "New record");
  EXPECT_THAT(award_for(driven, silver).detail, HasSubstr("0.250 s"));
  driven.record_ms = 102'000;
  EXPECT_EQ(award_for(driven, silver).title, "");

  driven.assists = Assists::line;
  driven.lap.time_ms = 140'000;
  EXPECT_EQ(award_for(driven, silver).title, "Step 3 passed");
  EXPECT_EQ(award_for(driven, silver).offer, LadderStep::no_line);
}

TEST(Awards, NoStepIsOfferedAfterAVoidLapOrWhileItIsBeingTried) {
  AwardedLap driven{.lap = {.time_ms = 130'000}, .assists = Assists::braking, .car = "f1", .ideal_s = 100.0};
  EXPECT_FALSE(award_for(driven, earned_in(130.0, Assists::full)).offer);
  driven.lap.void_reason = sim::VoidReason::off_track;
  EXPECT_FALSE(award_for(driven, earned_in(105.0, Assists::full)).offer);
}

TEST(Awards, KeepToTheUpperHalfOfAPhone) {
  for (const draw::Size size : {draw::Size{844, 390}, draw::Size{360, 640}}) {
    draw::Canvas canvas(size);
    canvas.viewing.touch = true;
    const MenuCanvas menu(canvas);
    const draw::Rect area = award_area(menu);
    EXPECT_GE(area.x, 0.0);
    EXPECT_LT(area.bottom(), menu.height() / 2.0);
  }
}

TEST(Progress, Version1OpensWhole) {
  const Progress progress =
      parse_progress(io::read_file(test::source_dir() / "tests/fixtures/progress-v1.json", io::kMebibyte), "f");
  EXPECT_TRUE(progress.lesson_done);
  EXPECT_THAT(progress.on("spa_francorchamps").steps, ElementsAre(true, true, false, false, true));
  EXPECT_EQ(progress.on("spa_francorchamps").medal("kart"), Medal::bronze);
  EXPECT_EQ(parse_progress(progress_text(progress), "f"), progress);
}

TEST(Progress, TwoGamesAtOnceLoseNothing) {
  const test::Sandbox sandbox;
  {
    ProgressStore one(sandbox / "progress.json");
    ProgressStore two(sandbox / "progress.json");
    one.add(progress_at("spa", earned_in(101.0, Assists::line)));
    two.add(progress_at("spa", earned_in(119.0, Assists::off)));
    two.add(progress_at("鈴鹿", earned_in(130.0, Assists::full)));
  }
  const Progress stored = ProgressStore(sandbox / "progress.json").values();
  EXPECT_EQ(stored.on("spa").steps_done(), 4);
  EXPECT_EQ(stored.on("spa").medal("f1"), Medal::gold);
  EXPECT_EQ(stored.on("鈴鹿").steps_done(), 1);
}

TEST(Progress, ADamagedFileIsSetAsideAndItsTwinHoldsAll) {
  for (const char* name : {"progress.json", "progress.json.backup"}) {
    const test::Sandbox sandbox;
    const Progress won = progress_at("spa", earned_in(101.0, Assists::line));
    ProgressStore(sandbox / "progress.json").add(won);
    sandbox.write(name, "{\"version\": 1, \"lesson");
    {
      ProgressStore store(sandbox / "progress.json");
      EXPECT_EQ(store.values(), won);
      EXPECT_THAT(store.take_messages(), ElementsAre(HasSubstr(std::string(name) + ".damaged")));
    }
    EXPECT_EQ(parse_progress(sandbox.read(name), name), won);
  }
}

TEST(Progress, ALaterVersionsFileIsLeftAlone) {
  const test::Sandbox sandbox;
  ProgressStore(sandbox.write("progress.json", R"({"version": 2})")).add({.lesson_done = true});
  EXPECT_EQ(sandbox.read("progress.json"), R"({"version": 2})");
}

TEST(Progress, AFilePastTheLimitIsLeftAlone) {
  const test::Sandbox sandbox;
  std::filesystem::resize_file(sandbox.write("progress.json", ""), 16 * io::kMebibyte + 1);
  {
    ProgressStore store(sandbox / "progress.json");
    EXPECT_THAT(store.take_messages(), ElementsAre(HasSubstr("limit of 16 MB")));
    store.add({.lesson_done = true});
  }
  EXPECT_EQ(std::filesystem::file_size(sandbox / "progress.json"), 16 * io::kMebibyte + 1);
}

TEST(Progress, AKillInASaveOrAFullDiskLosesNothingThatWasSaved) {
  jobs::Executor executor(jobs::Mode::in_line);
  const test::Sandbox sandbox;
  const std::filesystem::path file = sandbox / "progress.json";
  const Progress won = progress_at("spa", earned_in(101.0, Assists::line));
  ProgressStore(file).add(won);

  const pid_t child = fork();
  if (child == 0) {
    test::die_in_a_write(40);
    ProgressStore(file).add({.lesson_done = true});
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(WTERMSIG(status), SIGKILL);
  EXPECT_EQ(parse_progress(sandbox.read("progress.json"), "stored"), won);

  {
    ProgressStore store(file);
    {
      const test::FullDisk full(40);
      store.add({.lesson_done = true});
      executor.run_ready(1.0);
    }
    EXPECT_THAT(store.take_messages(), ElementsAre(HasSubstr("not saved yet")));
    EXPECT_EQ(parse_progress(sandbox.read("progress.json"), "stored"), won);
  }
  EXPECT_EQ(ProgressStore(file).values(), (Progress{.lesson_done = true, .courses = won.courses}));
}

TEST(Progress, AFailedSaveIsToldAndTriedAgainAtTheEnd) {
  jobs::Executor executor(jobs::Mode::in_line);
  const test::Sandbox sandbox;
  sandbox.write("folder", "a file in the folder's way");
  {
    ProgressStore store(sandbox / "folder/progress.json");
    store.add({.lesson_done = true});
    executor.run_ready(1.0);
    EXPECT_THAT(store.take_messages(), ElementsAre(HasSubstr("not saved yet")));
    std::filesystem::remove(sandbox / "folder");
  }
  EXPECT_TRUE(ProgressStore(sandbox / "folder/progress.json").values().lesson_done);
}

}  // namespace
}  // namespace ortholap::app
