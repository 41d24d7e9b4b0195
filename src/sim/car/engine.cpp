#include "sim/car/engine.hpp"

#include <cmath>

namespace ortholap::sim {
namespace {

constexpr double kStoppedMps = 0.5;  // slow enough to change between forwards and reverse
constexpr double kLaunchRevs = 0.6;  // share of max_rpm at which a slipping clutch holds the engine at full throttle

int automatic_gear(const CarSpec& spec, int gear, double speed_mps) {
  if (gear < spec.gear_count && speed_mps > kShiftUpRevs * gear_top_mps(spec, gear)) {
    return gear + 1;
  }
  return gear > 1 && speed_mps < kShiftDownRevs * gear_top_mps(spec, gear - 1) ? gear - 1 : gear;
}

int manual_gear(const CarSpec& spec, int gear, Command command) {
  const int up = (command.buttons & Command::shift_up) != 0 ? 1 : 0;
  const int down = (command.buttons & Command::shift_down) != 0 ? 1 : 0;
  return std::clamp(gear + up - down, 1, spec.gear_count);
}

}  // namespace

int next_gear(const CarSpec& spec, int gear, double speed_mps, Command command, Gearbox gearbox) {
  const bool wants_reverse = (command.buttons & Command::reverse) != 0;
  if (gear == kReverseGear) {
    return wants_reverse || speed_mps < -kStoppedMps ? kReverseGear : 1;
  }
  if (wants_reverse && speed_mps < kStoppedMps) {
    return kReverseGear;
  }
  return gearbox == Gearbox::automatic ? automatic_gear(spec, gear, speed_mps) : manual_gear(spec, gear, command);
}

double engine_rpm(const CarSpec& spec, int gear, double speed_mps, double throttle) {
  const double geared_rpm = spec.max_rpm * std::abs(speed_mps) / gear_top_mps(spec, gear);
  const double lowest_rpm = gear > 1 ? spec.idle_rpm : geo::mix(spec.idle_rpm, kLaunchRevs * spec.max_rpm, throttle);
  return std::clamp(geared_rpm, lowest_rpm, spec.max_rpm);
}

}  // namespace ortholap::sim
