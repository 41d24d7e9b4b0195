#include "geo/local_frame.hpp"

#include <gtest/gtest.h>

#include <GeographicLib/Geodesic.hpp>
#include <cmath>

namespace ortholap::geo {
namespace {

const GeographicLib::Geodesic& earth = GeographicLib::Geodesic::WGS84();

Wpos along_geodesic(Wpos from, double heading_deg, double distance_m, double* final_heading_deg = nullptr) {
  Wpos to;
  double heading = 0.0;
  earth.Direct(from.lat_deg, from.lng_deg, heading_deg, distance_m, to.lat_deg, to.lng_deg, heading);
  if (final_heading_deg != nullptr) *final_heading_deg = heading;
  return to;
}

double metres_apart(Wpos a, Wpos b) {
  double metres = 0.0;
  earth.Inverse(a.lat_deg, a.lng_deg, b.lat_deg, b.lng_deg, metres);
  return metres;
}

TEST(LocalFrame, AStraightLineIsAGeodesicAtEveryLatitudeAndAcrossTheAntimeridian) {
  for (const Wpos origin : {Wpos{-85, 10}, {-60, -70}, {0, 179.999}, {1.29, 103.86}, {52.07, -1.02}, {85, -180}}) {
    const LocalFrame frame(origin);
    for (int heading = 0; heading < 360; heading += 15) {
      double final_heading = 0.0;
      const Wpos expected = along_geodesic(origin, heading, 3000.0, &final_heading);
      const Vec2 direction = frame.direction({}, {static_cast<double>(heading)});
      EXPECT_LT(metres_apart(frame.to_wpos(direction * 3000.0), expected), 0.001);
      EXPECT_LT(distance(frame.to_local(expected), direction * 3000.0), 0.001);
      EXPECT_NEAR(std::remainder(frame.heading(direction * 3000.0, direction).deg - final_heading, 360.0), 0.0, 1e-4);
    }
  }
}

TEST(LocalFrame, RefusesSwappedAxesAndNan) {
  EXPECT_THROW(LocalFrame({136.5, 34.8}), std::invalid_argument);
  EXPECT_THROW(LocalFrame({std::nan(""), 0.0}), std::invalid_argument);
}

TEST(RoamingFrame, StaysOnTheGeodesicFor500Kilometres) {
  for (const Wpos origin : {Wpos{35, 136}, {-60, 179}, {80, 0}}) {
    RoamingFrame roaming{LocalFrame(origin)};
    const Vec2 direction = roaming.current().direction({}, {70.0});
    for (int hundreds = 1; hundreds <= 5000; ++hundreds) roaming.follow(direction * (hundreds * 100.0));
    EXPECT_LT(metres_apart(roaming.current().to_wpos(direction * 500'000.0), along_geodesic(origin, 70.0, 500'000.0)),
              1.5);
  }
}

TEST(RoamingFrame, IsTheHomeFrameAgainOnComingHome) {
  RoamingFrame roaming{LocalFrame({52.0, -1.0})};
  roaming.follow({50'000.0, 0.0});
  EXPECT_EQ(roaming.current().anchor(), (Vec2{50'000.0, 0.0}));
  roaming.follow({100.0, 0.0});
  EXPECT_EQ(roaming.current().origin(), (Wpos{52.0, -1.0}));
}

}  // namespace
}  // namespace ortholap::geo
