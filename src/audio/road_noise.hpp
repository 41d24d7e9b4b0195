#pragma once

#include "audio/signal.hpp"
#include "audio/soundscape.hpp"

namespace ortholap::audio {

// What the followed car hears of its tyres and the air: squeal, kerbs, grass, gravel and wind.
class RoadNoise {
 public:
  void add_to(std::span<Stereo> block, const RoadSound& sound);

 private:
  double squeal(double amount);
  double kerb(double speed_mps);
  double gravel();

  Noise noise_{101};
  Glide speed_mps_{0.05};
  Glide squeal_{0.05};
  Glide kerb_{0.015};
  Glide kerb_pan_{0.03};
  Glide grass_{0.04};
  Glide gravel_{0.04};
  Phase squeal_phase_;
  Phase second_squeal_phase_;
  Phase kerb_phase_;
  Filter wobble_{22.0};
  Filter scrub_{1500.0, 3.0};
  Filter rattle_{420.0, 1.5};
  Filter rumble_{170.0, 1.0};
  Filter stones_{2600.0, 0.8};
  Filter left_wind_{650.0, 0.5};
  Filter right_wind_{650.0, 0.5};
};

}  // namespace ortholap::audio
