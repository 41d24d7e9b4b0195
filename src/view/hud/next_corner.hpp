#pragma once

#include <optional>

#include "view/hud/dashboard.hpp"
#include "view/hud/pen.hpp"
#include "view/scene/racing_line.hpp"

namespace ortholap::view {

inline constexpr double kCornerCardHeight = 76.0;
inline constexpr double kStraightTabHeight = 26.0;
// From the foot of the dashboard to the top of the straight's name.
inline constexpr double kCornerColumnHeight =
    kDashboardHeight + kCornerCardHeight + kStraightTabHeight + 1.5 * kPanelGap;

struct NextCorner {
  track::Corner corner;
  double distance_m = 0.0;      // to its entry; 0 from there to its exit
  double apex_speed_mps = 0.0;  // of the ideal lap, with the grip that there is
  Urgency urgency = Urgency::none;
};

// The corner that the car is in, until it is through. Otherwise the first ahead, unless that needs no braking and one
// just after it does.
std::optional<NextCorner> next_corner(const sim::DriveContext& context, double s_m, double speed_mps);

// Above the dashboard: the next corner's number, name, direction, distance and speed, and the name of the straight.
class CornerCard {
 public:
  void draw(const HudFrame& frame);

 private:
  Panel panel_;
  Panel straight_panel_;
};

}  // namespace ortholap::view
