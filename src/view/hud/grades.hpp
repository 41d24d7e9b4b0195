#pragma once

#include <cstdint>
#include <optional>

#include "sim/race/world.hpp"
#include "view/hud/pen.hpp"

// Times as a broadcast colours them.
namespace ortholap::view {

enum class Grade : std::uint8_t {
  voided,         // grey
  slower,         // yellow
  personal_best,  // green: this car's best of the run
  overall_best,   // purple: nothing in the run or in the stored records is faster
};

// `lap` is one of that car's, finished or not, and has finished that sector.
Grade grade_sector(const sim::World& world, int car, const sim::Lap& lap, std::size_t sector, const HudInfo& info);
Grade grade_lap(const sim::World& world, int car, const sim::Lap& lap, const HudInfo& info);

draw::Colour colour_of(Grade grade);
// So that colour is not the only sign: a star, a triangle up, a triangle down, and a dash for a void time.
void draw_grade_sign(const Pen& pen, draw::Point centre, Grade grade, draw::Colour colour);

}  // namespace ortholap::view
