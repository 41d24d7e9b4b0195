#pragma once

#include <array>
#include <optional>
#include <vector>

#include "season/season.hpp"

// Formula 1's points since 2025, and the tables that they make.
namespace ortholap::season {

// `position` is from 1. Only a car that takes the flag scores.
int points_for(Part part, int position);

struct Score {
  int driver = 0;  // in the field; for a team, one of its drivers
  int points = 0;
  int last_round_points = 0;                       // of the latest round in which anybody has scored
  std::array<int, track::kGridSlots> finishes{};   // how many wins, second places and so on, without sprints
  std::array<int, track::kGridSlots> qualified{};  // and how many poles

  int wins() const { return finishes[0]; }
};

// The leader first. Equal points are settled by the most wins, then second places and so on, and then by qualifying.
std::vector<Score> drivers_table(const Season& season);
std::vector<Score> teams_table(const Season& season);

// The driver whom nobody can catch any more, or who leads at the end.
std::optional<int> champion(const Season& season);

}  // namespace ortholap::season
