#pragma once

#include <chrono>
#include <string>

#include "tiles/download.hpp"

namespace ortholap::prefetch {

std::string size_text(double bytes);

// Progress on standard error: a bar that redraws itself on a terminal, and a plain line now and then elsewhere.
class ProgressLine {
 public:
  ProgressLine();
  void show(const tiles::DownloadProgress& progress);

 private:
  bool on_terminal_;
  std::chrono::steady_clock::time_point next_at_;
};

}  // namespace ortholap::prefetch
