#pragma once

#include <span>
#include <string>

#include "view/camera/camera.hpp"
#include "view/hud/banner.hpp"
#include "view/hud/coach_panel.hpp"
#include "view/hud/credits.hpp"
#include "view/hud/dashboard.hpp"
#include "view/hud/hud_info.hpp"
#include "view/hud/minimap.hpp"
#include "view/hud/next_corner.hpp"
#include "view/hud/pit_board.hpp"
#include "view/hud/practice_panel.hpp"
#include "view/hud/start_lights.hpp"
#include "view/hud/timing_panel.hpp"
#include "view/hud/toasts.hpp"
#include "view/hud/tower.hpp"

namespace ortholap::view {

// The instruments. They only read, and keep to the edges so that the road ahead stays clear.
class Hud {
 public:
  // After every tick.
  void observe(const sim::World& world, std::span<const sim::Event> events);
  // A message that shows for a few seconds.
  void toast(std::string message);
  void draw(draw::Canvas& canvas, const Camera& camera, const Moment& moment, const HudInfo& info);
  // Forgets the run, after a restart or a seek. Toasts stay.
  void clear();

 private:
  Tower tower_;
  TimingPanel timing_;
  Minimap minimap_;
  CornerCard corner_;
  Dashboard dashboard_;
  PitBoard pit_board_;
  StartLights lights_;
  Banner banner_;
  PracticePanel practice_;
  CoachPanel coach_;
  Toasts toasts_;
};

}  // namespace ortholap::view
