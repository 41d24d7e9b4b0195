#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/menu/screen_stack.hpp"

namespace ortholap::app {

// Asks before something that cannot be undone. It opens on "No", and closes before it acts.
std::unique_ptr<Screen> make_question_page(ScreenStack& screens, const std::string& question, std::string consequence,
                                           std::function<void()> act);

}  // namespace ortholap::app
