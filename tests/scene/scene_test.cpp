#include <gtest/gtest.h>

#include <set>

#include "draw/theme.hpp"
#include "render/cpu/cpu_renderer.hpp"
#include "scene/pixels.hpp"
#include "scene/stage.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"
#include "view/hud/brush.hpp"
#include "view/paint/material.hpp"
#include "view/scene/livery.hpp"

namespace ortholap::view {
namespace {

using test::count_colour;
using test::count_differences;
using test::count_drawn;
using test::square_round;
using test::Stage;

constexpr draw::Size kPicture{400, 400};
constexpr draw::Rect kWhole{0.0, 0.0, 400.0, 400.0};

// The player stands at (100, 0), facing east.
Stage oval_stage(int rivals = 0, const char* car = "f1") {
  static const auto kOval = std::make_shared<track::Track>(test::oval_track(600.0, 30.0));
  Stage stage({.track = kOval, .car = car, .rivals = rivals});
  stage.world.markers.clear();
  for (int i = 0; i <= rivals; ++i) stage.put(i, 100.0 + 500.0 * i);
  return stage;
}

Camera from_above(geo::Vec2 centre, double metres_per_pixel) {
  return {View::north, kPicture, centre, {0.0, 1.0}, metres_per_pixel};
}

// The scene alone, on a level plane that is left transparent. Drawn on black and on white, it shows what it covers.
draw::Canvas picture(Stage& stage, const Camera& camera, SceneOptions options = {}) {
  const Roads roads(stage.world.setup.track);
  render::DrawList list{.viewport = {0.0, 0.0, 1.0 * camera.size.width, 1.0 * camera.size.height}};
  list.camera = Lens(camera).matrix(list.origin);
  const auto level = [](geo::Vec2) { return 0.0; };
  stage.scene.draw(list, camera, camera.from_above() ? SceneGround(roads) : SceneGround(roads, level), stage.moment(),
                   options);
  draw::Canvas canvas(camera.size);
  draw::Canvas on_white(camera.size);
  render::CpuRenderer renderer;
  renderer.draw(list, canvas);
  list.backdrop.fill_rgb = 0xffffff;
  renderer.draw(list, on_white);
  std::uint32_t* pixels = canvas.row(0);
  const std::uint32_t* whites = on_white.row(0);
  for (int i = 0; i < camera.size.width * camera.size.height; ++i) {
    const int through = static_cast<int>(whites[i] & 0xffU) - static_cast<int>(pixels[i] & 0xffU);
    pixels[i] = (pixels[i] & 0xffffffU) | static_cast<std::uint32_t>(255 - std::max(through, 0)) << 24U;
  }
  return canvas;
}

TEST(Brush, CoversTheAreaOfAQuadHoweverThin) {
  for (const double width : {0.3, 1.0, 7.5}) {
    draw::Canvas canvas(kPicture);
    brush_line(canvas, {50.2, 60.7}, {290.2, 130.7}, width, {0xffffff});
    double area = 0.0;
    test::count_pixels(canvas, kWhole, [&](std::uint32_t pixel) { return (area += (pixel >> 24) / 255.0) > 0.0; });
    EXPECT_NEAR(area, 250.0 * width, 0.03 * 250.0 * width);
  }
}

TEST(Brush, StaysInsideTheCanvas) {
  std::vector<std::uint32_t> pixels(30 * 30);
  draw::Canvas canvas(&pixels[10 * 30 + 10], {10, 10}, 30);
  brush_quad(canvas, {{{-1e6, -1e6}, {1e6, -1e6}, {1e6, 1e6}, {-1e6, 1e6}}}, {0xffffff});
  brush_glow(canvas, {0.0, 12.0}, 40.0, {0xffffff});
  EXPECT_EQ(std::count(pixels.begin(), pixels.end(), 0xffffffffU), 100);
  EXPECT_EQ(std::count(pixels.begin(), pixels.end(), 0U), 800);
}

TEST(Rain, FallsAllOverThePictureUnlessMotionIsReduced) {
  Stage stage = oval_stage();
  Camera camera = from_above({300.0, 0.0}, 0.1);
  EXPECT_EQ(count_drawn(picture(stage, camera), kWhole), 0);
  stage.world.sky.rain = 1.0;
  const draw::Canvas wet = picture(stage, camera);
  for (const draw::Point quarter : {draw::Point{100, 100}, {300, 100}, {100, 300}, {300, 300}})
    EXPECT_GT(count_drawn(wet, square_round(quarter, 100.0)), 100);
  EXPECT_LT(count_drawn(wet, kWhole), 400 * 400 / 10);
  camera.motion.options.steady = true;
  EXPECT_EQ(count_drawn(picture(stage, camera), kWhole), 0);
}

TEST(Rain, AQuickCarLeavesSprayBehindItOnAWetRoad) {
  const auto drawn_behind = [](double wetness, double speed_mps) {
    Stage stage = oval_stage();
    stage.world.sky.wetness = wetness;
    for (; stage.world.tick < 60; ++stage.world.tick) {
      stage.put(0, 100.0 + speed_mps * (stage.world.seconds() - 0.5), 0.0, speed_mps);
      stage.observe();
    }
    return count_drawn(picture(stage, from_above({100.0, 0.0}, 0.1)), {0.0, 170.0, 150.0, 60.0});
  };
  EXPECT_EQ(drawn_behind(0.0, 50.0), 0);
  EXPECT_EQ(drawn_behind(1.0, 2.0), 0);
  EXPECT_GT(drawn_behind(1.0, 50.0), 2000);
}

TEST(Cars, AgainstTheClockAnotherInTheSamePlaceDoesNotHideTheFollowedOne) {
  Stage stage = oval_stage(1);
  stage.world.setup.kind = sim::RunKind::time_trial;
  const Camera camera = from_above({100.0, 0.0}, 0.02);
  const int alone = count_colour(picture(stage, camera), kWhole, livery(stage.world, 0).body);
  stage.put(1, 100.3);
  EXPECT_GT(count_colour(picture(stage, camera), kWhole, livery(stage.world, 0).body), alone / 4);
  EXPECT_LT(count_colour(picture(stage, camera), kWhole, livery(stage.world, 1).body), alone / 2);
}

TEST(Cars, AreTrueToSizeCloseUp) {
  for (const char* kind : {"f1", "f1-2026", "gt3", "road", "kart"}) {
    Stage stage = oval_stage(0, kind);
    const draw::Canvas canvas = picture(stage, from_above({100.0, 0.0}, 0.02));
    const auto solid = [&](draw::Rect line) {
      return test::count_pixels(canvas, line, [](std::uint32_t p) { return p >> 24 == 255; }) > 0;
    };
    int columns = 0;
    int rows = 0;
    for (int i = 0; i < 400; ++i) {
      columns += solid({1.0 * i, 0.0, 1.0, 400.0}) ? 1 : 0;
      rows += solid({0.0, 1.0 * i, 400.0, 1.0}) ? 1 : 0;
    }
    EXPECT_NEAR(0.02 * columns, test::shipped_spec(kind).length_m, 0.06);
    EXPECT_NEAR(0.02 * rows, test::shipped_spec(kind).width_m, 0.17);  // a road car's mirrors stand out
  }
}

TEST(Cars, CastAShadowToTheSouthEast) {
  Stage stage = oval_stage();
  const draw::Canvas canvas = picture(stage, from_above({100.0, 0.0}, 0.02));
  EXPECT_GT(count_drawn(canvas, {0.0, 253.0, 400.0, 100.0}), 300);
  EXPECT_EQ(count_drawn(canvas, {0.0, 0.0, 400.0, 147.0}), 0);
}

TEST(Cars, StayAtTheirTrueSizeWhenSmall) {
  Stage stage = oval_stage();
  const draw::Canvas canvas = picture(stage, from_above({100.0, 0.0}, 0.4), {.cars_only = true});
  int columns = 0;
  for (int x = 0; x < 400; ++x)
    columns +=
        test::count_pixels(canvas, {1.0 * x, 0.0, 1.0, 400.0}, [](std::uint32_t p) { return p >> 24 > 140; }) > 0;
  EXPECT_NEAR(columns, 5.6 / 0.4, 1.0);
}

TEST(Cars, EachHasItsOwnShape) {
  std::vector<draw::Canvas> pictures;
  for (const char* kind : {"f1", "f1-2026", "gt3", "road", "kart"}) {
    Stage stage = oval_stage(0, kind);
    // All at one length on the screen, so that size alone tells none apart.
    pictures.push_back(picture(stage, from_above({100.0, 0.0}, test::shipped_spec(kind).length_m / 300.0)));
    for (std::size_t other = 0; other + 1 < pictures.size(); ++other)
      EXPECT_GT(count_differences(pictures.back(), pictures[other], kWhole), 15000) << kind << " " << other;
  }
}

// By the contrast ratio of WCAG 2, which asks 3 for graphics.
TEST(Cars, EveryLiveryStandsOutFromTheAsphalt) {
  const auto luminance = [](std::uint32_t rgb) {
    const auto linear = [rgb](unsigned shift) {
      return std::pow(((rgb >> shift & 0xffU) / 255.0 + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
  };
  for (int car = 0; car < track::kGridSlots; ++car)
    EXPECT_GE((luminance(livery(car).body.rgb) + 0.05) / (luminance(mean_colour(Material::asphalt)) + 0.05), 3.0)
        << car;
}

TEST(Cars, HaveTwentyDifferentLiveries) {
  std::set<std::uint32_t> colours;
  for (int car = 0; car < track::kGridSlots; ++car) colours.insert(livery(car).body.rgb);
  EXPECT_EQ(colours.size(), 20U);
}

TEST(Cars, ShowSteeringInFrontAndBrakesAndDrsBehind) {
  constexpr draw::Rect kBack{0.0, 0.0, 200.0, 400.0};
  constexpr draw::Rect kFront{200.0, 0.0, 200.0, 400.0};
  const auto change = [&](auto edit) {
    Stage stage = oval_stage();
    const draw::Canvas before = picture(stage, from_above({100.0, 0.0}, 0.02));
    edit(stage.world.cars[0].body);
    const draw::Canvas after = picture(stage, from_above({100.0, 0.0}, 0.02));
    return std::pair(count_differences(before, after, kBack) > 100, count_differences(before, after, kFront) > 100);
  };
  EXPECT_EQ(change([](sim::Body& body) { body.steer_rad = 0.2; }), std::pair(false, true));
  EXPECT_EQ(change([](sim::Body& body) { body.brake = 1.0; }), std::pair(true, false));
  EXPECT_EQ(change([](sim::Body& body) { body.drs_open = true; }), std::pair(true, false));
}

TEST(Cars, ThrownUpsideDownShowTheirDarkFloor) {
  Stage stage = oval_stage();
  const Camera camera = from_above({100.0, 0.0}, 0.03);
  const int upright = count_colour(picture(stage, camera), kWhole, livery(0).body);
  sim::Car& car = stage.world.cars[0];
  car.phase = sim::Phase::thrown;
  car.height_m = 1.0;
  car.tumble_rad = 3.14;
  EXPECT_LT(count_colour(picture(stage, camera), kWhole, livery(0).body), 0.6 * upright);
}

TEST(Cars, TheGhostCanBeSeenThrough) {
  Stage stage = oval_stage();
  stage.ghost = geo::Pose{{150.0, 0.0}};
  const draw::Canvas canvas = picture(stage, from_above({150.0, 0.0}, 0.05));
  EXPECT_GT(count_drawn(canvas, kWhole), 2000);
  EXPECT_EQ(test::count_pixels(canvas, kWhole, [](std::uint32_t pixel) { return pixel >> 24 > 200; }), 0);
}

TEST(Cars, ThePlayersIsRingedWhenItIsASpeck) {
  Stage stage = oval_stage();
  const Camera camera{View::north, {1920, 1080}, {100.0, 0.0}, {0.0, 1.0}, 3.0};
  const draw::Rect near_car = square_round({960.0, 540.0}, 30.0);
  EXPECT_GT(count_colour(picture(stage, camera), near_car, {0xffffff}), 100);
  EXPECT_LT(count_drawn(picture(stage, camera, {.cars_only = true}), near_car), 20);
}

TEST(Chase, ANearerCarHidesAFartherOne) {
  for (const int nearer : {1, 2}) {
    Stage stage = oval_stage(2);
    const Camera camera = stage.camera(View::chase, {1280, 720});
    const draw::Rect ahead = square_round(camera.project({125.0, 0.0})->at, 60.0);
    stage.put(nearer, 122.0);
    const int alone = count_colour(picture(stage, camera), ahead, livery(nearer).body);
    stage.put(3 - nearer, 124.0);
    EXPECT_GT(alone, 100);
    EXPECT_NEAR(count_colour(picture(stage, camera), ahead, livery(nearer).body), alone, 0.1 * alone);
  }
}

TEST(Chase, CarsAllRoundTheEyeLeaveThePlayerInView) {
  Stage stage = oval_stage(1);
  const Camera camera = stage.camera(View::chase, kPicture);
  const int alone = count_colour(picture(stage, camera), kWhole, livery(0).body);
  for (int behind_m = 6; behind_m < 40; ++behind_m) {
    stage.put(1, 100.0 - behind_m);
    EXPECT_GT(count_colour(picture(stage, camera), kWhole, livery(0).body), 0.9 * alone) << behind_m;
  }
}

TEST(Markers, ChangeColourWithEachHitInEveryView) {
  const std::array<std::array<draw::Colour, 3>, 2> colours{
      {{{{0xffffff}, {0xffd23f}, {0xff4545}}}, {{{0xff6a10}, {0xffe63f}, {0xe0209a}}}}};
  Stage stage = oval_stage();
  for (const Camera& camera : {from_above({110.0, 3.0}, 0.03), stage.camera(View::chase, {1280, 720})}) {
    const draw::Rect area = square_round(camera.project({110.0, 3.0})->at, 35.0);
    for (const auto kind : {sim::Marker::Kind::board, sim::Marker::Kind::cone}) {
      for (int hits = 0; hits < 3; ++hits) {
        stage.world.markers = {{.kind = kind, .pose = {{110.0, 3.0}, {1.0, 0.0}}, .label_m = 150, .hits = hits}};
        const draw::Canvas canvas = picture(stage, camera);
        const auto& expected = colours[static_cast<std::size_t>(kind)];
        EXPECT_GT(count_colour(canvas, area, expected[hits]),
                  20 + 5 * count_colour(canvas, area, expected[(hits + 1) % 3]))
            << hits << " " << static_cast<int>(kind) << " " << static_cast<int>(camera.view);
      }
    }
  }
}

TEST(Bridge, HidesALowerRivalButNotAnUpperOneOrThePlayer) {
  Stage stage({.track = std::make_shared<track::Track>(test::figure_of_eight_track()), .rivals = 1});
  const track::Bridge& bridge = stage.world.track().bridges().at(0);
  const Camera camera = from_above(bridge.crossing, 0.05);
  const draw::Rect middle = square_round({200.0, 200.0}, 60.0);
  stage.put(0, bridge.under_s_m + 200.0);
  stage.put(1, bridge.under_s_m);
  EXPECT_EQ(count_drawn(picture(stage, camera), middle), 0);
  EXPECT_GT(count_colour(picture(stage, camera, {.cars_only = true}), middle, livery(1).body), 500);
  stage.put(1, bridge.from_s_m + stage.world.track().ahead_m(bridge.from_s_m, bridge.to_s_m) / 2.0);
  EXPECT_GT(count_colour(picture(stage, camera), middle, livery(1).body), 500);
  stage.put(1, bridge.under_s_m + 200.0);
  stage.put(0, bridge.under_s_m);
  EXPECT_GT(count_drawn(picture(stage, camera), middle), 2000);
}

TEST(RacingLine, CanShowInBrakingZonesAlone) {
  Stage stage = oval_stage();
  const SceneOptions options{.racing_line = true, .line_in_braking_only = true};
  stage.put(0, 10.0, 0.0, 15.0);
  const Camera straight = from_above({50.0, 0.0}, 0.25);
  EXPECT_GT(count_colour(picture(stage, straight, {.racing_line = true}), kWhole, draw::theme::kGreen), 10);
  EXPECT_EQ(count_colour(picture(stage, straight, options), kWhole, draw::theme::kGreen), 0);
  stage.put(0, 240.0, 0.0, 85.0);
  EXPECT_GT(count_colour(picture(stage, from_above({280.0, 0.0}, 0.25), options), kWhole, draw::theme::kRed), 50);
}

TEST(RacingLine, TurnsRedOnlyForACarThatMustBrake) {
  Stage stage = oval_stage();
  const Camera camera = from_above({280.0, 0.0}, 0.25);
  stage.put(0, 240.0, 0.0, 15.0);
  const draw::Canvas slow = picture(stage, camera, {.racing_line = true});
  stage.put(0, 240.0, 0.0, 85.0);
  const draw::Canvas fast = picture(stage, camera, {.racing_line = true});
  EXPECT_GT(count_colour(slow, kWhole, draw::theme::kGreen), 10);
  EXPECT_EQ(count_colour(slow, kWhole, draw::theme::kRed), 0);
  EXPECT_GT(count_colour(fast, kWhole, draw::theme::kRed), 50);
  EXPECT_EQ(count_colour(picture(stage, camera), kWhole, draw::theme::kRed), 0);
}

// Drives 30 m east in half a second. The picture is of the ground behind the car.
draw::Canvas trail_left(Stage& stage, double grip_used, track::Surface surface, SceneOptions options = {}) {
  for (int tick = 0; tick <= 60; ++tick) {
    stage.put(0, 70.0 + 0.5 * tick, 0.0, 60.0);
    sim::Car& car = stage.world.cars[0];
    car.body.grip_used = grip_used;
    car.left_surface = car.right_surface = surface;
    ++stage.world.tick;
    stage.observe();
  }
  return picture(stage, from_above({85.0, 0.0}, 0.05), options);
}

TEST(Trails, AreLeftBySlidingAndByLooseGround) {
  constexpr draw::Rect kBesideTheTyres{0.0, 0.0, 400.0, 175.0};
  Stage stage = oval_stage();
  EXPECT_EQ(count_drawn(trail_left(stage, 0.9, track::Surface::asphalt), kWhole), 0);
  const draw::Canvas rubber = trail_left(stage, 1.1, track::Surface::asphalt);
  EXPECT_NEAR(count_drawn(rubber, kWhole), 2 * 400 * 8, 1200);  // two tyres, 20 m long and about 0.35 m wide
  EXPECT_EQ(count_drawn(rubber, kBesideTheTyres), 0);
  EXPECT_GT(count_drawn(trail_left(stage, 0.5, track::Surface::gravel), kBesideTheTyres), 500);
  EXPECT_EQ(count_drawn(trail_left(stage, 0.5, track::Surface::gravel, {.cars_only = true}), kWhole), 0);
  stage.scene.clear();
  EXPECT_EQ(count_drawn(trail_left(stage, 0.9, track::Surface::asphalt), kWhole), 0);
}

TEST(Trails, SparksFlyFromAWallAndAreSoonGone) {
  Stage stage = oval_stage();
  const Camera camera = from_above({150.0, 0.0}, 0.05);
  stage.observe(
      std::array{sim::Event{.kind = sim::Event::Kind::hit_wall, .car = 0, .speed_mps = 9.0, .position = {150.0, 0.0}}});
  stage.world.tick += 12;
  EXPECT_GT(count_drawn(picture(stage, camera), kWhole), 30);
  stage.world.tick += 120;
  EXPECT_EQ(count_drawn(picture(stage, camera), kWhole), 0);
}

TEST(Scene, AFrameDoesNotDependOnTheFramesBeforeIt) {
  Stage every = oval_stage(3);
  Stage last = oval_stage(3);
  constexpr sim::Command kOffTheRoad{.steer = 25, .throttle = 255};
  for (int frame = 0; frame < 32; ++frame) {
    every.run(0.25, kOffTheRoad);
    picture(every, every.camera(View::chase, kPicture));
  }
  last.run(8.0, kOffTheRoad);
  const Camera camera = last.camera(View::chase, kPicture);
  EXPECT_GT(count_drawn(picture(last, camera), kWhole), 1000);
  EXPECT_EQ(count_differences(picture(every, camera), picture(last, camera), kWhole), 0);
}

}  // namespace
}  // namespace ortholap::view
