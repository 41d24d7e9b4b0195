#include "tiles/download.hpp"

#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

#include "io/error.hpp"
#include "jobs/executor.hpp"
#include "tiles/prefetch/layers.hpp"

namespace ortholap::tiles {

struct CourseDownload::State {
  // One turn, which posts the next.
  void go_on() {
    constexpr double kTurnS = 0.02;  // how late a retry or a cancellation may be noticed
    const bool may_wait = !jobs::Executor::current().is_inline();
    DownloadProgress latest;
    try {
      if (!prefetch) begin(may_wait);
      prefetch->advance(may_wait ? kTurnS : 0.0);
      latest = prefetch->progress();
      for (const std::string& note : prefetch->take_notes()) notes += (notes.empty() ? "" : ". ") + note;
      if (latest.finished && latest.problem.empty() && latest.tally.failed > 0) latest.problem = notes;
    } catch (const std::exception& error) {
      latest = {.finished = true, .problem = error.what()};
    }
    if (latest.finished) {
      prefetch.reset();
    } else {
      turns.post([this] { go_on(); }, may_wait ? 0.0 : kTurnS / 4.0);
    }
    const std::lock_guard lock(mutex);
    progress = std::move(latest);
  }

  void begin(bool may_wait) {
    if (options.offline)
      throw io::InputError("nothing is downloaded while offline; turn that off under Settings, Photos and map");
    prefetch.emplace(options, decoders, std::span(&area, 1), PrefetchOptions{.stop = &stop, .may_wait = may_wait});
    prefetch->survey();
  }

  ImageryOptions options;
  Area area;
  Decoders decoders;
  std::atomic<bool> stop = false;
  std::optional<LayeredPrefetch> prefetch;
  std::string notes;
  std::mutex mutex;
  DownloadProgress progress;
  jobs::Group turns{jobs::Priority::waiting};
};

CourseDownload::CourseDownload(ImageryOptions options, Area area, Decoders decoders)
    : state_(std::make_unique<State>()) {
  state_->options = std::move(options);
  state_->area = std::move(area);
  state_->decoders = std::move(decoders);
  state_->turns.post([state = state_.get()] { state->go_on(); });
}

CourseDownload::~CourseDownload() { state_->stop = true; }

DownloadProgress CourseDownload::progress() const {
  const std::lock_guard lock(state_->mutex);
  return state_->progress;
}

}  // namespace ortholap::tiles
