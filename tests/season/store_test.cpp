#include "season/store.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>

#include "io/files.hpp"
#include "season/points.hpp"
#include "season/season_file.hpp"
#include "season/seasons.hpp"
#include "support/full_disk.hpp"
#include "support/sandbox.hpp"
#include "support/shapes.hpp"

namespace ortholap::season {
namespace {

using testing::HasSubstr;

std::string fixture_text() {
  return io::read_file(test::source_dir() / "tests/fixtures/season-v1.json", io::kMebibyte);
}

Season after_sessions(int count) {
  Season season = test::make_season(kMaxRounds);
  while (count-- > 0) record(season, test::led_by(season, {count % 20}));
  return season;
}

laps::Replay race_begun_in(const Season& season) {
  const sim::Simulation simulation({.track = std::make_shared<const track::Track>(test::circle_track(60.0)),
                                    .entrants = {{.car = season.car}},
                                    .seed = seed_of(season, next_session(season).value())});
  return laps::Recorder({}, simulation.world()).replay(simulation.world());
}

TEST(SeasonFile, Version1OpensWhole) {
  const Season season = parse_season(fixture_text(), "f");
  EXPECT_EQ(season.car->id, "kart");
  EXPECT_EQ(season.field[0].name, "Zoë Marlowe");
  EXPECT_EQ(season.rules.weather, sim::Weather::changing);
  EXPECT_EQ(next_session(season), (Session{2, Part::race}));
  EXPECT_EQ(drivers_table(season)[0].points, 7 + 25);
  EXPECT_EQ(season_text(parse_season(season_text(season), "f")), season_text(season));
}

TEST(SeasonFile, AUsersCarIsStoredWhole) {
  Season season = test::make_season(1);
  sim::CarSpec heavy = *season.car;
  heavy.mass_kg += 50.0;
  season.car = std::make_shared<const sim::CarSpec>(heavy);
  EXPECT_EQ(sim::car_hash(*parse_season(season_text(season), "f").car), sim::car_hash(heavy));
}

TEST(SeasonFile, AMistakeIsNamedWithItsPlace) {
  const std::array<std::array<std::string, 3>, 5> mistakes{
      {{R"({"driver": 2, "time_ms": null})", R"({"driver": 0})", "rounds[0].race[2].driver: is already placed"},
       {R"(, {"driver": 2, "time_ms": null})", "", "rounds[0].race: is too short"},
       {R"("player": true)", R"("player": false)", R"(drivers[0]: "character" is missing)"},
       {R"("kart")", R"("../car.json")", "f: car:"},
       {R"("real_laps": 53)", R"("real_laps": 0)", "rounds[0].real_laps"}}};
  for (const auto& [right, wrong, words] : mistakes) {
    std::string text = fixture_text();
    text.replace(text.find(right), right.size(), wrong);
    EXPECT_THAT([&text] { parse_season(text, "f"); }, testing::ThrowsMessage<io::InputError>(HasSubstr(words)));
  }
}

// Inline jobs, so that no thread is about when a test forks.
class SeasonStore : public testing::Test {
 protected:
  void settle() { executor.run_ready(60.0); }
  std::string stored() { return season_text(Store(file).season().value()); }

  jobs::Executor executor{jobs::Mode::in_line};
  test::Sandbox sandbox;
  std::filesystem::path file = sandbox / "season.json";
};

TEST_F(SeasonStore, AKillDuringASaveLeavesTheSeasonBeforeItOrAfterIt) {
  const std::array<Season, 2> seasons{after_sessions(1), after_sessions(4)};
  Store(file).keep(seasons[0]);
  for (int trial = 0; trial < 12; ++trial) {
    std::array<int, 2> pipe_ends{};
    ASSERT_EQ(pipe(pipe_ends.data()), 0);
    const pid_t child = fork();
    if (child == 0) {
      Store store(file);
      for (std::size_t save = 0;; ++save) {
        store.keep(seasons[save % 2]);
        if (!store.take_messages().empty() || write(pipe_ends[1], "!", 1) != 1) _exit(1);
        settle();
      }
    }
    close(pipe_ends[1]);
    char begun = 0;
    for (int save = 0; save < 2 + trial % 2; ++save) EXPECT_EQ(read(pipe_ends[0], &begun, 1), 1);
    usleep(trial * 150);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    close(pipe_ends[0]);
    Store after(file);
    EXPECT_THAT(after.take_messages(), testing::IsEmpty());
    EXPECT_THAT(season_text(after.season().value()), testing::AnyOf(season_text(seasons[0]), season_text(seasons[1])));
    // Unlike a new process, the next fork would draw the same temporary names.
    for (const auto& entry : std::filesystem::directory_iterator(sandbox.dir())) {
      if (entry.path().extension() == io::kTemporarySuffix) std::filesystem::remove(entry);
    }
  }
}

TEST_F(SeasonStore, AFullDiskKeepsTheOldSeasonAndItsRaceAndIsTriedAgain) {
  {
    Store store(file);
    store.keep(after_sessions(1));
    store.keep_race(race_begun_in(after_sessions(1)));
    settle();

    {
      const test::FullDisk full(1000);
      store.keep(after_sessions(2));
      settle();
    }

    EXPECT_THAT(store.take_messages(), testing::ElementsAre(HasSubstr("not saved yet")));
    EXPECT_EQ(stored(), season_text(after_sessions(1)));
    EXPECT_NE(Store(file).read_race(), nullptr);
    store.reload();
    EXPECT_EQ(season_text(store.season().value()), season_text(after_sessions(2)));
  }
  EXPECT_EQ(stored(), season_text(after_sessions(2)));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(sandbox.dir()), {}), 2);  // the file and its twin
}

TEST_F(SeasonStore, ADamagedFileIsSetAsideAndItsTwinHoldsAll) {
  Store(file).keep(after_sessions(3));
  sandbox.write("season.json", sandbox.read("season.json").substr(0, 900));
  EXPECT_THAT(Store(file).take_messages(), testing::ElementsAre(HasSubstr("season.json.damaged")));
  EXPECT_EQ(sandbox.read("season.json"), season_text(after_sessions(3)));
}

TEST_F(SeasonStore, ALaterVersionsFileIsLeftAlone) {
  Store(sandbox.write("season.json", R"({"version": 2})")).keep(after_sessions(1));
  EXPECT_EQ(sandbox.read("season.json"), R"({"version": 2})");
}

TEST_F(SeasonStore, AFilePastTheLimitIsLeftAlone) {
  std::filesystem::resize_file(sandbox.write("season.json", ""), io::kMebibyte + 1);
  {
    Store store(file);
    EXPECT_THAT(store.take_messages(), testing::ElementsAre(HasSubstr("limit of 1 MB")));
    store.keep(after_sessions(1));
  }
  EXPECT_EQ(std::filesystem::file_size(file), io::kMebibyte + 1);
}

TEST_F(SeasonStore, ARaceThatIsDamagedOrOfAnotherSessionIsNotResumed) {
  Store(file).keep(after_sessions(3));
  Store(file).keep_race(race_begun_in(after_sessions(1)));
  for (const char* words : {"an earlier one", "damaged"}) {
    Store store(file);
    EXPECT_EQ(store.read_race(), nullptr);
    EXPECT_THAT(store.take_messages(), testing::ElementsAre(HasSubstr(words)));
    sandbox.write("season.race", sandbox.read("season.race").substr(0, 60));
  }
}

TEST_F(SeasonStore, WhatASecondGameSavedMeanwhileIsNotLost) {
  Store(file).keep(after_sessions(1));
  Store slow(file);
  Store(file).keep(after_sessions(9));
  slow.keep(after_sessions(2));
  slow.keep(after_sessions(3));
  slow.reload();
  EXPECT_THAT(slow.take_messages(), testing::ElementsAre(HasSubstr("season.json.other")));
  EXPECT_EQ(sandbox.read("season.json.other"), season_text(after_sessions(9)));
  EXPECT_EQ(sandbox.read("season.json"), season_text(after_sessions(3)));
}

TEST_F(SeasonStore, ASecondGamesProgressIsTakenUp) {
  Store(file).keep(after_sessions(1));
  Store idle(file);
  Store(file).keep(after_sessions(2));
  idle.reload();
  EXPECT_EQ(next_session(idle.season().value()), (Session{1, Part::qualifying}));
}

}  // namespace
}  // namespace ortholap::season
