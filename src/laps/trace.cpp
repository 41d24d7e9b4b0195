#include "laps/trace.hpp"

#include <algorithm>
#include <cmath>

#include "laps/store/stored_pose.hpp"

namespace ortholap::laps {
namespace {

// No sample lies nearer than this to a lap's end, so that times stay distinct when written in milliseconds.
constexpr double kEndMarginS = 0.002;
// Over 13 minutes at the full rate. A longer lap is sampled more thinly.
constexpr std::size_t kMaxTracedSamples = 16384;

// The first sample that is later than the time.
auto first_after(std::span<const Sample> samples, double time_s) {
  return std::upper_bound(samples.begin(), samples.end(), time_s,
                          [](double time, const Sample& sample) { return time < sample.time_s; });
}

std::vector<Sample> plan_samples(const track::Track& track, const sim::Plan& plan) {
  std::vector<Sample> samples;
  for (std::size_t i = 0; i < plan.points.size(); ++i) {
    const sim::PlanPoint& point = plan.points[i];
    const geo::Pose pose{point.position, point.forward};
    samples.push_back({.time_s = point.time_s,
                       .distance_m = point.distance_m,
                       .s_m = track.stations()[i].s_m,
                       .pose = pose,
                       .speed_mps = point.speed_mps,
                       .throttle = point.braking ? 0.0 : 1.0,
                       .brake = point.braking ? 1.0 : 0.0,
                       .gear = point.gear});
  }
  if (track.closed()) {
    Sample end = samples.front();
    end.time_s = plan.lap_time_s;
    end.distance_m = plan.length_m;
    end.s_m = track.length_m();
    samples.push_back(end);
  }
  return samples;
}

}  // namespace

Sample mix(const Sample& a, const Sample& b, double share_of_b) {
  return {.time_s = geo::mix(a.time_s, b.time_s, share_of_b),
          .distance_m = geo::mix(a.distance_m, b.distance_m, share_of_b),
          .s_m = geo::mix(a.s_m, b.s_m, share_of_b),
          .pose = geo::mix(a.pose, b.pose, share_of_b),
          .speed_mps = geo::mix(a.speed_mps, b.speed_mps, share_of_b),
          .throttle = geo::mix(a.throttle, b.throttle, share_of_b),
          .brake = geo::mix(a.brake, b.brake, share_of_b),
          .gear = share_of_b < 0.5 ? a.gear : b.gear};
}

Sample sample_at(std::span<const Sample> samples, double time_s) {
  const auto after = first_after(samples, time_s);
  if (after == samples.begin()) return samples.front();
  if (after == samples.end()) return samples.back();
  const Sample& before = *(after - 1);
  return mix(before, *after, (time_s - before.time_s) / (after->time_s - before.time_s));
}

Trace cut_lap(std::span<const Sample> run, const sim::Lap& lap, const track::Track& track) {
  const double start_s = to_seconds(lap.start_ms);
  const double time_s = lap.time_ms > 0 ? to_seconds(lap.time_ms) : std::max(run.back().time_s - start_s, kEndMarginS);
  const double end_s = start_s + time_s;

  Trace trace{.lap = lap, .samples = {sample_at(run, start_s)}};
  for (auto it = first_after(run, start_s + kEndMarginS); it != run.end() && it->time_s < end_s - kEndMarginS; ++it) {
    trace.samples.push_back(*it);
  }
  trace.samples.push_back(sample_at(run, end_s));

  const double start_m = trace.samples.front().distance_m;
  for (Sample& sample : trace.samples) {
    sample.time_s -= start_s;
    sample.distance_m -= start_m;
  }
  trace.samples.front().time_s = 0.0;
  trace.samples.back().time_s = time_s;
  measure_along(track, trace);
  return trace;
}

void measure_along(const track::Track& track, Trace& trace) {
  if (!track.has_road()) {
    for (Sample& sample : trace.samples) sample.s_m = sample.distance_m;
    return;
  }
  const geo::Pose start = trace.samples.front().pose;
  track::Place place = track.locate_anywhere(start.position, start.forward);
  double s_m = track.ahead_m(0.0, place.s_m);
  for (Sample& sample : trace.samples) {
    const track::Place next = track.locate(sample.pose.position, place.station);
    s_m += track.ahead_m(place.s_m, next.s_m);
    sample.s_m = s_m;
    place = next;
  }
  if (!track.closed() || !trace.finished()) return;
  // A lap from rest may start anywhere, but it ends at the line.
  const double shift_m = (1.0 - std::round(s_m / track.length_m())) * track.length_m();
  for (Sample& sample : trace.samples) sample.s_m += shift_m;
}

std::vector<std::int64_t> sectors_from_splits(std::span<const double> splits_s) {
  std::vector<std::int64_t> sectors_ms;
  std::int64_t before_ms = 0;
  for (const double split_s : splits_s) {
    sectors_ms.push_back(to_ms(split_s) - before_ms);
    before_ms = to_ms(split_s);
  }
  return sectors_ms;
}

Trace ideal_trace(const track::Track& track, const sim::Plan& plan) {
  const Trace whole{.samples = plan_samples(track, plan)};
  std::vector<double> splits_s;
  splits_s.reserve(plan.sectors_s.size());
  for (const double sector_s : plan.sectors_s)
    splits_s.push_back(sector_s + (splits_s.empty() ? 0.0 : splits_s.back()));
  if (!splits_s.empty()) splits_s.back() = plan.lap_time_s;

  const sim::Lap lap{.start_ms = to_ms(TimeAlong(whole).time_s(track.timed().from_m)),
                     .time_ms = to_ms(plan.lap_time_s),
                     .sectors_ms = sectors_from_splits(splits_s)};
  Trace trace = cut_lap(whole.samples, lap, track);
  trace.name = "Ideal";
  return trace;
}

std::vector<double> sector_ends_m(const track::Track& track) {
  std::vector<double> ends_m;
  const std::vector<track::Gate>& gates = track.gates();
  for (std::size_t i = track.closed() ? 0 : 1; i + 1 < gates.size(); ++i) ends_m.push_back(gates[i].s_m.value_or(0.0));
  ends_m.push_back(track.timed().to_m);
  return ends_m;
}

TimeAlong::TimeAlong(const Trace& trace) {
  const Sample* before = nullptr;
  for (const Sample& sample : trace.samples) {
    if (s_m_.empty() || sample.s_m > s_m_.back()) {
      // After a stop or a spin, the time lost belongs to that place, and not to the step beyond it.
      if (before != nullptr && before->time_s > time_s_.back()) {
        s_m_.push_back(s_m_.back());
        time_s_.push_back(before->time_s);
      }
      s_m_.push_back(sample.s_m);
      time_s_.push_back(sample.time_s);
    }
    before = &sample;
  }
}

double TimeAlong::time_s(double s_m) const {
  const std::size_t after = std::lower_bound(s_m_.begin(), s_m_.end(), s_m) - s_m_.begin();
  if (after == 0) return time_s_.front();
  if (after == s_m_.size()) return time_s_.back();
  return geo::mix(time_s_[after - 1], time_s_[after], (s_m - s_m_[after - 1]) / (s_m_[after] - s_m_[after - 1]));
}

std::optional<Trace> Tracer::observe(const sim::World& world) {
  const sim::Car& car = world.cars[world.first_human()];
  const bool lap_ended = car.timing.laps.size() > laps_seen_;
  if (!lap_ended && !samples_.empty() && world.tick % ticks_per_sample_ != 0) return std::nullopt;
  samples_.push_back(sample_of(car.body, world.seconds()));

  std::optional<Trace> finished;
  if (lap_ended) {
    laps_seen_ = car.timing.laps.size();
    finished = cut_lap(samples_, car.timing.laps.back(), *world.setup.track);
    finished->name = "Lap " + std::to_string(laps_seen_);
    ticks_per_sample_ = kTicksPerSample;
  }
  if (lap_ended || !car.timing.running) forget_old_laps(car.timing, world.seconds());
  if (samples_.size() >= kMaxTracedSamples) {
    for (std::size_t i = 0; i < samples_.size(); i += 2) samples_[i / 2] = samples_[i];
    samples_.resize((samples_.size() + 1) / 2);
    ticks_per_sample_ *= 2;
  }
  return finished;
}

void Tracer::forget_old_laps(const sim::Timing& timing, double now_s) {
  const double earliest_s = now_s - kMaxRewindS - 1.0;
  double keep_from_s = earliest_s;
  for (auto lap = timing.laps.rbegin(); lap != timing.laps.rend(); ++lap) {
    if (to_seconds(lap->start_ms + lap->time_ms) < earliest_s) break;
    keep_from_s = std::min(keep_from_s, to_seconds(lap->start_ms));
  }
  const std::span<const Sample> kept = samples_;
  const std::ptrdiff_t older = first_after(kept, keep_from_s) - kept.begin();
  if (older > 1) samples_.erase(samples_.begin(), samples_.begin() + older - 1);
}

void Tracer::rewind_to(const sim::World& world) {
  while (!samples_.empty() && samples_.back().time_s > world.seconds()) samples_.pop_back();
  laps_seen_ = world.cars[world.first_human()].timing.laps.size();
}

}  // namespace ortholap::laps
