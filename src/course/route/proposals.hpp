#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "course/route/route_finder.hpp"

namespace ortholap::course {

inline constexpr double kShortestProposalM = 800.0;
inline constexpr double kLongestProposalM = 12'000.0;

// How far round the place the network should reach.
constexpr double proposal_reach_m(double length_m) { return 300.0 + length_m / 3.0; }

// Looks for good laps of about a length near a place: with a straight, slow corners and no doubling back. The same
// seed gives the same laps. It works in steps of some milliseconds, so that a frame loop can spread them.
class CircuitProposer {
 public:
  CircuitProposer(std::shared_ptr<const StreetNetwork> network, geo::Wpos place, double length_m,
                  std::uint64_t seed = 1);

  // False once there is nothing left to try.
  bool step();
  double progress() const;  // from 0 to 1
  // The best three so far that differ, the best first. Where the streets allow no more, some are further from
  // the length, or there are fewer.
  std::vector<OfferedLap> best() const;

 private:
  struct Tried {
    OfferedLap lap;
    Polyline path;
    double merit = 0.0;
    std::size_t standard = 0;  // the first that it meets; 0 is the strictest
  };

  // Of those that meet one of the first so many standards.
  std::vector<const Tried*> chosen(std::size_t standards) const;

  RouteFinder finder_;
  Vec2 place_;
  double length_m_;
  std::uint64_t seed_;
  int steps_ = 0;
  double ring_m_ = 0.0;
  std::vector<Tried> tried_;  // the best first
};

// All the steps at once.
std::vector<OfferedLap> propose_circuits(std::shared_ptr<const StreetNetwork> network, geo::Wpos place, double length_m,
                                         std::uint64_t seed = 1);

}  // namespace ortholap::course
