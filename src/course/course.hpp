#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geo/wpos.hpp"

namespace ortholap::course {

// A timing line, from the driver's left to the driver's right.
struct TimingLine {
  std::string name;
  geo::Wpos left;
  geo::Wpos right;
};

// A real qualifying lap, as a target.
struct Pole {
  int year = 0;
  std::string driver;
  double time_s = 0.0;
  std::vector<double> sectors_s;
};

// A course as its file states it. Only the name and the grid are needed.
struct Course {
  std::string id;
  std::string name;
  std::vector<std::string> aliases;
  geo::Wpos grid;
  geo::Heading grid_heading;
  std::vector<geo::Wpos> centreline;  // in driving order, from the finish line
  double width_m = 12.0;
  bool closed = true;
  bool street = false;
  double altitude_m = 0.0;
  std::vector<TimingLine> sectors;  // in driving order; the last is the finish
  std::optional<Pole> pole;
  std::string credit;
  std::string licence;
};

}  // namespace ortholap::course
