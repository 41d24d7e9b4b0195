#include "progress_line.hpp"

#include <fmt/format.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cmath>
#include <cstdio>

#include "io/folders.hpp"

namespace ortholap::prefetch {
namespace {

using namespace std::chrono_literals;

constexpr auto kBarInterval = 100ms;
constexpr auto kLineInterval = 2s;
constexpr std::size_t kBarCells = 20;
constexpr std::size_t kColumns = 79;  // a longer line would wrap, and could not be redrawn

std::string progress_text(const tiles::DownloadProgress& progress) {
  const tiles::Tally& tally = progress.tally;
  std::string count = fmt::format("{}/{} tiles ({}%)", tally.done(), tally.total, 100LL * tally.done() / tally.total);
  if (tally.failed > 0) count += fmt::format(", {} failed", tally.failed);
  if (!progress.hold_up.empty() && !progress.finished) return fmt::format("{}, waiting: {}", count, progress.hold_up);
  if (progress.seconds_left == 0.0 && !progress.finished) return count;
  const long left_s = std::lround(std::ceil(progress.seconds_left));
  return fmt::format("{}, {}/s, {}:{:02} left", count, size_text(progress.bytes_per_s), left_s / 60, left_s % 60);
}

}  // namespace

std::string size_text(double bytes) {
  if (bytes >= 1e9) return fmt::format("{:.1f} GB", bytes / 1e9);
  return bytes >= 1e6 ? fmt::format("{:.1f} MB", bytes / 1e6) : fmt::format("{:.0f} kB", bytes / 1e3);
}

ProgressLine::ProgressLine()
    : on_terminal_(isatty(fileno(stderr)) != 0 && io::environment_variable("TERM") != "dumb"),
      next_at_(std::chrono::steady_clock::now() + (on_terminal_ ? 0ms : 500ms)) {}

void ProgressLine::show(const tiles::DownloadProgress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_at_ && !progress.finished) return;
  next_at_ = now + (on_terminal_ ? kBarInterval : kLineInterval);
  if (!on_terminal_) return fmt::print(stderr, "{}\n", progress_text(progress));
  const std::size_t filled = kBarCells * progress.tally.done() / progress.tally.total;
  const std::string line = fmt::format("[{:-<{}}] {}", std::string(filled, '#'), kBarCells, progress_text(progress));
  fmt::print(stderr, "\r{:<{}.{}}{}", line, kColumns, kColumns, progress.finished ? "\n" : "");
}

}  // namespace ortholap::prefetch
