#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "course/route/route_course.hpp"
#include "course/route/route_finder.hpp"
#include "map_writer/map_writer.hpp"

namespace ortholap::test {

// A made-up map, drawn in metres round the corner at which four tiles meet.
struct Town {
  geo::LocalFrame frame{geo::from_mercator(geo::point_in({14, 8647, 5893}, 0.0, 0.0))};
  std::vector<MapFeature> features;

  MapFeature& add(const std::string& kind, const land::Ring& line, const std::string& name = "") {
    if (!name.empty()) features.push_back({"transportation_name", {{"name", name}}, {line}, false});
    return features.emplace_back(MapFeature{"transportation", {{"class", kind}}, {line}, false});
  }
  void add_off_ground(const std::string& brunnel, const land::Ring& line) {
    add("minor", line).tags["brunnel"] = brunnel;
  }

  // Streets 200 m apart, from -390 to 410 each way. As in a real tile, none has a point at a junction.
  static Town grid() {
    Town town;
    for (int i = 0; i < 5; ++i) {
      const double at = -390.0 + 200.0 * i;
      town.add(i == 0 ? "secondary" : "minor", {{-390.0, at}, {410.0, at}},
               std::string(1, static_cast<char>('A' + i)) + " Street");
      town.add("minor", {{at, -390.0}, {at, 410.0}}, "Avenue " + std::string(1, static_cast<char>('V' + i)));
    }
    return town;
  }

  std::shared_ptr<const course::StreetNetwork> network(course::NetworkOptions options = {}) const {
    return std::make_shared<const course::StreetNetwork>(DrawnMap(frame, features).loaded(), frame.origin(), options);
  }
  std::vector<course::Waypoint> clicks(const std::vector<geo::Vec2>& points) const {
    std::vector<course::Waypoint> waypoints;
    waypoints.reserve(points.size());
    for (const geo::Vec2 point : points) waypoints.push_back({frame.to_wpos(point)});
    return waypoints;
  }
  course::StreetRoute stage(const std::vector<geo::Vec2>& points) const {
    return course::RouteFinder(network()).route(clicks(points), false);
  }
  course::StreetRoute lap(const std::vector<geo::Vec2>& points) const {
    return course::RouteFinder(network()).route(clicks(points), true);
  }
  double gap_m(geo::Wpos place, geo::Vec2 point) const { return geo::distance(frame.to_local(place), point); }
};

// Round two blocks by three, anticlockwise: 2,000 m.
inline const std::vector<geo::Vec2> kSixBlocks{{-390.0, -390.0}, {210.0, -390.0}, {210.0, 10.0}, {-390.0, 10.0}};

}  // namespace ortholap::test
