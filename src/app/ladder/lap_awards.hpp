#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/play/drive.hpp"
#include "app/progress/progress_store.hpp"
#include "app/screens/drive_add_on.hpp"

namespace ortholap::app {

// Where the award and the offer stand: at the right, between the timing and the next corner. On a small screen they
// cover the timing, so that the road, the dashboard and the pedals stay clear.
draw::Rect award_area(const MenuCanvas& menu);

// Adds each lap to the progress under `course_key`, celebrates what it wins, and offers the ladder's next step.
// In a race it offers nothing until the pause or the results.
std::shared_ptr<DriveAddOn> make_lap_awards(ProgressStore& progress, const Settings& settings, const Drive& drive,
                                            std::string course_key, std::function<void(LadderStep)> take_step);

}  // namespace ortholap::app
