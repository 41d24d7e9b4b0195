#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/play/drive.hpp"
#include "app/screens/drive_page.hpp"

namespace ortholap::app {

struct RaceReview {
  std::shared_ptr<const sim::World> world;  // of a race that is over
  std::string occasion;
  std::optional<season::Part> scores_as;
  DriveMenu menu;  // with no restart, that key does nothing
};

// The podium, and after it the results with their sheets.
void open_race_results(ScreenStack& screens, const Settings& settings, RaceReview review);

// Both run the rest of a race as fast as they can, and hand on its last world.
using RaceEnding = std::function<void(std::shared_ptr<const sim::World>)>;
// For when the players have finished.
std::unique_ptr<Screen> make_run_out_screen(ScreenStack& screens, const std::shared_ptr<Drive>& drive, RaceEnding then);
// The players who have not finished give up, in a copy of the world.
std::unique_ptr<Screen> make_retiring_screen(ScreenStack& screens, sim::World world, RaceEnding then);

}  // namespace ortholap::app
