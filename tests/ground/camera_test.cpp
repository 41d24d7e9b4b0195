#include <gtest/gtest.h>

#include "ground/fixtures.hpp"
#include "view/camera/camera_rig.hpp"
#include "view/camera/lens.hpp"

namespace ortholap::test {
namespace {

using view::Camera;
using view::CameraRig;
using view::CameraTarget;
using view::View;

constexpr draw::Size kFullHd{1920, 1080};
constexpr double kFrameS = 1.0 / 60.0;
constexpr double kBrakingMps2 = 25.0;

CameraTarget driving(geo::Vec2 position, double heading_deg, double speed_mps) {
  return {.pose = {position, towards(heading_deg)},
          .velocity_mps = towards(heading_deg) * speed_mps,
          .braking_distance_m = speed_mps * speed_mps / (2.0 * kBrakingMps2)};
}

// Full throttle to 330 km/h, hard braking, a hairpin, and away through a fast bend.
std::vector<CameraTarget> hard_drive(double step_s) {
  std::vector<CameraTarget> targets;
  geo::Vec2 position;
  double heading_deg = 30.0;
  double speed_mps = 0.0;
  for (int step = 0; step * step_s < 20.0; ++step) {
    const double time_s = (step + 0.5) * step_s;
    const bool braking = time_s > 9.0 && time_s < 12.0;
    const bool hairpin = time_s >= 12.0 && time_s < 14.5;
    speed_mps += (braking ? -kBrakingMps2 : hairpin ? 0.0 : time_s < 9.0 ? 10.2 : 13.0) * step_s;
    heading_deg += (hairpin ? 72.0 : time_s > 17.0 ? -25.0 : 0.0) * step_s;
    position += towards(heading_deg) * (speed_mps * step_s);
    targets.push_back(driving(position, heading_deg, speed_mps));
  }
  return targets;
}

bool on_screen(const Camera& camera, geo::Vec2 point, double inset_px) {
  const auto projected = camera.project(point);
  return projected && draw::Rect{0.0, 0.0, 1.0 * camera.size.width, 1.0 * camera.size.height}.inset(inset_px).contains(
                          projected->at);
}

TEST(Camera, LooksStraightDownAtTheStatedScale) {
  const Camera camera = looking_down({100.0, 200.0}, 90.0, 0.5, {800, 600});
  const view::Projected point = *camera.project({110.0, 195.0});  // 10 m east is up, and 5 m south is to the right
  EXPECT_DOUBLE_EQ(point.at.x, 410.0);
  EXPECT_DOUBLE_EQ(point.at.y, 280.0);
  EXPECT_DOUBLE_EQ(point.east_px.y, -2.0);
  EXPECT_DOUBLE_EQ(point.north_px.x, -2.0);
  EXPECT_DOUBLE_EQ(point.pixels_per_metre, 2.0);
}

TEST(Camera, ASteadyOneNeverRollsAndZoomsInFarLess) {
  struct Movement {
    double roll_rad = 0.0;
    double zoom_in = 0.0;
  };
  const auto movement_of = [](View view, bool steady) {
    CameraRig rig;
    Movement moved;
    double widest = 0.0;
    for (CameraTarget target : hard_drive(kFrameS)) {
      target.steer = 1.0;
      target.rise_per_m = {0.1, 0.0};
      const Camera camera = rig.follow(target, {.view = view, .size = kFullHd, .steady = steady}, kFrameS);
      widest = std::max(widest, camera.metres_per_pixel);
      moved.roll_rad = std::max(moved.roll_rad, std::abs(camera.lean_rad));
      moved.zoom_in = std::max(moved.zoom_in, std::log(widest / camera.metres_per_pixel));
    }
    return moved;
  };
  for (const View view : {View::chase, View::cockpit}) {
    EXPECT_GT(movement_of(view, false).roll_rad, 0.03);
    EXPECT_EQ(movement_of(view, true).roll_rad, 0.0);
  }
  EXPECT_LT(movement_of(View::heading, true).zoom_in, movement_of(View::heading, false).zoom_in / 3.0);
}

TEST(Camera, ProjectsThePlaceUnderAPixelBackOntoIt) {
  for (const View view : {View::heading, View::north, View::chase, View::high}) {
    CameraTarget car = driving({-40.0, 900.0}, 217.0, 50.0);
    car.steer = 1.0;
    const Camera camera = CameraRig().follow(car, {view, kFullHd}, 0.0);
    for (const draw::Point pixel : {draw::Point{0.0, 380.0}, {1900.0, 1079.0}, {960.0, 540.0}}) {
      const geo::Vec2 ground = *camera.ground_at(pixel);
      const view::Projected back = *camera.project(ground);
      EXPECT_NEAR(back.at.x, pixel.x, 1e-6);
      EXPECT_NEAR(back.at.y, pixel.y, 1e-6);
      const auto moved = [&](geo::Vec2 by) { return camera.project(ground + by * 5e-5)->at; };
      EXPECT_NEAR((moved({1.0, 0.0}).y - moved({-1.0, 0.0}).y) * 1e4, back.east_px.y, 1e-3);
      EXPECT_NEAR((moved({0.0, 1.0}).x - moved({0.0, -1.0}).x) * 1e4, back.north_px.x, 1e-3);
    }
  }
}

TEST(Camera, ChaseViewHasSkyAboveAHorizonAndNothingBehindTheEye) {
  const Camera camera = CameraRig().follow(driving({}, 0.0, 50.0), {View::chase, kFullHd}, 0.0);
  EXPECT_FALSE(camera.ground_at({960.0, 100.0}));
  EXPECT_GT(camera.ground_at({960.0, 320.0})->y, 200.0);
  EXPECT_FALSE(camera.project({0.0, -60.0}));
  EXPECT_FALSE(camera.project({0.0, 5000.0}));
  EXPECT_LT(camera.project({}, 1.0)->at.y, camera.project({})->at.y - 10.0);
}

TEST(Camera, FromAboveTallThingsLeanOutwardsUnlessTheScaleIsFixed) {
  const auto lean_px = [](std::optional<double> scale) {
    const Camera camera = CameraRig().follow(driving({}, 0.0, 30.0), {View::heading, kFullHd, 1.0, scale}, 0.0);
    const geo::Vec2 house = camera.centre + geo::Vec2{60.0, 0.0};
    return camera.project(house, 30.0)->at.x - camera.project(house)->at.x;
  };
  EXPECT_GT(lean_px(std::nullopt), 30.0);
  EXPECT_EQ(lean_px(0.15), 0.0);
}

TEST(CameraRig, FromHighAt300KmhAnd720pTheCarIs32PixelsLongAnd200MetresAreInSight) {
  for (const double slope : {-0.08, 0.0, 0.08}) {
    CameraTarget car = driving({}, 0.0, geo::kmh_to_mps(300.0));
    car.car_length_m = 5.4;
    car.rise_per_m = {0.0, slope};
    const Camera camera = CameraRig().follow(car, {View::high, {1280, 720}}, 0.0);
    const auto row = [&](double ahead_m) { return camera.project({0.0, ahead_m}, slope * ahead_m)->at.y; };
    EXPECT_GE(row(-2.7) - row(2.7), 32.0) << slope;
    EXPECT_GT(row(200.0), 0.0) << slope;
  }
}

TEST(CameraRig, TiltsWithAHillAndLeansWithABankButNeverJumps) {
  for (const View view : {View::chase, View::cockpit}) {
    CameraRig rig;
    CameraTarget car = driving({}, 0.0, 60.0);
    const Camera level = rig.follow(car, {view, kFullHd}, 0.0);
    car.rise_per_m = {0.2, 0.15};
    Camera camera = level;
    for (int frame = 0; frame < 120; ++frame) {
      const Camera next = rig.follow(car, {view, kFullHd}, kFrameS);
      EXPECT_LT(std::abs(next.down_rad - camera.down_rad), 0.3 * std::atan(0.15));
      camera = next;
    }
    EXPECT_GT(level.down_rad - camera.down_rad, 0.6 * std::atan(0.15));
    EXPECT_GT(camera.lean_rad, 0.4 * std::atan(0.2));
  }
}

TEST(CameraRig, TheBoomStopsShortOfWhatIsInTheWayAndDucksUnderARoof) {
  CameraTarget car = driving({}, 0.0, 80.0);
  const double usual_m = -view::Lens(CameraRig().follow(car, {View::chase, kFullHd}, 0.0)).eye().y;
  ASSERT_GT(usual_m, 8.0);
  const auto wall_5_m_behind = [](view::Vec3 from, view::Vec3 to) { return std::min(5.0 / (from.y - to.y), 1.0); };
  EXPECT_NEAR(view::Lens(CameraRig().follow(car, {View::chase, kFullHd}, 0.0, wall_5_m_behind)).eye().y, -5.0, 1e-6);
  car.headroom_m = 4.0;
  EXPECT_NEAR(view::Lens(CameraRig().follow(car, {View::chase, kFullHd}, 0.0)).eye().z, 4.0, 1e-6);
}

TEST(CameraRig, ATracksideCameraStaysAtItsPostAndKeepsTheCarInTheMiddle) {
  CameraRig rig;
  for (const double north_m : {-100.0, 0.0, 40.0}) {
    CameraTarget car = driving({0.0, north_m}, 0.0, 60.0);
    car.post = {12.0, 0.0, 6.0};
    const Camera camera = rig.follow(car, {View::trackside, kFullHd}, kFrameS);
    EXPECT_LT(length(view::Lens(camera).eye() - car.post), 1e-6);
    EXPECT_TRUE(on_screen(camera, car.pose.position, 400.0));
    EXPECT_GT(camera.project(car.pose.position)->pixels_per_metre, 40.0);
  }
}

TEST(CameraRig, LeansSlightlyIntoATurn) {
  CameraTarget car = driving({}, 0.0, 50.0);
  car.steer = 1.0;
  const Camera camera = CameraRig().follow(car, {View::chase, kFullHd}, 0.0);
  // A rider who leans left sees the horizon rise on the left.
  const draw::Point left = camera.project({-300.0, 500.0})->at;
  const draw::Point right = camera.project({300.0, 500.0})->at;
  const double lean_deg = geo::rad_to_deg(std::atan2(right.y - left.y, right.x - left.x));
  EXPECT_GT(lean_deg, 1.0);
  EXPECT_LT(lean_deg, 5.0);
}

TEST(CameraRig, AlwaysShowsTheCarAndItsBrakingDistancePlusASecond) {
  for (const View view : {View::heading, View::north, View::chase, View::high}) {
    for (const draw::Size size : {kFullHd, {800, 600}, {600, 1000}}) {
      CameraRig rig;
      for (const CameraTarget& car : hard_drive(kFrameS)) {
        const Camera camera = rig.follow(car, {view, size}, kFrameS);
        const double speed_mps = length(car.velocity_mps);
        const double sight_m =
            std::max(car.braking_distance_m + speed_mps, speed_mps >= geo::kmh_to_mps(300.0) ? 200.0 : 0.0);
        ASSERT_TRUE(on_screen(camera, car.pose.position, 100.0));
        ASSERT_TRUE(on_screen(camera, car.pose.position + car.pose.forward * sight_m, -0.01)) << speed_mps;
      }
    }
  }
}

TEST(CameraRig, MovesSmoothlyAndTheSameAtAnyFrameRate) {
  const auto last_camera = [](double step_s) {
    CameraRig rig;
    std::optional<Camera> last;
    for (const CameraTarget& car : hard_drive(step_s)) {
      const Camera camera = rig.follow(car, {View::heading, kFullHd}, step_s);
      EXPECT_LT(std::abs(std::log(camera.metres_per_pixel / last.value_or(camera).metres_per_pixel)), 0.7 * step_s);
      last = camera;
    }
    return *last;
  };
  const Camera slow = last_camera(1.0 / 30.0);
  const Camera fast = last_camera(1.0 / 144.0);
  EXPECT_NEAR(slow.metres_per_pixel / fast.metres_per_pixel, 1.0, 0.02);
  EXPECT_GT(dot(slow.up, fast.up), std::cos(geo::deg_to_rad(3.0)));
}

TEST(CameraRig, HoldsItsHeadingThroughASpinAndThenSwingsRoundGently) {
  CameraRig rig;
  Camera camera = rig.follow(driving({}, 0.0, 40.0), {View::heading, kFullHd}, 0.0);
  for (int frame = 0; frame < 90; ++frame) {
    CameraTarget car = driving({}, frame * 6.0, 0.0);
    car.velocity_mps = {0.0, 30.0};
    car.out_of_control = true;
    camera = rig.follow(car, {View::heading, kFullHd}, kFrameS);
    ASSERT_NEAR(camera.up.y, 1.0, 1e-9);
  }
  for (int frame = 0; frame < 180; ++frame) {
    const geo::Vec2 before = camera.up;
    camera = rig.follow(driving({}, 174.0, 0.0), {View::heading, kFullHd}, kFrameS);
    ASSERT_GT(dot(before, camera.up), std::cos(geo::deg_to_rad(180.0 * kFrameS)));
  }
  EXPECT_GT(dot(camera.up, towards(174.0)), 0.9999);
}

TEST(CameraRig, ObeysAFixedScaleTheZoomKeysTrueNorthAndACut) {
  CameraTarget car = driving({}, 100.0, 80.0);
  car.north = towards(3.0);
  CameraRig rig;
  const double usual = rig.follow(car, {View::north, kFullHd}, kFrameS).metres_per_pixel;
  EXPECT_NEAR(rig.follow(car, {View::north, kFullHd, 2.0}, kFrameS).metres_per_pixel, usual / 2.0, 1e-3);
  const Camera fixed = rig.follow(car, {View::north, kFullHd, 1.0, 0.02}, kFrameS);
  EXPECT_EQ(fixed.metres_per_pixel, 0.02);
  EXPECT_EQ(fixed.up, car.north);
  EXPECT_TRUE(on_screen(fixed, {}, 100.0));

  rig.follow(car, {View::heading, kFullHd}, kFrameS);
  rig.cut();
  EXPECT_NEAR(rig.follow(driving({}, 270.0, 0.0), {View::heading, kFullHd}, kFrameS).up.x, -1.0, 1e-9);
}

TEST(CameraRig, ForeseesItsOwnFramesWellEnoughToChooseTheirTiles) {
  constexpr std::size_t kAhead = 45;
  const std::vector<CameraTarget> drive = hard_drive(kFrameS);
  CameraRig rig;
  std::vector<Camera> cameras;
  cameras.reserve(drive.size());
  for (const CameraTarget& car : drive) cameras.push_back(rig.follow(car, {View::heading, kFullHd}, kFrameS));
  for (std::size_t frame = 60; frame + kAhead < drive.size(); frame += 10) {
    const CameraTarget& car = drive[frame + kAhead];
    const Camera foreseen = view::foresee(cameras[frame], car.pose, length(car.velocity_mps), kAhead * kFrameS);
    EXPECT_NEAR(foreseen.metres_per_pixel / cameras[frame + kAhead].metres_per_pixel, 1.0, 0.1) << frame;
    EXPECT_GT(dot(foreseen.up, cameras[frame + kAhead].up), std::cos(geo::deg_to_rad(10.0))) << frame;
  }
}

}  // namespace
}  // namespace ortholap::test
