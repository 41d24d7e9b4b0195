#pragma once

#include <array>
#include <span>

#include "sim/rivals/lanes.hpp"
#include "sim/rivals/traffic.hpp"

namespace ortholap::sim {

inline constexpr double kAlongsideM = 2.0;        // nose to tail: as good as overlapping
inline constexpr double kInTheWayM = 0.3;         // with less between their sides, the car behind must follow
inline constexpr double kDriftS = 0.4;            // how far ahead a driver foresees a car that moves across
inline constexpr double kMirrorS = 1.5;           // room is left for a car that will be alongside within this time
inline constexpr double kAttackS = 3.0;           // a pass begins this long before the car ahead is reached
inline constexpr double kCreepMps = 2.5;          // a car must roll to steer round one that stands still
inline constexpr double kYellowFlagMps = 20.0;    // past a standing car: slow enough to use the whole road
inline constexpr double kInTroubleShare = 0.7;    // of its usual speed: no corner or queue explains less
inline constexpr double kSideBySidePace = 0.975;  // leaves some grip for avoiding action

// Another car, from the driver's seat.
struct Neighbour {
  const RoadUser* user = nullptr;
  double ahead_m = 0.0;  // centre to centre; negative behind
  double gap_m = 0.0;    // nose to tail; negative when they overlap
  double side = 0.0;     // on which to pass it, or be passed: 1 is to its left, -1 to its right, 0 no contest

  bool alongside() const { return gap_m < kAlongsideM; }
  bool blocks_road() const { return ahead_m > 0.0 && user->standing; }
};

// One driver's view of one tick. Sideways distances are from that driver's lane, and positive to the left.
class Seat {
 public:
  Seat(const DriveContext& context, const Lanes& all_lanes, const Traffic& traffic, int car, Lane own_lane,
       double own_pace);

  // Those near enough to matter, nearest first.
  std::span<Neighbour> neighbours() { return {neighbours_.data(), count_}; }
  std::span<const Neighbour> neighbours() const { return {neighbours_.data(), count_}; }

  DriveContext in_lane() const { return on(lane); }
  DriveContext on(Lane which) const { return {track, spec, air_kgpm3, lanes[which], handling}; }
  const Outlook& outlook() const { return lanes.outlook(self.station); }
  const PlanPoint& lane_point(const RoadUser& user) const { return lanes[lane].points[user.station]; }
  double beside_lane_m(const RoadUser& user) const {
    return geo::cross(lane_point(user).forward, user.position - lane_point(user).position);
  }
  double drift_mps(const RoadUser& user) const { return geo::cross(lane_point(user).forward, user.velocity_mps); }
  // Centre to centre, when their sides touch.
  double touching_m(const RoadUser& other) const { return spec.width_m / 2.0 + other.half_width_m; }

  // The driver's speed at that car's place, on a clear road. Speeds compare only at one place.
  double free_speed_mps(const RoadUser& at) const { return pace * on(Lane::line).planned_mps(at.station); }
  // How much quicker a lap the driver has than that one, as a share. Nobody knows a human's pace, so that is a match.
  double edge_over(const RoadUser& other) const { return other.pace ? other.lap_s / self.lap_s - 1.0 : 0.0; }
  bool laps(const RoadUser& leader, const RoadUser& other) const {
    return track.closed() && leader.progress_m > other.progress_m + track.length_m() / 2.0;
  }
  // The road is too narrow for two, or a car stands on it: here, or so soon that two must sort themselves out now.
  bool in_single_file() const { return single_file_; }
  double follow_gap_m() const;
  double easy_braking_mps2() const;
  // As much of that shift as the road allows at that car's place.
  double within_room_m(double shift_m, const RoadUser& at) const;

  const track::Track& track;
  const CarSpec& spec;
  double air_kgpm3;
  Handling handling;
  const Lanes& lanes;
  const RoadUser& self;
  Lane lane;
  double pace;

 private:
  double ahead_of_self_m(const RoadUser& user) const;

  std::array<Neighbour, kMaxRivals> neighbours_;
  std::size_t count_ = 0;
  bool single_file_ = false;
};

}  // namespace ortholap::sim
