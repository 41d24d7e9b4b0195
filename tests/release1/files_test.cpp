#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "io/files.hpp"
#include "release1/home.hpp"

namespace ortholap::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::vector<std::string> split_at(char separator, const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

class Release1Replay : public Release1, public testing::WithParamInterface<std::string> {
 protected:
  std::string file() const { return "replays/" + GetParam() + ".olr"; }
  // What release 1 reported of the run, and exported from its replay.
  Json then() const { return Json::parse(home.read("replays/" + GetParam() + ".json")); }
};

TEST_P(Release1Replay, PlaysWithTheSameLapsAndResults) {
  fs::remove_all(home / "data");  // a replay needs no installed course
  const Json expected = then();
  const Json now = report("--tiles paint --replay " + file());
  for (const char* key : {"course", "seconds", "laps"}) EXPECT_EQ(now[key], expected[key]) << key;
  // A stored pose is true to 1 cm.
  for (const char* key : {"lat", "lng"}) EXPECT_NEAR(now["car"][key], expected["car"][key], 2e-7);
  for (const char* key : {"heading_deg", "speed_kmh", "odometer_m"})
    EXPECT_NEAR(now["car"][key], expected["car"][key], 0.05);
  ASSERT_EQ(now["results"].size(), expected["results"].size());
  for (std::size_t i = 0; i < now["results"].size(); ++i) {
    for (const auto& fact : expected["results"][i].items())
      EXPECT_EQ(now["results"][i][fact.key()], fact.value()) << fact.key();
  }
}

TEST_P(Release1Replay, IsNeverRejected) {
  const Outcome outcome = run("ortholap-lap verify --json " + file());
  const Json answer = Json::parse(outcome.out);
  if (answer["verdict"] == "verified") {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(answer["laps"], then()["laps"]);
  } else {
    EXPECT_EQ(answer["verdict"], "cannot_judge");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("physics version 1 "));
  }
  EXPECT_EQ(answer["course"], then()["course"]);
}

TEST_P(Release1Replay, ExportsTheSameRows) {
  ASSERT_EQ(run("ortholap-lap export " + file() + " --output out.csv").status, 0);
  const std::vector<std::string> rows = split_at('\n', home.read("out.csv"));
  const Json expected = then()["export"];
  EXPECT_EQ(rows.at(0), "distance_m,time_s,speed_kmh,throttle,brake,gear,lat,lng");
  ASSERT_EQ(rows.size() - 1, expected["rows"]);
  for (std::size_t i = 0; i < expected["every_100th"].size(); ++i)
    EXPECT_EQ(rows[1 + 100 * i], expected["every_100th"][i].get<std::string>());

  ASSERT_EQ(run("ortholap-lap export " + file() + " --output out.gpx").status, 0);
  EXPECT_THAT(home.read("out.gpx"), HasSubstr("<trkpt"));
}

TEST_P(Release1Replay, ServesAsAGhostOnTodaysCourse) {
  const Json course = then()["course"];
  const std::string place = course.is_null() ? "--at 48.5,2.25" : course.get<std::string>();
  EXPECT_EQ(report("--tiles paint --seconds 1 --ghost " + file() + " " + place)["course"], course);
}

INSTANTIATE_TEST_SUITE_P(Kinds, Release1Replay, testing::Values("lap", "race", "stage", "roam"),
                         [](const auto& kind) { return kind.param; });

std::vector<std::string> record_contents(const fs::path& folder) {
  std::vector<std::string> contents;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".record") contents.push_back(io::read_file(entry.path(), io::kMebibyte));
  }
  return contents;
}

TEST_F(Release1, NoRecordIsLostByDrivingOn) {
  report("--tiles paint suzuka --autopilot --start flying --laps 1 --fps 10");
  report("--tiles paint club --autopilot --car kart --start flying --laps 1 --fps 10");
  report("--tiles paint hill --autopilot --car road --laps 1 --fps 10");
  const std::vector<std::string> now = record_contents(home / "data");
  const std::vector<std::string> before = record_contents(fixtures() / "data");
  ASSERT_EQ(before.size(), 3U);
  for (const std::string& record : before) EXPECT_NE(std::find(now.begin(), now.end(), record), now.end());
}

TEST_F(Release1, ARecordServesAsAGhostAndInAComparison) {
  const std::string record = "data/ortholap/records/suzuka/f1-off-autopilot.record";
  EXPECT_EQ(report("--tiles paint suzuka --seconds 1 --ghost " + record)["course"], "suzuka");
  const Outcome outcome = run("ortholap-lap compare " + record + " replays/lap.olr --size 800x500 --output out.png");
  EXPECT_THAT(outcome.out, HasSubstr("1:26.967 against lap 1:26.967")) << outcome.err;
}

TEST_F(Release1, AUsersCoursesKeepTheirLengths) {
  const Json courses = Json::parse(run("ortholap-course list --json").out);
  for (const auto& [id, length_m] : {std::pair{"club", 767.0}, {"hill", 759.0}}) {
    const auto found =
        std::find_if(courses.begin(), courses.end(), [name = id](const Json& course) { return course["id"] == name; });
    ASSERT_NE(found, courses.end()) << id;
    EXPECT_NEAR((*found)["length_m"], length_m, 0.6);
  }
}

class Release1Tiles : public Release1 {
 protected:
  // Of the ground beside the car, as 0xRGB with each channel rounded to off or on.
  unsigned ground_colour(const std::string& arguments) {
    const Json tiles =
        report("--at 45,10 --seconds 0 --scale 0.5 --paint off --hud off --cache tiles --screenshot s.png " +
               arguments)["tiles"];
    EXPECT_GT(tiles["from_cache"], 0);
    EXPECT_EQ(tiles["downloaded"], 0);
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> shot(
        cairo_image_surface_create_from_png((home / "s.png").c_str()), cairo_surface_destroy);
    const std::uint32_t pixel =
        reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(shot.get()))[50 * 160 + 60];
    const auto on = [&](unsigned shift) { return ((pixel >> shift) & 0xffU) > 200U ? 0xfU : 0U; };
    return on(16) << 8U | on(8) << 4U | on(0);
  }
};

TEST_F(Release1Tiles, TheCacheOfAUsersSourceAndOfATemplateStillPlaysOffline) {
  EXPECT_EQ(ground_colour("--offline --tiles club"), 0xf0fU);
  EXPECT_EQ(ground_colour("--offline --max-zoom 15 --tiles http://127.0.0.1:48371/other/{z}/{x}/{y}.png"), 0x0ffU);
}

TEST_F(Release1Tiles, SettingsStillChooseTheSourceAndNoneIsLost) {
  const Json before = Json::parse(home.read("settings.json"));
  fs::rename(home / "settings.json", home / "config/ortholap/settings.json");
  EXPECT_EQ(ground_colour("--offline"), 0xf0fU);
  Json merged = Json::parse(home.read("config/ortholap/settings.json"));
  merged["version"] = before["version"];
  const Json kept = merged;
  merged.merge_patch(before);
  EXPECT_EQ(merged, kept);
}

}  // namespace
}  // namespace ortholap::test
