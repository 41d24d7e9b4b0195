#pragma once

#include <functional>
#include <memory>

#include "app/menu/screen_stack.hpp"
#include "app/play/shown_run.hpp"
#include "app/screens/drive_add_on.hpp"
#include "course/route/street_route.hpp"

namespace ortholap::app {

// Remembers where a roaming car has been, and the map there. Its row on the pause page gives `make_course` the loop or
// the stretch just driven.
std::shared_ptr<DriveAddOn> make_drive_trail(ScreenStack& screens, const ShownDrive& shown,
                                             std::function<void(const course::StreetRoute&)> make_course);

}  // namespace ortholap::app
