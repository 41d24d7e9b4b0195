#include "course/route/street_route.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace ortholap::course {

std::vector<Vec2> points_of(const StreetRoute& route, const geo::LocalFrame& frame) {
  std::vector<Vec2> points;
  points.reserve(route.points.size());
  for (const RoutePoint& point : route.points) points.push_back(frame.to_local(point.place));
  return points;
}

double length_along_m(const StreetRoute& route, const geo::LocalFrame& frame) {
  const std::vector<Vec2> points = points_of(route, frame);
  double length_m = route.closed && !points.empty() ? geo::distance(points.back(), points.front()) : 0.0;
  for (std::size_t i = 1; i < points.size(); ++i) length_m += geo::distance(points[i - 1], points[i]);
  return length_m;
}

std::string longest_street(const StreetRoute& route, double least_share) {
  std::map<std::string, double> lengths_m;
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const RoutePoint& from = route.points[i - 1];
    if (!from.street.empty()) lengths_m[from.street] += geo::rough_distance_m(from.place, route.points[i].place);
  }
  const auto most = std::max_element(lengths_m.begin(), lengths_m.end(),
                                     [](const auto& a, const auto& b) { return a.second < b.second; });
  return most != lengths_m.end() && most->second >= least_share * route.length_m ? most->first : "";
}

StreetRoute route_over(const Polyline& path, const StreetNetwork& network, double reach_m) {
  constexpr double kParallelCosine = 0.7;
  StreetRoute route{.closed = path.closed(), .length_m = path.length_m()};
  for (int i = 0; i < path.size(); ++i) {
    RoutePoint& point = route.points.emplace_back(RoutePoint{network.frame().to_wpos(path.point(i))});
    const Vec2 forward = geo::unit(path.point(i + 1) - path.point(i));
    for (const Spot& spot : network.spots_near(geo::mix(path.point(i), path.point(i + 1), 0.5), reach_m)) {
      const Street& street = network.streets()[spot.street];
      if (std::abs(geo::dot(forward, street.path.direction(spot.s_m))) < kParallelCosine) continue;
      point.kind = street.kind;
      point.street = street.name;
      break;
    }
  }
  return route;
}

}  // namespace ortholap::course
