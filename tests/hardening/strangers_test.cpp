// Names stay text, and a stranger's file reaches nothing but itself.

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "hardening/capped.hpp"
#include "tile_server/tile_server.hpp"

namespace ortholap::test {
namespace {

class Strangers : public Capped {
 protected:
  static nlohmann::json course_named(const std::string& name) {
    return {{"id", name},
            {"name", name},
            {"credit", name},
            {"grid", {{"lat", 10}, {"lng", 20}, {"heading", 90}}},
            {"centreline", {{10, 20}, {10, 20.001}, {10.001, 20.001}, {10.001, 19.999}, {10, 19.999}}}};
  }

  std::vector<std::string> files_in(const std::string& folder) const {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sandbox / folder)) {
      if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(sandbox / folder));
    }
    return files;
  }
};

TEST_F(Strangers, ACoursesNameStaysTextInEveryPathAndExport) {
  const std::string name = "=1+1,\"<b>&]]>/../../../x";
  sandbox.write("theirs.json", course_named(name + "\x1b\uffff").dump());

  const Outcome import = run("ortholap-course import theirs.json");
  ASSERT_EQ(import.status, 0) << import.err;
  EXPECT_THAT(files_in("data"),
              testing::UnorderedElementsAre("ortholap/courses.lock",
                                            testing::MatchesRegex("ortholap/courses/[a-z0-9_+]+\\.json")));
  EXPECT_THAT(import.out, testing::Not(testing::HasSubstr("\x1b")));

  ASSERT_EQ(play("theirs.json --autopilot --record =2+2<i>.olr --report report.json").status, 0);
  EXPECT_EQ(nlohmann::json::parse(sandbox.read("report.json"))["course"], name);

  ASSERT_EQ(run("ortholap-lap export =2+2<i>.olr --output lap.gpx").status, 0);
  pugi::xml_document gpx;
  ASSERT_TRUE(gpx.load_string(sandbox.read("lap.gpx").c_str()));
  EXPECT_THAT(gpx.child("gpx").child("trk").child_value("name"), testing::StartsWith(name + ":"));

  ASSERT_EQ(run("ortholap-lap export =2+2<i>.olr --output lap.csv").status, 0);
  EXPECT_THAT(sandbox.read("lap.csv"), testing::MatchesRegex("[a-z_,]+\n[-0-9.,\n]+"));
}

TEST_F(Strangers, ACourseOrItsReplayCannotNameAFileOrAHost) {
  const TileServer server;
  sandbox.write("other.json", course_named("Other").dump());
  nlohmann::json course = course_named("other.json");
  for (const char* key : {"tiles", "url", "source", "logo", "credit"}) course[key] = server.url_template();
  for (const char* key : {"cache", "record", "report", "screenshot", "file"}) course[key] = "written/x";
  sandbox.write("theirs.json", course.dump());
  // With no --tiles, so that the course could choose; the player's own choice is paint.
  sandbox.write("config/ortholap/settings.json", R"({"version": 1, "tiles": "paint"})");

  EXPECT_EQ(run(kGame + std::string("theirs.json --record run.olr")).status, 0);
  EXPECT_EQ(run(kGame + std::string("--replay run.olr")).status, 0);
  // A replay's course is looked for by its id, which must not be taken for a path.
  EXPECT_THAT(run("ortholap-lap verify run.olr --json").out, testing::HasSubstr("not_installed"));
  EXPECT_THAT(server.requests(), testing::IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(sandbox / "written"));
}

TEST_F(Strangers, XmlEntitiesAndLinksAreNotFollowed) {
  const TileServer server;
  sandbox.write("private.txt", "classified");
  sandbox.write("theirs.kml", R"(<!DOCTYPE kml [<!ENTITY a SYSTEM "private.txt">]><kml><Document><name>&a;</name>)"
                              "<NetworkLink><Link><href>" +
                                  server.url_template() +
                                  "</href></Link></NetworkLink>"
                                  "<LineString><coordinates>1,1 1,1.002</coordinates></LineString></Document></kml>");
  ASSERT_EQ(run("ortholap-course import theirs.kml --output out.json").status, 0);
  EXPECT_EQ(nlohmann::json::parse(sandbox.read("out.json"))["name"], "&a;");
  EXPECT_THAT(server.requests(), testing::IsEmpty());
}

TEST_F(Strangers, ASourcesIdCannotLeaveTheCache) {
  sandbox.write("config/ortholap/sources.json",
                R"({"version": 1, "sources": [{"id": "../../x", "url": "http://127.0.0.1:1/{q}"}]})");
  expect_refusal(run("ortholap-prefetch --sources"), "sources[0].id: use only letters");
}

}  // namespace
}  // namespace ortholap::test
