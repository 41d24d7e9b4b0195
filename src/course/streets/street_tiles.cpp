#include "course/streets/street_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "geo/tile_frame.hpp"
#include "io/error.hpp"
#include "land/streams.hpp"
#include "tiles/source/choice.hpp"

namespace ortholap::course {

std::vector<geo::TileId> street_tiles(std::span<const geo::Wpos> places, double margin_m, int zoom) {
  std::set<geo::TileId> tiles;
  const double side = std::ldexp(1.0, -zoom);
  const auto index = [&](double mercator) { return static_cast<int>(std::floor(mercator / side)); };
  for (std::size_t i = 0; i < places.size(); ++i) {
    const geo::MercatorPoint from = geo::to_mercator(places[i == 0 ? 0 : i - 1]);
    const geo::MercatorPoint to = geo::to_mercator(places[i]);
    const geo::Vec2 step{std::remainder(to.x - from.x, 1.0), to.y - from.y};
    const double margin = margin_m / geo::parallel_m(places[i].lat_deg);
    const int steps = 1 + index(4.0 * geo::length(step));
    for (int taken = 0; taken <= steps; ++taken) {
      const geo::Vec2 at = geo::Vec2{from.x, from.y} + step * taken / steps;
      for (int y = index(at.y - margin); y <= index(at.y + margin); ++y) {
        for (int x = index(at.x - margin); x <= index(at.x + margin); ++x) {
          if (const geo::TileId tile{zoom, x, y}; tile.on_map()) tiles.insert(tile.wrapped());
        }
      }
      if (tiles.size() <= kMostStreetTiles) continue;
      throw io::InputError(
          fmt::format("on the way to {:.6f},{:.6f} the route passes the limit of {} map tiles; give places nearer "
                      "together, each as LAT,LNG",
                      places[i].lat_deg, places[i].lng_deg, kMostStreetTiles));
    }
  }
  return {tiles.begin(), tiles.end()};
}

StreetTiles read_street_tiles(const tiles::ImageryOptions& options, std::span<const geo::Wpos> places,
                              double margin_m) {
  constexpr std::size_t kTilesAtOnce = 8;
  const std::vector<geo::TileId> wanted = street_tiles(places, margin_m);
  const std::vector<tiles::Source> sources = tiles::choose_sources(options, tiles::Layer::map);
  StreetTiles read;
  if (wanted.empty() || sources.empty()) return read;
  tiles::ImageryOptions alone = options;
  alone.source = "paint";
  alone.terrain = "off";
  if (alone.map.empty()) {
    const tiles::Source* here = tiles::source_at(sources, places.front());
    alone.map = (here != nullptr ? *here : sources.front()).id;
  }

  land::Streams streams(alone, places.front());
  for (std::size_t first = 0; first < wanted.size(); first += kTilesAtOnce) {
    const auto some = std::span(wanted).subspan(first, std::min(kTilesAtOnce, wanted.size() - first));
    streams.wait_for({.map = some}, tiles::Layer::map);
    for (const geo::TileId tile : some) {
      if (const auto found = streams.map().best(tile)) read.map.emplace(found->id, found->content);
    }
    for (const land::Credit& credit : streams.credits()) read.credit = credit.text;
  }
  read.failed = streams.map().counts().failed;
  read.notices = streams.take_notices();
  return read;
}

}  // namespace ortholap::course
