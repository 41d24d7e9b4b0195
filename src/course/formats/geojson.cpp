#include <nlohmann/json.hpp>

#include "course/formats/readers.hpp"
#include "io/text.hpp"

namespace ortholap::course {
namespace {

using io::JsonField;

geo::Wpos geojson_position(const JsonField& position) {
  const io::Json& numbers = position.value();
  if (!numbers.is_array() || numbers.size() < 2 || !numbers[0].is_number() || !numbers[1].is_number()) {
    position.fail("is not a position; write [longitude, latitude], as numbers without quotes");
  }
  const geo::Wpos place{numbers[1].get<double>(), numbers[0].get<double>()};
  if (!geo::is_on_map(place)) {
    position.fail("is off the map; GeoJSON needs WGS84 degrees, the longitude first, between 85 south and 85 north");
  }
  return place;
}

class GeoJsonReader {
 public:
  explicit GeoJsonReader(Survey& survey) : survey_(survey) {}

  void read(const JsonField& object, const Tags& tags) {
    if (object.value().is_array()) {
      for (const JsonField& item : object.items(kMaxSurveyPoints)) read(item, tags);
      return;
    }
    const std::string type = object["type"].text();
    if (type == "FeatureCollection") {
      read(object["features"], tags);
    } else if (type == "GeometryCollection") {
      read(object["geometries"], tags);
    } else if (type == "Feature") {
      read_feature(object);
    } else if (!type.ends_with("Point") && !type.ends_with("LineString") && !type.ends_with("Polygon")) {
      object["type"].fail("is no GeoJSON type; save the track as GeoJSON, with a LineString");
    } else {
      read_geometry(type, object["coordinates"], tags);
    }
  }

  // Some loggers write a point for each fix, and no line.
  void finish() {
    if (survey_.traces.empty() && loose_points_.points.size() > 2) add_line(survey_, std::move(loose_points_), {});
  }

 private:
  void read_feature(const JsonField& feature) {
    Tags tags = tags_of(feature.find("properties"));
    if (const auto properties = feature.find("properties"); properties && properties->value().is_object()) {
      if (properties->find("coordTimes") || properties->find("coordinateProperties")) tags["time"] = "each point";
    }
    if (const auto geometry = feature.find("geometry")) read(*geometry, tags);
  }

  void read_geometry(const std::string& type, const JsonField& coordinates, const Tags& tags) {
    if (type == "Point") {
      const geo::Wpos place = geojson_position(coordinates);
      const std::size_t marks = survey_.marks.size();
      add_point(survey_, place, tags);
      if (survey_.marks.size() == marks) add_fix(loose_points_, place, std::nullopt);
    } else if (type == "MultiPoint") {
      for (const JsonField& point : coordinates.items(kMaxSurveyPoints)) read_geometry("Point", point, tags);
    } else if (type == "LineString") {
      read_line(coordinates, tags);
    } else if (type == "MultiLineString" || type == "Polygon") {
      for (const JsonField& line : coordinates.items(kMaxTraces)) read_line(line, tags);
    } else if (type == "MultiPolygon") {
      for (const JsonField& polygon : coordinates.items(kMaxTraces)) read_geometry("Polygon", polygon, tags);
    } else {
      coordinates.fail("belongs to no GeoJSON type; use a LineString");
    }
  }

  void read_line(const JsonField& coordinates, const Tags& tags) {
    Trace trace{.logged = tags.contains("time")};
    for (const JsonField& position : coordinates.items(kMaxSurveyPoints)) {
      const geo::Wpos place = geojson_position(position);
      const io::Json& numbers = position.value();
      const bool has_height = numbers.size() > 2 && numbers[2].is_number();
      add_fix(trace, place, has_height ? std::optional(numbers[2].get<double>()) : std::nullopt);
    }
    if (tag(tags, "role") == "centreline" && !trace.points.empty()) {  // as `export` writes it
      survey_.closed = trace.points.front() == trace.points.back();
      survey_.street = tag(tags, "street") == "true";
      survey_.width_m = io::parse_number(tag(tags, "width"));
    }
    if (!survey_.altitude_m) survey_.altitude_m = io::parse_number(tag(tags, "altitude"));
    read_credit(tags);
    add_line(survey_, std::move(trace), tags);
  }

  void read_credit(const Tags& tags) {
    if (!survey_.credit.empty()) return;
    survey_.credit = tags.contains("credit") ? tag(tags, "credit") : tag(tags, "attribution");
    survey_.licence = tags.contains("licence") ? tag(tags, "licence") : tag(tags, "license");
    const bool from_osm = tags.contains("@id") || tags.contains("highway") || tags.contains("osm_id") ||
                          tag(tags, "attribution").find("OpenStreetMap") != std::string::npos;
    if (from_osm) credit_openstreetmap(survey_);
  }

  Survey& survey_;
  Trace loose_points_{.logged = true};
};

}  // namespace

void read_geojson(const JsonField& top, Survey& survey) {
  survey.format = "GeoJSON";
  GeoJsonReader reader(survey);
  reader.read(top, {});
  reader.finish();
}

}  // namespace ortholap::course
