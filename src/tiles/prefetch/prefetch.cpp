#include "tiles/prefetch/prefetch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "tiles/prefetch/plan.hpp"
#include "tiles/source/choice.hpp"
#include "tiles/store/mbtiles.hpp"

namespace ortholap::tiles {
namespace {

constexpr int kMaxTries = 5;
constexpr int kMaxSilentTries = 2;         // each takes 20 s
constexpr double kLongestPauseS = 120.0;   // nobody waits longer at a terminal
constexpr double kPollS = 0.02;            // how late a retry or a cancellation may be noticed
constexpr int kTypicalTileBytes = 20'000;  // a 256 px aerial JPEG

// Being told to wait says little of the tile, and silence costs much time.
double cost_in_tries(Verdict verdict) {
  return verdict == Verdict::throttled ? 0.5 : verdict == Verdict::timed_out ? 1.0 * kMaxTries / kMaxSilentTries : 1.0;
}

bool is_hopeless(const HostHealth& health, const Patience& patience) {
  if (health.last == Verdict::timed_out) return health.setbacks >= kMaxSilentTries;
  // Pauses of no length add up at once, so the tries must also have taken a few back-offs.
  return health.setbacks >= kMaxTries && health.ailing_s >= 2 * kMaxTries * patience.first_backoff_s;
}

}  // namespace

Prefetch::Prefetch(const Shelf& shelf, std::span<const Area> areas, const std::atomic<bool>* stop)
    : shelf_(shelf), stop_(stop), plan_(plan_prefetch(shelf, areas)) {
  require_keys(shelf.sources());
  tally_.total = static_cast<int>(plan_.size());
  for (const Source& source : shelf.sources()) {
    const Terms& terms = source.terms;
    const int allowed_areas = terms.one_course_only ? 1 : static_cast<int>(areas.size());
    lanes_.push_back({.allowance = !terms.prefetch            ? 0
                                   : terms.max_prefetch_tiles ? *terms.max_prefetch_tiles * allowed_areas
                                                              : tally_.total});
  }
}

void Prefetch::survey(Purpose purpose) {
  // Coarse zooms first, so that a part of the work is of use. Within a zoom the order is shuffled, so that a patch of
  // bad tiles is not taken for a dead server.
  std::vector<geo::TileId> order = plan_;
  std::shuffle(order.begin(), order.end(), std::minstd_rand());
  std::stable_sort(order.begin(), order.end(), [](geo::TileId a, geo::TileId b) { return a.z < b.z; });
  for (const geo::TileId tile : order) {
    if (stopping()) return;
    sort_in(tile, purpose, 0);
  }
}

void Prefetch::sort_in(geo::TileId tile, Purpose purpose, std::size_t first_source) {
  const Finding finding = shelf_.find(tile, purpose, first_source);
  // The plan keeps to the terms of each tile's first source; this keeps a fall-back to its own.
  if (finding.errand && lanes_[finding.errand->source].allowance-- > 0) {
    lanes_[finding.errand->source].untried.push_back(*finding.errand);
  } else if (!finding.problem.empty()) {
    fail(1, finding.problem + "; replace it");
  } else if (finding.bytes.empty()) {
    ++tally_.missing;
  } else {
    ++tally_.cached;
    cached_bytes_ += static_cast<std::int64_t>(finding.bytes.size());
  }
}

void Prefetch::run(std::optional<int> connections, const std::function<void(const DownloadProgress&)>& report) {
  Fetcher fetcher(shelf_, connections);
  const double started_s = steady_now_s();
  const int done_before = tally_.done();
  const auto now = [&] { return progress(fetcher, tally_.done() - done_before, steady_now_s() - started_s); };
  while (tally_.done() < tally_.total && !stopping()) {
    for (Lane& lane : lanes_) start_requests(fetcher, lane);
    report(now());
    for (const Arrival& arrival : fetcher.take_arrivals(kPollS)) take(arrival);
    for (std::size_t source = 0; source < lanes_.size(); ++source) give_up_if_hopeless(fetcher, source);
  }
  DownloadProgress last = now();
  last.finished = true;
  last.problem = problem();
  report(last);
}

// Retries and untried tiles take turns, so that neither kind alone decides whether the host looks alive.
void Prefetch::start_requests(Fetcher& fetcher, Lane& lane) {
  while (true) {
    const bool retry_due = !lane.retries.empty() && lane.retries.begin()->first <= steady_now_s();
    if (!retry_due && lane.untried.empty()) return;
    const bool retry = retry_due && (lane.retry_next || lane.untried.empty());
    if (!fetcher.start(retry ? lane.retries.begin()->second : lane.untried.front())) return;
    if (retry) {
      lane.retries.erase(lane.retries.begin());
    } else {
      lane.untried.pop_front();
    }
    lane.retry_next = !retry;
  }
}

void Prefetch::take(const Arrival& arrival) {
  const Errand& errand = arrival.errand;
  const Answer& answer = arrival.answer;
  const Source& source = shelf_.sources()[errand.source];
  if (!arrival.cache_problem.empty()) {
    if (cache_problem_.empty()) cache_problem_ = arrival.cache_problem + ", or name another with --cache";
    fail(1, cache_problem_);
  } else if (answer.verdict == Verdict::missing) {
    sort_in(errand.tile, Purpose::keep, errand.source + 1);
  } else if (is_answer(answer.verdict) && !answer.record) {
    cache_problem_ = source.id + " forbids storing its tiles (Cache-Control); play online, or choose another source";
    fail(1, cache_problem_);
  } else if (answer.verdict == Verdict::photo) {
    ++tally_.downloaded;
    tally_.bytes += static_cast<std::int64_t>(arrival.bytes);
  } else if (answer.verdict == Verdict::unchanged) {
    ++tally_.cached;
  } else if (double& tries = tries_[errand.tile];
             may_pass(answer.verdict) && (tries += cost_in_tries(answer.verdict)) < kMaxTries) {
    const int failures = answer.verdict == Verdict::throttled ? 1 : static_cast<int>(tries);
    lanes_[errand.source].retries.emplace(steady_now_s() + backoff_s(failures, shelf_.options().patience), errand);
  } else {
    fail(1, explain(source, answer.verdict, answer.cause));
  }
}

void Prefetch::give_up_if_hopeless(const Fetcher& fetcher, std::size_t source) {
  Lane& lane = lanes_[source];
  if (lane.untried.empty() && lane.retries.empty()) return;
  const HostHealth health = fetcher.health(source);
  std::string cause = cache_problem_.empty() ? fetcher.stopped(source) : cache_problem_;
  if (cause.empty() && health.wait_s > kLongestPauseS) {
    cause = fmt::format("{} {} and asks for a pause of {:.0f} minutes; run this again after that",
                        shelf_.sources()[source].id, health.cause, health.wait_s / 60.0);
  } else if (cause.empty() && is_hopeless(health, shelf_.options().patience)) {
    cause = explain(shelf_.sources()[source], health.last, health.cause);
  }
  if (cause.empty()) return;
  fail(static_cast<int>(lane.untried.size() + lane.retries.size()), cause);
  lane.untried.clear();
  lane.retries.clear();
}

void Prefetch::fail(int count, const std::string& cause) {
  tally_.failed += count;
  causes_[cause] += count;
}

DownloadProgress Prefetch::progress(const Fetcher& fetcher, int tiles_moved, double elapsed_s) const {
  DownloadProgress progress{.tally = tally_};
  if (tiles_moved > 0) {
    progress.bytes_per_s = static_cast<double>(tally_.bytes) / elapsed_s;
    progress.seconds_left = (tally_.total - tally_.done()) * elapsed_s / tiles_moved;
  }
  for (std::size_t source = 0; source < lanes_.size(); ++source) {
    const HostHealth health = fetcher.health(source);
    if (health.wait_s > 0.0) progress.hold_up = fmt::format("{} {}", shelf_.sources()[source].id, health.cause);
  }
  return progress;
}

std::int64_t Prefetch::estimated_bytes() const {
  const std::int64_t each = cached_bytes_ > 0 ? cached_bytes_ / tally_.cached : kTypicalTileBytes;
  return each * (tally_.total - tally_.done());
}

std::string Prefetch::problem() const {
  if (!causes_.empty()) {
    const auto commonest = std::max_element(causes_.begin(), causes_.end(),
                                            [](const auto& a, const auto& b) { return a.second < b.second; });
    return fmt::format("{} of {} tiles failed: {}", tally_.failed, tally_.total, commonest->first);
  }
  if (tally_.missing < tally_.total) return "";
  const Source& source = shelf_.sources()[shelf_.source_for(plan_.front()).value_or(0)];
  return fmt::format("all {} tiles are missing: {} has no photos of this place{}", tally_.total, source.id,
                     source.is_local() ? "; choose another source"
                                       : ", or its address is wrong; check the path and the order of {z}, {x} and {y} "
                                         "(or {-y}), and test it with --try");
}

int Prefetch::export_mbtiles(const std::filesystem::path& file, std::string_view name) const {
  return write_mbtiles(file, name, plan_, [this](geo::TileId tile) {
    Finding finding = shelf_.find(tile, Purpose::inspect);
    const Source& source = shelf_.sources()[finding.source];
    return MbtilesTile{source.terms.prefetch ? std::move(finding.bytes) : "", source.credit};
  });
}

}  // namespace ortholap::tiles
