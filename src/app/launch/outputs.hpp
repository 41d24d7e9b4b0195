#pragma once

#include <string>

#include "app/play/frame_stats.hpp"
#include "app/play/presenter.hpp"
#include "app/request/options.hpp"

namespace ortholap::app {

// What is left at the end of a run. A game that never left the menu has no run and no presenter.
struct Ending {
  Run* run = nullptr;
  const Presenter* presenter = nullptr;
  const FrameStats& frames;
  const draw::Canvas* last_frame = nullptr;  // needed for --screenshot
};

// What --report writes.
std::string report_text(const Ending& ending);

// Saves the records, then --record, --report and --screenshot. One that fails does not keep the others from being
// written; its io::WorkError is thrown at the end.
void write_outputs(const Options& options, const Ending& ending);

}  // namespace ortholap::app
