#include <gmock/gmock.h>

#include <set>

#include "app/ladder/lesson.hpp"
#include "app/play/prepare.hpp"
#include "app/progress/corner_quiz.hpp"
#include "course/file/course_file.hpp"
#include "io/folders.hpp"

namespace ortholap::app {
namespace {

TEST(CornerQuiz, EachNameIsAskedOnceWithItsAnswerAmongFourChoices) {
  const std::vector<track::Corner> corners{{"1", "La Source"},  {"2", "Eau Rouge"},  {"3", ""},
                                           {"4", "Les Combes"}, {"5", "Les Combes"}, {"6", "Pouhon"},
                                           {"7", "Bus Stop"}};
  std::set<std::string> first_choices;
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const std::vector<QuizQuestion> quiz = make_corner_quiz(corners, seed);
    ASSERT_EQ(quiz.size(), 5U);
    for (const QuizQuestion& question : quiz) {
      EXPECT_EQ(std::set(question.choices.begin(), question.choices.end()).size(), 4U);
      EXPECT_THAT(question.choices, testing::Contains(question.answer));
      EXPECT_EQ(question.corners.size(), question.answer == "Les Combes" ? 2U : 1U);
      for (const std::size_t corner : question.corners) EXPECT_EQ(corners[corner].name, question.answer);
      if (question.answer == "Pouhon") first_choices.insert(question.choices.front());
    }
  }
  EXPECT_GT(first_choices.size(), 2U);
}

TEST(CornerQuiz, ACourseWithoutNamesIsAskedForNumbers) {
  const std::vector<QuizQuestion> quiz = make_corner_quiz({{"1", ""}, {"2A", ""}}, 1);
  ASSERT_EQ(quiz.size(), 2U);
  EXPECT_THAT(quiz[0].choices, testing::UnorderedElementsAre("Turn 1", "Turn 2A"));
  EXPECT_EQ(quiz_pass_mark(2), 2U);
  EXPECT_EQ(quiz_pass_mark(10), 8U);
  EXPECT_EQ(quiz_pass_mark(11), 9U);
}

struct LessonResult {
  Lesson::Task task;
  double clock_s = 0.0;
  bool kept_to_line = false;
  bool off_track = false;
};

// A pupil who holds the throttle, and brakes `reaction_s` of the clock after being told to.
LessonResult take_part(LessonPart part, double reaction_s) {
  static const PreparedDrive kMonza = [] {
    const course::Catalogue shipped{course::read_courses(io::shipped_file("courses.json")), {}};
    return prepare_drive({.course = course::find_course(shipped, kLessonCourse)});
  }();
  Request request = with_preferences({.lesson = part}, {});
  request.start = part == LessonPart::steering ? sim::Start::grid : sim::Start::flying;
  const PreparedDrive prepared = prepare_restart(kMonza, request);
  sim::Simulation simulation(prepared.setup, prepared.plan);
  Lesson lesson(part);
  double clock_s = 0.0;
  for (double told_s = 0.0; !lesson.over() && clock_s < 200.0;) {
    const double tick_s = sim::kTickS / lesson.time_scale();
    clock_s += tick_s;
    told_s += lesson.task() == Lesson::Task::brake ? tick_s : 0.0;
    const sim::Car& car = simulation.world().cars[0];
    const bool brake = told_s > reaction_s && car.body.speed_mps() > 12.0;
    const geo::Vec2 aim = prepared.plan->points[prepared.setup.track->wrap_index(car.place.station + 15)].position;
    const double aside_m = geo::cross(car.body.pose.forward, aim - car.body.pose.position);
    const int tap = aside_m > 1.0 ? 60 : aside_m < -1.0 ? -60 : 0;
    simulation.tick(sim::Command{.steer = static_cast<std::int8_t>(tap),
                                 .throttle = static_cast<std::uint8_t>(told_s > reaction_s ? 0 : sim::kFullPedal),
                                 .brake = static_cast<std::uint8_t>(brake ? sim::kFullPedal : 0)});
    lesson.observe(simulation.world(), {.left = tap > 0, .right = tap < 0, .brake = brake});
  }
  return {lesson.task(), clock_s, lesson.kept_to_line(), simulation.world().cars[0].off_track};
}

TEST(Lesson, APupilWhoDoesAsToldIsThroughWithinTwoMinutes) {
  const LessonResult steering = take_part(LessonPart::steering, 0.0);
  const LessonResult slow = take_part(LessonPart::slow_braking, 1.0);
  const LessonResult fast = take_part(LessonPart::braking, 0.35);
  for (const LessonResult& part : {steering, slow, fast}) EXPECT_EQ(part.task, Lesson::Task::passed);
  EXPECT_TRUE(steering.kept_to_line);
  EXPECT_LT(steering.clock_s + slow.clock_s + fast.clock_s, 108.0);  // three verdicts take the rest
}

TEST(Lesson, SlowingDownInTheGravelDoesNotPass) {
  for (int tenths = 6; tenths <= 12; ++tenths) {
    const LessonResult late = take_part(LessonPart::braking, tenths / 10.0);
    EXPECT_FALSE(late.off_track && late.task == Lesson::Task::passed) << tenths;
  }
}

TEST(Lesson, BrakingLateOrNeverDoesNotPass) {
  EXPECT_EQ(take_part(LessonPart::braking, 1.5).task, Lesson::Task::too_fast);
  EXPECT_EQ(take_part(LessonPart::slow_braking, 99.0).task, Lesson::Task::too_fast);
}

}  // namespace
}  // namespace ortholap::app
