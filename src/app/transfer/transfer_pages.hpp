#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/menu/screen_stack.hpp"
#include "app/transfer/belongings.hpp"

namespace ortholap::app {

std::unique_ptr<Screen> make_transfer_page(ScreenStack& screens, std::function<void(bool with_tiles)> start_export,
                                           std::function<void()> choose_file);

// Says what an export holds, and asks before anything changes.
std::unique_ptr<Screen> make_import_page(ScreenStack& screens, const std::string& file_name, ImportSurvey survey,
                                         std::function<void(bool replace)> start_import);

}  // namespace ortholap::app
