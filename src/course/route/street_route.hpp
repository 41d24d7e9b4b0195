#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/streets/street_network.hpp"

namespace ortholap::course {

inline constexpr double kRacewayNamingShare =
    0.5;  // a name that covers less of a raceway is a corner's or a straight's

// A click. These are all that a draft of a route need keep.
struct Waypoint {
  geo::Wpos place;
  bool freehand = false;  // it stays where it is, and the route runs straight to it

  friend bool operator==(const Waypoint&, const Waypoint&) = default;
};

// A point of a route, and the road from there to the next.
struct RoutePoint {
  geo::Wpos place;
  std::optional<StreetKind> kind;  // none where it is drawn freehand
  std::string street;              // its name; may be empty
  int leg = 0;                     // leg N runs from waypoint N to the next
};

// Something to tell the user, in a whole sentence, and where to point.
struct RouteRemark {
  geo::Wpos place;
  std::string words;
};

// A way along streets. It needs no network, so it outlives the tiles that it came from.
struct StreetRoute {
  std::vector<RoutePoint> points;
  bool closed = false;  // the last point leads to the first
  double length_m = 0.0;
  // The streets before a stage's start and after its finish, in driving order. With none, the road runs straight on.
  std::vector<RoutePoint> run_up;
  std::vector<RoutePoint> run_out;
  std::optional<geo::Wpos> finish;     // where the map shows that a circuit's is
  std::vector<geo::Wpos> stops;        // where each waypoint landed
  std::vector<RouteRemark> notes;      // such as a waypoint that it had to pass by
  std::optional<RouteRemark> problem;  // why it ends short of a waypoint; the points go as far as they can
};

std::vector<Vec2> points_of(const StreetRoute& route, const geo::LocalFrame& frame);
double length_along_m(const StreetRoute& route, const geo::LocalFrame& frame);

// The name of the street that it uses most, if that is at least this share of it.
std::string longest_street(const StreetRoute& route, double least_share);

// A path in the network's frame as it is, with what the map says of any street within reach along it.
StreetRoute route_over(const Polyline& path, const StreetNetwork& network, double reach_m);

// A ready lap to choose.
struct OfferedLap {
  StreetRoute route;
  std::string name;   // of the raceway, or of the street that it uses most; may be empty
  std::string facts;  // "3.2 km, 14 corners, a straight of 610 m"
};

}  // namespace ortholap::course
