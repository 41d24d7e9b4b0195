#pragma once

#include <SDL.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "app/input/input.hpp"
#include "sim/race/world.hpp"

namespace ortholap::app {

// Gamepads, as they are plugged in and out. With no pad support on the system there are simply none.
class Pads {
 public:
  Pads();
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;
  ~Pads();

  // Appends what that event means, if it is a pad's.
  void translate(const SDL_Event& event, std::vector<Input>& inputs);
  // Appends a repeat of the last press while it is held, as a keyboard would.
  void repeat(std::vector<Input>& inputs);

  // After every tick: shakes the pad of that number, or else the one last used, for the car's kerbs, gravel and knocks.
  void rumble(const sim::World& world, std::span<const sim::Event> events, int car, std::optional<int> number = {});

 private:
  using Handle = std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)>;

  struct Pad {
    Handle handle;
    int number = 0;
    std::set<std::string> down;
    std::uint64_t shaking_until_ms = 0;
  };

  void plug_in(int device, std::vector<Input>& inputs);
  Pad* pad_numbered(int number);
  void change(SDL_JoystickID id, const std::string& name, double level, std::vector<Input>& inputs);

  bool started_;
  std::map<SDL_JoystickID, Pad> pads_;
  int last_used_ = -1;  // its number
  std::string repeating_;
  std::uint64_t next_repeat_ms_ = 0;
};

}  // namespace ortholap::app
