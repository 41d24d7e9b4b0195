#pragma once

#include <string>
#include <vector>

#include "course/import/importer.hpp"
#include "course/shape/polyline.hpp"
#include "geo/local_frame.hpp"

namespace ortholap::course {

// A fitted curve in its driving direction, with its timing lines.
struct TimedCurve {
  Polyline curve;
  double start_s_m = 0.0;     // on a circuit, the finish line
  std::vector<Vec2> sectors;  // where all but the last sector end
};

// The options come first, then the file's marks, then rules of thumb. Throws std::invalid_argument for an option's
// place that is far from the road.
TimedCurve place_lines(Polyline curve, const std::vector<logs::StatedLine>& marks, const geo::LocalFrame& frame,
                       const ImportOptions& options, std::vector<std::string>& notes);

// Gives the course its centreline, its timing lines and its grid, for the width that it has.
void lay_out_road(const TimedCurve& timed, const geo::LocalFrame& frame, Course& course);

}  // namespace ortholap::course
