#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/atlas/map_screen.hpp"

namespace ortholap::app {

// Some ready laps, of which the player chooses one.
struct LapOffer {
  std::vector<course::OfferedLap> laps;
  std::size_t chosen = 0;

  std::string figures() const;
  std::vector<geo::Wpos> places() const;
  void draw(MapPen& pen) const;
  // They refer to this, and to the desk.
  MapCommand next_command();
  MapCommand take_command(const DeskPtr& desk, std::optional<DraftKey> in_place_of = {}) const;
};

}  // namespace ortholap::app
