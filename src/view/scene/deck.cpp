#include "view/scene/deck.hpp"

#include <cmath>

#include "view/scene/walls.hpp"

namespace ortholap::view {
namespace {

constexpr double kDeckMarginM = 1.5;  // from the road's edge to the outside of the parapet
constexpr double kParapetWidthM = 0.5;

constexpr double kUnderpassReachM = 50.0;  // along the lower road; enough for a shallow crossing

const track::Bridge* bridge_over(const track::Track& track, double s_m) {
  for (const track::Bridge& bridge : track.bridges()) {
    if (std::abs(track.ahead_m(s_m, bridge.under_s_m)) < kUnderpassReachM) return &bridge;
  }
  return nullptr;
}

int station_index_at(const track::Track& track, double s_m) {
  return static_cast<int>(std::lround(s_m / track.spacing_m()));
}

int deck_stations(const track::Track& track, const track::Bridge& bridge) {
  return station_index_at(track, track.ahead_m(bridge.from_s_m, bridge.to_s_m));
}

// `side` is 1 for the left and -1 for the right.
geo::Vec2 deck_edge(const track::Station& station, double side) {
  return station.beside(side * (station.side(side).edge_m + kDeckMarginM));
}

}  // namespace

bool is_under_deck(const track::Track& track, double s_m, geo::Vec2 point) {
  const track::Bridge* bridge = bridge_over(track, s_m);
  if (bridge == nullptr) return false;
  const int middle = station_index_at(track, bridge->from_s_m) + deck_stations(track, *bridge) / 2;
  const track::Place above = track.locate(point, track.wrap_index(middle));
  const track::Station& station = track.station(above.station);
  return station.level == 1 && std::abs(above.offset_m) < station.side(above.offset_m).edge_m + kDeckMarginM;
}

std::vector<Quad> deck_covers(const Camera& camera, const track::Track& track, double s_m) {
  std::vector<Quad> covers;
  const track::Bridge* bridge = bridge_over(track, s_m);
  if (bridge == nullptr) return covers;
  const int first = station_index_at(track, bridge->from_s_m);
  for (int i = first; i < first + deck_stations(track, *bridge); ++i) {
    const track::Station& from = track.station(i);
    const track::Station& to = track.station(i + 1);
    for (const double side : {-1.0, 1.0}) {
      const GroundQuad half{from.position, to.position, deck_edge(to, side), deck_edge(from, side)};
      for (const double height_m : {0.0, kWallHeightM}) {
        if (const auto cover = project_quad(camera, half, height_m)) covers.push_back(*cover);
      }
    }
  }
  return covers;
}

void draw_parapets(draw::Canvas& canvas, const Camera& camera, const track::Track& track) {
  for (const track::Bridge& bridge : track.bridges()) {
    for (const double side : {-1.0, 1.0}) {
      draw_wall(canvas, camera, track,
                {station_index_at(track, bridge.from_s_m), deck_stations(track, bridge), side, &track::Side::edge_m,
                 kDeckMarginM - kParapetWidthM, kDeckMarginM});
    }
  }
}

}  // namespace ortholap::view
