#pragma once

#include "app/play/shown_run.hpp"
#include "audio/mixer.hpp"

namespace ortholap::app {

// What the player hears and feels of a run.
struct Feedback {
  audio::Mixer mixer;
  Run::Observer rumble;  // the window sets it once it has looked for pads

  // Runs the ticks that are due, and shows each to the presenter, the mixer and `also`.
  void play(const ShownRun& shown, double elapsed_s, const Run::Observer& also = {}) {
    shown.run->advance(elapsed_s, [&](const sim::World& world, std::span<const sim::Event> events) {
      shown.presenter->observe(world, events);
      mixer.observe(world, events, shown.run->followed, shown.run->second_followed());
      if (also) also(world, events);
    });
  }
};

}  // namespace ortholap::app
