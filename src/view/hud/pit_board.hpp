#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/upkeep/strategy.hpp"
#include "view/hud/banner.hpp"
#include "view/hud/pen.hpp"

namespace ortholap::view {

// As on the tyre's wall. Its letter always goes with it.
draw::Colour colour_of(sim::Compound tyres);
char letter_of(sim::Compound tyres);

// Such as "Heavy rain in 2 laps"; empty unless the weather is `changing`.
std::string forecast_text(const sim::World& world, int car);

// Above the next corner, in a run with wear, rain or stops: the tyres, the fuel, the next stop and the forecast.
class PitBoard {
 public:
  void draw(const HudFrame& frame);
  // What the crew has to say, as of the last draw.
  std::optional<Message> message(const Moment& moment, const HudInfo& info) const;

 private:
  // Planning takes too long for every frame.
  struct Advice {
    std::int64_t tick = 0;
    int car = 0;
    int stops = 0;
    int next_stop_lap = 0;
    sim::StopPlan plan;
  };

  void ask_crew(const Moment& moment);

  std::optional<Advice> advice_;
  Panel panel_;
};

}  // namespace ortholap::view
