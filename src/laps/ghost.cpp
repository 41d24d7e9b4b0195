#include "laps/ghost.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace ortholap::laps {
namespace {

// Whether the lap joins up with itself at the line.
bool repeats(const Trace& trace, const track::Track& track) {
  return trace.finished() && !trace.lap.from_rest && track.closed();
}

// How long the car's present lap has run. With no timing lines there are no laps, and the world's clock serves.
std::optional<double> lap_clock_s(const sim::World& world, const sim::Timing& timing, double seconds) {
  if (world.track().gates().empty()) return seconds;
  if (!timing.running) return std::nullopt;
  return seconds - to_seconds(timing.current.start_ms);
}

// When the ghost passed that far along the lap. On a grid behind the line, that was before its lap began.
double pass_along_s(const Trace& trace, const TimeAlong& along, const track::Track& track, double s_m) {
  const double laps = repeats(trace, track) ? std::floor(s_m / track.length_m()) : 0.0;
  return along.time_s(s_m - laps * track.length_m()) + laps * trace.time_s();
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
  if (!repeats(trace_, world.track())) return sample_at(trace_.samples, *clock_s).pose;
  return sample_at(trace_.samples, *clock_s - std::floor(*clock_s / trace_.time_s()) * trace_.time_s()).pose;
}

std::optional<double> Ghost::gap_s(const sim::World& world, int car) const {
  const track::Track& track = world.track();
  const sim::Car& driven = world.cars[car];
  const std::optional<double> clock_s = lap_clock_s(world, driven.timing, world.seconds());
  if (!clock_s) return std::nullopt;

  const double passed_s = track.has_road()
                              ? pass_along_s(trace_, along_, track, driven.progress_m - driven.timing.lap_start_m)
                              : nearest_pass_s(trace_, driven);
  if (!trace_.finished() && passed_s >= trace_.time_s() - sim::kTickS) return std::nullopt;
  return *clock_s - passed_s;
}

}  // namespace ortholap::laps
