#include "audio/soundscape.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "geo/units.hpp"

namespace ortholap::audio {
namespace {

constexpr double kSoundSpeedMps = 343.0;
constexpr double kFullyHeardM = 7.0;  // farther off, a sound falls with distance
constexpr double kEarshotM = 160.0;
constexpr int kMostRivalsHeard = 4;  // the ear tells no more apart, and each costs as much as the player's own
constexpr double kSeatPan = 0.6;
constexpr double kSeatGain = 0.75;  // two engines together are about as loud as one
constexpr double kRivalGain = 0.7;
constexpr double kRivalsPower = 0.5;  // the most for them all together, so that a full grid does not drown the player
constexpr double kSquealFromMps = geo::kmh_to_mps(100.0);
constexpr double kSquealFromGrip = 0.85;
constexpr double kSquealFromMps2 = 0.6 * geo::kGravityMps2;  // sideways: braking in a straight line is not cornering

struct Bearing {
  double gain = 1.0;
  double pan = 0.0;
};

Bearing bearing_of(geo::Vec2 source, const geo::Pose& listener) {
  const geo::Vec2 offset = source - listener.position;
  const double distance_m = geo::length(offset);
  return {kFullyHeardM / std::max(distance_m, kFullyHeardM) * geo::ramp(distance_m, kEarshotM, kEarshotM / 2.0),
          0.85 * geo::dot(offset, geo::right_of(listener.forward)) / (distance_m + 1.0)};
}

double doppler_shift(const sim::Body& source, const sim::Body& listener) {
  const geo::Vec2 towards = geo::unit(source.pose.position - listener.pose.position);
  return (kSoundSpeedMps + geo::dot(listener.velocity_mps, towards)) /
         (kSoundSpeedMps + geo::dot(source.velocity_mps, towards));
}

double squeal_of(const sim::Car& car) {
  const double speed_mps = car.body.speed_mps();
  if (car.phase == sim::Phase::spinning) return geo::ramp(speed_mps, 2.0, 12.0);
  const double cornering =
      geo::ramp(std::abs(car.body.yaw_rate_radps) * speed_mps, kSquealFromMps2, 1.5 * kSquealFromMps2);
  return cornering * geo::ramp(speed_mps, kSquealFromMps, kSquealFromMps + 3.0) *
         geo::ramp(car.body.grip_used, kSquealFromGrip, 1.1);
}

RoadSound road_sound_of(const sim::Car& car) {
  const double speed_mps = car.body.speed_mps();
  if (car.phase == sim::Phase::thrown) return {speed_mps};
  const auto share = [&](track::Surface surface) {
    return 0.5 * (car.left_surface == surface) + 0.5 * (car.right_surface == surface);
  };
  const double rolling = geo::ramp(speed_mps, 0.5, 20.0);
  const bool kerb_left = car.left_surface == track::Surface::kerb;
  const bool kerb_right = car.right_surface == track::Surface::kerb;
  return {.speed_mps = speed_mps,
          .squeal = squeal_of(car) * (share(track::Surface::asphalt) + share(track::Surface::kerb)),
          .kerb = kerb_left || kerb_right ? rolling : 0.0,
          .kerb_pan = 0.6 * (kerb_right - kerb_left),
          .grass = share(track::Surface::grass) * rolling,
          .gravel = share(track::Surface::gravel) * rolling};
}

// Wet tyres hiss where dry ones would squeal.
RoadSound in_weather(RoadSound sound, const sim::World& world, const sim::Car& car) {
  const bool in_tunnel = world.sky.wetness + world.sky.rain > 0.0 && world.setup.track && world.track().has_road() &&
                         world.track().station(car.place.station).tunnel;
  if (in_tunnel) return sound;
  sound.rain = world.sky.rain;
  sound.spray = world.sky.wetness * geo::ramp(sound.speed_mps, 2.0, 60.0);
  sound.squeal *= 1.0 - 0.85 * world.sky.wetness;
  return sound;
}

// Keeps the loudest few, and turns them down together. Each fades to nothing before it gives up its place.
void thin_out(std::array<EngineSound, track::kGridSlots>& rivals) {
  std::array<double, track::kGridSlots> gains{};
  std::transform(rivals.begin(), rivals.end(), gains.begin(), [](const EngineSound& engine) { return engine.gain; });
  std::nth_element(gains.begin(), gains.begin() + kMostRivalsHeard, gains.end(), std::greater());
  double power = 0.0;
  for (EngineSound& engine : rivals) {
    engine.gain = std::clamp(4.0 * (engine.gain - gains[kMostRivalsHeard]), 0.0, engine.gain);
    power += engine.gain * engine.gain;
  }
  for (EngineSound& engine : rivals) engine.gain *= std::sqrt(kRivalsPower / std::max(power, kRivalsPower));
}

// Only the listener's own car makes these.
std::optional<Cue::Kind> own_cue(const sim::Event& event, const sim::Car& car) {
  switch (event.kind) {
    case sim::Event::Kind::shifted: return Cue::Kind::shift;
    case sim::Event::Kind::lap_voided: return Cue::Kind::lap_void;
    case sim::Event::Kind::finished: return Cue::Kind::flag;
    case sim::Event::Kind::lap_done: return car.finish_ms ? std::nullopt : std::optional(Cue::Kind::lap);
    default: return std::nullopt;
  }
}

std::optional<Cue> impact_cue(const sim::Event& event) {
  const double force = 0.25 + 0.75 * geo::ramp(event.speed_mps, 0.0, 15.0);
  switch (event.kind) {
    case sim::Event::Kind::touched: return Cue{Cue::Kind::touch, force};
    case sim::Event::Kind::hit_wall: return Cue{Cue::Kind::wall, force};
    case sim::Event::Kind::hit_marker: return Cue{Cue::Kind::marker, force};
    case sim::Event::Kind::crashed: return Cue{Cue::Kind::crash};
    default: return std::nullopt;
  }
}

Soundscape heard_in(const sim::World& world, int followed) {
  const sim::Car& own = world.cars[followed];
  Soundscape sound{.road = in_weather(road_sound_of(own), world, own)};

  for (std::size_t i = 0; i < world.cars.size(); ++i) {
    const sim::Body& body = world.cars[i].body;
    if (&body == &own.body) continue;
    const Bearing bearing = bearing_of(body.pose.position, own.body.pose);
    // Each engine is a little out of tune with the others, as real ones are; in unison they would sound like one.
    const double detune = 1.0 + 0.004 * (static_cast<int>(i * 7 % 11) - 5);
    sound.engines[i] = {body.rpm * detune * doppler_shift(body, own.body), body.throttle, kRivalGain * bearing.gain,
                        bearing.pan, world.spec(static_cast<int>(i)).style};
  }
  thin_out(sound.engines);
  sound.engines[followed] = {own.body.rpm, own.body.throttle, 1.0, 0.0, world.spec(followed).style};
  return sound;
}

RoadSound louder_of(const RoadSound& left, const RoadSound& right) {
  return {.speed_mps = std::max(left.speed_mps, right.speed_mps),
          .squeal = std::max(left.squeal, right.squeal),
          .kerb = std::max(left.kerb, right.kerb),
          .kerb_pan = kSeatPan * (right.kerb - left.kerb),
          .grass = std::max(left.grass, right.grass),
          .gravel = std::max(left.gravel, right.gravel),
          .rain = std::max(left.rain, right.rain),
          .spray = std::max(left.spray, right.spray)};
}

}  // namespace

Soundscape soundscape_of(const sim::World& world, int followed, std::optional<int> second) {
  Soundscape sound = heard_in(world, followed);
  if (!second) return sound;
  const Soundscape other = heard_in(world, *second);
  sound.road = louder_of(sound.road, other.road);
  for (std::size_t car = 0; car < world.cars.size(); ++car) {
    EngineSound& engine = sound.engines[car];
    const bool on_right = other.engines[car].gain > engine.gain;
    if (on_right) engine = other.engines[car];
    engine.pan = (on_right ? kSeatPan : -kSeatPan) + (1.0 - kSeatPan) * engine.pan;
    engine.gain *= kSeatGain;
  }
  return sound;
}

void add_cues(const sim::World& world, std::span<const sim::Event> events, int followed, std::optional<int> second,
              std::vector<Cue>& cues) {
  for (const sim::Event& event : events) {
    if (event.kind == sim::Event::Kind::light_on) cues.push_back({Cue::Kind::light});
    if (event.kind == sim::Event::Kind::lights_out) cues.push_back({Cue::Kind::go});
    if (event.car == followed || event.car == second) {
      const double pan = !second ? 0.0 : event.car == followed ? -kSeatPan : kSeatPan;
      if (const auto kind = own_cue(event, world.cars[event.car])) cues.push_back({*kind, 1.0, pan, event.car});
    }
    if (const auto impact = impact_cue(event)) {
      Bearing bearing = bearing_of(event.position, world.cars[followed].body.pose);
      if (second) {
        const double right = bearing_of(event.position, world.cars[*second].body.pose).gain;
        bearing = {std::max(bearing.gain, right), kSeatPan * (right - bearing.gain)};
      }
      if (bearing.gain > 0.0) cues.push_back({impact->kind, impact->gain * bearing.gain, bearing.pan});
    }
  }
}

}  // namespace ortholap::audio
