#pragma once

#include <string>

#include "course/shape/polyline.hpp"

namespace ortholap::course {

// What a lap is like, told from its streets before any curve is fitted.
struct LapShape {
  double length_m = 0.0;
  double straight_m = 0.0;  // the longest
  int corners = 0;
  int slow_corners = 0;  // of about a right angle or more
};

LapShape lap_shape(const Polyline& path);

// "3.21 km, 14 corners, a straight of 610 m"
std::string lap_facts(const LapShape& shape);

}  // namespace ortholap::course
