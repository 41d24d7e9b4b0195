#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "course/file/course_file.hpp"
#include "course/site.hpp"
#include "course/user_courses.hpp"
#include "drawing.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "support/sandbox.hpp"

namespace ortholap::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class CourseTool : public testing::Test {
 protected:
  Outcome run(std::vector<std::string> words) {
    words.insert(words.begin(), "ortholap-course");
    return sandbox.run(words);
  }
  io::Json run_json(const std::vector<std::string>& words) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return io::Json::parse(outcome.out);
  }
  std::filesystem::path user_dir() {
    return std::filesystem::path(sandbox.environment.at("XDG_DATA_HOME")) / "ortholap/courses";
  }

  static double height_range_m(const std::filesystem::path& file) {
    const course::Site site = course::make_site(course::read_courses(file).at(0));
    const auto [low, high] = std::ranges::minmax(site.track->stations(), {}, &track::Station::height_m);
    return high.height_m - low.height_m;
  }

  Sandbox sandbox;
  const std::string track_file = sandbox.write("club.txt", line_feature(trace_pieces(club_circuit(), 30.0)));
};

TEST_F(CourseTool, AnImportJoinsTheListAndLosesNothing) {
  const io::Json first = run_json({"import", track_file, "--json"});
  EXPECT_EQ(first["id"], "club");
  EXPECT_NEAR(first["length_m"].get<double>(), kClubLengthM, 5.0);
  EXPECT_EQ(run_json({"import", track_file, "--json"})["id"], "club_2");
  EXPECT_EQ(run_json({"import", track_file, "--json", "--replace"})["id"], "club");
  EXPECT_EQ(run_json({"import", track_file, "--json", "--replace", "--name", "Spa"})["id"], "spa_2");
  const io::Json list = run_json({"list", "--json"});
  ASSERT_EQ(list.size(), 43U);
  EXPECT_EQ(list[40], first);
}

TEST_F(CourseTool, ANameCannotLeaveTheUsersFolder) {
  const std::string file =
      sandbox.write("x.json", R"({"id": "../../x", "name": "../../x", "grid": {"lat": 1, "lng": 2, "dir": 3}})");
  EXPECT_EQ(run_json({"import", file, "--json"})["name"], "../../x");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(user_dir()), {}), 1);
  EXPECT_EQ(run({"check", "../../x"}).status, 0);
}

TEST_F(CourseTool, OneBrokenCourseDoesNotHideTheOthers) {
  ASSERT_EQ(run({"import", track_file}).status, 0);
  std::filesystem::copy(sandbox.write("bad.json", R"({"name": "Bad", "grid": {"lat": 95}})"), user_dir());
  const Outcome list = run({"list"});
  EXPECT_EQ(list.status, 0);
  EXPECT_THAT(list.out, HasSubstr("club"));
  EXPECT_THAT(list.err, HasSubstr("bad.json"));
  const Outcome check = run({"check"});
  EXPECT_EQ(check.status, 2);
  EXPECT_THAT(check.out, HasSubstr("club: ok"));
  EXPECT_EQ(run({"check", "club"}).status, 0);
}

TEST_F(CourseTool, YourCourseStaysWhenALaterReleaseShipsOneOfItsId) {
  const auto course = [](const std::string& id) {
    return R"({"id": ")" + id + R"(", "name": "My )" + id + R"(", "grid": {"lat": 1, "lng": 2, "dir": 3}})";
  };
  std::filesystem::create_directories(user_dir());
  std::filesystem::copy(sandbox.write("fuji.json", course("fuji")), user_dir());
  std::filesystem::copy(
      sandbox.write("more.json", R"({"courses": [)" + course("sarthe") + "," + course("fuji_2") + "]}"), user_dir());
  const auto own_courses = [&] {
    std::map<std::string, std::string> names;
    const io::Json list = run_json({"list", "--json"});
    for (std::size_t i = 40; i < list.size(); ++i) names[list[i]["id"]] = list[i]["name"];
    return names;
  };
  using Names = std::map<std::string, std::string>;
  EXPECT_EQ(own_courses(), (Names{{"fuji_2", "My fuji_2"}, {"fuji_3", "My fuji"}, {"sarthe_2", "My sarthe"}}));
  EXPECT_EQ(run({"rename", "sarthe_2", "Le Mans by night"}).status, 0);
  EXPECT_EQ(run({"delete", "fuji_3", "--yes"}).status, 0);
  EXPECT_EQ(own_courses(), (Names{{"fuji_2", "My fuji_2"}, {"sarthe_2", "Le Mans by night"}}));
}

TEST_F(CourseTool, ReplacingAFileThatCannotBeReadKeepsItAside) {
  const std::string later = R"({"version": 99, "id": "club"})";
  std::filesystem::create_directories(user_dir());
  std::filesystem::copy(sandbox.write("club.json", later), user_dir());
  EXPECT_EQ(run_json({"import", track_file, "--json", "--replace"})["id"], "club");
  EXPECT_EQ(io::read_file(user_dir() / "club.json.damaged", io::kMebibyte), later);
}

TEST(UserCourses, OneThatCouldNotBeReadBackIsNotSaved) {
  course::Course crowded{.id = "crowded", .name = "Crowded"};
  crowded.bridges.resize(101);
  EXPECT_THAT([&] { course::add_user_course(crowded); }, testing::ThrowsMessage<io::InputError>(HasSubstr("bridges")));
}

TEST_F(CourseTool, AnExportStartsAtTheFinishAndImportsAgain) {
  ASSERT_EQ(run({"export", "monaco", "--output", sandbox / "m.geojson"}).status, 0);
  const io::Json features = io::Json::parse(sandbox.read("m.geojson"))["features"];
  EXPECT_EQ(features[0]["properties"]["role"], "centreline");
  EXPECT_EQ(features[3]["properties"]["name"], "finish");
  const io::Json first = features[0]["geometry"]["coordinates"][0];
  EXPECT_NEAR(first[0].get<double>(), 7.421239, 3e-5);
  EXPECT_NEAR(first[1].get<double>(), 43.735242, 3e-5);

  const io::Json again = run_json({"import", sandbox / "m.geojson", "--output", sandbox / "m.json", "--json"});
  EXPECT_NEAR(again["length_m"].get<double>(), features[0]["properties"]["length_m"].get<double>(), 4.0);
  const course::Course course = course::read_courses(sandbox / "m.json").at(0);
  EXPECT_TRUE(course.street);
  EXPECT_NEAR(course.centreline.at(0).lat_deg, 43.735242, 3e-5);
  EXPECT_NEAR(course.sectors.at(0).left.lat_deg, 43.740745, 1e-4);
  EXPECT_NEAR(height_range_m(sandbox / "m.json"), 42.0, 1.0);
}

TEST_F(CourseTool, AnExportHoldsHeightsCornersThePitLaneAndTheZones) {
  ASSERT_EQ(run({"export", "hungaroring", "--output", sandbox / "h.geojson"}).status, 0);
  std::map<std::string, std::vector<io::Json>> by_role;
  const io::Json features = io::Json::parse(sandbox.read("h.geojson"))["features"];
  for (const io::Json& feature : features) by_role[feature["properties"]["role"]].push_back(feature);
  const io::Json& centreline = by_role["centreline"].at(0);
  EXPECT_EQ(centreline["geometry"]["coordinates"][0].size(), 2U);
  EXPECT_EQ(centreline["properties"]["heights_m"].size(), centreline["geometry"]["coordinates"].size());
  ASSERT_EQ(by_role["corner"].size(), 16U);
  EXPECT_EQ(by_role["corner"][13]["properties"]["number"], "12A");
  EXPECT_EQ(by_role["corner"][13]["properties"]["name"], "");
  EXPECT_EQ(by_role["corner"][13]["geometry"]["type"], "Point");
  EXPECT_EQ(by_role["pit_lane"].at(0)["geometry"]["type"], "LineString");
  EXPECT_EQ(by_role["drs"].size(), 2U);

  ASSERT_EQ(run({"import", sandbox / "h.geojson", "--flat", "--output", sandbox / "h.json"}).status, 0);
  EXPECT_EQ(height_range_m(sandbox / "h.json"), 0.0);
}

TEST_F(CourseTool, TerrainGivesMonacoAHillThatACarCanClimb) {
  const auto data = reference_data_dir();
  if (!data) GTEST_SKIP() << "skipped: no reference data";
  const std::string terrain = *data / "terrain/monaco-terrarium";
  const Outcome made =
      run({"import", *data / "circuits/monaco.geojson", "--terrain", terrain, "--output", sandbox / "m.json"});
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_NEAR(height_range_m(sandbox / "m.json"), 42.0, 20.0);  // the tiles are made from 90 m data
  const course::Site site = course::make_site(course::read_courses(sandbox / "m.json").at(0));
  for (const track::Station& station : site.track->stations()) ASSERT_LT(std::abs(station.slope), 0.16);

  const Outcome elsewhere = run({"import", track_file, "--terrain", terrain, "--output", sandbox / "club.json"});
  EXPECT_EQ(elsewhere.status, 1);
  EXPECT_THAT(elsewhere.err, HasSubstr("no heights"));
  EXPECT_FALSE(std::filesystem::exists(sandbox / "club.json"));
}

TEST_F(CourseTool, ShowDrawsACircuitAStageAndOpenGround) {
  ASSERT_EQ(run({"import", track_file, "--stage"}).status, 0);
  const std::string flat =
      sandbox.write("flat.json", R"({"name": "Flat", "grid": {"lat": 1, "lng": 2, "heading": 3}})");
  std::vector<std::size_t> sizes;
  for (const std::string& course : {std::string("suzuka"), std::string("club"), flat}) {
    const Outcome outcome = run({"show", course, "--output", sandbox / "map.png"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(sandbox.read("map.png").substr(1, 3), "PNG");
    sizes.push_back(sandbox.read("map.png").size());
  }
  EXPECT_GT(std::min(sizes[0], sizes[1]), 2 * sizes[2]) << "a road leaves more on the page than none";
}

TEST_F(CourseTool, BadArgumentsExitWith2AndWriteNothing) {
  for (const char* width : {"nan", "-1", "1e9"}) EXPECT_EQ(run({"import", track_file, "--width", width}).status, 2);
  EXPECT_EQ(run({"import", track_file, "--output", track_file}).status, 2);
  EXPECT_EQ(run({"import", sandbox / "absent.gpx"}).status, 2);
  EXPECT_FALSE(std::filesystem::exists(user_dir()));
  const Outcome unknown = run({"export", "silverston", "--output", sandbox / "x"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, AllOf(HasSubstr("silverston\""), HasSubstr("silverstone")));
}

}  // namespace
}  // namespace ortholap::test
