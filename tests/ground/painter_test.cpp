#include <gtest/gtest.h>

#include <map>
#include <set>

#include "ground/fixtures.hpp"
#include "land/circuit/stands.hpp"
#include "support/shapes.hpp"
#include "view/paint/sky.hpp"
#include "view/paint/wet_paint.hpp"

namespace ortholap::test {
namespace {

using view::Texture;

constexpr std::uint32_t kSand = 0xffd0a060;

std::shared_ptr<const land::Image> image_of(int side, const std::function<std::uint32_t(int x, int y)>& colour) {
  auto image = std::make_shared<land::Image>(land::Image{side, side, true, {}});
  for (int pixel = 0; pixel < side * side; ++pixel) {
    image->pixels.push_back(colour(pixel % side, pixel / side));
    image->opaque = image->opaque && image->pixels.back() >= 0xff000000;
  }
  return image;
}

view::PhotoLayer plain_layer(int zoom, std::uint32_t colour) {
  view::PhotoLayer layer{zoom, {}};
  layer.images.fill(image_of(256, [colour](int /*x*/, int /*y*/) { return colour; }));
  return layer;
}

// The painted ground round a track, read by place.
class Easel {
 public:
  explicit Easel(track::TrackDef def, std::vector<view::PhotoLayer> photos = {}, bool paint_track = true)
      : track(track_of(std::move(def))), painter_({frame_, track, paint_track}), photos_(std::move(photos)) {}

  std::uint32_t at(geo::Vec2 point) {
    constexpr int kZoom = 21;
    const geo::MercatorPoint place = geo::to_mercator(frame_.to_wpos(point));
    const geo::TileId tile = geo::tile_at(place, kZoom);
    if (!painted_.contains(tile))
      painted_[tile] = painter_.paint({.tile = tile, .photos = photos_, .wet_steps = wet_steps});
    const auto texel = [](double unit) {
      return static_cast<int>(std::fmod(std::ldexp(unit, kZoom), 1.0) * 256.0) + 1;
    };
    return painted_[tile]->row(texel(place.y))[texel(place.x)];
  }

  std::shared_ptr<const track::Track> track;
  int wet_steps = 0;

 private:
  geo::LocalFrame frame_{kSuzuka};
  view::Painter painter_;
  std::vector<view::PhotoLayer> photos_;
  std::map<geo::TileId, std::shared_ptr<const Texture>> painted_;
};

bool is_white(std::uint32_t pixel) { return std::min({red(pixel), green(pixel), blue(pixel)}) > 195; }
bool is_asphalt(std::uint32_t pixel) {
  return red(pixel) < 115 && std::abs(red(pixel) - green(pixel)) < 8 && blue(pixel) >= green(pixel);
}
bool is_grass(std::uint32_t pixel) { return green(pixel) > red(pixel) + 20 && green(pixel) > blue(pixel) + 30; }

track::TrackDef street_oval() {
  track::TrackDef def = oval_track();
  def.walled = true;
  return def;
}

TEST(Painter, RainDarkensTheRoadAndLeavesPuddlesOnIt) {
  Easel dry(oval_track());
  Easel wet(oval_track());
  wet.wet_steps = view::kWetSteps;
  int darker = 0;
  int brighter = 0;
  for (int step = 0; step < 200; ++step) {
    const geo::Vec2 point = dry.track->pose_at(100.0 + 0.25 * step, 3.0).position;
    darker += green(wet.at(point)) < 0.85 * green(dry.at(point)) ? 1 : 0;
    brighter += green(wet.at(point)) > green(dry.at(point)) ? 1 : 0;
  }
  EXPECT_GT(darker, 80);
  EXPECT_GT(brighter, 5);
}

TEST(Painter, TilesInViewFollowTheWeatherBothWays) {
  Land land({geo::LocalFrame(kSuzuka), track_of(oval_track())});
  const view::Camera camera = looking_down({100.0, 0.0}, 0.0, 0.6, {64, 64});
  const auto display = render::open_memory_display(camera.size, render::Renderer::cpu);
  const auto green_at = [&](double wetness) {
    land.ground.set_weather(wetness, wetness);
    const draw::Canvas picture = picture_of(land.settled(camera), *display);
    int sum = 0;
    for (int y = 0; y < 64; ++y) sum += green(picture.row(y)[32]);
    return sum / 64;
  };
  const int dry = green_at(0.0);
  EXPECT_LT(green_at(1.0), dry - 8);
  EXPECT_EQ(green_at(0.0), dry);
}

TEST(Painter, PaintsEachSurfaceWhereTheCarMeetsIt) {
  Easel easel(oval_track());
  std::map<track::Surface, int> seen;
  int red_blocks = 0;
  for (int index = 120; index < 300; index += 3) {
    for (const double offset_m : {-15.0, -8.8, -6.4, 0.0, 4.0, 6.4, 11.0}) {
      const auto surface_near = [&](int by) { return easel.track->surface_at({index + by, 0.0, offset_m}); };
      const track::Surface surface = surface_near(0);
      if (surface_near(-2) != surface || surface_near(2) != surface) continue;
      const std::uint32_t pixel =
          easel.at(easel.track->pose_at(easel.track->station(index).s_m + 0.5, offset_m).position);
      const bool kerb_red = red(pixel) > 180 && green(pixel) < 70;
      ++seen[surface];
      red_blocks += kerb_red ? 1 : 0;
      switch (surface) {
        case track::Surface::asphalt: EXPECT_TRUE(is_asphalt(pixel)) << index; break;
        case track::Surface::kerb: EXPECT_TRUE(kerb_red || is_white(pixel)) << index; break;
        case track::Surface::gravel:
          EXPECT_TRUE(red(pixel) > green(pixel) && green(pixel) > blue(pixel) + 20) << index;
          break;
        case track::Surface::grass:
          EXPECT_GT(green(pixel), std::max(red(pixel), blue(pixel))) << index << " " << offset_m;
          break;
      }
    }
  }
  EXPECT_EQ(seen.size(), 4U);
  EXPECT_NEAR(red_blocks, seen[track::Surface::kerb] / 2.0, 3.0);
}

TEST(Painter, MarksEdgesGridBoxesSectorsAndAChequeredFinish) {
  Easel easel(oval_track());
  EXPECT_TRUE(is_white(easel.at({40.0, 5.88})));
  EXPECT_TRUE(is_white(easel.at({40.0, -5.88})));
  for (const geo::Pose& slot : easel.track->grid()) EXPECT_GT(red(easel.at(slot.position + slot.forward * 3.1)), 180);
  const std::uint32_t sector = easel.at(easel.track->pose_at(*easel.track->gates().front().s_m).position);
  EXPECT_TRUE(red(sector) > 200 && blue(sector) < 100);
  // Fifteen squares of 0.8 m span the road.
  for (int square = -7; square < 7; ++square)
    EXPECT_GT(difference(easel.at({0.0, square * 0.8}), easel.at({0.0, square * 0.8 + 0.8})), 200);
}

TEST(Painter, LaysTheUpperRoadOverTheLowerAtACrossing) {
  Easel easel(figure_of_eight_track());
  const track::Bridge& bridge = easel.track->bridges().front();
  const double over_s_m = bridge.from_s_m + easel.track->ahead_m(bridge.from_s_m, bridge.to_s_m) / 2.0;
  EXPECT_TRUE(is_white(easel.at(easel.track->pose_at(over_s_m, 5.88).position)));
  EXPECT_TRUE(is_asphalt(easel.at(easel.track->pose_at(bridge.under_s_m, 5.88).position)));
}

TEST(Painter, LetsASharpPhotoShowThroughExceptOnAStreetCircuit) {
  Easel open(oval_track(), {plain_layer(18, kSand)});
  EXPECT_EQ(open.at({40.0, 9.0}), kSand);
  EXPECT_GT(red(open.at({40.0, 0.0})), blue(open.at({40.0, 0.0})) + 50);
  EXPECT_TRUE(is_white(open.at({40.0, 5.88})));

  Easel street(street_oval(), {plain_layer(18, kSand)});
  EXPECT_EQ(street.at({40.0, 15.0}), kSand);
  EXPECT_TRUE(is_asphalt(street.at({40.0, 0.0})));
  const track::Station& station = street.track->station_at(40.0);
  EXPECT_TRUE(is_white(street.at(station.beside(station.left.wall_m + 0.56))));
}

TEST(Painter, GivesThePhotosRoadGrainAndLeavesItsRunOffAlone) {
  Easel easel(oval_track(), {plain_layer(18, kSand)});
  std::set<std::uint32_t> colours;
  for (int step = 0; step < 100; ++step) colours.insert(easel.at({40.0 + step * 0.07, 0.0}));
  EXPECT_GT(colours.size(), 15U);
  int traps = 0;
  for (std::size_t index = 0; index < easel.track->stations().size(); index += 60) {
    const track::Station& station = easel.track->stations()[index];
    if (station.right.gravel_m < 14.0) continue;
    EXPECT_EQ(easel.at(station.beside(-12.0)), kSand);
    ++traps;
  }
  EXPECT_GT(traps, 0);
}

TEST(Painter, IsTintedByACoarsePhotoAndKeepsItsGrain) {
  Easel bare(oval_track());
  Easel tinted(oval_track(), {plain_layer(14, kSand)});
  EXPECT_TRUE(is_asphalt(tinted.at({40.0, 0.0})));
  std::set<std::uint32_t> colours;
  double redder = 0.0;
  for (int step = 0; step < 100; ++step) {
    const geo::Vec2 point{step * 0.3, -200.0};
    colours.insert(tinted.at(point));
    redder += (red(tinted.at(point)) - red(bare.at(point))) / 100.0;
  }
  EXPECT_GT(colours.size(), 15U);
  EXPECT_GT(redder, 20.0);
}

TEST(Painter, WithPaintOffShowsOnlyThePhotoHoweverCoarse) {
  for (const int zoom : {13, 18, 21}) EXPECT_EQ(Easel(street_oval(), {plain_layer(zoom, kSand)}, false).at({}), kSand);
}

TEST(Painter, FillsATransparentPhotoFromTheNextAndThenWithPaint) {
  const view::PhotoLayer half_black = plain_layer(19, 0x80000000);
  EXPECT_LE(difference(Easel({}, {half_black, plain_layer(17, kSand)}).at({}), 0x685030), 1);
  EXPECT_TRUE(is_grass(Easel(oval_track(), {plain_layer(19, 0)}).at({40.0, 11.0})));
}

TEST(Painter, ResamplesARampExactlyAcrossThePhotosEdgeAtAnySize) {
  for (const int side : {256, 512}) {
    for (const int deeper : {0, 1, 3}) {
      // Red rises by four a pixel, through 128 at the western edge of the middle photo.
      const auto ramp_from = [side](int shift) {
        return image_of(
            side, [shift](int x, int /*y*/) { return 0xff000000 | std::clamp(130 + 4 * (x + shift), 0, 255) << 16U; });
      };
      view::PhotoLayer layer{18, {}};
      layer.images[3] = ramp_from(-side);
      layer.images[4] = ramp_from(0);
      const auto out = std::make_unique<Texture>();
      view::resample({18 + deeper, 100 << deeper, 100 << deeper}, layer, *out);
      const double pixels_per_texel = side / 256.0 / (1 << deeper);
      for (int x = 0; x < 12; ++x)
        EXPECT_NEAR(red(out->row(100)[x]), 128.0 + 4.0 * (x - 0.5) * pixels_per_texel, 0.6) << side << " " << deeper;
    }
  }
}

// The most texels that differ plainly along the line that a tile shares with its neighbour to the east or south.
int seam_texels(const view::Painter& painter, geo::TileId tile) {
  const auto here = painter.paint({tile, {}});
  const auto east = painter.paint({geo::TileId{tile.z, tile.x + 1, tile.y}.wrapped(), {}});
  const auto south = painter.paint({{tile.z, tile.x, tile.y + 1}, {}});
  int across = 0;
  int down = 0;
  for (int i = 0; i < Texture::kSide; ++i) {
    across += difference(here->row(i)[257], east->row(i)[1]) > 12 ? 1 : 0;
    down += difference(here->row(257)[i], south->row(1)[i]) > 12 ? 1 : 0;
  }
  return std::max(across, down);
}

TEST(Painter, PaintsNeighboursThatJoinEvenAcrossTheAntimeridian) {
  const geo::LocalFrame frame({-16.8, 180.0});
  for (const track::TrackDef& def : {oval_track(), street_oval(), track::TrackDef{}}) {
    const view::Painter painter({frame, track_of(def)});
    for (const int zoom : {17, 19, 21}) {
      for (const geo::Vec2 point :
           {geo::Vec2{-0.1, 0.0}, {-0.1, -30.0}, {-60.0, 35.0}, {370.0, 60.0}, {200.0, -70.0}}) {
        EXPECT_LE(seam_texels(painter, geo::tile_at(frame.to_wpos(point), zoom)), 2)
            << zoom << " at " << point.x << "," << point.y << " " << def.walled;
      }
    }
  }
}

TEST(Painter, KeepsStandsOffTheRoadAndItsGravel) {
  const auto track = track_of(figure_of_eight_track());
  const std::vector<land::Stand> stands = land::plan_stands(*track);
  ASSERT_FALSE(stands.empty());
  for (const land::Stand& stand : stands) {
    for (int index = stand.first; index <= stand.last; index += 2) {
      for (const double depth_m : {0.0, stand.depth_m}) {
        const track::Place place = track->locate_anywhere(stand.at(index, depth_m));
        EXPECT_EQ(track->surface_at(place), track::Surface::grass);
      }
    }
  }
}

TEST(Sky, JoinsRoundTheCompassAndMeetsTheHaze) {
  for (const view::Skyline skyline : {view::Skyline::hills, view::Skyline::towers, view::Skyline::none}) {
    const view::Camera camera{.view = view::View::chase, .size = {640, 360}, .down_rad = 0.1, .focal_heights = 0.9};
    const render::Layer due_north = view::sky_backdrop(camera, {skyline}).mosaic.layers.at(0);
    const Texture& last = *due_north.cell(-1 - due_north.first_x, -due_north.first_y).texture;
    const Texture& first = *due_north.cell(-due_north.first_x, -due_north.first_y).texture;
    for (int y = 0; y < Texture::kSide; ++y) EXPECT_EQ(last.row(y)[257], first.row(y)[1]) << y;
    EXPECT_EQ(first.row(Texture::kSide - 1)[9], 0xff000000 | view::haze_rgb({skyline}));
  }
}

TEST(Painter, ShowsThePitLaneTheBarriersAndTheTunnel) {
  track::TrackDef def = oval_track();
  def.barriers = true;
  def.pit_lane.emplace();
  def.tunnels = {{800.0, 900.0}};
  Easel easel(def);
  const track::PitLane pit = easel.track->pit_lane().value();
  EXPECT_TRUE(is_asphalt(easel.at(pit.road.pose_at(pit.limited.from_m - 10.0).position)));
  EXPECT_TRUE(is_white(easel.at(pit.road.pose_at(pit.limited.from_m).position)));
  const track::Station& straight = easel.track->station_at(700.0);
  EXPECT_TRUE(is_white(easel.at(straight.beside(straight.left.wall_m + 0.22))));
  EXPECT_LT(green(easel.at(easel.track->pose_at(845.0).position)), 0.75 * green(easel.at(straight.position)));
}

TEST(Painter, LightsAHillThatFacesTheSunAndShadesOneThatDoesNot) {
  // The first straight runs east, and the sun is in the north-west.
  const auto brightness = [](double rise_m) {
    track::TrackDef def = oval_track();
    def.heights = {{425.0, rise_m}, {1276.0, -rise_m}};
    return green(Easel(def, {plain_layer(18, kSand)}).at({0.0, -30.0}));
  };
  EXPECT_EQ(brightness(0.0), green(kSand));
  EXPECT_GT(brightness(25.0), 1.04 * green(kSand));
  EXPECT_LT(brightness(-25.0), 0.96 * green(kSand));
}

}  // namespace
}  // namespace ortholap::test
