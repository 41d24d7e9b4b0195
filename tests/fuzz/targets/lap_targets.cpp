#include <fmt/format.h>

#include <cmath>

#include "fuzz/targets/sealing.hpp"
#include "fuzz/targets/target.hpp"
#include "io/files.hpp"
#include "laps/files/export.hpp"
#include "laps/files/lap_file.hpp"
#include "laps/ghost.hpp"
#include "laps/records/record_file.hpp"
#include "laps/replay/playback.hpp"
#include "laps/replay/replay_file.hpp"
#include "laps/replay/verify.hpp"
#include "logbook/comparison.hpp"
#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"

namespace ortholap::fuzz {
namespace {

constexpr geo::Wpos kOrigin{10.0, 20.0};

laps::Venue venue_of(track::TrackDef def) {
  return {"ring", "The ring", kOrigin, std::make_shared<const track::Track>(std::move(def))};
}

// Where ghosts are raced: small, so that a lap of it makes a short seed.
struct Ring {
  laps::Venue venue = venue_of(test::circle_track(16.0, 8.0));
  sim::World world = sim::make_world(test::Solo{.track = venue.track});
  laps::Trace ideal = laps::ideal_trace(*venue.track, world.plan(test::kHuman));
};

const Ring& ring() {
  static const Ring shared;
  return shared;
}

void require_finite(const laps::Analysis& analysis) {
  for (const laps::Comparison& point : analysis.points) {
    require(std::isfinite(point.gap_s + point.speed_mps + geo::length(point.position)), "a chart has only numbers");
  }
  for (const laps::CornerResult& corner : analysis.corners) laps::reason(corner);
}

// As a ghost, and in both kinds of comparison.
void use_lap(const laps::LapFile& file) {
  accepted([&] { require_finite(logbook::compare_laps({file}, {file}, {}).analysis); });
  const laps::Ghost ghost(laps::place_lap(file, ring().venue, ring().world.plan(test::kHuman)));
  for (const double seconds : {0.0, 1.0, 1000.0}) {
    const auto pose = ghost.pose(ring().world, seconds);
    require(!pose || std::isfinite(geo::length(pose->position)), "a ghost is somewhere");
  }
  require(std::isfinite(ghost.gap_s(ring().world).value_or(0.0)), "a gap is a number");
  require_finite(laps::analyse(ghost.trace(), ring().ideal, ring().venue));
}

void run_telemetry(const std::string& bytes) { use_lap(laps::decode_lap_file(bytes, "lap.csv")); }

Seeds telemetry_seeds() {
  laps::Trace sparse = ring().ideal;
  std::erase_if(sparse.samples, [index = 0](const laps::Sample&) mutable { return index++ % 2 != 0; });
  std::string pandas = ",Time,Speed,Distance,X,Y\n";
  std::string spreadsheet = "Distance (km);Speed (mph)\n";
  for (const laps::Sample& at : sparse.samples) {
    pandas += fmt::format("1,0 days 00:00:{:06.3f},{:.0f},{:.1f},{:.0f},{:.0f}\n", at.time_s, at.speed_mps * 3.6,
                          at.distance_m, at.pose.position.x * 10.0, at.pose.position.y * 10.0);
    spreadsheet += fmt::format("0,{:04.0f};{:.0f}\n", at.distance_m * 10.0, at.speed_mps / 0.44704);
  }
  return {laps::trace_csv(ring().ideal, kOrigin), pandas, spreadsheet};
}

void run_record(const std::string& bytes) {
  use_lap(laps::decode_lap_file(sealed(bytes, laps::kRecordPackage), "best.record"));
}

Seeds record_seeds() {
  const laps::Trace& lap = ring().ideal;
  return {
      laid_open(laps::encode_record({{.lap_ms = lap.lap.time_ms, .sectors_ms = lap.lap.sectors_ms}, kOrigin, lap}))};
}

void watch(const laps::Replay& replay) {
  laps::Playback playback(replay);
  for (const std::int64_t tick : {std::int64_t{0}, replay.ticks() / 2, replay.ticks() - 2}) {
    playback.seek(tick);
    for (int step = 0; step < 3; ++step) playback.tick();
    sim::standings(playback.world());
  }
}

void run_replay(const std::string& bytes) {
  const std::string package = sealed(bytes, laps::kReplayPackage);
  laps::Replay replay = laps::decode_replay(package, "run.olr");
  require_plain_text(replay.venue.id + replay.venue.name);
  if (replay.venue.track->length_m() > kLongestDrivenM) return;
  accepted([&] {
    const std::string csv = laps::trace_csv(laps::best_trace(replay), replay.venue.origin);
    require(csv.find("nan") == std::string::npos && csv.find("inf") == std::string::npos, "an export has only numbers");
  });
  accepted([&] { use_lap(laps::decode_lap_file(package, "run.olr")); });
  accepted([&] { require_finite(laps::analyse(laps::best_trace(replay), laps::run_trace(replay), replay.venue)); });
  // A forger can make both agree, and then it is the simulation that meets the forged track and setup.
  replay.track_hash = replay.venue.track->hash();
  drive_briefly(replay.setup);
  laps::verify(replay);
  watch(replay);
}

std::string recorded(const laps::Venue& venue, test::Solo setup, int ticks) {
  setup.track = venue.track;
  sim::Simulation simulation(setup);
  laps::Recorder recorder(venue, simulation.world());
  while (simulation.world().tick < ticks && !sim::is_over(simulation.world())) {
    simulation.tick(std::nullopt);
    recorder.observe(simulation);
  }
  return laid_open(laps::encode_replay(recorder.replay(simulation.world())));
}

Seeds replay_seeds() {
  track::TrackDef stage = test::circle_track(16.0, 8.0);
  stage.closed = false;
  stage.walled = true;
  return {recorded(ring().venue, {.laps = 1}, 1500),
          recorded(ring().venue, {.car = "kart", .start = sim::Start::flying, .laps = 1, .rivals = 2}, 30),
          recorded(venue_of(stage), {.start = sim::Start::flying}, 30),
          recorded(venue_of({}), {.cruise_mps = 20.0, .start_pose = geo::Pose{{5.0, 5.0}, {0.0, 1.0}}}, 30),
          laid_open(io::read_file(test::source_dir() / "tests/fixtures/replay_v2_stops.olr", io::kMebibyte))};
}

}  // namespace

std::vector<Target> lap_targets() {
  return {{"telemetry", run_telemetry, telemetry_seeds},
          {"record", run_record, record_seeds},
          {"replay", run_replay, replay_seeds}};
}

}  // namespace ortholap::fuzz
