#pragma once

#include <memory>
#include <span>

#include "course/route/street_route.hpp"

namespace ortholap::course {

inline constexpr double kSnapReachM = 250.0;  // a waypoint further from any street is a problem
inline constexpr std::size_t kMostWaypoints = 500;

// Finds the way along the streets through some waypoints. It remembers its work on those that the last call began
// with, so call it each frame with the clicks so far and then the pointer. A later waypoint may move an earlier one
// to a street just beside it, such as the other carriageway. Use each finder from one thread.
class RouteFinder {
 public:
  explicit RouteFinder(std::shared_ptr<const StreetNetwork> network);
  RouteFinder(RouteFinder&&) noexcept;
  RouteFinder& operator=(RouteFinder&&) noexcept;
  ~RouteFinder();

  // `closed` goes on from the last waypoint to the first, which is not given twice. It never throws: see `problem`.
  StreetRoute route(std::span<const Waypoint> waypoints, bool closed);

  const StreetNetwork& network() const;

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace ortholap::course
