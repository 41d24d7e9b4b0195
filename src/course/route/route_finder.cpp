#include "course/route/route_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "course/route/leg_search.hpp"

namespace ortholap::course {
namespace {

constexpr double kLikelyReachM = 40.0;  // the streets that a click may mean lie this near it, or to the nearest
constexpr double kTownOfLoopsM = 5000.0;

double miss_cost_m(const Spot& spot, const Street& street) {
  const double off_m = spot.distance_m + snap_handicap_m(street.kind);
  return 2.0 * off_m + std::min(off_m * off_m / 8.0, 4.0 * off_m);
}

// The likeliest first. A click in a dead end may also mean the nearest road that a lap can get out of again.
std::vector<Spot> likely_spots(const StreetNetwork& network, Vec2 point) {
  const auto street = [&](const Spot& spot) -> const Street& { return network.streets()[spot.street]; };
  const auto within = [&](double reach_m) {
    std::vector<Spot> spots = network.spots_near(point, reach_m);
    std::stable_sort(spots.begin(), spots.end(), [&](const Spot& a, const Spot& b) {
      return miss_cost_m(a, street(a)) < miss_cost_m(b, street(b));
    });
    return spots;
  };
  const auto has_less_room = [&](const Spot& a, const Spot& b) {
    const auto room_m = [&](const Spot& spot) {
      return std::min(street(spot).loops_m, kTownOfLoopsM) * (land::is_road(street(spot).kind.way) ? 1.0 : 0.5);
    };
    return room_m(a) < room_m(b);
  };
  std::vector<Spot> spots = within(kLikelyReachM);
  const auto is_in_town = [&](const Spot& spot) { return street(spot).loops_m >= kTownOfLoopsM; };
  if (std::none_of(spots.begin(), spots.end(), is_in_town)) spots = within(kSnapReachM);
  if (spots.empty()) return spots;
  const Spot roomiest = *std::max_element(spots.begin(), spots.end(), has_less_room);
  const double furthest_m = spots.front().distance_m + kLikelyReachM;
  std::erase_if(spots, [&](const Spot& spot) { return spot.distance_m > furthest_m; });
  spots.resize(std::min(spots.size(), LegSearch::kMostOrigins / 2 - 1));
  if (std::none_of(spots.begin(), spots.end(), [&](const Spot& spot) { return spot.street == roomiest.street; }))
    spots.push_back(roomiest);
  return spots;
}

// One for each direction at each spot.
std::vector<Arrival> standing_at(const StreetNetwork& network, std::span<const Spot> spots) {
  std::vector<Arrival> arrivals;
  for (const Spot& spot : spots) {
    const Street& street = network.streets()[spot.street];
    const Vec2 point = street.path.at(spot.s_m);
    const double miss_m = miss_cost_m(spot, street);
    arrivals.push_back({point, 2 * spot.street, spot.s_m, miss_m, miss_m});
    arrivals.push_back({point, 2 * spot.street + 1, street.path.length_m() - spot.s_m, miss_m, miss_m});
  }
  return arrivals;
}

std::shared_ptr<const Arrival> straight_to(Arrival goal, const std::shared_ptr<const Arrival>& before) {
  goal.before = before;
  goal.pieces.clear();
  goal.cost_m = goal.miss_m + (before ? before->cost_m + geo::distance(before->point, goal.point) : 0.0);
  return std::make_shared<const Arrival>(std::move(goal));
}

// The arrival at each waypoint, from the first.
std::vector<const Arrival*> chain_to(const Arrival& last) {
  std::vector<const Arrival*> chain;
  for (const Arrival* arrival = &last; arrival != nullptr; arrival = arrival->before.get()) chain.push_back(arrival);
  std::reverse(chain.begin(), chain.end());
  return chain;
}

}  // namespace

class RouteFinder::Work {
 public:
  explicit Work(std::shared_ptr<const StreetNetwork> streets) : network(std::move(streets)), search_(*network) {}

  StreetRoute route(std::span<const Waypoint> waypoints, bool closed) {
    if (closed != closed_ || !std::equal(waypoints.begin(), waypoints.end(), asked_.begin(), asked_.end())) {
      const auto same = std::mismatch(waypoints.begin(), waypoints.end(), asked_.begin(), asked_.end()).first;
      stages_.resize(std::min(stages_.size(), static_cast<std::size_t>(same - waypoints.begin())));
      asked_.assign(waypoints.begin(), waypoints.end());
      closed_ = closed;
      answer_ = find();
    }
    return answer_;
  }

  std::shared_ptr<const StreetNetwork> network;

 private:
  std::vector<Arrival> goals_at(const Waypoint& waypoint) const {
    const Vec2 point = network->frame().to_local(waypoint.place);
    if (waypoint.freehand) return {{.point = point}};
    return standing_at(*network, likely_spots(*network, point));
  }

  // From a freehand point, a route takes to the streets at once if it stands on one.
  Arrivals onto_streets(const Arrival& freehand) const {
    constexpr double kOnStreetM = 10.0;
    std::vector<Spot> spots = network->spots_near(freehand.point, kOnStreetM);
    spots.resize(std::min(spots.size(), LegSearch::kMostOrigins / 2));
    Arrivals origins;
    for (const Arrival& on_street : standing_at(*network, spots)) {
      Arrival origin = freehand;
      origin.way = on_street.way;
      origin.s_m = on_street.s_m;
      origin.cost_m += on_street.miss_m;
      origins.push_back(std::make_shared<const Arrival>(std::move(origin)));
    }
    return origins;
  }

  Arrivals advance(const Arrivals& origins, const std::vector<Arrival>& goals, LegSearch::Reopened reopened) {
    if (goals.empty()) return {};
    if (!origins.empty() && goals.front().way != kOffStreet) {
      if (origins.front()->way != kOffStreet) return search_.find(origins, goals, reopened);
      Arrivals along_streets = search_.find(onto_streets(*origins.front()), goals, reopened);
      if (!along_streets.empty()) return along_streets;
    }
    Arrivals arrivals;
    for (const Arrival& goal : goals)
      arrivals.push_back(straight_to(goal, origins.empty() ? nullptr : origins.front()));
    return arrivals;
  }

  // The arrivals that end each leg in turn; none if there is no lap. Which way to pass the first waypoint could not
  // be told at the start, so the lap is carried on through it, to where it stood at the second.
  std::vector<const Arrival*> close_lap() {
    constexpr std::size_t kMostTries = 4;
    std::vector<const Arrival*> lap;
    std::vector<const Arrival*> tried;
    double least_m = std::numeric_limits<double>::infinity();
    for (const auto& last : stages_.back()) {
      const Arrival* second = chain_to(*last)[1];
      if (tried.size() == kMostTries || std::find(tried.begin(), tried.end(), second) != tried.end()) continue;
      tried.push_back(second);
      Arrivals origins = stages_.back();
      std::erase_if(origins, [&](const auto& origin) { return chain_to(*origin)[1] != second; });
      const Arrivals at_first = advance(origins, goals_at(asked_.front()), {second, true});
      if (at_first.empty()) continue;
      Arrival goal = *second;
      if (asked_[1].freehand) goal.way = kOffStreet;
      const Arrivals round = advance(at_first, {goal}, {second, false});
      if (round.empty() || round.front()->cost_m - second->cost_m >= least_m) continue;
      least_m = round.front()->cost_m - second->cost_m;
      lap_end_ = round.front();
      lap = chain_to(*lap_end_);
      lap[1] = lap.back();
      lap.pop_back();
      lap.erase(lap.begin());
    }
    return lap;
  }

  void add_leg(const Arrival& end, int leg, StreetRoute& route) const {
    const auto add = [&](Vec2 point, const Street* street) {
      const geo::Wpos place = network->frame().to_wpos(point);
      if (!route.points.empty() && geo::rough_distance_m(route.points.back().place, place) < 0.05)
        route.points.pop_back();
      route.points.push_back({place, street != nullptr ? std::optional(street->kind) : std::nullopt,
                              street != nullptr ? street->name : "", leg});
    };
    if (end.pieces.empty()) {
      add(end.before->point, nullptr);
      add(end.point, nullptr);
    }
    for (const Piece& piece : end.pieces) {
      const Street& street = network->streets()[piece.way / 2];
      const double length_m = street.path.length_m();
      const bool forward = piece.way % 2 == 0;
      std::vector<Vec2> points = forward ? street.path.between(piece.from_m, piece.to_m)
                                         : street.path.between(length_m - piece.to_m, length_m - piece.from_m);
      if (!forward) std::reverse(points.begin(), points.end());
      for (const Vec2 point : points) add(point, &street);
    }
  }

  StreetRoute route_along(const Arrival& start, std::span<const Arrival* const> legs, bool closed) const {
    constexpr double kPassedByM = 45.0;
    StreetRoute route{.closed = closed, .stops = {network->frame().to_wpos(start.point)}};
    for (int leg = 0; leg < std::ssize(legs); ++leg) {
      add_leg(*legs[leg], leg, route);
      if (route.stops.size() < asked_.size()) route.stops.push_back(network->frame().to_wpos(legs[leg]->point));
    }
    for (std::size_t i = 0; i < route.stops.size(); ++i) {
      const double off_m = geo::rough_distance_m(route.stops[i], asked_[i].place);
      if (off_m < kPassedByM) continue;
      route.notes.push_back(
          {asked_[i].place,
           fmt::format("The route passes {:.0f} m from place {}, on the nearest street that leads on.", off_m, i + 1)});
    }
    route.length_m = length_along_m(route, network->frame());
    return route;
  }

  RouteRemark why_not_reached(std::size_t index) const {
    const Waypoint& waypoint = asked_[index];
    if (index >= kMostWaypoints)
      return {waypoint.place, fmt::format("A route may have {} places at most.", kMostWaypoints)};
    const std::vector<Arrival> goals = goals_at(waypoint);
    if (goals.empty()) {
      return {waypoint.place, fmt::format("The map has no street within {} m of place {}. Choose one on a street.",
                                          kSnapReachM, index + 1)};
    }
    const auto island = [&](const Arrival& arrival) { return network->streets()[arrival.way / 2].island; };
    const bool joined = std::any_of(goals.begin(), goals.end(), [&](const Arrival& goal) {
      return std::any_of(stages_.back().begin(), stages_.back().end(),
                         [&](const auto& origin) { return island(*origin) == island(goal); });
    });
    return {waypoint.place,
            joined
                ? fmt::format("Every way from place {} to place {} doubles back along the route. Move one of them.",
                              index, index + 1)
                : fmt::format("No street on the map joins place {} to place {}. Move one of them.", index, index + 1)};
  }

  StreetRoute find() {
    while (stages_.size() < std::min(asked_.size(), kMostWaypoints)) {
      Arrivals next = advance(stages_.empty() ? Arrivals() : stages_.back(), goals_at(asked_[stages_.size()]), {});
      if (next.empty()) break;
      stages_.push_back(std::move(next));
    }
    const bool reached_all = stages_.size() == asked_.size();
    if (closed_ && reached_all && asked_.size() > 1) {
      if (const auto lap = close_lap(); !lap.empty()) return route_along(*lap.back(), lap, true);
    }
    StreetRoute route;
    if (!stages_.empty()) {
      const std::vector<const Arrival*> chain = chain_to(*stages_.back().front());
      route = route_along(*chain.front(), std::span(chain).subspan(1), false);
    }
    if (!reached_all) {
      route.problem = why_not_reached(stages_.size());
    } else if (closed_ && !asked_.empty()) {
      route.problem = {asked_.back().place,
                       fmt::format("Every way from place {} back to the first doubles back along the route. Move a "
                                   "place, or make a stage.",
                                   asked_.size())};
    }
    return route;
  }

  LegSearch search_;
  std::vector<Waypoint> asked_;
  bool closed_ = false;
  std::vector<Arrivals> stages_;  // at each waypoint that has been reached, the cheapest first
  std::shared_ptr<const Arrival> lap_end_;
  StreetRoute answer_;
};

RouteFinder::RouteFinder(std::shared_ptr<const StreetNetwork> network)
    : work_(std::make_unique<Work>(std::move(network))) {}
RouteFinder::RouteFinder(RouteFinder&&) noexcept = default;
RouteFinder& RouteFinder::operator=(RouteFinder&&) noexcept = default;
RouteFinder::~RouteFinder() = default;

StreetRoute RouteFinder::route(std::span<const Waypoint> waypoints, bool closed) {
  return work_->route(waypoints, closed);
}

const StreetNetwork& RouteFinder::network() const { return *work_->network; }

}  // namespace ortholap::course
