#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "app/play/tick_clock.hpp"
#include "io/json.hpp"
#include "laps/ghost.hpp"
#include "view/hud/hud.hpp"

namespace ortholap::app {

// A view from above with north up, in place of the one that follows a car.
struct Framing {
  geo::Vec2 centre;
  double metres_per_pixel = 1.0;
};

// A world that moves on with the frames: a drive, or a replay of one.
class Run {
 public:
  using Observer = std::function<void(const sim::World&, std::span<const sim::Event>)>;

  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  virtual ~Run() = default;

  virtual const laps::Venue& venue() const = 0;
  virtual const sim::World& world() const = 0;
  // Adds the records and the target.
  virtual void describe(view::HudInfo& /*info*/) const {}
  virtual bool takes_calls() const { return false; }  // a player drives, and can speak to the pit crew
  virtual bool shows_racing_line() const { return world().entrant(followed).assists != sim::Assists::off; }
  // The car that has the other half of the screen.
  virtual std::optional<int> second_followed() const { return std::nullopt; }
  virtual std::vector<std::string> take_messages() { return {}; }
  // The keys of --report that only this kind of run has.
  virtual void add_to_report(io::OrderedJson& /*report*/) const {}
  // A framed run has no instruments.
  virtual std::optional<Framing> framing(draw::Size /*frame*/) const { return std::nullopt; }
  // Of game time. It differs from the world's clock when that starts again within the run.
  virtual std::int64_t ticks_played() const { return world().tick; }
  virtual std::optional<double> ghost_time_s() const;

  // Runs the ticks that are due, and shows each to the observer.
  void advance(double elapsed_s, const Observer& observer);
  bool over() const { return out_of_time() || at_end(); }
  bool out_of_time() const { return ticks_played() >= last_tick_; }
  void stop_after(double seconds);

  // The cars and the ghost between the last two ticks. It lasts until the next call of anything here.
  view::Moment moment();
  const std::optional<laps::Ghost>& ghost() const { return ghost_; }

  // Whether the cars have been put elsewhere since the last call, so that the picture must cut.
  bool take_jump() { return std::exchange(jumped_, false); }

  int followed = 0;
  bool seen_from_trackside = false;  // in place of the player's own view

 protected:
  Run() = default;

  virtual std::span<const sim::Event> tick() = 0;
  virtual bool at_end() const = 0;
  // After the world has jumped, so that no car is drawn on its way there.
  void forget_last_tick() { poses_before_.clear(); }
  void note_jump() {
    forget_last_tick();
    jumped_ = true;
  }
  virtual std::optional<geo::Pose> ghost_pose(double seconds) const;

  std::optional<laps::Ghost> ghost_;

 private:
  TickClock clock_;
  std::int64_t last_tick_ = std::numeric_limits<std::int64_t>::max();
  std::vector<geo::Pose> poses_before_;
  std::vector<geo::Pose> poses_shown_;
  bool jumped_ = false;
};

}  // namespace ortholap::app
