#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/menu/row.hpp"
#include "app/menu/screen_stack.hpp"

namespace ortholap::app {

// Letters to pick with a pad or a mouse, for a row that is typed in. It closes, and then hands over the text.
// `entered` is true when it was left by Done, which stands for Enter.
std::unique_ptr<Screen> make_letter_board(ScreenStack& screens, const Row& row,
                                          std::function<void(const std::string& text, bool entered)> done);

}  // namespace ortholap::app
