#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tiles/photo_queue.hpp"
#include "view/scene/scene.hpp"

namespace ortholap::view {

// What the instruments show that the world does not know.
struct HudInfo {
  std::string course_name;
  bool mph = false;
  std::optional<std::int64_t> record_ms;        // the stored best lap from before this run
  std::vector<std::int64_t> record_sectors_ms;  // the stored best of each sector
  std::string target_name;                      // "Pole 2025" or "Ideal"; empty for none
  std::int64_t target_ms = 0;
  std::optional<double> gap_s;  // live, to `gap_name`; positive when behind
  std::string gap_name;
  geo::Vec2 north{0.0, 1.0};
  std::string place_text;                      // latitude and longitude, when there is no road
  const draw::Canvas* surroundings = nullptr;  // a north-up map centred on the car, when there is no road
  double surroundings_metres_per_pixel = 0.0;
  std::string recover_key;  // for hints such as "R: back to the track"
};

// The instruments. They only read.
class Hud {
 public:
  // After every tick.
  void observe(const sim::World& world, std::span<const sim::Event> events);
  // A message that shows for a few seconds.
  void toast(std::string message);
  void draw(draw::Canvas& canvas, const Camera& camera, const Moment& moment, const HudInfo& info);
  void clear();
};

// The side of the square that `HudInfo::surroundings` should fill.
int minimap_pixels(draw::Size screen);

// The imagery's credits and its status, along the bottom edge. Credits show even without the instruments.
void draw_credits(draw::Canvas& canvas, std::span<const tiles::Credit> credits, const std::string& status);

}  // namespace ortholap::view
