#pragma once

#include <cstdint>

namespace ortholap::land {

// What covers an area. Where areas overlap, the later kind lies on top.
enum class Cover : std::uint8_t {
  field,  // invented, so that all that is mapped covers it
  housing,
  works,  // shops, offices, industry, schools
  railway,
  bare,
  farmland,
  park,
  wetland,
  scrub,
  grass,
  wood,
  rock,
  sand,
  ice,
  plaza,
  apron,
  parking,
  pitch,
  sea,
  lake,  // rivers and docks too
  pool,
  pier,
  bridge,
};

constexpr bool is_water(Cover cover) { return cover == Cover::sea || cover == Cover::lake || cover == Cover::pool; }

// What a line is. Where lines cross on the ground, the later kind lies on top.
enum class WayKind : std::uint8_t {
  stream,
  river,
  pier,
  path,
  track,
  pedestrian,
  rail,
  taxiway,
  runway,
  parking_aisle,
  driveway,
  service,
  minor,
  tertiary,
  secondary,
  primary,
  motorway,
  raceway,
};

constexpr bool is_road(WayKind kind) { return kind >= WayKind::taxiway; }
constexpr bool is_street(WayKind kind) { return kind >= WayKind::minor && kind <= WayKind::motorway; }

enum class Level : std::uint8_t { tunnel, ground, bridge };

// Maps give no widths, so these are typical of each kind.
constexpr double typical_width_m(WayKind kind, bool oneway) {
  switch (kind) {
    case WayKind::path: return 1.7;
    case WayKind::stream: return 1.8;
    case WayKind::pier: return 2.6;
    case WayKind::track: return 2.8;
    case WayKind::driveway: return 3.2;
    case WayKind::rail: return 3.8;
    case WayKind::service: return 4.2;
    case WayKind::pedestrian: return 5.0;
    case WayKind::parking_aisle: return 5.5;
    case WayKind::minor: return oneway ? 5.2 : 6.2;
    case WayKind::tertiary: return oneway ? 6.2 : 7.2;
    case WayKind::secondary: return oneway ? 7.0 : 8.2;
    case WayKind::primary: return oneway ? 8.4 : 9.4;
    case WayKind::river: return 8.0;
    case WayKind::raceway: return 9.0;
    case WayKind::motorway: return 11.0;
    case WayKind::taxiway: return 20.0;
    case WayKind::runway: return 42.0;
  }
  return 0.0;
}

}  // namespace ortholap::land
