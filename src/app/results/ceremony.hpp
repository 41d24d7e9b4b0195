#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "draw/shapes.hpp"
#include "season/season.hpp"

// What is said and shown at the end of a race or a season.
namespace ortholap::app {

// Of the best-placed player.
enum class Fortune : std::uint8_t { won, on_podium, beaten };
draw::Colour fortune_colour(Fortune fortune);

struct Honoured {
  sim::Entrant entrant;
  std::string result;  // a time, a gap or the points
};

struct Ceremony {
  std::string occasion;
  Fortune fortune = Fortune::beaten;
  std::string headline;
  std::string detail;
  std::vector<Honoured> podium;  // up to three, the winner first
};

// The race is over. With a part, it scores points.
Ceremony race_ceremony(const sim::World& world, std::string occasion, std::optional<season::Part> part);
Ceremony season_ceremony(const season::Season& season);

}  // namespace ortholap::app
