// Each user of the executor, with work on both sides at once, for ThreadSanitizer to watch. Inline, each must give the
// same result.

#include <atomic>
#include <cmath>

#include "audio/mixer.hpp"
#include "ground/fixtures.hpp"
#include "jobs/executor.hpp"
#include "laps/records/records.hpp"
#include "laps/replay/playback.hpp"
#include "laps/runs.hpp"
#include "support/sandbox.hpp"
#include "tile_server/archives.hpp"
#include "tile_server/tile_server.hpp"
#include "tiles/download.hpp"

namespace ortholap::test {
namespace {

class Users : public testing::TestWithParam<jobs::Mode> {
 protected:
  Users() { setenv("XDG_CONFIG_HOME", sandbox.environment.at("XDG_CONFIG_HOME").c_str(), 1); }

  // What the frame loop does between frames.
  void end_frame() {
    executor.run_ready(0.01);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  jobs::Executor executor{GetParam()};
  Sandbox sandbox;
  TileServer server;
};

TEST_P(Users, PaintersGiveTheSamePictureWhereverTheCameraHasBeen) {
  server.set_script([](const TileRequest& r) {
    return r.target.starts_with("/map") ? TileReply{.body = tile_of_buildings(40)} : serve_generated(r);
  });
  const tiles::ImageryOptions imagery{.source = server.url_template(),
                                      .map = server.origin() + "/map/{z}/{x}/{y}",
                                      .max_zoom = 14,
                                      .cache_dir = sandbox / "cache"};
  const auto picture_after = [&](int frames_elsewhere) {
    Land land({geo::LocalFrame(kLapsOrigin), oval_venue().track}, imagery);
    for (int frame = frames_elsewhere; frame > 0; --frame, end_frame()) {
      land.ground.update(looking_down({frame * 20.0, 0.0}, frame * 5.0, 0.5, {160, 120}), land.frame, {});
      picture_of(land.ground.picture());
    }
    return picture_of(land.update_until(looking_down({}, 0.0, 0.5, {160, 120}), [&] {
      executor.run_ready(0.01);
      return land.ground.state().settled;
    }));
  };
  const draw::Canvas direct = picture_after(0);
  const draw::Canvas roundabout = picture_after(10);
  for (int y = 0; y < 120; ++y) ASSERT_TRUE(std::equal(direct.row(y), direct.row(y) + 160, roundabout.row(y))) << y;
}

TEST_P(Users, KeyFramesServeSeeksWhileTheyAreMade) {
  const DrivenRun run = drive(oval_venue(), {.rivals = 1}, {}, 8.0);
  laps::Playback playback(run.replay);
  for (const std::int64_t tick : {900, 100, 700, 300}) {
    for (playback.seek(tick); !playback.simulated(); end_frame()) playback.seek(tick);
    EXPECT_EQ(sim::state_hash(playback.world()), run.hashes.at(tick));
  }
  EXPECT_TRUE(laps::Playback(run.replay).exact());  // dropped while its job runs
}

TEST_P(Users, TheRecordSaverKeepsTheLastOfManyBests) {
  std::int64_t last_ms = 0;
  {
    laps::Records records(sandbox.dir(), oval_venue(), {}, 20.0);
    for (int lap = 0; lap < 10; ++lap, end_frame()) {
      const laps::Trace trace = steady_lap(*oval_venue().track, 40.0 + lap);
      last_ms = trace.lap.time_ms;
      EXPECT_TRUE(records.add(trace));
      EXPECT_THAT(records.take_messages(), testing::IsEmpty());
    }
  }
  EXPECT_EQ(laps::Records(sandbox.dir(), oval_venue(), {}, 20.0).record().value().lap_ms, last_ms);
}

TEST_P(Users, ADownloadCompletesBetweenFrames) {
  const tiles::CourseDownload download({.source = server.url_template(), .cache_dir = sandbox / "cache"},
                                       {.name = "Here", .path = {kLapsOrigin}, .margin_m = 80.0}, land::decoders());
  while (!download.progress().finished) end_frame();
  EXPECT_GT(download.progress().tally.downloaded, 20);
  EXPECT_EQ(download.progress().problem, "");
}

TEST_P(Users, ADownloadGivesFramesBackWhileItsTileJsonIsAwaited) {
  std::atomic<bool> framed_meanwhile = false;
  server.set_script([&](const TileRequest& request) {
    if (request.tile) return TileReply{.body = tile_of_buildings(4)};
    for (int wait = 0; wait < 5000 && !framed_meanwhile; ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (!framed_meanwhile) return TileReply{404};
    return TileReply{.body = R"({"maxzoom": 14, "tiles": [")" + server.origin() + R"(/{z}/{x}/{y}.pbf"]})"};
  });
  const tiles::CourseDownload download(
      {.source = "paint", .map = server.origin() + "/tiles.json", .cache_dir = sandbox / "cache"},
      {.name = "Here", .path = {kLapsOrigin}, .margin_m = 80.0}, land::decoders());
  while (!download.progress().finished) {
    end_frame();
    framed_meanwhile = !server.requests().empty();
  }
  EXPECT_GT(download.progress().tally.downloaded, 0);
  EXPECT_EQ(download.progress().problem, "");
}

INSTANTIATE_TEST_SUITE_P(Executor, Users, testing::Values(jobs::Mode::threads, jobs::Mode::in_line));

TEST(Mixer, RendersOnTheDevicesThreadWhileTheGameTellsItOfTicks) {
  audio::Mixer mixer;
  std::atomic<int> blocks = 0;
  std::atomic<bool> over = false;
  float loudest = 0.0F;
  std::thread device([&] {
    for (std::array<float, 256> samples{}; !over; ++blocks) {
      mixer.render(samples);
      for (const float sample : samples) loudest = std::max(loudest, std::abs(sample));
    }
  });
  sim::Simulation simulation(Solo{.track = oval_venue().track, .start = sim::Start::flying, .rivals = 2});
  for (int tick = 0; tick < 120 || blocks < 100; ++tick) {
    mixer.observe(simulation.world(), simulation.tick(std::nullopt), kHuman);
    mixer.set_volumes({.engine = 0.5 + tick % 5 / 10.0});
    if (tick % 50 == 49) mixer.rest();
  }
  over = true;
  device.join();
  EXPECT_THAT(loudest, testing::AllOf(testing::Gt(0.001F), testing::Le(1.0F)));
}

}  // namespace
}  // namespace ortholap::test
