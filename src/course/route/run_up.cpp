#include "course/route/run_up.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace ortholap::course {

std::vector<Piece> road_on_from(const StreetNetwork& network, int way, double s_m, std::span<const Piece> taken) {
  constexpr double kWantedM = 200.0;
  constexpr double kTurnCostM = 150.0;  // of a right angle
  constexpr double kSharpestCosine = -0.3;
  struct Onward {
    std::vector<Piece> pieces;
    double length_m = 0.0;
  };
  const auto street_of = [&](int each) -> const Street& { return network.streets()[each / 2]; };
  std::set<int> closed;  // junctions
  for (const Piece& piece : taken) {
    const Street& street = street_of(piece.way);
    if (piece.from_m < 0.01) closed.insert(piece.way % 2 == 0 ? street.from : street.to);
    if (piece.to_m > street.path.length_m() - 0.01) closed.insert(piece.way % 2 == 0 ? street.to : street.from);
  }

  std::multimap<double, Onward> open;  // by cost
  const auto go_along = [&](Onward road, double cost_m, int next, double from_m) {
    const double added_m = std::min(street_of(next).path.length_m() - from_m, kWantedM - road.length_m);
    road.pieces.push_back({next, from_m, from_m + added_m});
    road.length_m += added_m;
    open.emplace(cost_m + added_m * reluctance(street_of(next).kind), std::move(road));
  };
  go_along({}, 0.0, way, s_m);
  Onward longest;
  while (!open.empty() && longest.length_m < kWantedM - 0.01) {
    const auto [cost_m, road] = *open.begin();
    open.erase(open.begin());
    const int last = road.pieces.back().way;
    const Street& street = street_of(last);
    const int junction = last % 2 == 0 ? street.to : street.from;
    const bool has_moved = road.length_m > 0.01;
    if (road.length_m < kWantedM - 0.01 && !closed.insert(junction).second && has_moved) continue;
    if (road.length_m > longest.length_m) longest = road;
    const Vec2 heading = last % 2 == 0 ? street.last_heading : -street.first_heading;
    for (const int next : network.exits(junction)) {
      const double cosine =
          geo::dot(heading, next % 2 == 0 ? street_of(next).first_heading : -street_of(next).last_heading);
      const auto is_same = [&](const Piece& piece) { return piece.way / 2 == next / 2; };
      if (cosine > kSharpestCosine && next / 2 != last / 2 && std::none_of(taken.begin(), taken.end(), is_same))
        go_along(road, cost_m + kTurnCostM * (1.0 - cosine), next, 0.0);
    }
  }
  return longest.pieces;
}

}  // namespace ortholap::course
