#pragma once

#include <string>

#include "course/heights/height_sources.hpp"
#include "course/import/importer.hpp"
#include "course/route/street_route.hpp"
#include "io/error.hpp"

namespace ortholap::course {

// A route that makes no course. what() has the place as LAT,LNG, and then the words.
class RouteRefusal : public io::InputError {
 public:
  explicit RouteRefusal(RouteRemark remark);
  const RouteRemark& remark() const { return remark_; }

 private:
  RouteRemark remark_;
};

struct RouteOptions {
  ImportOptions import;  // of these: name, reverse, street, width_m, finish and sectors
  std::string map_credit;
  TerrainReader terrain;  // none: flat. Where it fails, the course is flat too, and a note says so
  std::string terrain_credit;
};

// A course that passes `check`, and that every shipped car can lap. It is not saved: see add_user_course. With no name
// it takes that of its longest street. Takes some tenths of a second. Throws RouteRefusal, also for the route's own
// problem, and io::InputError for an option's place that is far from the road.
Import course_from_route(const StreetRoute& route, const RouteOptions& options);

}  // namespace ortholap::course
