#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "season/choices.hpp"
#include "season/teams.hpp"

// Who takes part in a race. The entrants have no car yet.
namespace ortholap::season {

using Field = std::vector<sim::Entrant>;

// The players come first, each in a seat of their team. The rivals are as many as were asked for and fit, from as many
// teams as can be; the seed chooses them. No two share a number or a tag.
Field make_field(const Teams& teams, std::span<const Person> players, int rivals, std::uint64_t seed);

// A grid without qualifying: the rivals by their pace and some luck, and the players together from that slot on, or
// last.
void draw_grid(Field& field, std::uint64_t seed, std::optional<int> players_slot = std::nullopt);

}  // namespace ortholap::season
