#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "course/check.hpp"
#include "course/edit/edits.hpp"
#include "course/edit/history.hpp"
#include "course/edit/road_shape.hpp"
#include "course/shipped.hpp"
#include "io/error.hpp"

namespace ortholap::course {
namespace {

const geo::LocalFrame& ring_frame() {
  static const geo::LocalFrame kFrame({45.0, 10.0});
  return kFrame;
}

constexpr double kRingM = 300.0;  // its radius
constexpr int kRingPoints = 72;   // one every five degrees

geo::Wpos on_ring(double degrees, double radius_m = kRingM) {
  return ring_frame().to_wpos(Vec2{std::cos(geo::deg_to_rad(degrees)), std::sin(geo::deg_to_rad(degrees))} * radius_m);
}

// Anticlockwise from the east.
Course ring_course(bool closed = true) {
  Course course{.id = "ring", .name = "Ring", .grid = on_ring(-1.0), .closed = closed};
  for (int i = 0; i < (closed ? kRingPoints : kRingPoints * 3 / 4); ++i) course.centreline.push_back(on_ring(5.0 * i));
  return editable(course);
}

track::Station road_near(const Course& course, geo::Wpos place) {
  const Site site = make_site(course);
  return site.track->station(site.track->locate_anywhere(site.frame.to_local(place)).station);
}

double width_near(const Course& course, geo::Wpos place) {
  const track::Station road = road_near(course, place);
  return road.left.edge_m + road.right.edge_m;
}

double degrees_of(const TimingLine& line) {
  const Vec2 middle = geo::mix(ring_frame().to_local(line.left), ring_frame().to_local(line.right), 0.5);
  return geo::normalised({geo::rad_to_deg(std::atan2(middle.y, middle.x))}).deg;
}

geo::Wpos apex_of(const Course& course, std::size_t corner) {
  const RoadShape shape(course);
  return shape.frame().to_wpos(shape.curve().station_at(course.corners.at(corner).s_m).position);
}

TEST(Edits, EveryShippedCourseIsTheSameRoadOnceEditable) {
  for (const Course& course : test::shipped().courses) {
    EXPECT_NEAR(quick_length_m(editable(course)), quick_length_m(course), 0.05) << course.id;
  }
}

TEST(Edits, APointGoesWhereItIsPutAndThoseBeyondItsReachStay) {
  const Course before = ring_course();
  const Course after = with_point_moved(before, 18, on_ring(90.0, 330.0), 100.0);
  ASSERT_EQ(after.centreline.size(), before.centreline.size());
  EXPECT_LT(geo::rough_distance_m(after.centreline[18], on_ring(90.0, 330.0)), 0.01);
  EXPECT_GT(geo::rough_distance_m(after.centreline[19], before.centreline[19]), 15.0);
  for (const int far : {0, 14, 22, 50}) EXPECT_EQ(after.centreline[far], before.centreline[far]);
  EXPECT_THAT(check_course(after), testing::IsEmpty());
}

TEST(Edits, StretchesCornersHeightsAndLinesStayInPlaceWhenAnEarlierPointMoves) {
  Course before = with_banking(with_width(ring_course(), {36, 45}, 20.0), {40, 50}, 10.0);
  before = with_corner_added(before, on_ring(270.0));
  before.heights = {{0.0, 0.0}, {600.0, 0.0}, {kRingM * geo::kPi, 30.0}, {1300.0, 0.0}};
  const Course after = with_point_moved(before, 12, on_ring(60.0, 600.0), 250.0);
  ASSERT_GT(quick_length_m(after), quick_length_m(before) + 300.0);

  for (const double degrees : {180.3, 224.7}) EXPECT_NEAR(width_near(after, on_ring(degrees)), 20.0, 0.01);
  for (const double degrees : {168.0, 237.0}) EXPECT_NEAR(width_near(after, on_ring(degrees)), 12.0, 0.05);
  EXPECT_NEAR(geo::rad_to_deg(road_near(after, on_ring(245.0)).banking_rad), 10.0, 0.1);
  EXPECT_NEAR(road_near(after, on_ring(185.0)).banking_rad, 0.0, 1e-3);
  EXPECT_NEAR(road_near(after, on_ring(180.0)).height_m, 30.0, 0.1);
  EXPECT_LT(geo::rough_distance_m(apex_of(after, 0), on_ring(270.0)), 0.5);
  EXPECT_NEAR(degrees_of(after.sectors[1]), 240.0, 0.1);
}

TEST(Edits, AStretchMayRunOverTheFinishAndALaterOneCutsIt) {
  const Course course = with_width(with_width(ring_course(), {60, 12}, 20.0), {0, 3}, 8.0);
  EXPECT_NEAR(width_near(course, on_ring(320.0)), 20.0, 0.05);
  EXPECT_NEAR(width_near(course, on_ring(8.0)), 8.0, 0.05);
  EXPECT_NEAR(width_near(course, on_ring(45.0)), 20.0, 0.05);
  EXPECT_NEAR(width_near(course, on_ring(180.0)), 12.0, 0.05);
  EXPECT_NEAR(width_near(widened(course, 2.0), on_ring(45.0)), 22.0, 0.05);
  EXPECT_THAT(with_banking(with_banking(ring_course(), {5, 9}, 7.0), {5, 9}, 0.0).stretches, testing::IsEmpty());
}

TEST(Edits, AnAddedPointChangesNoRoadAndDeletedOnesCutACorner) {
  const Course added = with_point_added(ring_course(), on_ring(92.5, 320.0));
  EXPECT_LT(geo::rough_distance_m(added.centreline.at(19), on_ring(92.5)), 0.05);
  EXPECT_NEAR(quick_length_m(added), 2.0 * geo::kPi * kRingM, 0.05);
  EXPECT_THROW(with_point_added(added, on_ring(92.5)), io::InputError);
  EXPECT_EQ(without_points(added, 19).centreline, ring_course().centreline);
  EXPECT_LT(quick_length_m(without_points(added, 65, 30)), 2.0 * geo::kPi * kRingM - 10.0);
  EXPECT_THROW(without_points(added, 0, kRingPoints), io::InputError);
}

TEST(Edits, TheFinishTakesTheGridAlongAndSectorLinesKeepTheirOrder) {
  const Course moved = with_line_moved(ring_course(), 2, on_ring(180.0));
  EXPECT_NEAR(degrees_of(moved.sectors[2]), 180.0, 0.1);
  EXPECT_NEAR(degrees_of(moved.sectors[0]), 240.0, 0.1);
  EXPECT_EQ(moved.sectors[0].name, "sector 1");
  EXPECT_LT(geo::rough_distance_m(moved.grid, on_ring(180.0)), 10.0);
  EXPECT_THAT(check_course(moved), testing::IsEmpty());
  EXPECT_LT(degrees_of(with_line_moved(ring_course(), 0, on_ring(260.0)).sectors[0]), 240.0);
  EXPECT_THROW(with_line_moved(ring_course(), 2, on_ring(121.0)), io::InputError);
}

TEST(Edits, AReversedCourseTurnsTheOtherWayWithItsStretchesInPlace) {
  for (const bool closed : {true, false}) {
    const Course before = with_width(ring_course(closed), {10, 20}, 20.0);
    const Course after = reversed(before);
    EXPECT_LT(road_near(after, on_ring(150.0)).curvature_per_m, 0.0);
    EXPECT_NEAR(width_near(after, on_ring(75.0)), 20.0, 0.05);
    EXPECT_NEAR(width_near(after, on_ring(200.0)), 12.0, 0.05);
    EXPECT_THAT(check_course(after), testing::IsEmpty());
    EXPECT_EQ(reversed(after).centreline, before.centreline);
  }
}

TEST(Edits, ANudgeMovesEverythingByThatMuch) {
  const Course before = editable(test::shipped("suzuka"));
  const Course after = nudged(before, {3.0, -4.0});
  EXPECT_NEAR(geo::rough_distance_m(after.grid, before.grid), 5.0, 0.05);
  EXPECT_LT(after.grid.lat_deg, before.grid.lat_deg);
  EXPECT_NEAR(geo::rough_distance_m(after.centreline[99], before.centreline[99]), 5.0, 0.05);
  EXPECT_NEAR(geo::rough_distance_m(after.pit_lane->line[3], before.pit_lane->line[3]), 5.0, 0.05);
  EXPECT_NEAR(geo::rough_distance_m(after.sectors[0].left, before.sectors[0].left), 5.0, 0.05);
}

TEST(Edits, CornersTakeNamesAndNumbers) {
  Course course = with_corner_added(with_corner_added(ring_course(), on_ring(200.0)), on_ring(40.0));
  EXPECT_EQ(course.corners[0].number, "2");
  course = with_corner_named(with_corners_renumbered(course), 1, "2A", " Rascasse\n");
  EXPECT_EQ(make_site(course).track->corners().back().label(), "T2A Rascasse");
  EXPECT_THROW(with_corner_named(course, 0, "2A", ""), io::InputError);
  EXPECT_THROW(with_corner_named(course, 0, "first", ""), io::InputError);
  EXPECT_EQ(without_corner(course, 0).corners.at(0).name, "Rascasse");
}

TEST(Edits, ACopyHasItsOwnNameAndNoneOfTheRealLaps) {
  const Course copy = copy_named(test::shipped("marina_bay"), "My Bay");
  EXPECT_EQ(copy.id, "my_bay");
  EXPECT_TRUE(copy.aliases.empty() && copy.poles.empty());
  EXPECT_EQ(copy.credit, test::shipped("marina_bay").credit);
  EXPECT_THROW(renamed(copy, " "), io::InputError);
}

// A draft is a course file, so whatever the edits make must be read again.
TEST(Edits, AnyRunOfEditsLeavesACourseThatItsFileCanHold) {
  std::mt19937 random(20);
  const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
  for (Course course : {editable(test::shipped("monaco")), editable(test::shipped("zandvoort")), ring_course(false)}) {
    int made = 0;
    for (int step = 0; step < 40; ++step) {
      const int point = below(course.centreline.size());
      const PointSpan span{point, below(course.centreline.size())};
      const geo::Wpos near = geo::LocalFrame(course.centreline[point]).to_wpos({below(120) - 60.0, below(120) - 60.0});
      try {
        switch (below(8)) {
          case 0: course = with_point_moved(course, point, near, below(200)); break;
          case 1: course = with_point_added(course, near); break;
          case 2: course = without_points(course, point, 1 + below(9)); break;
          case 3: course = with_width(course, span, below(70)); break;
          case 4: course = with_banking(course, span, below(50)); break;
          case 5: course = with_line_moved(course, below(course.sectors.size()), near); break;
          case 6: course = with_corner_added(course, near); break;
          default: course = reversed(course);
        }
        ++made;
      } catch (const io::InputError&) {
        continue;
      }
      const Course read = parse_courses(course_text(course), "draft").at(0);
      ASSERT_EQ(editable(read).centreline.size(), course.centreline.size()) << course.id << " at " << step;
    }
    EXPECT_GT(made, 25);
  }
}

TEST(Edits, UndoAndRedoHaveNoLimit) {
  History<int> history(0);
  for (int i = 1; i <= 100'000; ++i) history.add(i);
  while (history.can_undo()) history.undo();
  EXPECT_EQ(history.now(), 0);
  history.redo();
  EXPECT_EQ(history.now(), 1);
  history.add(7);
  EXPECT_FALSE(history.can_redo());
  history.undo();
  EXPECT_EQ(history.now(), 1);
}

}  // namespace
}  // namespace ortholap::course
