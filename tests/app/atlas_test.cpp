#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "app/atlas/map_pen.hpp"
#include "app/editor/assessor.hpp"
#include "app/editor/course_figure.hpp"
#include "cars/garage.hpp"
#include "course/file/course_file.hpp"
#include "desk_rig/desk_rig.hpp"
#include "map_writer/map_writer.hpp"

namespace ortholap::app {
namespace {

using testing::HasSubstr;

class Atlas : public testing::Test {
 protected:
  void open(bool with_map = true) {
    if (with_map) test::grid_town(town).save(sandbox / "map");
    const tiles::ImageryOptions imagery{
        .source = "paint",
        .map = with_map ? (sandbox / "map").string() : "http://127.0.0.1:9/{z}/{x}/{y}.pbf",
        .cache_dir = sandbox / "cache",
        .offline = !with_map};
    rig.emplace(sandbox, imagery, view::MapWindow(town.origin(), 15.0, {880, 576}));
  }

  geo::Wpos at(double east_m, double north_m) const { return town.to_wpos({east_m, north_m}); }
  std::string words() const { return rig->screens.top().spoken().row; }
  const course::Course& edited() const { return rig->session->course(); }
  CourseFigure figure() const { return CourseFigure(rig->session->shared()); }

  void click_route(std::initializer_list<geo::Vec2> clicks) {
    rig->press("key:Return");
    rig->until_streets_are_known();
    for (const geo::Vec2 click : clicks) rig->click(at(click.x, click.y));
  }

  void wait_for_editor() {
    rig->until([&] { return rig->session != nullptr || rig->desk->refusal; });
    ASSERT_FALSE(rig->desk->refusal) << rig->desk->refusal->words;
    rig->frame();
  }

  // A circle of 200 m, anticlockwise from the east.
  void edit_ring() {
    open(false);
    course::Course ring{.id = "ring", .name = "Ring", .grid = at(200.0, -6.0)};
    for (int i = 0; i < 60; ++i) ring.centreline.push_back(on_ring(6.0 * i));
    rig->edit(ring);
    rig->frame();
    rig->frame();
  }
  geo::Wpos on_ring(double degrees, double radius_m = 200.0) const {
    return at(radius_m * std::cos(geo::deg_to_rad(degrees)), radius_m * std::sin(geo::deg_to_rad(degrees)));
  }

  geo::LocalFrame town{{43.745, 7.415}};
  test::Sandbox sandbox;
  std::optional<test::DeskRig> rig;
};

TEST_F(Atlas, ADragPansAPinchZoomsAndAClickRoams) {
  open(false);
  const draw::Point before = rig->window().pixel_of(town.origin());
  rig->drag(at(0.0, 0.0), at(100.0, 0.0));
  EXPECT_NEAR(rig->window().pixel_of(town.origin()).x - before.x, 100.0 / 3.456, 0.1);
  EXPECT_FALSE(rig->roamed_at);
  rig->screens.take({.kind = Input::Kind::pinch, .level = 2.0, .at = before});
  EXPECT_DOUBLE_EQ(rig->window().zoom(), 16.0);
  rig->click(at(50.0, 50.0));
  EXPECT_LT(geo::rough_distance_m(rig->roamed_at.value(), at(50.0, 50.0)), 0.1);
}

TEST_F(Atlas, APastedPlaceIsShown) {
  open(false);
  rig->type("35°39'34\"N 139°42'02\"E");
  EXPECT_LT(geo::rough_distance_m(rig->window().centre_place(), {35.65944, 139.70056}), 1.0);
}

TEST_F(Atlas, TheRouteShowsBeforeTheClickAndClosingItMakesACircuitToRace) {
  open();
  click_route({{-190.0, -195.0}});
  rig->point_at(rig->window().pixel_of(at(205.0, 190.0)));
  EXPECT_THAT(words(), testing::ContainsRegex("(7[6-9]|8[0-2])[0-9] m"));  // round the blocks, and not 550 m across
  for (const geo::Wpos place : {at(200.0, -200.0), at(200.0, 200.0), at(-200.0, 200.0), at(-195.0, -198.0)})
    rig->click(place);
  wait_for_editor();
  EXPECT_TRUE(edited().closed);
  EXPECT_NEAR(figure().timed_length_m(), 1580.0, 30.0);
  rig->press("key:Return");
  EXPECT_EQ(rig->raced.value().id, rig->catalogue.courses.back().id);
  EXPECT_TRUE(rig->drafts.drafts().empty());
}

TEST_F(Atlas, OneClickOnARacewayOffersItsLap) {
  land::Ring ring;
  for (int i = 0; i <= 60; ++i) ring.push_back(town.to_local(on_ring(6.0 * (i % 60))));
  test::DrawnMap(town, {{"transportation", {{"class", std::string("raceway")}}, {ring}, false}}).save(sandbox / "map");
  rig.emplace(sandbox, tiles::ImageryOptions{.source = "paint", .map = sandbox / "map", .cache_dir = sandbox / "cache"},
              view::MapWindow(town.origin(), 15.0, {880, 576}));
  click_route({{200.0, 0.0}});
  rig->until([&] { return words().find("Lap 1 of 1") != std::string::npos; });
  rig->press("key:Return");
  wait_for_editor();
  EXPECT_NEAR(figure().timed_length_m(), 2.0 * geo::kPi * 200.0, 5.0);
  EXPECT_EQ(rig->drafts.drafts().size(), 1U);
}

TEST_F(Atlas, AClickOnPartOfARacewaySaysWhyNoLapIsOffered) {
  const land::Ring part{{-100.0, 0.0}, {100.0, 0.0}};
  test::DrawnMap(town, {{"transportation", {{"class", std::string("raceway")}}, {part}, false}}).save(sandbox / "map");
  rig.emplace(sandbox, tiles::ImageryOptions{.source = "paint", .map = sandbox / "map", .cache_dir = sandbox / "cache"},
              view::MapWindow(town.origin(), 15.0, {880, 576}));
  click_route({{0.0, 0.0}});
  rig->until([&] { return words().find("offers no lap") != std::string::npos; });
  EXPECT_THAT(words(), HasSubstr("only parts of this raceway"));
}

TEST_F(Atlas, AClickOnAStreetCircuitSaysWhyNoLapIsOffered) {
  town = geo::LocalFrame(course::find_course(course::load_catalogue(), "monaco").grid);
  open();
  click_route({{0.0, 0.0}});
  rig->until([&] { return words().find("offers no lap") != std::string::npos; });
  EXPECT_THAT(words(), HasSubstr("plain streets"));
}

TEST_F(Atlas, ASaveListsTheCourseAsItIsStoredAndReadsNoOtherAgain) {
  edit_ring();
  rig->catalogue.courses.front().name = "Not read again";
  for (const double radius_m : {203.0, 206.0}) {
    rig->session->change(course::with_point_moved(edited(), 15, on_ring(90.0, radius_m), 300.0));
    rig->shortcut('s');
    ASSERT_EQ(rig->catalogue.courses.size(), rig->catalogue.shipped_count + 1);
    const course::Course stored = course::load_catalogue().courses.back();
    EXPECT_EQ(rig->catalogue.courses.back().centreline, stored.centreline);
    EXPECT_EQ(rig->catalogue.courses.back().file, stored.file);
  }
  EXPECT_EQ(rig->catalogue.courses.front().name, "Not read again");
}

TEST_F(Atlas, OfflineItSaysSoAndClicksDrawAStageFreehand) {
  open(false);
  click_route({{-200.0, -130.0}, {100.0, -130.0}, {100.0, 170.0}});
  EXPECT_THAT(words(), HasSubstr("offline"));
  rig->press("key:S");
  wait_for_editor();
  EXPECT_FALSE(edited().closed);
  EXPECT_TRUE(figure().is_on_road(at(0.0, -130.0), 0.0));
}

TEST_F(Atlas, APadAloneClicksARouteAndUndoesAClick) {
  open();
  rig->press("pad:y");
  rig->until_streets_are_known();
  for (const char* way : {"pad:dpright", "pad:dpup", "pad:dpleft"}) {
    rig->press("pad:a");
    for (int step = 0; step < 10; ++step) rig->press(way);
  }
  rig->press("pad:leftshoulder");
  const std::vector<course::Waypoint>& clicks = rig->drafts.drafts().begin()->second.route;
  ASSERT_EQ(clicks.size(), 2U);
  EXPECT_LT(geo::rough_distance_m(clicks[1].place, at(200.0, 0.0)), 15.0);
}

TEST_F(Atlas, AProposedCircuitHasTheChosenLength) {
  open();
  rig->press("key:M");
  rig->press("key:[");
  rig->press("key:[");
  rig->until([&] { return words().find("Lap 1 of 3") != std::string::npos; });
  rig->press("key:Return");
  wait_for_editor();
  EXPECT_NEAR(figure().timed_length_m(), 2000.0, 300.0);
}

TEST_F(Atlas, ADragIsOneStepToUndoAndEscapeGivesItUp) {
  edit_ring();
  const std::string before = course::course_text(edited());
  rig->drag(on_ring(90.0), on_ring(90.0, 170.0));
  EXPECT_TRUE(figure().is_on_road(on_ring(90.0, 170.0), 0.0));
  EXPECT_EQ(rig->drafts.drafts().size(), 1U);
  rig->shortcut('z');
  EXPECT_EQ(course::course_text(edited()), before);
  EXPECT_TRUE(rig->drafts.drafts().empty());

  rig->point_at(rig->window().pixel_of(on_ring(90.0)));
  rig->hold("mouse:left", true);
  rig->point_at(rig->window().pixel_of(on_ring(90.0, 150.0)));
  rig->press("key:Escape");
  rig->hold("mouse:left", false);
  EXPECT_FALSE(rig->session->can_undo());
  rig->shortcut('y');
  EXPECT_TRUE(figure().is_on_road(on_ring(90.0, 170.0), 0.0));
}

TEST_F(Atlas, EachToolChangesWhatItIsFor) {
  edit_ring();
  rig->press("key:2");
  rig->drag(on_ring(30.0), on_ring(90.0));
  for (const char* key : {"key:]", "key:]", "key:.", "key:.", "key:.", "key:,"}) rig->press(key);
  EXPECT_NEAR(figure().road_near(on_ring(60.0)).left.edge_m, 6.5, 1e-6);
  EXPECT_NEAR(geo::rad_to_deg(figure().road_near(on_ring(60.0)).banking_rad), 2.0, 1e-6);
  EXPECT_NEAR(figure().road_near(on_ring(200.0)).left.edge_m, 6.0, 1e-6);

  rig->press("key:3");
  rig->drag(on_ring(0.0), on_ring(45.0));
  EXPECT_LT(geo::rough_distance_m(edited().grid, on_ring(45.0)), 10.0);

  rig->press("key:4");
  rig->click(on_ring(300.0));
  rig->press("key:N");
  rig->type("The Kink");
  rig->press("key:Return");
  EXPECT_THAT(edited().corners, testing::Contains(testing::Field(&track::CornerDef::name, "The Kink")));

  rig->press("key:5");
  rig->press("key:I");
  EXPECT_NEAR(town.to_local(edited().centreline[0]).y, 0.5, 0.001);

  rig->point_at(rig->window().pixel_of(on_ring(180.0, 170.0)));
  rig->press("key:G");
  EXPECT_LT(geo::rough_distance_m(rig->tested_from.value(), on_ring(180.0)), 2.0);
}

TEST_F(Atlas, AProblemIsToldInWordsAtItsPlace) {
  edit_ring();
  rig->session->change(course::with_point_moved(edited(), 15, on_ring(270.0, 196.0), 300.0));
  const Assessment assessed = assess(rig->session->shared(), *cars::shipped_car("f1"));
  EXPECT_THAT(assessed.faults, testing::Contains(testing::Field(&course::Fault::place, testing::Ne(std::nullopt))));
  rig->shortcut('z');
  rig->shortcut('y');
  rig->press("key:Return");
  EXPECT_FALSE(rig->raced);
}

TEST_F(Atlas, AShippedCourseIsSavedAsACopyAndDeletingAsksFirst) {
  open(false);
  rig->edit(course::find_course(rig->catalogue, "monaco"));
  rig->frame();
  rig->press("key:F2");
  rig->press("key:Delete");
  rig->type("Harbour / run");
  rig->press("key:Return");
  rig->shortcut('e');
  EXPECT_EQ(course::read_courses(sandbox / "data/ortholap/to_send/harbour_run.json").at(0).name, "Harbour / run");
  ASSERT_EQ(rig->catalogue.courses.size(), rig->catalogue.shipped_count + 1);

  for (const char* key : {"key:Escape", "key:C", "key:Return", "key:End", "key:Return", "key:Return"}) rig->press(key);
  EXPECT_EQ(course::load_catalogue().courses.size(), rig->catalogue.shipped_count + 1);
  for (const char* key : {"key:Return", "key:Down", "key:Return"}) rig->press(key);
  EXPECT_EQ(course::load_catalogue().courses.size(), rig->catalogue.shipped_count);
}

TEST(MapPen, AWarningNearTheFootStandsAboveItsMark) {
  draw::Canvas canvas({960, 540});
  MenuCanvas menu(canvas);
  const view::MapWindow window({43.7, 7.4}, 15.0, canvas.size());
  MapPen(menu, window).warning(window.place_at({480.0, 460.0}), "A dead end");
  EXPECT_NE(canvas.row(430)[480], 0U);
  EXPECT_EQ(canvas.row(490)[480], 0U);
}

TEST(MapPen, DrawsOnlyWhatIsInViewAndOnlyItsBends) {
  const PixelLine line{{-90.0, 5.0}, {-50.0, 5.0}, {2.0, 5.0},  {4.0, 5.0},
                       {8.0, 5.0},   {8.0, 30.0},  {2.0, 30.0}, {2.0, 8.0}};
  const std::vector<PixelLine> parts = visible_parts(line, {0.0, 0.0, 10.0, 10.0});
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_EQ(parts[0].size(), 3U);
  EXPECT_EQ(parts[0][1].x, 8.0);
}

}  // namespace
}  // namespace ortholap::app
