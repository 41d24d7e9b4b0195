#include <GeographicLib/Geodesic.hpp>
#include <set>

#include "tiles/fixture.hpp"
#include "tiles/prefetch/plan.hpp"

namespace ortholap::test {
namespace {

geo::Wpos travelled(geo::Wpos from, double bearing_deg, double distance_m) {
  geo::Wpos to;
  GeographicLib::Geodesic::WGS84().Direct(from.lat_deg, from.lng_deg, bearing_deg, distance_m, to.lat_deg, to.lng_deg);
  return to;
}

TEST(Plan, ACorridorHoldsAllWithinItsMarginAndLittleMore) {
  constexpr double kMarginM = 150.0;
  constexpr int kZoom = 19;
  for (const geo::Wpos start : {kSuzuka, geo::Wpos{-60.0, -70.0}, geo::Wpos{0.0, 179.995}, geo::Wpos{70.0, 20.0}}) {
    const auto list = tiles::tiles_in({.path = {start, travelled(start, 60.0, 2000.0)}, .margin_m = kMarginM}, kZoom);
    const std::set<geo::TileId> planned(list.begin(), list.end());
    const double diagonal_m = 1.42 * 256 * 0.2986 * std::cos(start.lat_deg * std::numbers::pi / 180.0);
    for (int along_m = 0; along_m <= 2000; along_m += 5) {
      for (const double side_deg : {-30.0, 150.0}) {
        const auto beside = [&](double m) {
          return geo::tile_at(travelled(travelled(start, 60.0, along_m), side_deg, m), kZoom);
        };
        ASSERT_TRUE(planned.contains(beside(kMarginM - 0.5))) << start.lat_deg << " " << along_m;
        ASSERT_FALSE(planned.contains(beside(kMarginM + diagonal_m + 1.0))) << start.lat_deg << " " << along_m;
      }
    }
  }
}

TEST(Plan, NoMarginIsTheTileUnderThePlace) {
  EXPECT_THAT(tiles::tiles_in({.path = {kSuzuka}, .margin_m = 0.0}, 18), ElementsAre(kSuzukaTile));
}

TEST(Plan, AnAbsurdAreaIsRefused) {
  for (const double margin_m : {3e4, 2e7}) {
    EXPECT_THAT(refusal_of([&] { tiles::tiles_in({.path = {kSuzuka}, .margin_m = margin_m}, 19); }),
                HasSubstr("more than 250000 tiles"));
  }
}

}  // namespace
}  // namespace ortholap::test
