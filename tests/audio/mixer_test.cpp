#include "audio/mixer.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "audio/listening.hpp"
#include "sim/race/simulation.hpp"
#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"

namespace ortholap::audio {
namespace {

using test::Samples;
using test::Spectrum;
using Kind = sim::Event::Kind;

constexpr Volumes kEngineOnly{1.0, 0.0, 0.0};
constexpr Volumes kEffectsOnly{0.0, 1.0, 0.0};
constexpr Volumes kMusicOnly{0.0, 0.0, 1.0};

// Cars that stand at the origin, facing north, until a test moves them.
struct Studio {
  explicit Studio(Volumes volumes, const char* kind = "f1", int cars = 1) {
    world.equipment.resize(cars, {.spec = cars::shipped_car(kind)});
    world.cars.resize(cars, {.body = {.rpm = 9000.0, .throttle = 1.0}, .phase = sim::Phase::racing});
    mixer.set_volumes(volumes);
  }

  sim::Body& body(int car = 0) { return world.cars[car].body; }

  Samples render(double seconds) {
    Samples samples(2 * static_cast<std::size_t>(seconds * kSampleRateHz));
    mixer.render(samples);
    return samples;
  }

  Samples listen(double seconds = 1.0, const std::vector<sim::Event>& events = {}) {
    mixer.observe(world, events, 0);
    return render(seconds);
  }

  sim::World world;
  Mixer mixer;
};

TEST(Rain, IsABroadWashInBothEarsThatGrowsWithTheRainAndWithSpeed) {
  Studio studio(kEffectsOnly);
  EXPECT_EQ(test::rms(studio.listen()), 0.0);
  studio.world.sky = {.rain = 0.4, .wetness = 0.4};
  const double light = test::rms(studio.listen());
  studio.world.sky = {.rain = 1.0, .wetness = 1.0};
  const Samples heavy = studio.listen();
  EXPECT_GT(light, 0.003);
  EXPECT_GT(test::rms(heavy), 1.5 * light);
  EXPECT_NEAR(test::rms(heavy, 1), test::rms(heavy), 0.2 * test::rms(heavy));
  EXPECT_GT(test::peak(heavy), 6.0 * test::rms(heavy)) << "single drops stand out";
  EXPECT_GT(Spectrum(heavy).power(1000.0, 10000.0), 2.0 * Spectrum(heavy).power(15.0, 1000.0));
  studio.body().velocity_mps = {0.0, 60.0};
  EXPECT_GT(Spectrum(studio.listen()).power(5000.0, 10000.0), 2.0 * Spectrum(heavy).power(5000.0, 10000.0));
}

TEST(Engine, PitchInARenderedFileIsTheFiringRate) {
  struct Case {
    const char* kind;
    double firings_per_turn;  // a four-stroke fires half its cylinders each turn, and a two-stroke all of them
    double rpm;
    double throttle;
  };
  const test::Sandbox sandbox;
  for (const Case& c :
       {Case{"f1", 3, 4000, 0}, Case{"f1", 3, 8000, 1}, Case{"f1", 3, 10500, 0}, Case{"f1", 3, 12500, 1},
        Case{"f1-2026", 3, 11000, 1}, Case{"gt3", 4, 7000, 1}, Case{"road", 2, 2400, 0}, Case{"road", 2, 6500, 1},
        Case{"kart", 1, 6000, 0}, Case{"kart", 1, 13000, 1}}) {
    Studio studio(kEngineOnly, c.kind);
    studio.body() = {.rpm = c.rpm, .throttle = c.throttle};
    test::write_wav(sandbox / "engine.wav", studio.listen());
    const double expected_hz = c.rpm / 60.0 * c.firings_per_turn;
    EXPECT_NEAR(Spectrum(test::read_wav(sandbox / "engine.wav")).strongest_hz(), expected_hz, 0.015 * expected_hz)
        << c.rpm;
  }
}

TEST(Engine, TheCarOf2026WhinesMoreThanThatOf2025) {
  const auto whine_share = [](const char* kind) {
    const Spectrum spectrum(Studio(kEngineOnly, kind).listen());
    return spectrum.power(2770, 2830) / spectrum.power(20, 8000);
  };
  EXPECT_GT(whine_share("f1-2026"), 4.0 * whine_share("f1"));
}

TEST(Rivals, EachSoundsLikeItsOwnCar) {
  Studio studio(kEngineOnly, "kart", 2);
  studio.world.equipment[1].spec = cars::shipped_car("gt3");
  studio.body(0).rpm = 0.0;
  studio.body(1) = {.pose = {{0.0, 5.0}}, .rpm = 6000.0, .throttle = 1.0};
  EXPECT_NEAR(Spectrum(studio.listen()).strongest_hz(50, 2000), 400.0, 10.0);
}

TEST(Engine, IsLouderAndBrighterUnderLoad) {
  Studio studio(kEngineOnly);
  const Samples loaded = studio.listen();
  studio.body().throttle = 0.0;
  const Samples coasting = studio.listen();
  const auto brightness = [](const Spectrum& spectrum) {
    return spectrum.power(1000, 8000) / spectrum.power(20, 1000);
  };
  EXPECT_GT(test::rms(loaded), 1.5 * test::rms(coasting));
  EXPECT_GT(brightness(Spectrum(loaded)), 1.5 * brightness(Spectrum(coasting)));
}

TEST(Engine, HasNothingToAliasAtFullRevs) {
  Studio studio(kEngineOnly);
  studio.body().rpm = 12500.0;
  const Spectrum spectrum(studio.listen());
  EXPECT_LT(spectrum.power(18000, 24000), 1e-4 * spectrum.power(20, 18000));
}

TEST(Engine, DipsForAShift) {
  Studio studio(kEngineOnly);
  studio.listen(0.5);
  const double steady = test::rms(studio.listen(0.04));
  EXPECT_LT(test::rms(studio.listen(0.04, {{.kind = Kind::shifted, .car = 0}})), 0.6 * steady);
}

TEST(Engine, SuddenChangesDoNotClick) {
  Studio steady(kEngineOnly, "road");
  steady.body().rpm = 5000.0;
  const double usual = test::sharpest_kink(steady.listen(2.0));

  Studio studio(kEngineOnly, "road");
  Samples all;
  for (int i = 0; i < 40; ++i) {
    studio.body() = {.rpm = i % 2 == 0 ? 5000.0 : 1000.0, .throttle = i % 3 == 0 ? 1.0 : 0.0};
    studio.mixer.set_volumes({i % 5 == 0 ? 0.0 : 1.0, 0.0, 0.0});
    studio.mixer.observe(studio.world, std::vector<sim::Event>(i % 4 == 0, {.kind = Kind::shifted, .car = 0}), 0);
    if (i % 7 == 0) studio.mixer.rest();
    const Samples part = studio.render(0.053);
    all.insert(all.end(), part.begin(), part.end());
  }
  EXPECT_GT(3.0 * 0.2 * test::peak(all), 1.2 * usual);  // so a step of a fifth of its height would show
  EXPECT_LT(test::sharpest_kink(all), 1.2 * usual);
}

TEST(Rivals, AreHeardOnTheirOwnSideAndFadeWithDistance) {
  const auto listen_to_rival_at = [](geo::Vec2 position) {
    Studio studio(kEngineOnly, "f1", 2);
    studio.body(0).rpm = 4000.0;
    studio.body(1) = {.pose = {position}, .rpm = 11000.0, .throttle = 1.0};
    return studio.listen();
  };
  const Samples on_left = listen_to_rival_at({-4.0, 0.0});
  EXPECT_GT(test::rms(on_left, 0), 1.2 * test::rms(on_left, 1));
  const auto note = [&](double ahead_m) { return Spectrum(listen_to_rival_at({0.0, ahead_m})).power(540, 565); };
  EXPECT_GT(note(10.0), 9.0 * note(40.0));
  EXPECT_GT(note(40.0), 10.0 * note(400.0));
}

TEST(Rivals, ShiftInPitchAsTheyPass) {
  const auto pitch_hz = [](double ahead_m) {
    Studio studio(kEngineOnly, "f1", 2);
    studio.body(0) = {.rpm = 4000.0};
    studio.body(1) = {.pose = {{0.0, ahead_m}}, .velocity_mps = {0.0, 50.0}, .rpm = 11000.0, .throttle = 1.0};
    return Spectrum(studio.listen()).strongest_hz(450, 700);
  };
  EXPECT_NEAR(pitch_hz(-8.0) / pitch_hz(8.0), (343.0 + 50.0) / (343.0 - 50.0), 0.02);
}

TEST(Tyres, SquealOnlyWhenCorneringHardAbove100Kmh) {
  const auto squeal = [](double kmh, double yaw_rate_radps, double grip_used) {
    Studio studio(kEffectsOnly);
    studio.body() = {.velocity_mps = {0.0, kmh / 3.6}, .yaw_rate_radps = yaw_rate_radps, .grip_used = grip_used};
    return Spectrum(studio.listen()).power(850, 1600);
  };
  const double hard = squeal(120.0, 0.8, 1.0);
  EXPECT_GT(hard, 100.0 * squeal(95.0, 0.8, 1.0));
  EXPECT_GT(hard, 100.0 * squeal(120.0, 0.3, 0.5));
  EXPECT_GT(hard, 100.0 * squeal(120.0, 0.0, 1.0));  // braking in a straight line
}

TEST(Tyres, AKerbRumblesOnItsSideAndFasterAtSpeed) {
  const auto on_left_kerb = [](double speed_mps) {
    Studio studio(kEffectsOnly);
    studio.body().velocity_mps = {0.0, speed_mps};
    studio.world.cars[0].left_surface = track::Surface::kerb;
    return studio.listen();
  };
  const Samples slow = on_left_kerb(25.0);
  EXPECT_GT(test::rms(slow, 0), 1.5 * test::rms(slow, 1));
  EXPECT_NEAR(Spectrum(on_left_kerb(50.0)).strongest_hz() / Spectrum(slow).strongest_hz(), 2.0, 0.1);
}

TEST(Effects, EachEventSoundsAndDiesAway) {
  for (const Kind kind : {Kind::light_on, Kind::lights_out, Kind::shifted, Kind::touched, Kind::hit_wall,
                          Kind::hit_marker, Kind::crashed, Kind::lap_done, Kind::lap_voided, Kind::finished}) {
    Studio studio(kEffectsOnly);
    EXPECT_EQ(test::peak(studio.listen(0.2)), 0.0);
    EXPECT_GT(test::peak(studio.listen(3.5, {{.kind = kind, .car = 0, .speed_mps = 10.0}})), 0.1)
        << static_cast<int>(kind);
    EXPECT_EQ(test::peak(studio.listen(0.1)), 0.0);
  }
}

TEST(Effects, AnotherCarsLapAndADistantCrashAreSilent) {
  Studio studio(kEffectsOnly, "f1", 2);
  EXPECT_EQ(test::peak(studio.listen(0.3, {{.kind = Kind::lap_done, .car = 1},
                                           {.kind = Kind::crashed, .car = 1, .position = {900.0, 0.0}}})),
            0.0);
}

TEST(Mixer, APileUpAtFullVolumeDoesNotClip) {
  Studio studio({1.0, 1.0, 1.0}, "f1", track::kGridSlots);
  studio.listen(0.2);
  const Samples samples = studio.listen(0.5, std::vector<sim::Event>(20, {.kind = Kind::crashed, .car = 0}));
  EXPECT_GT(test::peak(samples), 0.8);
  EXPECT_LT(test::peak(samples), 0.95);
}

TEST(Mixer, AtRestOnlyTheMusicPlays) {
  for (const double music : {0.0, 1.0}) {
    Studio studio({1.0, 1.0, music});
    studio.body().velocity_mps = {0.0, 80.0};
    studio.listen(0.3);
    studio.mixer.rest();
    studio.render(1.0);
    EXPECT_EQ(test::rms(studio.render(0.5)) > 1e-4, music > 0.0);
  }
}

TEST(Mixer, TheDevicesBufferSizeDoesNotChangeTheEngine) {
  Studio whole(kEngineOnly);
  Studio pieces(kEngineOnly);
  const Samples expected = whole.listen(0.1);
  pieces.mixer.observe(pieces.world, {}, 0);
  Samples samples(expected.size());
  for (std::size_t done = 0; done < samples.size(); done += 150)
    pieces.mixer.render(std::span(samples).subspan(done, 150));
  EXPECT_EQ(samples, expected);
}

TEST(Mixer, RendersOnOneThreadWhileARaceRunsOnAnother) {
  sim::Simulation race(test::Solo{.track = std::make_shared<track::Track>(test::oval_track()), .laps = 1, .rivals = 5});
  Mixer mixer;
  std::atomic<bool> over = false;
  Samples samples(2 * 4800);
  std::thread device([&] {
    for (int after_the_end = 0; after_the_end < 2; after_the_end += over ? 1 : 0) mixer.render(samples);
  });
  mixer.set_volumes(kEngineOnly);
  while (race.world().seconds() < 10.0) {
    const auto events = race.tick(std::nullopt);
    mixer.observe(race.world(), events, test::kHuman);
  }
  over = true;
  device.join();
  EXPECT_GT(test::rms(samples), 0.02);
}

TEST(Music, ComesRoundAgainWithNoGap) {
  constexpr double kBarS = 4 * 60.0 / 125.0;
  Studio studio(kMusicOnly);
  std::vector<Samples> bars;
  for (int bar = 0; bar < 34; ++bar) {
    bars.push_back(studio.render(kBarS));
    EXPECT_GT(test::rms(bars.back()), 0.02) << bar;
  }
  const auto bass_hz = [&](int bar) { return Spectrum(bars[bar]).strongest_hz(80, 135); };
  EXPECT_NEAR(bass_hz(32), 110.0, 5.0);  // A, then F
  EXPECT_NEAR(bass_hz(33), 87.3, 5.0);
  EXPECT_NEAR(test::rms(bars[33]), test::rms(bars[1]), 0.05 * test::rms(bars[1]));
}

}  // namespace
}  // namespace ortholap::audio
