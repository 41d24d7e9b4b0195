#include "course/route/proposals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <random>
#include <utility>

#include "course/route/lap_shape.hpp"
#include "course/shape/nearness.hpp"

// Each try throws a ring of waypoints onto the map and routes through them. The ring is then grown or shrunk, to bring
// the lap to its length. Where the first round finds too few, laps that meet themselves are mended, and at last the
// standards are lowered.
namespace ortholap::course {
namespace {

constexpr int kProposalRings = 70;
constexpr int kMostProposalRings = 250;  // where good laps are few
constexpr int kTriesOfRing = 3;
constexpr std::size_t kOffers = 3;
constexpr double kUsualWinding = 1.15;  // a lap along streets, against the ring through its waypoints
constexpr double kLeastGapM = 9.0;

struct Standard {
  double most_length_error = 0.0;
  double least_straight_m = 0.0;  // for the grid
};
constexpr std::array<Standard, 3> kStandards{{{0.12, 150.0}, {0.25, 120.0}, {0.5, 100.0}}};

// On a road that a lap can pass along, and the better the road the further off.
std::optional<Waypoint> waypoint_near(const StreetNetwork& network, Vec2 point, double reach_m) {
  std::optional<Spot> best;
  double least_m = 0.0;
  for (const Spot& spot : network.spots_near(point, reach_m)) {
    const Street& street = network.streets()[spot.street];
    const double off_m = spot.distance_m + reach_m * (reluctance(street.kind) - 1.0) * 2.0;
    if (street.loops_m < kShortestProposalM || (best && off_m >= least_m)) continue;
    best = Spot{spot.street, street.path.length_m() / 2.0};
    if (street.path.length_m() > reach_m) best->s_m = spot.s_m;
    least_m = off_m;
  }
  return best ? std::optional(Waypoint{network.place_of(*best)}) : std::nullopt;
}

std::vector<Waypoint> ring_of_waypoints(const StreetNetwork& network, Vec2 place, double round_m, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto between = [&](double low, double high) {
    return geo::mix(low, high, std::ldexp(static_cast<double>(random() >> 11U), -53));
  };
  const auto heading = [](double turns) {
    return Vec2{std::cos(2.0 * std::numbers::pi * turns), std::sin(2.0 * std::numbers::pi * turns)};
  };
  const int count = static_cast<int>(between(3.0, 7.0));
  const double flatness = between(0.3, 0.9);
  const Vec2 tilt = heading(between(0.0, 1.0));
  std::vector<Vec2> corners;
  for (int i = 0; i < count; ++i) {
    const Vec2 round = heading((i + between(0.0, 0.6)) / count);
    corners.push_back(geo::rotated({round.x, round.y * flatness}, tilt) * between(0.6, 1.0));
  }
  const double scale = round_m / Polyline(corners, true).length_m();
  const Vec2 shift = corners.front() * between(0.3, 1.0);  // so that the lap passes near the place
  std::vector<Waypoint> ring;
  for (const Vec2 corner : corners) {
    const double reach_m = std::clamp(round_m / 15.0, 80.0, 400.0);
    if (const auto waypoint = waypoint_near(network, place + (corner - shift) * scale, reach_m))
      ring.push_back(*waypoint);
  }
  if (between(0.0, 1.0) < 0.5) std::reverse(ring.begin(), ring.end());
  return ring;
}

double mean_width_m(const StreetRoute& route) {
  double sum = 0.0;
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const StreetKind kind = route.points[i - 1].kind.value_or(StreetKind());
    const double worth = (kind.level == land::Level::tunnel ? 0.6 : 1.0) / reluctance(kind);
    sum += std::min(race_width_m(kind), 10.0) * worth *
           geo::rough_distance_m(route.points[i - 1].place, route.points[i].place);
  }
  return sum / route.length_m;
}

bool meets_itself(const Polyline& path) { return nearest_approach(path.resampled(3.0), kLeastGapM).has_value(); }

// Places round what is left of a lap once the smaller loop is cut off wherever it meets itself. On a hillside or by the
// sea, most rings have a waypoint that is reached only out and back.
std::vector<Waypoint> round_main_loop(const Polyline& path, const geo::LocalFrame& frame) {
  constexpr double kStepM = 8.0;
  constexpr double kMeetM = kLeastGapM + kStepM / 2.0;
  constexpr std::size_t kLeastLoopSteps = 4;
  constexpr std::size_t kPlaces = 7;
  std::vector<Vec2> loop = path.resampled(kStepM).points();
  for (std::size_t from = 0; from < loop.size(); ++from) {
    for (std::size_t ahead = loop.size() / 2; ahead >= kLeastLoopSteps; --ahead) {
      const std::size_t to = (from + ahead) % loop.size();
      if (geo::distance(loop[from], loop[to]) > kMeetM) continue;
      std::rotate(loop.begin(), loop.begin() + static_cast<std::ptrdiff_t>(to), loop.end());
      loop.resize(loop.size() - ahead);
      from = 0;
      break;
    }
  }
  std::vector<Waypoint> waypoints;
  waypoints.reserve(kPlaces);
  for (std::size_t i = 0; i < kPlaces; ++i)
    waypoints.push_back({frame.to_wpos(loop[(2 * i + 1) * loop.size() / (2 * kPlaces)])});
  return waypoints;
}

bool is_lap(const StreetRoute& route) { return !route.problem && route.length_m >= kShortestProposalM / 4.0; }

double length_error(const LapShape& shape, double wanted_m) { return std::abs(shape.length_m / wanted_m - 1.0); }

// The first of the standards that it meets. Nothing for a lap that is not worth offering.
std::optional<std::size_t> standard_of(const Polyline& path, const LapShape& shape, double wanted_m) {
  const auto is_met = [&](const Standard& standard) {
    return length_error(shape, wanted_m) <= standard.most_length_error && shape.straight_m >= standard.least_straight_m;
  };
  const auto standard =
      static_cast<std::size_t>(std::find_if(kStandards.begin(), kStandards.end(), is_met) - kStandards.begin());
  if (standard == kStandards.size() || shape.slow_corners < 2 || meets_itself(path)) return std::nullopt;
  return standard;
}

double merit_of(const StreetRoute& route, const Polyline& path, const LapShape& shape, Vec2 place, double wanted_m) {
  const double good_straight_m = std::clamp(wanted_m / 5.0, 300.0, 800.0);
  const double good_corners = 4.0 + wanted_m / 350.0;  // as Grand Prix street circuits have
  return std::min(shape.straight_m / good_straight_m, 1.0) + mean_width_m(route) / 5.0 -
         std::abs(shape.corners / good_corners - 1.0) - 5.0 * length_error(shape, wanted_m) -
         4.0 * path.nearest(place).distance_m / wanted_m;
}

double share_in_common(const Polyline& one, const Polyline& other) {
  constexpr int kSamples = 50;
  constexpr double kSameRoadM = 25.0;
  int common = 0;
  for (int i = 0; i < kSamples; ++i)
    common += other.nearest(one.at(one.length_m() * i / kSamples)).distance_m < kSameRoadM ? 1 : 0;
  return 1.0 * common / kSamples;
}

}  // namespace

CircuitProposer::CircuitProposer(std::shared_ptr<const StreetNetwork> network, geo::Wpos place, double length_m,
                                 std::uint64_t seed)
    : finder_(std::move(network)),
      place_(finder_.network().frame().to_local(place)),
      length_m_(std::clamp(length_m, kShortestProposalM, kLongestProposalM)),
      seed_(seed) {}

bool CircuitProposer::step() {
  const bool at_round_end = steps_ > 0 && steps_ % (kProposalRings * kTriesOfRing) == 0;
  if (steps_ >= kMostProposalRings * kTriesOfRing || (at_round_end && chosen(1).size() == kOffers)) return false;
  if (steps_ % kTriesOfRing == 0) ring_m_ = length_m_ / kUsualWinding;
  const StreetNetwork& network = finder_.network();
  const std::uint64_t ring_seed = seed_ * kMostProposalRings + steps_++ / kTriesOfRing;
  StreetRoute route = finder_.route(ring_of_waypoints(network, place_, ring_m_, ring_seed), true);
  if (is_lap(route) && steps_ > kProposalRings * kTriesOfRing) {
    const Polyline path(points_of(route, network.frame()), true);
    if (meets_itself(path)) route = finder_.route(round_main_loop(path, network.frame()), true);
  }
  if (!is_lap(route)) {
    ring_m_ *= 0.85;
    return true;
  }
  ring_m_ *= std::clamp(length_m_ / route.length_m, 0.6, 1.4);
  Polyline path(points_of(route, network.frame()), true);
  const LapShape shape = lap_shape(path);
  if (const std::optional<std::size_t> standard = standard_of(path, shape, length_m_)) {
    const double merit = merit_of(route, path, shape, place_, length_m_);
    route.notes.clear();
    std::string name = longest_street(route, 0.0);
    const auto worse = std::find_if(tried_.begin(), tried_.end(), [&](const Tried& one) { return one.merit < merit; });
    tried_.insert(worse, {{std::move(route), std::move(name), lap_facts(shape)}, std::move(path), merit, *standard});
  }
  return true;
}

double CircuitProposer::progress() const {
  constexpr double kUsualShare = 0.8;
  const double rings = 1.0 * steps_ / kTriesOfRing;
  return kUsualShare * geo::ramp(rings, 0.0, kProposalRings) +
         (1.0 - kUsualShare) * geo::ramp(rings, kProposalRings, kMostProposalRings);
}

std::vector<const CircuitProposer::Tried*> CircuitProposer::chosen(std::size_t standards) const {
  std::vector<const Tried*> laps;
  for (std::size_t standard = 0; standard < standards; ++standard) {
    for (const double most_in_common : {0.5, 0.85}) {  // a small town has few laps
      for (const Tried& lap : tried_) {
        const auto is_alike = [&](const Tried* other) {
          return share_in_common(lap.path, other->path) > most_in_common;
        };
        if (laps.size() < kOffers && lap.standard == standard && std::none_of(laps.begin(), laps.end(), is_alike))
          laps.push_back(&lap);
      }
    }
  }
  return laps;
}

std::vector<OfferedLap> CircuitProposer::best() const {
  std::vector<OfferedLap> offers;
  offers.reserve(kOffers);
  for (const Tried* lap : chosen(kStandards.size())) offers.push_back(lap->lap);
  return offers;
}

std::vector<OfferedLap> propose_circuits(std::shared_ptr<const StreetNetwork> network, geo::Wpos place, double length_m,
                                         std::uint64_t seed) {
  CircuitProposer proposer(std::move(network), place, length_m, seed);
  while (proposer.step()) continue;
  return proposer.best();
}

}  // namespace ortholap::course
