#include "course/edit/draft.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "course/file/course_file.hpp"
#include "course/file/field_readers.hpp"
#include "course/route/route_finder.hpp"
#include "io/text.hpp"

namespace ortholap::course {

// A course's draft is a course file with one more field, so any program that reads those can rescue it.
std::string draft_text(const Draft& draft) {
  io::OrderedJson own{{"version", kDraftFileVersion}};
  if (!draft.replaces.empty()) own["replaces"] = draft.replaces;
  if (draft.course) return "{\n  \"draft\": " + own.dump() + "," + course_text(*draft.course).substr(1);
  for (const Waypoint& click : draft.route)
    own["route"].push_back({{"lat", click.place.lat_deg}, {"lng", click.place.lng_deg}, {"freehand", click.freehand}});
  return io::json_text({{"draft", own}});
}

Draft parse_draft(std::string bytes, const std::string& file_name) {
  const io::Json json = io::parse_json(io::decode_text(std::move(bytes)), file_name);
  const io::JsonField top(json, file_name);
  const io::JsonField own = top["draft"];
  own.version(kDraftFileVersion);
  Draft draft;
  if (const auto replaces = own.find("replaces")) draft.replaces = name_from_json(*replaces);
  if (const auto route = own.find("route")) {
    for (const io::JsonField& click : route->items(kMostWaypoints))
      draft.route.push_back({place_from_json(click), click["freehand"].boolean()});
    if (draft.route.empty()) route->fail("is empty; delete the file");
  } else {
    draft.course = std::make_shared<const Course>(std::move(courses_from_json(top).front()));
  }
  return draft;
}

}  // namespace ortholap::course
