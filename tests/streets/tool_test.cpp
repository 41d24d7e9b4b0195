#include <fmt/format.h>

#include <list>
#include <nlohmann/json.hpp>
#include <set>

#include "streets/town.hpp"
#include "support/sandbox.hpp"

namespace ortholap::test {
namespace {

class RouteTool : public testing::Test {
 protected:
  RouteTool() {
    box_.environment["XDG_DATA_HOME"] = (box_ / "data").string();
    save_map();
  }

  void save_map() { DrawnMap(town_.frame, town_.features).save(box_ / "map"); }

  std::vector<std::string> route_words(const std::vector<geo::Vec2>& points,
                                       const std::vector<std::string>& more) const {
    std::vector<std::string> words{"ortholap-course", "route"};
    for (const course::Waypoint& click : town_.clicks(points))
      words.push_back(fmt::format("{:.6f},{:.6f}", click.place.lat_deg, click.place.lng_deg));
    words.insert(words.end(), {"--map", (box_ / "map").string()});
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }
  nlohmann::json routed(const std::vector<geo::Vec2>& points, std::vector<std::string> more) {
    more.emplace_back("--json");
    const Outcome outcome = box_.run(route_words(points, more));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }
  std::map<std::string, nlohmann::json> listed() {
    std::map<std::string, nlohmann::json> courses;
    for (const auto& item : nlohmann::json::parse(box_.run({"ortholap-course", "list", "--json"}).out))
      courses[item["id"]] = item;
    return courses;
  }
  void expect_refusal(const std::vector<std::string>& words, const std::string& cause) {
    const Outcome outcome = box_.run(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
  }

  Town town_ = Town::grid();
  Sandbox box_;
};

TEST_F(RouteTool, MakesCircuitsAndStagesThatAreListedAlike) {
  town_.frame = geo::LocalFrame({-33.87, -70.66});  // places that start with a minus sign
  save_map();
  const nlohmann::json circuit = routed(kSixBlocks, {"--name", "Six Blocks"});
  const nlohmann::json stage = routed(kSixBlocks, {"--stage", "--name", "Six Blocks"});
  const nlohmann::json proposed = routed({{0.0, 0.0}}, {"--length", "1600", "--output", "proposed.json"});
  for (const char* length_m : {"799", "12001"})
    expect_refusal(route_words({{0.0, 0.0}}, {"--length", length_m}), "800 to 12000 m");
  EXPECT_NEAR(circuit["length_m"].get<double>(), 1980.0, 12.0);
  EXPECT_NEAR(stage["length_m"].get<double>(), 1585.0, 15.0);
  EXPECT_NEAR(proposed["length_m"].get<double>(), 1570.0, 30.0);
  const auto courses = listed();
  EXPECT_EQ(courses.at("six_blocks"), circuit);
  EXPECT_EQ(courses.at("six_blocks_2"), stage);
  EXPECT_EQ(box_.run({"ortholap-course", "check", "proposed.json"}).status, 0);
}

TEST_F(RouteTool, RefusesWhatMakesNoCourse) {
  expect_refusal(route_words({{0.0, 0.0}}, {}), "No mapped raceway");
  expect_refusal(route_words({{0.0, 0.0}, {800.0, 800.0}}, {}), "no street within 250 m of place 2");
  expect_refusal(route_words({{30'000.0, 0.0}, {30'500.0, 0.0}}, {}), "no tiles here");
  expect_refusal(route_words(kSixBlocks, {"--freehand", "2,5"}), "only 4 places");
  expect_refusal(route_words(kSixBlocks, {"--map", "off"}), "needs a map");
  expect_refusal({"ortholap-course", "route", "45,10", "somewhere"}, "somewhere");
  EXPECT_FALSE(std::filesystem::exists(box_ / "data/ortholap/courses"));
}

TEST_F(RouteTool, SixImportsAtOnceEachGetTheirOwnFile) {
  routed(kSixBlocks, {"--output", "one.json"});
  struct Running {
    explicit Running(Sandbox& box)
        : process(box.start({"ortholap-course", "import", "one.json", "--name", "Same", "--json"})) {}
    Process process;
  };
  std::list<Running> imports;
  for (int i = 0; i < 6; ++i) imports.emplace_back(box_);
  std::set<std::string> ids;
  for (Running& each : imports) ids.insert(nlohmann::json::parse(each.process.wait().out)["id"].get<std::string>());
  EXPECT_THAT(ids, testing::ElementsAre("same", "same_2", "same_3", "same_4", "same_5", "same_6"));
  for (const std::string& id : ids)
    EXPECT_TRUE(std::filesystem::exists(box_ / ("data/ortholap/courses/" + id + ".json")));
}

TEST_F(RouteTool, RenamesCopiesAndDeletesOnlyTheUsersOwn) {
  box_.write("data/ortholap/courses/pair.json", R"({"version": 2, "courses": [
    {"name": "Salt", "grid": {"lat": 1, "lng": 2, "heading": 0}}, {"name": "Sand", "grid": {"lat": 3, "lng": 4, "heading": 0}}]})");
  EXPECT_EQ(box_.run({"ortholap-course", "rename", "salt", "Salar \"é\""}).status, 0);
  EXPECT_EQ(box_.run({"ortholap-course", "copy", "salt", "--output", "sent.json"}).status, 0);
  EXPECT_EQ(nlohmann::json::parse(box_.read("sent.json"))["name"], "Salar \"é\"");
  expect_refusal({"ortholap-course", "delete", "salt"}, "add --yes");
  expect_refusal({"ortholap-course", "delete", "suzuka", "--yes"}, "shipped");
  EXPECT_EQ(box_.run({"ortholap-course", "delete", "salt", "--yes"}).status, 0);
  const auto courses = listed();
  EXPECT_FALSE(courses.contains("salt"));
  EXPECT_TRUE(courses.contains("sand"));
  EXPECT_EQ(box_.run({"ortholap-course", "delete", "sand", "--yes"}).status, 0);
  EXPECT_TRUE(std::filesystem::is_empty(box_ / "data/ortholap/courses"));
}

}  // namespace
}  // namespace ortholap::test
