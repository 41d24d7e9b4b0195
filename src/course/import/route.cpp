#include "course/import/route.hpp"

namespace ortholap::course {

std::vector<Route> find_routes(const Survey& survey, const geo::LocalFrame& frame, const ImportOptions&) {
  std::vector<Vec2> points;
  for (const geo::Wpos place : survey.traces.at(0).points) points.push_back(frame.to_local(place));
  return {{.path = Path(points, true), .name = survey.traces[0].name}};
}

Route choose_route(std::vector<Route> routes, const geo::LocalFrame&, const ImportOptions&, std::vector<std::string>&) {
  return routes.front();
}

}  // namespace ortholap::course
