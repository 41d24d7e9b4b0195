#include "geo/mercator.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "geo/units.hpp"

namespace ortholap::geo {
namespace {

TEST(Mercator, PixelSizesAreThoseOfTheEllipsoid) {
  struct Case {
    double lat_deg, east_west_m, north_south_m;
  };
  for (const Case place : {Case{1.291532, 0.149253, 0.148255},
                           {25.959855, 0.134314, 0.133586},
                           {34.843099, 0.122660, 0.122106},
                           {36.115692, 0.120742, 0.120213},
                           {52.069097, 0.091963, 0.091729}}) {
    EXPECT_NEAR(pixel_size(place.lat_deg, 20).east_west_m, place.east_west_m, 1e-6);
    EXPECT_NEAR(pixel_size(place.lat_deg, 20).north_south_m, place.north_south_m, 1e-6);
  }
}

TEST(Mercator, TileNumbersAreThePublishedOnes) {
  const TileId suzuka = tile_at(Wpos{34.8446, 136.5328}, 18);
  EXPECT_EQ(suzuka, (TileId{18, 230492, 103972}));
  EXPECT_EQ(suzuka.tms_row(), 158171);
  EXPECT_EQ(quadkey(suzuka), "133002032001211300");
  EXPECT_EQ(tile_at(Wpos{52.0718, -1.0164}, 18), (TileId{18, 130331, 86505}));
  EXPECT_EQ(tile_at(Wpos{1.2907, 103.8580}, 18), (TileId{18, 206699, 130132}));
  EXPECT_EQ(tile_at(Wpos{25.9576, -80.2377}, 18), (TileId{18, 72644, 111488}));

  const Epsg3857Box box = epsg3857_box({18, 42077, 101381});
  EXPECT_NEAR(box.x_min_m, -13605026.66, 0.006);
  EXPECT_NEAR(box.y_min_m, 4538830.74, 0.006);
  EXPECT_NEAR(box.x_max_m, -13604873.79, 0.006);
  EXPECT_NEAR(box.y_max_m, 4538983.61, 0.006);
}

TEST(Mercator, TheWorldRepeatsAtTheAntimeridian) {
  EXPECT_EQ(tile_at(Wpos{0.1, 180.0}, 3).x, 0);
  EXPECT_EQ((TileId{3, -1, 2}).wrapped(), (TileId{3, 7, 2}));
  EXPECT_NEAR(from_mercator({1.25, 0.5}).lng_deg, -90.0, 1e-12);
}

TEST(MercatorPatch, AgreesWithProjWithinCentimetres) {
  for (const Wpos origin : {Wpos{1.29, 103.86}, {52.07, -1.02}, {-60.0, 179.9999}}) {
    const LocalFrame frame = LocalFrame(origin).moved_to({3000.0, -2000.0});
    const MercatorPatch patch(frame, {10.0, 20.0});
    for (const Vec2 point : {Vec2{210.0, 20.0}, {-130.0, 160.0}, {10.0, -180.0}}) {
      EXPECT_LT(distance(patch.to_local(to_mercator(frame.to_wpos(point))), point), 0.01);
      EXPECT_LT(distance(frame.to_local(from_mercator(patch.to_mercator(point))), point), 0.01);
    }
  }
}

TEST(MercatorPatch, PixelsASecondAtDokenGiveTheKnownSpeeds) {
  const LocalFrame frame({36.115692, 140.072549});
  const MercatorPatch patch(frame, {});
  const auto kmh_at = [&](double pixels_per_s) {
    const double step = std::ldexp(pixels_per_s / kTilePixels, -20);
    const MercatorPoint from = patch.to_mercator({});
    return mps_to_kmh(length(
        patch.to_local({from.x + step * std::sin(deg_to_rad(168.8)), from.y - step * std::cos(deg_to_rad(168.8))})));
  };
  EXPECT_NEAR(kmh_at(288.0), 124.66, 0.005);
  EXPECT_NEAR(kmh_at(231.4), 100.16, 0.005);
}

}  // namespace
}  // namespace ortholap::geo
