#include "app/launch/stop_signal.hpp"

#include <atomic>
#include <csignal>

namespace ortholap::app {
namespace {

std::atomic<bool> stop_signalled{false};

}  // namespace

void catch_stop_signals() {
  const auto note_stop = [](int number) {
    stop_signalled = true;
    if (number == SIGINT) std::signal(SIGINT, SIG_DFL);
  };
  std::signal(SIGINT, note_stop);
  std::signal(SIGTERM, note_stop);
}

bool stop_requested() { return stop_signalled; }

}  // namespace ortholap::app
