#include "app/ladder/lesson.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"

namespace ortholap::app {
namespace {

constexpr double kUnderWayMps = geo::kmh_to_mps(120.0);
constexpr double kLeastSteeringS = 4.0;  // time to read
constexpr double kMostSteeringS = 15.0;
constexpr double kOnLineM = 2.5;
constexpr double kLineToFollowM = 1100.0;  // through the first chicane and round Curva Grande
constexpr double kMostFollowingS = 50.0;
constexpr double kCallAheadS = 0.35;  // the call to brake comes a reaction's time before the point
constexpr double kSlowMotion = 0.3;
constexpr double kSlowEnoughShare = 1.3;  // of the corner's speed
constexpr double kNearCornerM = 90.0;

struct FirstStop {
  double brake_s_m = 0.0;
  double slowest_s_m = 0.0;
  double slowest_mps = 0.0;
};

FirstStop first_stop(const track::Track& track, const sim::Plan& plan) {
  const auto braking =
      std::find_if(plan.points.begin(), plan.points.end(), [](const auto& point) { return point.braking; });
  const auto slowest = std::adjacent_find(braking, plan.points.end(), [](const auto& point, const auto& next) {
    return !point.braking && next.speed_mps > point.speed_mps;
  });
  const auto s_m = [&](auto point) { return static_cast<double>(point - plan.points.begin()) * track.spacing_m(); };
  return {s_m(braking), s_m(slowest), slowest != plan.points.end() ? slowest->speed_mps : 0.0};
}

}  // namespace

void Lesson::begin(Task task, const sim::World& world) {
  task_ = task;
  task_began_s_ = world.seconds();
}

void Lesson::observe(const sim::World& world, LessonInput input) {
  if (over()) return;
  braking_ = input.brake;
  part_ == LessonPart::steering ? observe_steering(world, input) : observe_braking(world);
}

void Lesson::observe_steering(const sim::World& world, LessonInput input) {
  const int index = world.first_human();
  const sim::Car& car = world.cars[index];
  const double spent_s = world.seconds() - task_began_s_;
  if (task_ == Task::throttle) {
    if (car.body.speed_mps() > kUnderWayMps) begin(Task::steer, world);
  } else if (task_ == Task::steer) {
    steered_left_ = steered_left_ || input.left;
    steered_right_ = steered_right_ || input.right;
    if (spent_s > (steered_left_ && steered_right_ ? kLeastSteeringS : kMostSteeringS)) begin(Task::follow_line, world);
  } else {
    if (std::abs(car.place.offset_m - world.plan(index).points[car.place.station].offset_m) < kOnLineM)
      on_line_m_ += car.body.speed_mps() * sim::kTickS;
    if (kept_to_line() || spent_s > kMostFollowingS) begin(Task::passed, world);
  }
}

void Lesson::observe_braking(const sim::World& world) {
  const int index = world.first_human();
  const sim::Car& car = world.cars[index];
  const FirstStop stop = first_stop(world.track(), world.plan(index));
  const double speed_mps = car.body.speed_mps();
  const double to_corner_m = world.track().ahead_m(car.place.s_m, stop.slowest_s_m);
  if (task_ == Task::approach) {
    if (world.track().ahead_m(car.place.s_m, stop.brake_s_m) < speed_mps * kCallAheadS) begin(Task::brake, world);
  } else if (to_corner_m < kNearCornerM) {
    if (!car.off_track && speed_mps < kSlowEnoughShare * stop.slowest_mps) {
      begin(Task::passed, world);
    } else if (car.off_track || to_corner_m < 0.0) {
      begin(Task::too_fast, world);
    }
  }
}

bool Lesson::kept_to_line() const { return on_line_m_ > kLineToFollowM; }

double Lesson::time_scale() const {
  if (over()) return 0.0;
  return part_ == LessonPart::slow_braking && task_ == Task::brake && !braking_ ? kSlowMotion : 1.0;
}

double Lesson::share_done() const {
  const double passed = task_ == Task::passed ? 1.0 : 0.0;
  if (part_ != LessonPart::steering) return (part_ == LessonPart::slow_braking ? 0.6 : 0.8) + 0.2 * passed;
  if (task_ == Task::follow_line) return 0.2 + 0.4 * on_line_m_ / kLineToFollowM;
  return task_ == Task::steer ? 0.1 : 0.6 * passed;
}

}  // namespace ortholap::app
