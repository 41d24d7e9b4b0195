#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "cars/car_file.hpp"
#include "course/check.hpp"
#include "course/edit/draft.hpp"
#include "course/edit/edits.hpp"
#include "course/file/course_file.hpp"
#include "course/file/geojson_export.hpp"
#include "course/import/importer.hpp"
#include "course/site.hpp"
#include "fuzz/targets/target.hpp"
#include "geo/units.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"

namespace ortholap::fuzz {
namespace {

// The length of the input picks the choices that a user would make, so that a seed stays an ordinary file.
void play_course(const course::Course& course, std::size_t choice) {
  require_plain_text(course.id + course.name + course.credit + course.licence);
  const course::Site site = course::make_site(course);
  require_accepted([&] { course::parse_courses(course::course_text(course), "saved.json"); });
  drive_briefly(test::Solo{.track = site.track,
                           .car = cars::shipped_cars()[choice % cars::shipped_cars().size()]->id,
                           .start = sim::Start::flying,
                           .laps = 1,
                           .rivals = site.track->has_road() && choice % 8 == 0 ? 2 : 0});
}

void run_course(const std::string& bytes) {
  for (const course::Course& course : course::parse_courses(bytes, "course.json")) {
    play_course(course, bytes.size());
    for (const std::string& fault : course::check_course(course)) require_plain_text(fault);
    course::geojson_text(course);
  }
}

void run_import(const std::string& bytes) {
  const course::Survey survey = course::read_survey(bytes, "track");
  const course::Import import = course::import_survey(survey, {.reverse = !survey.course && bytes.size() % 5 == 0});
  for (const std::string& note : import.notes) require_plain_text(note);
  play_course(import.course, bytes.size());
}

enum class Shape { ellipse, figure_of_eight };
constexpr int kPointsInLap = 16;

// Points `first` to `last` of a lap of some 300 m. The form may use {lat}, {lng}, {north}, {west} and {i}.
std::string points(std::string_view form, std::string_view between, int first = 0, int last = kPointsInLap,
                   Shape shape = Shape::ellipse) {
  std::vector<std::string> items;
  for (int i = first; i <= last; ++i) {
    const double angle = 2.0 * geo::kPi * i / kPointsInLap;
    const double lat = 10.0 + 0.0003 * std::sin(shape == Shape::ellipse ? angle : 2.0 * angle);
    const double lng = 20.0 + 0.0006 * std::cos(angle);
    const auto number = [](double value) { return fmt::format("{:.5f}", value); };
    items.push_back(fmt::format(fmt::runtime(form), fmt::arg("lat", number(lat)), fmt::arg("lng", number(lng)),
                                fmt::arg("north", number(lat * 60.0)), fmt::arg("west", number(-lng * 60.0)),
                                fmt::arg("i", i)));
  }
  return fmt::format("{}", fmt::join(items, between));
}

Seeds course_seeds() {
  const std::string head = R"({"version":1,"name":"A","grid":{"lat":10,"lng":20.0006,"heading":0},)";
  const std::string line = R"("sectors":[{"name":"Finish","l":[10,20.0005],"r":{"lat":10,"lng":20.0007}}])";
  const auto road = [](int last, Shape shape) {
    return R"("centreline":[)" + points("[{lat},{lng}]", ",", 0, last, shape) + "],";
  };
  return {
      head + road(15, Shape::ellipse) + line + R"(,"width":8,"street":true,"altitude":100,"stretches":[{"from":10,)" +
          R"("to":60,"width":9,"extra_left":2,"banking":10}],"pole":{"year":2020,"time_s":20,"sectors_s":[20]}})",
      head + road(15, Shape::figure_of_eight) + R"("bridges":[[10,20]],"id":"b","aliases":["c"],"credit":"d"})",
      head + road(15, Shape::ellipse) +
          R"("heights":[[0,5],[90,8],[200,4]],"corners":[{"number":"1A","name":"e","at":80},{"number":2,"at":200}],)" +
          R"("straights":[{"name":"f","from":5,"to":50}],"drs":[{"from":250,"to":30}],"tunnels":[{"from":9,"to":40}],)" +
          R"("pit_lane":{"limit_kmh":60,"limited":50,"line":[[10.0002,20.0005],[10.00044,20.0003],[10.00044,19.9997],)" +
          R"([10.0002,19.9995]]},"ground":"#cdb78c","known_lap":{"time_s":20,"car":"g","year":2020}})",
      head + road(10, Shape::ellipse) + R"("closed":false})",
      R"({"courses":[{"name":"B","grid":{"lat":10,"lng":20,"dir":64},)" + line + "}]}"};
}

std::string feature(std::string_view properties, std::string_view type, const std::string& coordinates) {
  return fmt::format(R"({{"type":"Feature","properties":{{{}}},"geometry":{{"type":"{}","coordinates":[{}]}}}})",
                     properties, type, coordinates);
}

Seeds geojson_seeds() {
  const std::string form = "[{lng},{lat}]";
  return {feature(R"("name":"A","role":"centreline","width":8)", "LineString", points("[{lng},{lat},5]", ",")),
          R"({"type":"LineString","crs":{"properties":{"name":"EPSG:3857"}},"coordinates":[)" +
              points("[{north}e3,{west}e3]", ",") + "]}",
          feature("", "Polygon", "[" + points(form, ",", 0, kPointsInLap, Shape::figure_of_eight) + "]"),
          R"({"type":"FeatureCollection","features":[)" +
              feature(R"("highway":"raceway","oneway":"yes")", "LineString", points(form, ",", 0, 8)) + "," +
              feature(R"("highway":"raceway","layer":1)", "LineString", points(form, ",", 8, 16)) + "," +
              feature(R"("name":"Finish")", "Point", "20,10.0003") + "]}"};
}

Seeds overpass_seeds() {
  const auto way = [](int id, std::string_view tags, int first, int last) {
    return fmt::format(R"({{"type":"way","id":{},"tags":{{"highway":"raceway"{}}},"geometry":[{}]}})", id, tags,
                       points(R"({{"lat":{lat},"lon":{lng}}})", ",", first, last));
  };
  return {R"({"elements":[)" + way(1, R"(,"oneway":"yes")", 0, 8) + "," + way(2, R"(,"bridge":"yes")", 8, 16) + "," +
              way(3, R"(,"name":"Pit lane")", 2, 4) + R"(,{"type":"relation","tags":{"type":"circuit","name":"A"},)" +
              R"("members":[{"type":"way","ref":1,"role":"forward"},{"type":"way","ref":2},)" +
              R"({"type":"node","ref":9,"role":"start","lat":10.0003,"lon":20}]}]})",
          R"({"elements":[)" + points(R"({{"type":"node","id":{i},"lat":{lat},"lon":{lng}}})", ",", 0, 15) +
              R"(,{"type":"way","id":1,"tags":{"highway":"raceway"},"nodes":[)" + points("{i}", ",", 0, 15) + ",0]}]}"};
}

Seeds osm_seeds() {
  return {
      "<?xml version='1.0'?><osm>" + points("<node id='{i}' lat='{lat}' lon='{lng}'/>", "", 0, 15) +
      "<node id='20' lat='10.0003' lon='20'><tag k='raceway' v='finish'/></node><way id='1'>" +
      points("<nd ref='{i}'/>", "", 0, 15) +
      "<nd ref='0'/><tag k='highway' v='raceway'/></way><relation id='2'><member type='way' ref='1' role='forward'/>"
      "<tag k='type' v='circuit'/></relation><remark>a</remark></osm>"};
}

Seeds gpx_seeds() {
  return {R"(<?xml version="1.0"?><gpx><metadata><name>A &amp; B</name></metadata><wpt lat="10.0003" lon="20">)"
          "<name>Finish</name></wpt><rte>" +
              points(R"(<rtept lat="{lat}" lon="{lng}"/>)", "") + "</rte></gpx>",
          "<gpx><trk><trkseg>" +
              points(R"(<trkpt lat="{lat}" lon="{lng}"><ele>5</ele><time>{i}</time></trkpt>)", "\n", 0, 40) +
              "</trkseg></trk></gpx>"};
}

Seeds kml_seeds() {
  return {"<kml><Document><name><![CDATA[A]]></name><Placemark><LineString><coordinates>" +
              points("{lng},{lat},0", "\n") +
              "</coordinates></LineString></Placemark><Placemark><name>Start</name><Point><coordinates>20, 10.0003"
              "</coordinates></Point></Placemark></Document></kml>",
          "<kml><gx:Track>" + points("<gx:coord>{lng} {lat} 5</gx:coord>", "\n", 0, 40) + "</gx:Track></kml>"};
}

Seeds csv_log_seeds() {
  return {"lat,lng\n" + points("{lat},{lng}", "\n", 0, 10),
          "Track name,\"A\"\n# a note\nTime;Latitude (deg);Longitude;Altitude (ft);Lap\ns;deg;deg;ft;\n" +
              points("{i};{lat};{lng};1,5;1", "\r\n", 0, 40),
          "lat\tlon\n" + points("\"{lat}°N\"\tE {lng}", "\n")};
}

Seeds vbo_seeds() {
  return {
      "[header]\ntime\nlatitude\nlongitude\n[comments]\nVenue : A\n[laptiming]\nStart -1200.000 +600.018 -1200.000 "
      "+600.020\n[column names]\ntime lat long height\n[data]\n" +
      points("{i} {north} {west} 5", "\n", 0, 40) + "\n"};
}

void run_draft(const std::string& bytes) {
  const course::Draft draft = course::parse_draft(bytes, "draft.json");
  require_accepted([&] { course::parse_draft(course::draft_text(draft), "saved.json"); });
  if (!draft.course) return;
  const course::Course opened = course::editable(*draft.course);
  const course::Course moved = course::with_point_moved(opened, 1, opened.grid, 30.0);
  course::course_text(course::reversed(course::with_width(moved, {0, 1}, 9.0)));
}

Seeds draft_seeds() {
  return {R"({"draft":{"version":1,"route":[{"lat":10,"lng":20,"freehand":true}]}})",
          R"({"draft":{"version":1,"replaces":"a"},)" + course_seeds()[2].substr(1),
          R"({"draft":{"version":1},)" + course_seeds()[3].substr(1)};
}

void run_car(const std::string& bytes) {
  const auto car = std::make_shared<const sim::CarSpec>(cars::parse_car_file(bytes, "car.json"));
  require_plain_text(car->id + car->name);
  require_accepted([&] { cars::parse_car_file(cars::car_file_text(*car), "saved.json"); });
  static const auto kTrack = std::make_shared<const track::Track>(test::oval_track(100.0, 30.0));
  drive_briefly({.track = kTrack, .entrants = {{.car = car}}, .start = sim::Start::flying});
}

Seeds car_seeds() {
  return {cars::car_file_text(test::shipped_spec("f1-2026")), cars::car_file_text(test::shipped_spec("kart"))};
}

}  // namespace

// The importer knows a format by its content, so its targets differ only in where the fuzzer starts.
std::vector<Target> course_targets() {
  return {{"course", run_course, course_seeds},     {"geojson", run_import, geojson_seeds},
          {"overpass", run_import, overpass_seeds}, {"osm", run_import, osm_seeds},
          {"gpx", run_import, gpx_seeds},           {"kml", run_import, kml_seeds},
          {"csv_log", run_import, csv_log_seeds},   {"vbo", run_import, vbo_seeds},
          {"draft", run_draft, draft_seeds},        {"car", run_car, car_seeds}};
}

}  // namespace ortholap::fuzz
