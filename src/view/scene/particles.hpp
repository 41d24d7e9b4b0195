#pragma once

#include <cstdint>
#include <deque>
#include <random>
#include <span>

#include "sim/race/world.hpp"
#include "view/scene/scene_frame.hpp"

namespace ortholap::view {

// Dust, tyre smoke, spray, sparks and debris. Each particle's path is a formula of its age, so only births cost a tick
// anything.
class Particles {
 public:
  void observe(const sim::World& world, std::span<const sim::Event> events);
  void draw_puffs(SceneFrame& frame, double now_s) const;
  void draw_streaks(SceneFrame& frame, double now_s) const;

 private:
  struct Particle {
    geo::Vec2 position;
    geo::Vec2 velocity_mps;
    double rise_mps = 0.0;
    double size_m = 0.0;  // a puff's final radius, or a streak's width
    draw::Colour colour;
    double life_s = 1.0;
    double born_s = 0.0;
    int station = 0;

    geo::Vec2 position_at(double age_s) const;
  };

  double chance();  // 0 to 1
  geo::Vec2 scatter(double most);
  void emit(std::deque<Particle>& kind, Particle particle, double spread_mps, int count = 1);
  void trail(const sim::World& world, const sim::Car& car);
  void throw_spray(const sim::World& world, int car);
  static void draw_clouds(SceneFrame& frame, const std::deque<Particle>& kind, double now_s);
  void burst(const sim::World& world, const sim::Event& event);

  std::deque<Particle> puffs_;  // the newest first
  std::deque<Particle> spray_;
  std::deque<Particle> streaks_;
  std::minstd_rand random_;  // always the same seed, so that a replay looks the same
  double now_s_ = 0.0;
  int station_ = 0;  // of the car whose particles are being born
};

}  // namespace ortholap::view
