#include "app/play/replay_run.hpp"

#include <nlohmann/json.hpp>

namespace ortholap::app {

void ReplayRun::add_to_report(io::OrderedJson& report) const {
  if (!at_end()) return;
  report["same_bits"] = playback_.simulated() && sim::state_hash(world()) == playback_.replay().final_hash;
}

}  // namespace ortholap::app
