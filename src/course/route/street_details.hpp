#pragma once

#include <vector>

#include "course/course.hpp"
#include "course/route/street_route.hpp"
#include "course/site.hpp"

// What a course takes from the streets that it runs along.
namespace ortholap::course {

// Finds the part of a route that a fitted road follows at some place.
class RouteIndex {
 public:
  RouteIndex(const StreetRoute& route, const geo::LocalFrame& frame);

  const RoutePoint& under(geo::Pose pose) const;
  const RoutePoint& under(const Site& site, double s_m) const;

 private:
  const StreetRoute& route_;
  geo::LocalFrame frame_;
  SegmentGrid grid_;
};

// The commonest width, and a stretch for each other. Raceways and freehand road are `unclassed_m` wide.
void take_widths(const RouteIndex& route, const Site& site, double unclassed_m, Course& course);

// Tunnels, and which road is on top where the course crosses itself.
void take_levels(const RouteIndex& route, const Site& site, Course& course);

// A corner is named after the street that it turns into, and a long straight after its own.
void take_names(const RouteIndex& route, const Site& site, Course& course);

}  // namespace ortholap::course
