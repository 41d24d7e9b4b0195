#include "course/route/route_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "course/route/leg_search.hpp"
#include "course/route/run_up.hpp"

namespace ortholap::course {
namespace {

constexpr double kLikelyReachM = 40.0;  // the streets that a click may mean lie this near it, or to the nearest
constexpr double kTownOfLoopsM = 5000.0;

double miss_cost_m(const Spot& spot, const Street& street) {
  const double off_m = spot.distance_m + snap_handicap_m(street.kind);
  return 2.0 * off_m + std::min(off_m * off_m / 8.0, 4.0 * off_m);
}

struct LikelySpots {
  std::vector<Spot> near;
  // On the nearest good road on the ground that a lap can get out of again. A click in a dead end, or beside a flyover,
  // may well mean that. Where it is far off, so may the next.
  std::vector<Spot> sure;
};

// `wary` trusts no service road or car park to lead on.
LikelySpots likely_spots(const StreetNetwork& network, Vec2 point, bool wary) {
  const auto street = [&](const Spot& spot) -> const Street& { return network.streets()[spot.street]; };
  const auto within = [&](double reach_m) {
    std::vector<Spot> spots = network.spots_near(point, reach_m);
    std::stable_sort(spots.begin(), spots.end(), [&](const Spot& a, const Spot& b) {
      return miss_cost_m(a, street(a)) < miss_cost_m(b, street(b));
    });
    return spots;
  };
  const auto promise = [&](const Spot& spot) {
    const StreetKind& kind = street(spot).kind;
    const bool is_good = land::is_road(kind.way) && (!wary || reluctance(kind) <= reluctance(StreetKind()));
    return std::min(street(spot).loops_m / kTownOfLoopsM, 1.0) * (is_good ? 1.0 : 0.5) *
           (kind.level == land::Level::ground && kind.way != land::WayKind::motorway ? 1.0 : 0.9);
  };
  std::vector<Spot> spots = within(2.0 * kLikelyReachM);
  if (std::none_of(spots.begin(), spots.end(), [&](const Spot& spot) { return promise(spot) == 1.0; }))
    spots = within(kSnapReachM);
  if (spots.empty()) return {};
  const Spot surest = *std::max_element(spots.begin(), spots.end(),
                                        [&](const Spot& a, const Spot& b) { return promise(a) < promise(b); });
  LikelySpots likely{.sure = {surest}};
  const auto at = [&](const Spot& spot) { return street(spot).path.at(spot.s_m); };
  for (const Spot& spot : spots) {
    const auto is_elsewhere = [&](const Spot& sure) { return geo::distance(at(spot), at(sure)) > kLikelyReachM / 2.0; };
    const bool is_as_sure = surest.distance_m > kLikelyReachM / 2.0 && promise(spot) == promise(surest) &&
                            spot.distance_m < surest.distance_m + kLikelyReachM;
    if (is_as_sure && likely.sure.size() < 3 && std::all_of(likely.sure.begin(), likely.sure.end(), is_elsewhere)) {
      likely.sure.push_back(spot);
    } else if (spot.street != surest.street && spot.distance_m <= spots.front().distance_m + kLikelyReachM) {
      likely.near.push_back(spot);
    }
  }
  likely.near.resize(std::min(likely.near.size(), LegSearch::kMostOrigins / 2 - likely.sure.size()));
  return likely;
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

double street_m(const Arrival& leg) {
  double length_m = 0.0;
  for (const Piece& piece : leg.pieces) length_m += piece.to_m - piece.from_m;
  return length_m;
}

bool is_detour(const Arrival& leg) { return street_m(leg) > 400.0 + 3.0 * geo::distance(leg.before->point, leg.point); }

struct FoundLap {
  std::shared_ptr<const Arrival> end;  // which keeps the others; null when there is no lap
  std::vector<const Arrival*> legs;    // the arrival that ends each
  double cost_m = std::numeric_limits<double>::infinity();
};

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
    const LikelySpots spots = likely_spots(*network, point, wary_);
    std::vector<Arrival> goals = standing_at(*network, spots.sure);
    for (Arrival& goal : goals) goal.sure = true;
    const std::vector<Arrival> others = standing_at(*network, spots.near);
    goals.insert(goals.end(), others.begin(), others.end());
    std::stable_sort(goals.begin(), goals.end(),
                     [](const Arrival& a, const Arrival& b) { return a.miss_m < b.miss_m; });
    return goals;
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

  // Goes on from the waypoints that the stages have reached. False if it cannot reach them all.
  bool reach_all(std::span<const Waypoint> waypoints, std::vector<Arrivals>& stages) {
    while (stages.size() < std::min(waypoints.size(), kMostWaypoints)) {
      Arrivals next = advance(stages.empty() ? Arrivals() : stages.back(), goals_at(waypoints[stages.size()]), {});
      if (next.empty()) break;
      stages.push_back(std::move(next));
    }
    return stages.size() == waypoints.size();
  }

  // Which way to pass the first waypoint could not be told at the start, so the lap is carried on through it, to where
  // it stood at the second.
  FoundLap close_lap(std::span<const Waypoint> waypoints, const Arrivals& at_last) {
    constexpr std::size_t kMostTries = 4;
    FoundLap lap;
    std::vector<const Arrival*> tried;
    for (const auto& last : at_last) {
      const Arrival* second = chain_to(*last)[1];
      if (tried.size() == kMostTries || std::find(tried.begin(), tried.end(), second) != tried.end()) continue;
      tried.push_back(second);
      Arrivals origins = at_last;
      std::erase_if(origins, [&](const auto& origin) { return chain_to(*origin)[1] != second; });
      const Arrivals at_first = advance(origins, goals_at(waypoints.front()), {second, true});
      if (at_first.empty()) continue;
      Arrival goal = *second;
      if (waypoints[1].freehand) goal.way = kOffStreet;
      const Arrivals round = advance(at_first, {goal}, {second, false});
      if (round.empty() || round.front()->cost_m - second->cost_m >= lap.cost_m) continue;
      lap = {round.front(), chain_to(*round.front()), round.front()->cost_m - second->cost_m};
      lap.legs[1] = lap.legs.back();
      lap.legs.pop_back();
      lap.legs.erase(lap.legs.begin());
    }
    return lap;
  }

  // Early legs can spoil late ones. Where they seem to have, the lap is also sought from its far side.
  FoundLap best_lap(bool reached_all) {
    FoundLap lap = reached_all ? close_lap(asked_, stages_.back()) : FoundLap();
    if (lap.end && std::none_of(lap.legs.begin(), lap.legs.end(), [](const Arrival* leg) { return is_detour(*leg); }))
      return lap;
    const auto half = std::ssize(asked_) / 2;
    std::vector<Waypoint> turned = asked_;
    std::rotate(turned.begin(), turned.begin() + half, turned.end());
    std::vector<Arrivals> stages;
    FoundLap other = reach_all(turned, stages) ? close_lap(turned, stages.back()) : FoundLap();
    if (other.cost_m >= lap.cost_m) return lap;
    std::rotate(other.legs.begin(), other.legs.end() - half, other.legs.end());
    return other;
  }

  // A place may have led the route into a car park whose ways out it has used up.
  FoundLap wary_lap() {
    wary_ = true;
    std::vector<Arrivals> stages;
    FoundLap lap = reach_all(asked_, stages) ? close_lap(asked_, stages.back()) : FoundLap();
    wary_ = false;
    return lap;
  }

  // The streets before a stage and after it, for its grid and to stop on.
  void add_run_ups(std::span<const Arrival* const> legs, StreetRoute& route) const {
    std::vector<Piece> taken;
    for (const Arrival* leg : legs) taken.insert(taken.end(), leg->pieces.begin(), leg->pieces.end());
    if (!legs.front()->pieces.empty()) {
      const Piece& first = legs.front()->pieces.front();
      const double length_m = network->streets()[first.way / 2].path.length_m();
      const std::vector<Piece> back = road_on_from(*network, first.way ^ 1, length_m - first.from_m, taken);
      for (auto piece = back.rbegin(); piece != back.rend(); ++piece) {
        const double its_m = network->streets()[piece->way / 2].path.length_m();
        add_piece({piece->way ^ 1, its_m - piece->to_m, its_m - piece->from_m}, 0, route.run_up);
      }
      taken.insert(taken.end(), back.begin(), back.end());
    }
    if (legs.back()->pieces.empty()) return;
    for (const Piece& piece : road_on_from(*network, legs.back()->way, legs.back()->s_m, taken))
      add_piece(piece, 0, route.run_out);
  }

  void add_point(Vec2 point, const Street* street, int leg, std::vector<RoutePoint>& points) const {
    const geo::Wpos place = network->frame().to_wpos(point);
    if (!points.empty() && geo::rough_distance_m(points.back().place, place) < 0.05) points.pop_back();
    points.push_back(street != nullptr ? RoutePoint{place, street->kind, street->name, leg}
                                       : RoutePoint{.place = place, .leg = leg});
  }

  void add_piece(const Piece& piece, int leg, std::vector<RoutePoint>& points) const {
    const Street& street = network->streets()[piece.way / 2];
    const double length_m = street.path.length_m();
    const bool forward = piece.way % 2 == 0;
    std::vector<Vec2> part = forward ? street.path.between(piece.from_m, piece.to_m)
                                     : street.path.between(length_m - piece.to_m, length_m - piece.from_m);
    if (!forward) std::reverse(part.begin(), part.end());
    for (const Vec2 point : part) add_point(point, &street, leg, points);
  }

  void add_leg(const Arrival& end, int leg, StreetRoute& route) const {
    if (end.pieces.empty()) {
      add_point(end.before->point, nullptr, leg, route.points);
      add_point(end.point, nullptr, leg, route.points);
    }
    for (const Piece& piece : end.pieces) add_piece(piece, leg, route.points);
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
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      if (!is_detour(*legs[leg])) continue;
      const std::size_t next = (leg + 1) % asked_.size();
      const double direct_m = geo::rough_distance_m(asked_[leg].place, asked_[next].place);
      const double leg_m = street_m(*legs[leg]);
      route.notes.push_back(
          {asked_[next].place, fmt::format("Places {} and {} are {:.0f} m apart, but {:.0f} m by the map's streets.",
                                           leg + 1, next + 1, direct_m, leg_m)});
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
    const bool reached_all = reach_all(asked_, stages_);
    if (closed_ && asked_.size() > 1) {
      if (const FoundLap lap = best_lap(reached_all); lap.end) return route_along(*lap.legs.back(), lap.legs, true);
      if (const FoundLap lap = wary_lap(); lap.end) return route_along(*lap.legs.back(), lap.legs, true);
    }
    StreetRoute route;
    if (!stages_.empty()) {
      const std::vector<const Arrival*> chain = chain_to(*stages_.back().front());
      route = route_along(*chain.front(), std::span(chain).subspan(1), false);
      if (chain.size() > 1) add_run_ups(std::span(chain).subspan(1), route);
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
  bool wary_ = false;
  std::vector<Arrivals> stages_;  // at each waypoint that has been reached, the cheapest first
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
