#include <zlib.h>

#include <random>

#include "io/files.hpp"
#include "jobs/executor.hpp"
#include "laps/files/lap_file.hpp"
#include "laps/ghost.hpp"
#include "laps/replay/playback.hpp"
#include "laps/replay/replay_file.hpp"
#include "laps/replay/stored_track.hpp"
#include "laps/replay/verify.hpp"
#include "laps/store/package.hpp"
#include "runs.hpp"
#include "sim/upkeep/weather.hpp"
#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"

namespace ortholap::test {
namespace {

using VerdictKind = laps::Verdict::Kind;

laps::Replay through_file(const laps::Replay& replay) { return laps::decode_replay(laps::encode_replay(replay), "r"); }

void seek_exactly(laps::Playback& playback, std::int64_t tick) {
  do {
    playback.seek(tick);
  } while (playback.exact() && !playback.simulated());
}

// What a forger would do after changing a file.
std::string with_fresh_checksum(std::string bytes) {
  const std::size_t covered = bytes.size() - 4;
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), covered);
  for (std::size_t i = 0; i < 4; ++i) bytes[covered + i] = static_cast<char>(sum >> (8 * i));
  return bytes;
}

TEST(Replay, VerifiesAfterSavingAndGivesTheSameLaps) {
  const laps::Replay replay = through_file(oval_run().replay);
  const laps::Verdict verdict = laps::verify(replay);
  EXPECT_EQ(verdict.kind, VerdictKind::verified) << verdict.reason;
  ASSERT_EQ(verdict.laps.size(), 2U);
  EXPECT_EQ(verdict.laps, oval_run().replay.laps());
  EXPECT_EQ(laps::encode_replay(replay), laps::encode_replay(oval_run().replay));
}

TEST(Replay, KeepsEveryPartOfTheSetup) {
  std::mt19937 random(3);
  const TestDriver flailing = [&](const sim::World&) {
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    return sim::Command{static_cast<std::int8_t>(byte()), byte(), static_cast<std::uint8_t>(byte() / 8),
                        static_cast<std::uint8_t>(byte() < 2 ? sim::Command::shift_up : 0)};
  };
  const geo::Pose askew{{12.3456789, 1.1}, geo::unit({0.9, 0.31})};
  const std::vector<Solo> setups{
      {.car = "kart", .limits = sim::Limits::arcade, .gearbox = sim::Gearbox::manual},
      {.start = sim::Start::flying, .laps = 3, .rivals = 5, .seed = ~std::uint64_t{0}, .difficulty = 87},
      {.car = "road", .assists = sim::Assists::full},
      {.limits = sim::Limits::off, .cruise_mps = 100.0 / 3.0, .start_pose = askew}};
  const laps::Venue venue = venue_for(figure_of_eight_track());
  for (const Solo& setup : setups) {
    const laps::Verdict verdict = laps::verify(through_file(drive(venue, setup, flailing, 10.01).replay));
    EXPECT_EQ(verdict.kind, VerdictKind::verified) << verdict.reason;
  }
}

laps::Replay race_with_stops_and_rain() {
  const laps::Venue venue = venue_for(pit_oval_track());
  sim::Setup setup = Solo{.track = venue.track, .laps = 5, .rivals = 3, .seed = 3};
  setup.weather = sim::Weather::changing;
  setup.wear = 60.5;
  setup.damage = true;
  setup.entrants[kHuman].tyres = sim::Compound::medium;
  setup.entrants[1].character = sim::Character{.pace = 0.3, .attack = 0.9, .defence = 0.1, .mistakes = 1.0};
  sim::Simulation simulation(setup);
  laps::Recorder recorder(venue, simulation.world());
  while (!sim::is_over(simulation.world())) {
    // The player sets off into the field with the wheel turned, and leaves the rest to the autopilot.
    const bool reckless = simulation.world().seconds() < 10.0;
    simulation.tick(reckless ? std::optional(sim::Command{.steer = 25, .throttle = sim::kFullPedal}) : std::nullopt);
    recorder.observe(simulation);
  }
  return recorder.replay(simulation.world());
}

TEST(Replay, OfARaceWithStopsAndRainVerifiesToTheBit) {
  const laps::Replay recorded = race_with_stops_and_rain();
  ASSERT_NE(sim::sky_at(recorded.setup, 0.0).wetness, sim::sky_at(recorded.setup, 150.0).wetness);
  for (const laps::CarLog& log : recorded.cars) ASSERT_GT(log.stints.size(), 1U);
  const laps::Replay replay = through_file(recorded);
  const laps::Verdict verdict = laps::verify(replay);
  EXPECT_EQ(verdict.kind, VerdictKind::verified) << verdict.reason;
  EXPECT_EQ(laps::encode_replay(replay), laps::encode_replay(recorded));

  laps::Replay uncalled = replay;
  for (sim::Command& command : uncalled.cars[kHuman].commands) command.call = sim::Command::Call::none;
  EXPECT_EQ(laps::verify(uncalled).kind, VerdictKind::rejected);

  // A later release can only show it, and still has its tyres and its sky.
  laps::Replay old = replay;
  --old.physics_version;
  laps::Playback playback(old);
  playback.seek(old.ticks());
  EXPECT_EQ(playback.world().cars[1].upkeep.stints, recorded.cars[1].stints);
  EXPECT_EQ(playback.world().sky.wetness, sim::sky_at(recorded.setup, playback.world().seconds()).wetness);
}

TEST(Replay, VerifiesFromAnyStartingDirection) {
  const laps::Venue roaming = venue_for({}, "");
  for (int i = 1; i < 40; ++i) {
    const Solo setup{.cruise_mps = 30.0, .start_pose = geo::Pose{{}, {std::cos(i * 0.37), std::sin(i * 0.37)}}};
    EXPECT_EQ(laps::verify(through_file(drive(roaming, setup, {}, 0.2).replay)).kind, VerdictKind::verified) << i;
  }
}

TEST(Replay, OfNoTicksStillWorks) {
  const laps::Replay replay = through_file(drive(oval_venue(), {}, {}, 0.0).replay);
  EXPECT_EQ(laps::verify(replay).kind, VerdictKind::verified);
  EXPECT_EQ(laps::best_trace(replay).samples.size(), 2U);
  EXPECT_TRUE(laps::Playback(replay).at_end());
}

TEST(Replay, ForgeriesWithAFreshChecksumAreRejected) {
  const std::vector<std::pair<std::string, std::function<void(laps::Replay&)>>> forgeries{
      {"poses", [](laps::Replay& replay) { replay.cars[0].commands[500].steer += 40; }},
      {"poses", [](laps::Replay& replay) { ++replay.cars[0].poses[200].x_cm; }},
      {"poses", [](laps::Replay& replay) { ++replay.cars[0].poses.back().y_cm; }},
      {"times", [](laps::Replay& replay) { --replay.cars[0].timing.laps[1].time_ms; }},
      {"times", [](laps::Replay& replay) { replay.cars[0].timing.laps[0].from_rest = false; }},
      {"geometry", [](laps::Replay& replay) { replay.venue.track = venue_for(oval_track(400.0, 50.0, 14.0)).track; }},
      {"final state", [](laps::Replay& replay) { ++replay.final_hash; }}};
  for (const auto& [words, forge] : forgeries) {
    laps::Replay replay = oval_run().replay;
    forge(replay);
    const laps::Verdict verdict = laps::verify(through_file(replay));
    EXPECT_EQ(verdict.kind, VerdictKind::rejected);
    EXPECT_THAT(verdict.reason, testing::HasSubstr(words));
  }
}

TEST(Replay, OfAnotherPhysicsVersionIsNotJudged) {
  laps::Replay replay = oval_run().replay;
  --replay.physics_version;
  EXPECT_EQ(laps::verify(through_file(replay)).kind, VerdictKind::cannot_judge);
}

TEST(ReplayFile, EveryChangedByteAndEveryCutIsRefused) {
  const std::string bytes = laps::encode_replay(drive(venue_for({}, ""), {.cruise_mps = 10.0}, {}, 1.0).replay);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 0x10;
    EXPECT_THROW(laps::decode_replay(changed, "r"), io::InputError) << i;
    EXPECT_THAT([&] { laps::decode_replay(bytes.substr(0, i), "r"); }, refused_with(i == 0 ? "empty" : "cut off"));
  }
  EXPECT_THROW(laps::decode_replay(bytes + "x", "r"), laps::ChangedFileError);
}

TEST(ReplayFile, ForeignNewerAndOversizedFilesSayWhatTheyAre) {
  EXPECT_THAT([] { laps::decode_replay("\x89PNG\r\n", "a.png"); }, refused_with("a.png: not an Ortholap replay"));
  std::string newer = laps::encode_replay(oval_run().replay);
  std::string oversized = newer;
  ++newer[12];
  EXPECT_THAT([&] { laps::decode_replay(with_fresh_checksum(newer), "r"); }, refused_with("upgrade"));
  oversized[23] = 0x7f;
  EXPECT_THAT([&] { laps::decode_replay(with_fresh_checksum(oversized), "r"); }, refused_with("more than 64 MiB"));
}

TEST(ReplayFile, ContentsThatDisagreeWithTheDescriptionAreRefused) {
  laps::Replay replay = oval_run().replay;
  replay.cars[0].poses.pop_back();
  EXPECT_THROW(through_file(replay), io::InputError);
  replay.cars.clear();
  EXPECT_THAT([&] { through_file(replay); }, refused_with("no cars"));
}

TEST(ReplayFile, ALongLapOfNoisyAnalogueInputsStaysUnder100KB) {
  std::mt19937 random(1);
  const TestDriver steady = driver_at_pace(0.7);
  const TestDriver noisy = [&](const sim::World& world) {
    sim::Command command = *steady(world);
    const auto shaken = [&](int value, int min, int max) {
      return std::clamp(value + static_cast<int>(random() % 17) - 8, min, max);
    };
    command.steer = static_cast<std::int8_t>(shaken(command.steer, -sim::kFullSteer, sim::kFullSteer));
    command.throttle = shaken(command.throttle, 0, sim::kFullPedal);
    command.brake = shaken(command.brake, 0, sim::kFullPedal);
    return command;
  };
  const laps::Replay replay = drive(venue_for(figure_of_eight_track(1150.0)), {.laps = 1}, noisy).replay;
  ASSERT_EQ(replay.laps().size(), 1U);
  ASSERT_GT(replay.laps()[0].time_ms, 100'000);
  EXPECT_LT(laps::encode_replay(replay).size(), 100'000U);
}

TEST(Recorder, StopsAtItsLimitWithAReplayThatOpens) {
  const laps::Venue venue = venue_for({}, "");
  sim::Simulation simulation(Solo{.track = venue.track, .cruise_mps = 10.0});
  laps::Recorder recorder(venue, simulation.world());
  for (std::int64_t tick = 0; tick < laps::kMaxReplayTicks + 100; ++tick) {
    simulation.tick(sim::Command{});
    recorder.observe(simulation);
  }
  EXPECT_TRUE(recorder.full());
  const laps::Replay replay = through_file(recorder.replay(simulation.world()));
  EXPECT_EQ(replay.ticks(), laps::kMaxReplayTicks);
  EXPECT_NEAR(laps::run_trace(replay).samples.back().distance_m, 108'000.0, 0.1);
}

TEST(Replay, TheBestLapIsAValidFlyingOne) {
  const std::vector<sim::Lap> laps{{.time_ms = 50, .from_rest = true},
                                   {.time_ms = 40, .void_reason = sim::VoidReason::off_track},
                                   {.time_ms = 70},
                                   {.time_ms = 60}};
  EXPECT_EQ(sim::best_lap(laps), 3U);
  EXPECT_EQ(sim::best_lap({laps[0], laps[1]}), 0U);
  EXPECT_EQ(sim::best_lap({}), std::nullopt);
}

TEST(Playback, SeeksToTheSameBitsInAnyOrder) {
  const DrivenRun race = drive(oval_venue(), {.laps = 1, .rivals = 3});
  laps::Playback playback(through_file(race.replay));
  std::mt19937 random(5);
  for (int i = 0; i < 30; ++i) {
    const std::size_t tick = random() % (race.hashes.size() - 1);
    seek_exactly(playback, static_cast<std::int64_t>(tick));
    EXPECT_EQ(sim::state_hash(playback.world()), race.hashes[tick]);
    playback.tick();
    EXPECT_EQ(sim::state_hash(playback.world()), race.hashes[tick + 1]);
  }
  seek_exactly(playback, 1'000'000);
  playback.tick();
  EXPECT_EQ(sim::state_hash(playback.world()), race.hashes.back());
  playback.seek(-5);
  EXPECT_EQ(playback.world().tick, 0);
  EXPECT_TRUE(playback.exact());
}

TEST(Playback, OfStoredPosesKeepsItsProgressThroughALapOfOneSector) {
  track::TrackDef oval = oval_track(400.0, 50.0);
  oval.gates = {oval.gates.back()};
  laps::Replay replay = drive(venue_for(oval, "one", kLapsOrigin), {.laps = 2}).replay;
  laps::Playback exact(replay);
  --replay.physics_version;
  laps::Playback stored(replay);
  for (int tenth = 1; tenth < 10; ++tenth) {
    stored.seek(stored.length_ticks() * tenth / 10);
    seek_exactly(exact, stored.world().tick);
    EXPECT_NEAR(stored.world().cars[0].progress_m, exact.world().cars[0].progress_m, 1.0) << tenth;
  }
}

TEST(Playback, ShowsStoredPosesAndTimesForAnotherPhysicsVersion) {
  laps::Replay replay = drive(oval_venue(), {.laps = 2, .rivals = 2}).replay;
  laps::Playback exact(replay);
  --replay.physics_version;
  laps::Playback stored(replay);
  ASSERT_FALSE(stored.exact());
  int laps_done = 0;
  double worst_m = 0.0;
  while (!stored.at_end()) {
    exact.tick();
    for (const sim::Event& event : stored.tick()) laps_done += event.kind == sim::Event::Kind::lap_done ? 1 : 0;
    for (std::size_t car = 0; car < 3; ++car) {
      worst_m = std::max(worst_m, geo::distance(exact.world().cars[car].body.pose.position,
                                                stored.world().cars[car].body.pose.position));
    }
  }
  EXPECT_LT(worst_m, 0.3);
  EXPECT_EQ(laps_done, 6);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(sim::standings(stored.world())[i].car, sim::standings(exact.world())[i].car);
    EXPECT_EQ(sim::standings(stored.world())[i].time_s, sim::standings(exact.world())[i].time_s);
  }
  stored.seek(stored.length_ticks() / 2);
  seek_exactly(exact, stored.world().tick);
  EXPECT_GT(sim::standings(exact.world()).back().gap_s, 0.1);
  EXPECT_NEAR(sim::standings(stored.world()).back().gap_s, sim::standings(exact.world()).back().gap_s, 0.1);
  stored.seek(0);
  EXPECT_TRUE(stored.world().cars[0].timing.laps.empty());
}

TEST(Playback, FallsBackToThePosesWhenTheInputsStray) {
  laps::Replay replay = oval_run().replay;
  for (int tick = 500; tick < 700; ++tick) replay.cars[0].commands[tick].steer = sim::kFullSteer;
  laps::Playback playback(replay);
  seek_exactly(playback, playback.length_ticks());
  EXPECT_FALSE(playback.exact());
  EXPECT_EQ(playback.world().cars[0].timing.laps, replay.laps());
}

TEST(Playback, AFarSeekShowsThePosesAtOnceAndThenCatchesUp) {
  const jobs::Executor no_background(jobs::Mode::in_line);
  const DrivenRun race = drive(oval_venue(), {.laps = 2, .rivals = 3});
  laps::Playback playback(race.replay);
  const std::int64_t far = race.replay.ticks() / 2 / 12 * 12;
  playback.seek(far);
  EXPECT_FALSE(playback.simulated());
  EXPECT_EQ(playback.world().tick, far);
  EXPECT_LT(geo::distance(playback.world().cars[2].body.pose.position,
                          laps::stored_sample(race.replay, 2, far / 12).pose.position),
            1e-6);
  while (!playback.simulated() && !playback.at_end()) playback.tick();
  ASSERT_TRUE(playback.simulated());
  EXPECT_EQ(sim::state_hash(playback.world()), race.hashes[playback.world().tick]);
}

TEST(Playback, ShowsAnOldReplayWhoseTrackAndSetupWouldBeRefusedToday) {
  laps::Replay old = drive(oval_venue(), {.laps = 1, .rivals = 1}).replay;
  old.physics_version = 0;
  old.setup.entrants[1].grid_slot = old.setup.entrants[0].grid_slot;
  track::TrackDef def = oval_venue().track->def();
  def.altitude_m = 20'000.0;
  EXPECT_NEAR(laps::track_to_show(def)->length_m(), oval_venue().track->length_m(), 1e-9);
  def.road[3].banking_deg = 80.0;
  old.setup.track = old.venue.track = laps::track_to_show(def);
  EXPECT_FALSE(old.venue.track->has_road());

  laps::Playback playback(through_file(old));
  while (!playback.at_end()) playback.tick();
  EXPECT_EQ(playback.world().cars[0].timing.laps, old.laps());
}

TEST(Replay, CarriesTwoHumansTheirOwnCarsAndAllOfTheTrack) {
  track::TrackDef def = oval_track(400.0, 50.0);
  def.heights = {{0.0, 10.0}, {300.0, 14.5}, {800.0, 8.0}};
  def.drs = {{{20.0, 150.0}}};
  def.barriers = true;
  def.pit_lane = {.limit_kmh = 60.0};
  def.corners = {{"1A", "Épingle", 280.0}};
  def.straights = {{"Back", {400.0, 700.0}}};
  def.tunnels = {{500.0, 560.0}};
  const laps::Venue venue = venue_for(def);
  sim::CarSpec own = shipped_spec("road");
  own.power_kw *= 1.2345;
  sim::Simulation simulation(
      {.track = venue.track,
       .kind = sim::RunKind::race,
       .entrants = {{.driver = sim::Driver::ai, .name = "Ada", .car = cars::shipped_car("f1"), .wing_level = 0.3},
                    {.name = "One", .car = std::make_shared<sim::CarSpec>(own), .grid_slot = 3},
                    {.name = "Two", .car = cars::shipped_car("kart"), .grid_slot = 1}},
       .start = sim::Start::flying});
  laps::Recorder recorder(venue, simulation.world());
  const std::array<std::optional<sim::Command>, 2> commands{sim::Command{.throttle = 255},
                                                            sim::Command{.steer = 3, .throttle = 90}};
  while (simulation.world().seconds() < 4.0) {
    simulation.tick_humans(commands);
    recorder.observe(simulation);
  }
  const laps::Replay replay = through_file(recorder.replay(simulation.world()));
  EXPECT_EQ(laps::verify(replay).reason, "");
  EXPECT_EQ(replay.entrant().name, "One");
  EXPECT_EQ(replay.entrant().car->power_kw, own.power_kw);
  EXPECT_EQ(replay.venue.track->corners().at(0).label(), "T1A Épingle");
  EXPECT_EQ(replay.venue.track->straights(), venue.track->straights());
  EXPECT_EQ(replay.venue.track->tunnels(), venue.track->tunnels());
}

TEST(Recorder, GoesBackWithARewindOverTheLineAndStillVerifies) {
  sim::Simulation simulation(Solo{.track = oval_venue().track, .start = sim::Start::flying});
  laps::Recorder recorder(oval_venue(), simulation.world());
  laps::Tracer tracer;
  std::vector<laps::Trace> traces;
  const auto drive_until = [&](double seconds) {
    while (simulation.world().seconds() < seconds) {
      simulation.tick(std::nullopt);
      recorder.observe(simulation);
      if (auto trace = tracer.observe(simulation.world())) traces.push_back(std::move(*trace));
    }
  };
  drive_until(10.04);
  const sim::Simulation earlier = simulation;
  drive_until(39.0);
  simulation = earlier;
  recorder.rewind_to(simulation.world().tick);
  tracer.rewind_to(simulation.world());
  drive_until(30.0);
  EXPECT_EQ(laps::verify(through_file(recorder.replay(simulation.world()))).reason, "");
  ASSERT_EQ(traces.size(), 2U);
  EXPECT_EQ(traces[1].samples.size(), traces[0].samples.size());
  EXPECT_EQ(traces[1].samples[20].pose, traces[0].samples[20].pose);
}

TEST(Package, FindsColumnsByNameAndPassesOverOthers) {
  struct Row {
    int old = 0;
    int later = 0;
    int never = 0;
  };
  const std::vector<Row> written{{5, 70}, {-6, 80}};
  laps::PackageWriter writer("{}");
  writer.column("unknown", written, laps::Guess::same_step, &Row::later);
  writer.optional_column("later", written, laps::Guess::same_value, &Row::later);
  writer.optional_column("never", written, laps::Guess::same_value, &Row::never);
  writer.column("old", written, laps::Guess::same_value, &Row::old);
  laps::PackageReader reader(writer.bytes(laps::kReplayPackage), laps::kReplayPackage, "p");
  std::vector<Row> rows(2);
  reader.column("old", rows, laps::Guess::same_value, &Row::old);
  reader.optional_column("never", rows, laps::Guess::same_value, &Row::never);
  reader.optional_column("later", rows, laps::Guess::same_value, &Row::later);
  EXPECT_EQ(rows[1].old, -6);
  EXPECT_EQ(rows[1].later, 80);
  EXPECT_FALSE(reader.has_column("never"));
  EXPECT_THAT([&] { reader.column("never", rows, laps::Guess::same_value, &Row::never); },
              refused_with("no column never"));
}

// Never make these files again. The replay is a race of three karts, and the record one flying lap there.
TEST(ReplayFile, Format2StillOpensAndSoDoesItsRecord) {
  laps::Playback playback(laps::load_replay(source_dir() / "tests/fixtures/replay_v2.olr"));
  EXPECT_EQ(playback.replay().entrant().car->name, "Kart");
  playback.seek(playback.length_ticks());
  ASSERT_EQ(playback.world().cars.size(), 3U);
  EXPECT_EQ(playback.world().cars[0].timing.laps.at(0).time_ms, 27994);
  const laps::LapFile record = laps::read_lap_file(source_dir() / "tests/fixtures/record_v2.record");
  EXPECT_EQ(record.record->physics_version, 2);
  EXPECT_EQ(laps::place_lap(record, playback.replay().venue, {}).lap.time_ms, 23003);
}

// Never make this file again. It has each field that format 2 has for a race, and its human calls a stop.
TEST(ReplayFile, Format2KeepsWeatherWearStopsCharactersAndDamage) {
  laps::Replay replay = laps::load_replay(source_dir() / "tests/fixtures/replay_v2_stops.olr");
  EXPECT_EQ(replay.setup.weather, sim::Weather::changing);
  EXPECT_EQ(replay.setup.wear, 12.5);
  EXPECT_TRUE(replay.setup.damage);
  ASSERT_EQ(replay.setup.entrants.size(), 2U);
  EXPECT_EQ(replay.entrant().tyres, sim::Compound::medium);
  const sim::Entrant& rival = replay.setup.entrants[1];
  EXPECT_EQ(rival.name, "Zoë Ångström");
  EXPECT_EQ(rival.character, (sim::Character{.pace = 0.3, .attack = 0.9, .defence = 0.1, .mistakes = 1.0}));
  EXPECT_EQ(rival.identity, (sim::Identity{"ANG", "Nordvane", 27, sim::Paintwork{0x102030, 0x405060, 0x708090}}));
  EXPECT_EQ(replay.cars[kHuman].commands.at(600).call, sim::Command::Call::intermediate);
  EXPECT_TRUE(replay.laps().at(0).through_pits);

  replay.physics_version = 1;  // as a later release will see it
  laps::Playback playback(replay);
  playback.seek(playback.length_ticks());
  const sim::Car& car = playback.world().cars[kHuman];
  EXPECT_THAT(car.upkeep.stints, testing::ElementsAre(sim::Stint{sim::Compound::medium},
                                                      testing::FieldsAre(sim::Compound::intermediate, 1, testing::_)));
  EXPECT_EQ(car.finish_ms, car.timing.laps.at(0).time_ms + car.timing.laps.at(1).time_ms);
}

// Never make this file again: it stands for the replays that players have kept.
TEST(ReplayFile, Format1StillOpens) {
  const std::filesystem::path file = source_dir() / "tests/fixtures/replay_v1.olr";
  const laps::Replay replay = laps::load_replay(file);
  EXPECT_EQ(replay.venue.id, "oval");
  ASSERT_EQ(replay.laps().size(), 2U);
  EXPECT_EQ(replay.laps()[1].time_ms, 19987);
  EXPECT_EQ(laps::verify(replay).kind, VerdictKind::cannot_judge);

  laps::Playback playback(replay);
  while (!playback.at_end()) playback.tick();
  EXPECT_EQ(playback.world().cars[0].timing.laps, replay.laps());

  const laps::Trace ghost = laps::open_lap(file, oval_venue(), playback.world().plan(kHuman));
  EXPECT_EQ(ghost.lap, replay.laps()[1]);
  EXPECT_NEAR(ghost.samples.back().s_m, 800.0 + 100.0 * std::numbers::pi, 0.5);
}

}  // namespace
}  // namespace ortholap::test
