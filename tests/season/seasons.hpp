#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "cars/garage.hpp"
#include "season/season.hpp"

namespace ortholap::test {

// Its rounds are at the course of tests/fixtures/course-v1.json.
inline season::Season make_season(int rounds, int rivals = 19, int players = 1) {
  const season::People people = season::default_people();
  return {.title = "Cup",
          .seed = 7,
          .car = cars::shipped_car("f1"),
          .field = season::make_field(season::shipped_teams(), std::span(people).first(players), rivals, 7),
          .rounds = std::vector<season::Round>(rounds, {"Oval", "oval", 60})};
}

// Those drivers first, and then the rest of the field.
inline season::Order led_by(const season::Season& season, std::vector<int> drivers) {
  for (int driver = 0; driver < static_cast<int>(season.field.size()); ++driver) {
    if (std::count(drivers.begin(), drivers.end(), driver) == 0) drivers.push_back(driver);
  }
  season::Order order;
  for (const int driver : drivers) order.push_back({driver, 60'000 + 100 * order.size()});
  return order;
}

}  // namespace ortholap::test
