#pragma once

#include <cstdint>

#include "sim/compound.hpp"

namespace ortholap::sim {

inline constexpr int kTicksPerSecond = 120;
inline constexpr double kTickS = 1.0 / kTicksPerSecond;

inline constexpr int kFullSteer = 127;
inline constexpr int kFullPedal = 255;

// What a driver does during one tick. A human, the AI and a replay all speak only this.
struct Command {
  enum Button : std::uint8_t {
    shift_up = 1,  // shifts and `recover` act on every tick in which they are set, so set them for one
    shift_down = 2,
    reverse = 4,   // held: brakes to a stop, then backs up
    recover = 8,   // return to the track
    rewound = 16,  // set on the first tick after time was run backwards; it marks the lap
    on_keys = 32,  // the steering comes from on/off keys, which the assists allow for
  };

  // What a roaming car meets on the map, in the top two bits of `buttons`. The step reads no map, so a replay needs
  // none.
  enum class Meets : std::uint8_t { road = 0, rough = 64, building = 128, water = 192 };

  // A word to the pit crew, which holds until the next: no stop after all, or a stop for those tyres.
  enum class Call : std::uint8_t { none, stay_out, soft, medium, hard, intermediate, wet };
  static constexpr Call call_for(Compound tyres) {
    return static_cast<Call>(static_cast<int>(Call::soft) + static_cast<int>(tyres));
  }

  std::int8_t steer = 0;  // positive to the left; kFullSteer is the lock at the present speed
  std::uint8_t throttle = 0;
  std::uint8_t brake = 0;
  std::uint8_t buttons = 0;
  Call call = Call::none;

  constexpr Meets meets() const { return static_cast<Meets>(buttons & static_cast<std::uint8_t>(Meets::water)); }
  friend constexpr bool operator==(Command, Command) = default;
};

}  // namespace ortholap::sim
