#include <algorithm>

#include "track/stages.hpp"

namespace ortholap::track {

std::vector<Pose> lay_out_grid(const Road& road, const Pose& pole_pose) {
  constexpr double kMaxFileOffsetM = 3.0;
  constexpr double kTwoFilesM = 6.0;  // on a narrower road the cars stand in one file, down the middle
  constexpr double kMostOfLap = 0.9;  // on a short circuit the slots close up, so that the last is not ahead of pole

  std::vector<Pose> slots{{pole_pose.position, geo::unit(pole_pose.forward)}};
  if (road.stations().empty()) return slots;

  const Place pole = road.locate_anywhere(slots[0].position, slots[0].forward);
  const double gap_m =
      road.closed() ? std::min(kGridSlotGapM, kMostOfLap * road.length_m() / kGridSlots) : kGridSlotGapM;
  for (int slot = 1; slot < kGridSlots; ++slot) {
    const double s_m = pole.s_m - slot * gap_m;
    const double sign = (slot % 2 == 0) == (pole.offset_m >= 0.0) ? 1.0 : -1.0;
    const Station& station = road.station_at(s_m);
    const bool two_files = station.left.edge_m + station.right.edge_m >= kTwoFilesM;
    Pose pose = road.pose_at(s_m, two_files ? sign * std::min(kMaxFileOffsetM, station.side(sign).edge_m / 2.0)
                                            : (station.left.edge_m - station.right.edge_m) / 2.0);
    if (!road.closed() && s_m < 0.0) pose.position += pose.forward * s_m;  // in line behind the start of a stage
    slots.push_back(pose);
  }
  return slots;
}

}  // namespace ortholap::track
