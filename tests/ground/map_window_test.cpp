#include "view/atlas/map_window.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "map_writer/map_writer.hpp"
#include "view/atlas/street_labels.hpp"

namespace ortholap::view {
namespace {

TEST(MapWindow, HasNorthUpAndTheScaleOfItsLatitude) {
  const MapWindow window({34.843099, 136.54}, 20.0, {800, 600});
  EXPECT_NEAR(window.metres_per_pixel(), 0.122660, 1e-6);
  EXPECT_GT(window.place_at({400.0, 0.0}).lat_deg, 34.843099);
  EXPECT_NEAR(window.place_at({400.0, 0.0}).lng_deg, 136.54, 1e-9);
}

TEST(MapWindow, ZoomsAboutAPixelAndPansOverTheAntimeridian) {
  MapWindow window({-16.8, 179.999}, 14.0, {800, 600});
  const geo::Wpos east = window.place_at({700.0, 100.0});
  EXPECT_LT(east.lng_deg, -179.9);
  window.zoom_by(2.7, {700.0, 100.0});
  window.pan({-30.0, 20.0});
  EXPECT_LT(pixels_between(window.pixel_of(east), {670.0, 120.0}), 1e-3);
  window.zoom_by(-99.0, {});
  window.pan({0.0, 1e6});
  EXPECT_TRUE(geo::is_on_map(window.place_at({})));
}

TEST(MapWindow, FitsPlacesIntoAPartOfTheScreen) {
  MapWindow window({0.0, 0.0}, 3.0, {800, 600});
  const std::array<geo::Wpos, 2> places{{{50.0, 179.9}, {50.01, -179.9}}};
  window.fit(places, {300.0, 0.0, 400.0, 500.0}, 18.0);
  EXPECT_NEAR(window.pixel_of(places[0]).x, 300.0, 1e-3);
  EXPECT_NEAR(window.pixel_of(places[1]).x, 700.0, 1e-3);
}

TEST(StreetLabels, ANameRunsAlongItsStreetWhereItFits) {
  const geo::LocalFrame frame({43.745, 7.415});
  const land::LoadedMap map =
      test::DrawnMap(
          frame,
          {{"transportation_name", {{"name", std::string("Rue Caroline")}}, {{{0.0, -100.0}, {0.0, 100.0}}}, false}})
          .loaded();
  const auto inked = [&](double zoom) {
    draw::Canvas canvas({200, 200});
    EXPECT_TRUE(StreetLabels().draw(canvas, {frame.origin(), zoom, canvas.size()}, map, 12.0));
    geo::Bounds box({100.0, 100.0});
    for (int y = 0; y < 200; ++y) {
      for (int x = 0; x < 200; ++x) {
        if (canvas.row(y)[x] != 0) box.add({1.0 * x, 1.0 * y});
      }
    }
    return box.size();
  };
  EXPECT_GT(inked(17.0).y, 55.0);
  EXPECT_LT(inked(17.0).x, 20.0);
  EXPECT_EQ(inked(14.0).y, 0.0);
}

}  // namespace
}  // namespace ortholap::view
