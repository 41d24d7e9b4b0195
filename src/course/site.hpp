#pragma once

#include <memory>

#include "course/course.hpp"
#include "geo/local_frame.hpp"
#include "track/track.hpp"

namespace ortholap::course {

// A course laid out in metres, round its grid.
struct Site {
  geo::LocalFrame frame;
  std::shared_ptr<const track::Track> track;  // never null
};

// Throws io::InputError, naming the course, when its geometry cannot be driven.
Site make_site(const Course& course);

// The timed length, without laying all of the course out. Throws io::InputError, though for fewer faults.
double quick_length_m(const Course& course);

}  // namespace ortholap::course
