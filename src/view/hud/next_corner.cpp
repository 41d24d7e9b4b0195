#include "view/hud/next_corner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "geo/units.hpp"
#include "view/hud/dashboard.hpp"

namespace ortholap::view {
namespace {

constexpr std::size_t kCornersLookedAt = 3;  // no braking zone holds more
constexpr double kCornerCardReachM = 40.0;   // farther from the road than this, a car is not heading for any corner
constexpr double kKinkRadiusM = 150.0;       // a gentler bend gives way to the corner that the car must brake for
constexpr double kCornerTextLeft = kCornerCardHeight + 12.0;
constexpr double kCornerTextRight = kColumnWidth - kPanelPadding;

double forward_m(const track::Track& track, double from_s_m, double to_s_m) {
  return track.closed() ? track.wrap_s(to_s_m - from_s_m) : to_s_m - from_s_m;
}

// An arrow that bends as far as the corner does, in the square at the card's left.
void paint_corner_arrow(const Pen& pen, const track::Corner& corner, draw::Colour colour) {
  constexpr int kSteps = 10;
  const double turn_rad = std::clamp(corner.turn_rad, 0.5, geo::kPi) * (corner.turns_left ? -1.0 : 1.0);
  const geo::Vec2 step_turn{std::cos(turn_rad / kSteps), std::sin(turn_rad / kSteps)};
  geo::Vec2 heading{0.0, -1.0};
  std::vector<geo::Vec2> path{{0.0, 0.0}, heading * (12.0 + 5.0 * std::abs(turn_rad))};
  for (int i = 0; i < kSteps; ++i) {
    heading = geo::rotated(heading, step_turn);
    path.push_back(path.back() + heading * (1.0 + 0.9 * std::abs(turn_rad)));
  }
  const geo::Vec2 neck = path.back() + heading * 3.0;
  path.insert(path.end(),
              {neck, neck + geo::left_of(heading) * 11.0, neck + heading * 15.0, neck + geo::right_of(heading) * 11.0});

  geo::Bounds bounds(geo::Vec2{});
  for (const geo::Vec2 point : path) bounds.add(point);
  const geo::Vec2 shift = geo::Vec2{kCornerCardHeight, kCornerCardHeight} / 2.0 - bounds.middle();
  std::vector<draw::Point> pixels;
  pixels.reserve(path.size());
  for (const geo::Vec2 point : path) pixels.push_back(pen.pixel({point.x + shift.x, point.y + shift.y}));
  pen.canvas().polyline(std::span(pixels).first(pixels.size() - 3), colour, 7.5 * pen.scale());
  pen.canvas().polygon(std::span(pixels).last(3), colour);
}

void paint_corner_card(const Pen& pen, const NextCorner& next, bool mph) {
  const bool calm = next.urgency == Urgency::none;
  pen.fill({6.0, 6.0, kCornerCardHeight - 12.0, kCornerCardHeight - 12.0}, calm ? kUnlit : colour_of(next.urgency),
           6.0);
  paint_corner_arrow(pen, next.corner, calm ? draw::theme::kText : kInk);
  const std::string label = next.corner.label();
  const double room = kCornerTextRight - kCornerTextLeft;
  const bool fits = pen.text_size(label, display_style(kValueSize)).width <= room;
  pen.text(label, {kCornerTextLeft, 22.0}, at_most(room, display_style(fits ? kValueSize : kLabelSize)));
  const char* advice = calm                           ? (next.corner.turns_left ? "LEFT" : "RIGHT")
                       : next.urgency == Urgency::now ? "BRAKE"
                                                      : "READY";
  pen.text(fmt::format("{} \u00b7 {} {}", advice, shown_speed(next.apex_speed_mps, mph) / 5 * 5, mph ? "MPH" : "KM/H"),
           {kCornerTextLeft, 55.0},
           label_style(draw::Align::left, calm ? draw::theme::kDimText : colour_of(next.urgency)));
}

bool is_in_corner(const track::Track& track, const track::Corner& corner, double s_m) {
  return track.within({corner.entry_s_m, corner.entry_s_m + forward_m(track, corner.entry_s_m, corner.exit_s_m)}, s_m);
}

NextCorner approach_to(const track::Corner& corner, const sim::DriveContext& context, double s_m, double speed_mps) {
  const track::Track& track = context.track;
  const double entry_to_apex_m = forward_m(track, corner.entry_s_m, corner.apex_s_m);
  const double to_apex_m =
      is_in_corner(track, corner, s_m) ? track.ahead_m(s_m, corner.apex_s_m) : forward_m(track, s_m, corner.apex_s_m);
  const int apex = track.index_at(corner.apex_s_m);
  NextCorner next{corner, std::max(0.0, to_apex_m - entry_to_apex_m), context.planned_mps(apex)};
  for (int back = 0; back * track.spacing_m() <= std::min(to_apex_m, entry_to_apex_m); back += 2) {
    next.urgency = std::max(next.urgency, urgency_at(context, track.wrap_index(apex - back),
                                                     to_apex_m - back * track.spacing_m(), speed_mps));
  }
  return next;
}

}  // namespace

std::optional<NextCorner> next_corner(const sim::DriveContext& context, double s_m, double speed_mps) {
  const track::Track& track = context.track;
  const std::vector<track::Corner>& corners = track.corners();
  auto ahead = std::find_if(corners.begin(), corners.end(),
                            [&](const track::Corner& corner) { return is_in_corner(track, corner, s_m); });
  const bool is_turning = ahead != corners.end() && ahead->radius_m < kKinkRadiusM;
  if (ahead == corners.end()) {
    ahead = std::find_if(corners.begin(), corners.end(),
                         [&](const track::Corner& corner) { return corner.apex_s_m >= s_m; });
  }
  const std::size_t first = ahead - corners.begin();
  const std::size_t left = track.closed() ? corners.size() : corners.size() - first;
  std::optional<NextCorner> next;
  for (std::size_t i = 0; i < std::min(left, kCornersLookedAt); ++i) {
    const NextCorner candidate = approach_to(corners[(first + i) % corners.size()], context, s_m, speed_mps);
    if (!next || (!is_turning && next->urgency == Urgency::none && candidate.urgency != Urgency::none))
      next = candidate;
    next->urgency = std::max(next->urgency, candidate.urgency);
  }
  return next;
}

void CornerCard::draw(const HudFrame& frame) {
  const sim::Car& car = frame.moment.car();
  if (!frame.moment.track().has_road() || car.wrong_way || car.upkeep.stage != sim::PitStage::none ||
      std::abs(car.place.offset_m) > kCornerCardReachM)
    return;
  const auto next = next_corner(frame.moment.world.context(frame.moment.followed), car.place.s_m, car.body.speed_mps());
  if (!next) return;
  const draw::Rect box{frame.area.right() - kColumnWidth,
                       frame.area.bottom() - kDashboardHeight - kPanelGap - kCornerCardHeight, kColumnWidth,
                       kCornerCardHeight};
  const std::string content =
      fmt::format("{} {} {} {}", next->corner.label(), shown_speed(next->apex_speed_mps, frame.info.mph),
                  static_cast<int>(next->urgency), frame.info.mph);
  const Pen pen = panel_.show(frame.screen, box, content,
                              [&](const Pen& paper) { paint_corner_card(paper, *next, frame.info.mph); });
  if (const track::NamedSection* straight = frame.moment.track().straight_at(car.place.s_m)) {
    const draw::Rect tab{box.x, box.y - kStraightTabHeight - kPanelGap / 2.0, box.width, kStraightTabHeight};
    straight_panel_.show(frame.screen, tab, straight->name, [&](const Pen& paper) {
      paper.text(straight->name, {kColumnWidth / 2.0, kStraightTabHeight / 2.0},
                 at_most(kColumnWidth - 2.0 * kPanelPadding, label_style(draw::Align::centre, draw::theme::kText)));
    });
  }
  const draw::TextStyle style = display_style(
      kHeadingSize, draw::Align::right, next->urgency == Urgency::none ? draw::theme::kText : colour_of(next->urgency));
  const long tens_m = std::lround(next->distance_m / 10.0);  // single metres would be a blur
  if (tens_m == 0) {
    pen.text("NOW", {kCornerTextRight, 52.0}, style);
    return;
  }
  pen.figures(std::to_string(10 * tens_m), {kCornerTextRight - 18.0, 52.0}, style);
  pen.text("m", {kCornerTextRight, 57.0}, label_style(draw::Align::right));
}

}  // namespace ortholap::view
