#pragma once

#include <memory>
#include <optional>

#include "app/play/drive.hpp"
#include "app/window/game.hpp"

namespace ortholap::app {

// A drive and where it is: what the pages over it work on.
struct Outing {
  std::shared_ptr<Drive> drive;
  std::shared_ptr<Presenter> presenter;
  std::optional<course::Course> course;  // nothing when roaming

  Show show() const { return {drive, presenter}; }
};

// Each closes every other screen. With no course, the options name a place to roam. Throws io::InputError.
void start_drive(Game& game, std::optional<course::Course> course, const Options& options);
void restart_drive(Game& game, Outing outing, sim::Start start);
void restart_at_once(Game& game, const Outing& outing);  // to a flying lap, or in a race to the grid

}  // namespace ortholap::app
