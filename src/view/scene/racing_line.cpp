#include "view/scene/racing_line.hpp"

#include <algorithm>
#include <cmath>

#include "draw/theme.hpp"
#include "sim/driver/assists.hpp"
#include "view/scene/scene_frame.hpp"

namespace ortholap::view {
namespace {

constexpr double kLineSecondsAhead = 4.5;  // more than the longest braking zone plus a second
constexpr double kLineLeastReachM = 120.0;
// A shorter run-up would turn the marks at the car's nose red for one km/h too many.
constexpr double kLeastRunUpM = 15.0;
constexpr double kBarEndShare = 0.5;  // of its half width

// In widths of the car.
struct LineMark {
  double half_width = 0.0;
  double depth = 0.0;
  double sweep = 0.0;  // how far the middle leads the tips
};

constexpr std::array<LineMark, 3> kLineMarks{{{0.34, 0.45, 0.38}, {0.5, 0.55, 0.42}, {0.56, 0.7, 0.0}}};

void draw_line_mark(SceneFrame& frame, int station, const sim::PlanPoint& point, const LineMark& mark, double unit_m,
                    draw::Colour colour) {
  const geo::Vec2 depth = point.forward * (mark.depth * unit_m);
  const geo::Vec2 across = geo::left_of(point.forward) * (mark.half_width * unit_m);
  const auto stroke = [&](geo::Vec2 left, geo::Vec2 right) {
    frame.add_mark({left, right, right + depth, left + depth}, station, colour);
  };
  if (mark.sweep == 0.0) {
    // Red alone is hardly brighter than asphalt, so a bar has white ends.
    const geo::Vec2 end = across * kBarEndShare;
    for (const geo::Vec2 left : {point.position + across + end, point.position - across})
      frame.add_mark({left, left - end, left - end + depth, left + depth}, station, {0xffffff, colour.alpha});
    return stroke(point.position + across, point.position - across);
  }
  const geo::Vec2 tips = point.position - point.forward * (mark.sweep * unit_m);
  stroke(tips + across, point.position);
  stroke(point.position, tips - across);
}

}  // namespace

Urgency urgency_at(const sim::DriveContext& context, int station, double ahead_m, double speed_mps) {
  const double braking_need = sim::braking_need(context, station, std::max(ahead_m, kLeastRunUpM), speed_mps);
  // Red comes early enough for a player's reaction to leave the brakes something in hand.
  return braking_need >= 0.75 ? Urgency::now : braking_need >= 0.4 ? Urgency::soon : Urgency::none;
}

draw::Colour colour_of(Urgency urgency) {
  return std::array{draw::theme::kGreen, draw::theme::kYellow, draw::theme::kRed}[static_cast<std::size_t>(urgency)];
}

void draw_racing_line(SceneFrame& frame, const Moment& moment, bool braking_only) {
  const Camera& camera = frame.camera;
  const bool low = !camera.from_above() && camera.view != View::high;
  const track::Track& track = moment.track();
  const sim::Plan& plan = moment.plan();
  const sim::Car& car = moment.car();
  if (plan.points.empty() || car.upkeep.stage != sim::PitStage::none) return;
  const double speed_mps = car.body.speed_mps();
  const double reach_m = std::min(std::max(kLineLeastReachM, kLineSecondsAhead * speed_mps), 0.45 * track.length_m());
  // Marks stand about a car's length apart, and grow when the car is small on the screen.
  const int stride = std::max(1, static_cast<int>(std::lround(moment.spec().length_m / track.spacing_m())));
  const double least_unit_m = low ? 0.0 : 11.0 * screen_scale(camera.size) * camera.metres_per_pixel;
  const double unit_m = std::clamp(least_unit_m, 0.8 * moment.spec().width_m, 2.0 * moment.spec().width_m);

  // From the far end, so that once it is time to brake for a point, the whole way there turns red.
  bool must_brake = false;
  for (int step = static_cast<int>(reach_m / track.spacing_m()); step > 0; --step) {
    const int station = track.wrap_index(car.place.station + step);
    if (station % stride != 0 || (!track.closed() && station != car.place.station + step)) continue;
    const double s_m = track.station(station).s_m;
    const double ahead_m = track.ahead_m(car.place.s_m, s_m);
    const Urgency urgency =
        must_brake ? Urgency::now : urgency_at(moment.world.context(moment.followed), station, ahead_m, speed_mps);
    must_brake = urgency == Urgency::now;
    const double fade = std::min({0.9, ahead_m / moment.spec().length_m - 0.9, 4.0 * (1.0 - ahead_m / reach_m)});
    if (fade <= 0.0 || (braking_only && !must_brake && !plan.points[station].braking)) continue;
    LineMark mark = kLineMarks[static_cast<std::size_t>(urgency)];
    // Perspective would squash far marks to nothing, so they lengthen until they nearly join.
    if (low) mark.depth = std::min(mark.depth * (1.0 + ahead_m / 12.0), 0.8 * stride * track.spacing_m() / unit_m);
    draw_line_mark(frame, station, plan.points[station], mark, unit_m, colour_of(urgency).faded(fade));
  }
}

}  // namespace ortholap::view
