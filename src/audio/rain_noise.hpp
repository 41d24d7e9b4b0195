#pragma once

#include <span>

#include "audio/signal.hpp"
#include "audio/soundscape.hpp"

namespace ortholap::audio {

// The wash of rain all round, single drops on the helmet, and the hiss of tyres through water.
class RainNoise {
 public:
  void add_to(std::span<Stereo> block, const RoadSound& sound);

 private:
  // Each ear has its own rain, which is what makes it surround the listener.
  struct Ear {
    double next(Noise& noise, double rain, double spray);

    Filter wash{3400.0, 0.45};
    Filter body{700.0, 0.6};
    Filter tick{4200.0, 3.0};
    Filter tap{1300.0, 5.0};
    Filter hiss{6000.0, 0.7};
  };

  Noise noise_{307};
  Glide rain_{0.15};
  Glide spray_{0.1};
  Ear left_;
  Ear right_;
};

}  // namespace ortholap::audio
