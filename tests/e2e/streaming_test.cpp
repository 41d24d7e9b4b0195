#include <cairo.h>

#include <cmath>
#include <numbers>

#include "e2e/game.hpp"
#include "tile_server/tile_server.hpp"

namespace ortholap::test {
namespace {

class Prefetched : public Game, public testing::WithParamInterface<std::string> {};

TEST_P(Prefetched, AWholeLapOfflineMissesNoTile) {
  const TileServer server(
      {.script = [picture = flat_png(256, 0xff607050)](const TileRequest&) { return TileReply{.body = picture}; }});
  const std::string source = " --cache tiles --max-zoom 17 --tiles " + server.url_template();
  ASSERT_EQ(run("ortholap-prefetch " + GetParam() + source).status, 0);
  const std::size_t requests = server.requests().size();

  const Json tiles = report(GetParam() + source + " --offline --autopilot --laps 1 --fps 10 --size 640x360")["tiles"];
  EXPECT_EQ(tiles["missing"], 0);
  EXPECT_GT(tiles["from_cache"], 0);
  EXPECT_EQ(server.requests().size(), requests);
}

INSTANTIATE_TEST_SUITE_P(Five, Prefetched, testing::Values("suzuka", "silverstone", "marina_bay", "miami", "doken"),
                         [](const auto& course) { return course.param; });

TEST_F(Game, TilesStreamOneRequestAFrameWithNoBlankFrameAndAreCached) {
  const TileServer server;
  const std::string drive =
      "doken --cruise 200 --seconds 1 --cache tiles --size 320x240 --tiles " + server.url_template();
  ASSERT_EQ(run("ortholap --headless --report live.json " + drive).status, 0);
  const Json live = Json::parse(sandbox.read("live.json"));
  EXPECT_EQ(live["frames"]["count"], 60);
  EXPECT_EQ(live["frames"]["blank"], 0);
  EXPECT_EQ(live["tiles"]["max_started_per_frame"], 1);
  EXPECT_GT(live["tiles"]["downloaded"], 0);
  EXPECT_GT(report(drive)["tiles"]["from_cache"], 0);
}

TEST_F(Game, AServerThatNeverAnswersStopsNeitherTheDriveNorQuitting) {
  const TileServer server({.script = [](const TileRequest&) { return TileReply{.fault = Fault::hang}; }});
  ASSERT_EQ(run("ortholap --headless --report r.json --cruise 100 --seconds 0.5 --cache tiles --size 160x120 --tiles " +
                server.url_template())
                .status,
            0);
  EXPECT_EQ(Json::parse(sandbox.read("r.json"))["frames"]["blank"], 0);
}

// A photo that is black but for a white disc round one place, by the slippy-map formula.
TileScript disc_at(double lat_deg, double lng_deg) {
  return [=](const TileRequest& request) {
    const double world_px = std::ldexp(256.0, request.tile->z);
    const double x = (lng_deg + 180.0) / 360.0 * world_px - request.tile->x * 256.0;
    const double y =
        (1.0 - std::asinh(std::tan(lat_deg * std::numbers::pi / 180.0)) / std::numbers::pi) / 2.0 * world_px -
        request.tile->y * 256.0;
    if (std::abs(x - 128.0) > 150.0 || std::abs(y - 128.0) > 150.0) return TileReply{.body = flat_png(256, 0xff000000)};
    return TileReply{.body = png_of(256, [=](int column, int row) {
                       return std::hypot(column + 0.5 - x, row + 0.5 - y) < 12.0 ? 0xffffffffU : 0xff000000U;
                     })};
  };
}

TEST_F(Game, APlaceInAPhotoLandsWithinAPixelOfWhereTheReportPutsIt) {
  const TileServer server({.script = disc_at(52.0003, -0.9996)});
  const Json camera = report(
      "--at 52,-1 --heading 37 --seconds 0 --scale 0.25 --size 640x640 --paint off --hud off --screenshot s.png "
      "--tiles " +
      server.url_template())["camera"];
  double metres = 0.0;
  double bearing_deg = 0.0;
  double unused_deg = 0.0;
  GeographicLib::Geodesic::WGS84().Inverse(camera["lat"], camera["lng"], 52.0003, -0.9996, metres, bearing_deg,
                                           unused_deg);
  const double turn_rad = (bearing_deg - camera["heading_deg"].get<double>()) * std::numbers::pi / 180.0;
  const double expected_x = 320.0 + std::sin(turn_rad) * metres / 0.25;
  const double expected_y = 320.0 - std::cos(turn_rad) * metres / 0.25;

  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> shot(
      cairo_image_surface_create_from_png((sandbox / "s.png").c_str()), cairo_surface_destroy);
  ASSERT_EQ(cairo_image_surface_get_width(shot.get()), 640);
  const auto* pixels = reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(shot.get()));
  double weight = 0.0;
  double x_sum = 0.0;
  double y_sum = 0.0;
  for (int y = static_cast<int>(expected_y) - 30; y < expected_y + 30; ++y) {
    for (int x = static_cast<int>(expected_x) - 30; x < expected_x + 30; ++x) {
      const double blue = pixels[y * 640 + x] & 0xffU;
      weight += blue;
      x_sum += blue * (x + 0.5);
      y_sum += blue * (y + 0.5);
    }
  }
  EXPECT_NEAR(x_sum / weight, expected_x, 0.5);
  EXPECT_NEAR(y_sum / weight, expected_y, 0.5);
}

}  // namespace
}  // namespace ortholap::test
