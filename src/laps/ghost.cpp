#include "laps/ghost.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace ortholap::laps {
namespace {

// A timing line need not be square to the road, so a car may be this far past its place without having crossed it.
constexpr double kLineSlackM = 30.0;

// Whether the lap joins up with itself at the line.
bool repeats(const Trace& trace, const track::Track& track) {
  return trace.finished() && !trace.lap.from_rest && track.closed();
}

// How long the car's present lap has run. With no timing lines there are no laps, and the world's clock serves.
std::optional<double> lap_clock_s(const sim::World& world, const sim::Timing& timing, double seconds) {
  if (world.setup.track->gates().empty()) return seconds;
  if (!timing.running) return std::nullopt;
  return seconds - to_seconds(timing.current.start_ms);
}

// Near the line a car may be starting its lap or ending it. The sectors that it has done say which; with only one
// sector they cannot, and the reading that leaves the smaller gap is taken.
double gap_on_circuit_s(const Trace& trace, const TimeAlong& along, const track::Track& track, const sim::Car& car,
                        double clock_s) {
  const double length_m = track.length_m();
  const auto gap_at = [&](double s_m) {
    const double laps = repeats(trace, track) ? std::floor(s_m / length_m) : 0.0;
    return clock_s - (along.time_s(s_m - laps * length_m) + laps * trace.time_s());
  };
  const std::vector<double> ends_m = sector_ends_m(track);
  const std::size_t sector = std::min(car.timing.current.sectors_ms.size(), ends_m.size() - 1);
  const double s_m = car.place.s_m;
  if (ends_m.size() == 1) {
    const double other_m = s_m < kLineSlackM ? s_m + length_m : s_m - length_m;
    return std::abs(gap_at(other_m)) < std::abs(gap_at(s_m)) ? gap_at(other_m) : gap_at(s_m);
  }
  if (sector == 0 && s_m > (ends_m.front() + length_m) / 2.0) return gap_at(s_m - length_m);
  if (sector + 1 == ends_m.size() && s_m < kLineSlackM) return gap_at(s_m + length_m);
  return gap_at(s_m);
}

// With no centreline: when the ghost passed nearest, within the sector that the car is in.
double nearest_pass_s(const Trace& trace, const sim::Car& car) {
  const std::vector<std::int64_t>& sectors_ms = trace.lap.sectors_ms;
  const std::size_t done = std::min(car.timing.current.sectors_ms.size(), sectors_ms.size());
  const std::int64_t from_ms = std::accumulate(sectors_ms.begin(), sectors_ms.begin() + done, std::int64_t{0});
  const double to_s = done < sectors_ms.size() ? to_seconds(from_ms + sectors_ms[done]) : trace.time_s();

  const geo::Vec2 here = car.body.pose.position;
  double nearest_m = std::numeric_limits<double>::infinity();
  double time_s = to_s;
  for (std::size_t i = 1; i < trace.samples.size() && trace.samples[i - 1].time_s <= to_s; ++i) {
    const Sample& a = trace.samples[i - 1];
    const Sample& b = trace.samples[i];
    const geo::Vec2 step = b.pose.position - a.pose.position;
    if (b.time_s < to_seconds(from_ms) || step == geo::Vec2{}) continue;
    const double share = std::clamp(dot(here - a.pose.position, step) / dot(step, step), 0.0, 1.0);
    const double away_m = geo::distance(here, a.pose.position + step * share);
    if (away_m < nearest_m) {
      nearest_m = away_m;
      time_s = geo::mix(a.time_s, b.time_s, share);
    }
  }
  return time_s;
}

}  // namespace

Ghost::Ghost(Trace trace) : trace_(std::move(trace)), along_(trace_) {}

std::optional<geo::Pose> Ghost::pose(const sim::World& world, double seconds, int car) const {
  const std::optional<double> clock_s = lap_clock_s(world, world.cars[car].timing, seconds);
  if (!clock_s) return std::nullopt;
  if (!repeats(trace_, *world.setup.track)) return sample_at(trace_.samples, *clock_s).pose;
  return sample_at(trace_.samples, *clock_s - std::floor(*clock_s / trace_.time_s()) * trace_.time_s()).pose;
}

std::optional<double> Ghost::gap_s(const sim::World& world, int car) const {
  const track::Track& track = *world.setup.track;
  const sim::Car& driven = world.cars[car];
  const std::optional<double> clock_s = lap_clock_s(world, driven.timing, world.seconds());
  if (!clock_s) return std::nullopt;

  double gap_s = 0.0;
  if (!track.has_road()) {
    gap_s = *clock_s - nearest_pass_s(trace_, driven);
  } else if (track.closed()) {
    gap_s = gap_on_circuit_s(trace_, along_, track, driven, *clock_s);
  } else {
    gap_s = *clock_s - along_.time_s(driven.place.s_m);
  }
  const bool past_its_end = !trace_.finished() && *clock_s - gap_s >= trace_.time_s() - sim::kTickS;
  return past_its_end ? std::nullopt : std::optional(gap_s);
}

}  // namespace ortholap::laps
