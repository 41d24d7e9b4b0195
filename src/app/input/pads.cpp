#include "app/input/pads.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"

namespace ortholap::app {
namespace {

// An axis counts as a button, with a gap between the two levels so that it does not chatter.
constexpr double kPressLevel = 0.55;
constexpr double kReleaseLevel = 0.35;
constexpr std::uint64_t kFirstRepeatMs = 400;
constexpr std::uint64_t kRepeatMs = 70;
constexpr double kFullTiltRad = geo::deg_to_rad(40.0);

struct Shake {
  double heavy = 0.0;  // the two motors, from 0 to 1
  double light = 0.0;
  std::uint32_t duration_ms = 0;
};

std::string pad_input(const char* sdl_name) {
  return std::string("pad:") + (sdl_name != nullptr ? sdl_name : "unknown");
}

// At rest the sensor reads the push against gravity. Its x axis points right, and rises as the pad is turned left.
double tilt_of(const SDL_ControllerSensorEvent& sensor) {
  const double roll_rad = std::atan2(sensor.data[0], std::hypot(sensor.data[1], sensor.data[2]));
  return std::clamp(roll_rad / kFullTiltRad, -1.0, 1.0);
}

Shake knock_of(std::span<const sim::Event> events, int car) {
  using Kind = sim::Event::Kind;
  constexpr double kHardestKnockMps = 15.0;
  for (const sim::Event& event : events) {
    if (event.car != car) continue;
    if (event.kind == Kind::crashed) return {1.0, 1.0, 500};
    if (event.kind == Kind::touched || event.kind == Kind::hit_wall || event.kind == Kind::hit_marker) {
      return {std::clamp(event.speed_mps / kHardestKnockMps, 0.3, 1.0), 0.4, 160};
    }
  }
  return {};
}

Shake road_feel(const sim::Car& car) {
  constexpr double kFullFeelMps = 25.0;
  const double strength = std::min(1.0, car.body.speed_mps() / kFullFeelMps);
  const track::Surface roughest = std::max(car.left_surface, car.right_surface);
  if (roughest == track::Surface::asphalt || strength < 0.05) return {};
  return roughest == track::Surface::kerb ? Shake{0.0, 0.6 * strength, 60} : Shake{0.4 * strength, 0.15 * strength, 60};
}

}  // namespace

Pads::Pads() : started_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {}

Pads::~Pads() {
  pads_.clear();
  if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Pads::translate(const SDL_Event& event, std::vector<Input>& inputs) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: plug_in(event.cdevice.which, inputs); break;
    case SDL_CONTROLLERDEVICEREMOVED:
      if (const auto lost = pads_.extract(event.cdevice.which))
        inputs.push_back({.kind = Input::Kind::pad_lost, .pad = lost.mapped().number});
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: {
      const auto button = static_cast<SDL_GameControllerButton>(event.cbutton.button);
      change(event.cbutton.which, pad_input(SDL_GameControllerGetStringForButton(button)), event.cbutton.state, inputs);
      break;
    }
    case SDL_CONTROLLERAXISMOTION: {
      const std::string name =
          pad_input(SDL_GameControllerGetStringForAxis(static_cast<SDL_GameControllerAxis>(event.caxis.axis)));
      const double level = static_cast<double>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX;
      change(event.caxis.which, name + "+", std::clamp(level, 0.0, 1.0), inputs);
      change(event.caxis.which, name + "-", std::clamp(-level, 0.0, 1.0), inputs);
      break;
    }
    case SDL_CONTROLLERSENSORUPDATE:
      if (const auto pad = pads_.find(event.csensor.which);
          pad != pads_.end() && event.csensor.sensor == SDL_SENSOR_ACCEL)
        inputs.push_back({.kind = Input::Kind::tilt, .level = tilt_of(event.csensor), .pad = pad->second.number});
      break;
    default: break;
  }
}

void Pads::plug_in(int device, std::vector<Input>& inputs) {
  Handle handle{SDL_GameControllerOpen(device), SDL_GameControllerClose};
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
  if (!handle || pads_.contains(id)) return;
  SDL_GameControllerSetSensorEnabled(handle.get(), SDL_SENSOR_ACCEL, SDL_TRUE);
  int number = 0;
  while (pad_numbered(number) != nullptr) ++number;
  pads_.emplace(id, Pad{std::move(handle), number});
  inputs.push_back({.kind = Input::Kind::pad_found, .pad = number});
}

Pads::Pad* Pads::pad_numbered(int number) {
  for (auto& [id, pad] : pads_) {
    if (pad.number == number) return &pad;
  }
  return nullptr;
}

void Pads::change(SDL_JoystickID id, const std::string& name, double level, std::vector<Input>& inputs) {
  const auto found = pads_.find(id);
  if (found == pads_.end()) return;
  Pad& pad = found->second;
  const bool pressed = level > kPressLevel && pad.down.insert(name).second;
  if (level < kReleaseLevel) pad.down.erase(name);
  if (pressed) {
    last_used_ = pad.number;
    repeating_ = name;
    next_repeat_ms_ = SDL_GetTicks64() + kFirstRepeatMs;
  }
  inputs.push_back({.kind = Input::Kind::change, .name = name, .level = level, .pressed = pressed, .pad = pad.number});
}

void Pads::repeat(std::vector<Input>& inputs) {
  const Pad* pad = pad_numbered(last_used_);
  if (pad == nullptr || !pad->down.contains(repeating_) || SDL_GetTicks64() < next_repeat_ms_) return;
  next_repeat_ms_ = SDL_GetTicks64() + kRepeatMs;
  inputs.push_back({.kind = Input::Kind::repeat, .name = repeating_, .pad = last_used_});
}

void Pads::rumble(const sim::World& world, std::span<const sim::Event> events, int car, std::optional<int> number) {
  Pad* pad = pad_numbered(number.value_or(last_used_));
  if (pad == nullptr) return;
  Shake shake = knock_of(events, car);
  if (shake.duration_ms == 0 && SDL_GetTicks64() >= pad->shaking_until_ms) shake = road_feel(world.cars[car]);
  if (shake.duration_ms == 0) return;
  const auto motor = [](double share) { return static_cast<Uint16>(share * SDL_MAX_UINT16); };
  SDL_GameControllerRumble(pad->handle.get(), motor(shake.heavy), motor(shake.light), shake.duration_ms);
  pad->shaking_until_ms = SDL_GetTicks64() + shake.duration_ms * 3 / 4;
}

}  // namespace ortholap::app
