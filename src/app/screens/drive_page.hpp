#pragma once

#include <functional>
#include <memory>

#include "app/menu/page.hpp"
#include "app/play/shown_run.hpp"

// The pages over a drive, with its table on the right. The restart key works on both.
namespace ortholap::app {

struct DriveMenu {
  RowMaker rows;
  std::function<void()> restart;
};

std::unique_ptr<Screen> make_pause_page(ScreenStack& screens, const Settings& settings, const ShownDrive& shown,
                                        DriveMenu menu);
// Of a drive against the clock; a race has results of its own.
std::unique_ptr<Screen> make_results_page(ScreenStack& screens, const Settings& settings, const ShownDrive& shown,
                                          DriveMenu menu);

}  // namespace ortholap::app
