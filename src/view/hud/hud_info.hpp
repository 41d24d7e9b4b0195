#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "draw/canvas.hpp"
#include "geo/vec2.hpp"
#include "view/hud/coaching_info.hpp"

namespace ortholap::sim {
struct Plan;
}  // namespace ortholap::sim

namespace ortholap::view {

// What the instruments show that the world does not know.
struct HudInfo {
  std::string course_name;
  bool mph = false;
  bool sets_records = false;
  std::optional<std::int64_t> record_ms;        // the stored best lap from before this run
  std::vector<std::int64_t> record_sectors_ms;  // the stored best of each sector
  std::string earlier_name;                     // "Old physics", for a best that no longer competes; empty for none
  std::int64_t earlier_ms = 0;
  std::string target_name;  // "Pole 2025" or "Ideal"; empty for none
  std::int64_t target_ms = 0;
  const sim::Plan* target_pace = nullptr;  // how that time is spread over the lap; null: as the car's own plan
  std::optional<double> gap_s;             // live, to `gap_name`; positive when behind
  std::string gap_name;
  geo::Vec2 north{0.0, 1.0};
  std::string place_text;                      // latitude and longitude, when there is no road
  std::string street;                          // that a roaming car is on; may be empty
  const draw::Canvas* surroundings = nullptr;  // a north-up map centred on the car, when there is no road
  double surroundings_metres_per_pixel = 0.0;
  std::string recover_key;    // for hints such as "R: back to the track"
  std::string pit_key;        // empty where nobody can press it
  int credits_height_px = 0;  // from draw_credits(); the instruments stay above it

  bool lap_timing = true;  // false where no lap counts
  bool is_replay = false;  // its controls stand where the banner would
  std::optional<CoachInfo> coach;
  std::optional<PracticeInfo> practice;
  PracticeKeys keys;
};

}  // namespace ortholap::view
