#pragma once

#include <memory>

#include "app/menu/screen_stack.hpp"
#include "app/request/launcher.hpp"

namespace ortholap::app {

// From the street nearest to that place.
Request roam_request(const Launcher& launcher, const Settings& settings, geo::Wpos place);

std::unique_ptr<Screen> make_roam_page(ScreenStack& screens, Settings& settings, Launcher& launcher);

}  // namespace ortholap::app
