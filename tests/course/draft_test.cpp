#include <gmock/gmock.h>

#include "course/edit/draft_store.hpp"
#include "course/shipped.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "support/full_disk.hpp"

namespace ortholap::course {
namespace {

Draft route_draft(double lat_deg) { return {.route = {{{lat_deg, 7.0}}, {{lat_deg, 7.01}, true}}}; }

std::vector<double> latitudes_in(const std::filesystem::path& folder) {
  const DraftStore store(folder);
  std::vector<double> found;
  for (const auto& entry : store.drafts()) found.push_back(entry.second.place().lat_deg);
  return found;
}

TEST(Drafts, ThoseOfVersion1Open) {
  const auto fixture = [](const std::string& name) {
    return io::read_file(test::source_dir() / "tests/fixtures" / name, io::kMebibyte);
  };
  EXPECT_THAT(parse_draft(fixture("draft-route-v1.json"), "a").route,
              testing::ElementsAre(Waypoint{{43.7347, 7.42125}}, Waypoint{{43.7394, 7.4274}, true}));
  const Draft draft = parse_draft("\xef\xbb\xbf" + fixture("draft-course-v1.json"), "a");
  EXPECT_EQ(draft.replaces, "car_park");
  EXPECT_EQ(draft.course->name, "The car park");
  EXPECT_EQ(draft.course->centreline.size(), 6U);
}

TEST(Drafts, ACoursesDraftHoldsAllOfItAndIsACourseFile) {
  const Course& spa = test::shipped("spa");
  const std::string text = draft_text({std::make_shared<const Course>(spa), "say \"spa\""});
  EXPECT_EQ(course_text(*parse_draft(text, "a").course), course_text(spa));
  EXPECT_EQ(parse_draft(text, "a").replaces, "say \"spa\"");
  EXPECT_EQ(parse_courses(text, "a").at(0).name, spa.name);
}

TEST(Drafts, TheyOutlastTheProgramWithTheNewestFirst) {
  const test::Sandbox sandbox;
  {
    DraftStore store(sandbox / "drafts");
    for (const double lat_deg : {1.0, 2.0, 3.0}) store.keep(store.new_key(), route_draft(lat_deg));
    store.flush();
    store.drop(2);
  }
  EXPECT_THAT(latitudes_in(sandbox / "drafts"), testing::ElementsAre(3.0, 1.0));
}

TEST(Drafts, OnePastTheLimitsIsLeftAsItIs) {
  const test::Sandbox sandbox;
  std::filesystem::resize_file(sandbox.write("drafts/large.json", ""), 16 * io::kMebibyte + 1);
  Draft many = route_draft(1.0);
  many.route.resize(501, many.route.back());
  sandbox.write("drafts/many.json", draft_text(many));
  EXPECT_THAT(
      DraftStore(sandbox / "drafts").take_messages(),
      testing::UnorderedElementsAre(testing::HasSubstr("limit of 16 MB"), testing::HasSubstr("keep it to 500")));
  EXPECT_EQ(std::filesystem::file_size(sandbox / "drafts/large.json"), 16 * io::kMebibyte + 1);
  EXPECT_EQ(sandbox.read("drafts/many.json"), draft_text(many));
}

TEST(Drafts, TwoProgramsThatCarryOnWithOneBothKeepTheirWork) {
  const test::Sandbox sandbox;
  sandbox.write("drafts/old.json", draft_text(route_draft(1.0)));
  {
    DraftStore one(sandbox / "drafts");
    DraftStore other(sandbox / "drafts");
    one.keep(one.drafts().begin()->first, route_draft(2.0));
    other.keep(other.drafts().begin()->first, route_draft(3.0));
  }
  EXPECT_THAT(latitudes_in(sandbox / "drafts"), testing::UnorderedElementsAre(2.0, 3.0));
}

TEST(Drafts, OneThatItsFirstProgramHasChangedSinceIsNotTakenAway) {
  const test::Sandbox sandbox;
  {
    DraftStore first(sandbox / "drafts");
    const DraftStore::Key key = first.new_key();
    first.keep(key, route_draft(1.0));
    first.flush();
    DraftStore second(sandbox / "drafts");
    first.keep(key, route_draft(2.0));
    first.flush();
    second.keep(second.drafts().begin()->first, route_draft(3.0));
  }
  EXPECT_THAT(latitudes_in(sandbox / "drafts"), testing::UnorderedElementsAre(2.0, 3.0));
}

TEST(Drafts, AFullDiskKeepsTheLastOneAndTheNewOneFollowsWhenThereIsRoom) {
  const test::Sandbox sandbox;
  sandbox.write("drafts/old.json", draft_text(route_draft(1.0)));
  DraftStore store(sandbox / "drafts");
  {
    const test::FullDisk full(500);
    store.keep(store.drafts().begin()->first, {std::make_shared<const Course>(test::shipped("spa"))});
    store.flush();
  }
  EXPECT_THAT(store.trouble(), testing::HasSubstr("drafts"));
  EXPECT_THAT(latitudes_in(sandbox / "drafts"), testing::ElementsAre(1.0));
  store.flush();
  EXPECT_EQ(store.trouble(), "");
  EXPECT_THAT(latitudes_in(sandbox / "drafts"), testing::ElementsAre(test::shipped("spa").grid.lat_deg));
}

TEST(Drafts, ADamagedOrNewerOneIsNamedAndLeftAlone) {
  const test::Sandbox sandbox;
  sandbox.write("drafts/a.json", R"({"draft": {"version": 1, "route": [{"lat": 95)");
  sandbox.write("drafts/b.json", R"({"draft": {"version": 2}})");
  sandbox.write("drafts/c.json", draft_text(route_draft(1.0)));
  DraftStore store(sandbox / "drafts");
  EXPECT_EQ(store.drafts().size(), 1U);
  EXPECT_THAT(store.take_messages(), testing::ElementsAre(testing::HasSubstr("a.json"), testing::HasSubstr("b.json")));
  store.flush();
  EXPECT_TRUE(std::filesystem::exists(sandbox / "drafts/a.json"));
}

}  // namespace
}  // namespace ortholap::course
