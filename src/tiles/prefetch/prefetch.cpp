#include "tiles/prefetch/prefetch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "tiles/archive/mbtiles.hpp"
#include "tiles/prefetch/plan.hpp"
#include "tiles/source/choice.hpp"
#include "tiles/source/url_template.hpp"

namespace ortholap::tiles {
namespace {

constexpr int kMaxTries = 5;
constexpr int kFailuresOfAnOutage = 8;      // in a row
constexpr int kMaxSilentTries = 2;          // each takes 20 s
constexpr double kLongestPauseS = 120.0;    // nobody waits longer at a terminal
constexpr int kTypicalPhotoBytes = 20'000;  // a 256 px aerial JPEG
constexpr int kTypicalOtherBytes = 200'000;

// Being told to wait says little of the tile, and silence costs much time.
double cost_in_tries(AnswerKind kind) {
  return kind == AnswerKind::throttled ? 0.5 : kind == AnswerKind::timed_out ? 1.0 * kMaxTries / kMaxSilentTries : 1.0;
}

bool is_hopeless(const HostHealth& health, const Patience& patience) {
  if (health.last == AnswerKind::timed_out) return health.setbacks >= kMaxSilentTries;
  // Short pauses add up at once, so the tries must also have taken a few back-offs.
  return health.setbacks >= kMaxTries && health.ailing_s >= 2 * kMaxTries * patience.first_backoff_s;
}

}  // namespace

Prefetch::Prefetch(const ImageryOptions& imagery, Layer layer, const Decoder& decoder, std::span<const Area> areas,
                   const PrefetchOptions& options)
    : options_(options),
      store_(imagery, layer, decoder),
      fetcher_(store_, {options.connections, [this](const Host& host) { return !forbids_prefetch(list_, host.name); }}),
      plan_(plan_prefetch(store_, areas, options.exporting)) {
  require_keys(store_.sources());
  if (store_.sources()[0].typed && options.may_wait && !options.dry_run && !fetcher_.is_described(0)) {
    learn_zooms();
    plan_ = plan_prefetch(store_, areas, options.exporting);
  }
  start_ = areas.front().path.front();
  tally_.total = static_cast<int>(plan_.size());
  for (const Source& source : store_.sources()) {
    const Terms& terms = source.terms;
    const int allowed_areas = terms.one_course_only ? 1 : static_cast<int>(areas.size());
    backlogs_.push_back({.allowance = !terms.prefetch            ? 0
                                      : terms.max_prefetch_tiles ? *terms.max_prefetch_tiles * allowed_areas
                                                                 : tally_.total});
  }
}

// A failure here is met again by the tiles, which then say what it was.
void Prefetch::learn_zooms() {
  constexpr int kTriesForZooms = 3;
  constexpr double kTurnS = 0.02;
  double due_s = 0.0;
  for (int failures = 0; failures < kTriesForZooms && fetcher_.stopped(0).empty() && !stopping();) {
    if (fetcher_.under_way() == 0) {
      if (fetcher_.is_described(0) || fetcher_.health(0).wait_s > kLongestPauseS) return;
      if (steady_now_s() >= due_s) fetcher_.start({plan_.front()});
    }
    for (const Arrival& arrival : fetcher_.take_arrivals(kTurnS)) {
      if (arrival.answer.kind != AnswerKind::index)
        due_s = steady_now_s() + backoff_s(++failures, store_.options().patience);
    }
  }
}

void Prefetch::survey() {
  // First the tile at the start in each zoom, which shows whether a source that denies some tiles gives any. Then
  // coarse zooms first, so that a part of the work is of use. Within a zoom the order is shuffled, so that a patch of
  // bad tiles is not taken for a dead server.
  std::vector<geo::TileId> order = plan_;
  std::shuffle(order.begin(), order.end(), std::minstd_rand());
  std::stable_sort(order.begin(), order.end(), [](geo::TileId a, geo::TileId b) { return a.z < b.z; });
  const geo::TileId start = geo::tile_at(start_, geo::kMaxZoom);
  std::stable_partition(order.begin(), order.end(), [&](geo::TileId tile) { return tile == start.ancestor(tile.z); });
  for (const geo::TileId tile : order) {
    if (stopping()) return;
    sort_in(tile, 0);
  }
}

void Prefetch::sort_in(geo::TileId tile, std::size_t first_source) {
  const Lookup lookup = store_.find(tile, options_.dry_run ? Purpose::inspect : Purpose::keep, first_source);
  // The plan keeps to the terms of each tile's first source; this keeps a fall-back to its own.
  if (lookup.fetch && backlogs_[lookup.fetch->source].allowance-- > 0) {
    backlogs_[lookup.fetch->source].untried.push_back(*lookup.fetch);
  } else if (!lookup.problem.empty()) {
    fail(1, lookup.problem + "; replace it");
  } else if (lookup.bytes.empty()) {
    ++tally_.missing;
  } else {
    ++tally_.cached;
    cached_bytes_ += static_cast<std::int64_t>(lookup.bytes.size());
  }
}

void Prefetch::advance(double wait_s) {
  for (Backlog& backlog : backlogs_) start_requests(backlog);
  for (const Arrival& arrival : fetcher_.take_arrivals(wait_s)) take(arrival);
  for (std::size_t source = 0; source < backlogs_.size(); ++source) {
    give_up_if_hopeless(source);
    settle_denials(source);
  }
}

// Retries and untried tiles take turns, so that neither kind alone decides whether the host looks alive.
void Prefetch::start_requests(Backlog& backlog) {
  while (true) {
    const bool retry_due = !backlog.retries.empty() && backlog.retries.begin()->first <= steady_now_s();
    if (!retry_due && backlog.untried.empty()) return;
    const bool retry = retry_due && (backlog.retry_next || backlog.untried.empty());
    if (fetcher_.start(retry ? backlog.retries.begin()->second : backlog.untried.front()) == Fetcher::Started::no)
      return;
    if (retry) {
      backlog.retries.erase(backlog.retries.begin());
    } else {
      backlog.untried.pop_front();
    }
    backlog.retry_next = !retry;
  }
}

void Prefetch::take(const Arrival& arrival) {
  const Fetch& fetch = arrival.fetch;
  const Answer& answer = arrival.answer;
  Backlog& backlog = backlogs_[fetch.source];
  if (!is_answer(answer.kind)) return take_failure(arrival);
  backlog.charged.clear();
  backlog.failures_in_a_row = 0;
  if (!arrival.cache_problem.empty()) {
    if (cache_problem_.empty()) cache_problem_ = arrival.cache_problem + ", or name another with --cache";
    fail(1, cache_problem_);
  } else if (answer.kind == AnswerKind::index) {
    backlog.untried.push_front(fetch);
  } else if (answer.kind == AnswerKind::denied) {
    backlog.denied.push_back(fetch);
  } else if (answer.kind == AnswerKind::missing) {
    sort_in(fetch.tile, fetch.source + 1);
  } else if (!answer.entry) {
    cache_problem_ = store_.sources()[fetch.source].id +
                     " forbids storing its tiles (Cache-Control); play online, or choose another source";
    fail(1, cache_problem_);
  } else if (answer.kind == AnswerKind::tile) {
    ++tally_.downloaded;
    tally_.bytes += static_cast<std::int64_t>(arrival.bytes);
  } else {
    ++tally_.cached;
  }
}

void Prefetch::take_failure(const Arrival& arrival) {
  const Fetch& fetch = arrival.fetch;
  const AnswerKind kind = arrival.answer.kind;
  Backlog& backlog = backlogs_[fetch.source];
  double& tries = tries_[fetch.tile];
  tries += cost_in_tries(kind);
  // What failed while the whole host was away is not the tiles' fault. The host has its own count of tries.
  if (kind != AnswerKind::throttled) backlog.charged.emplace_back(fetch.tile, cost_in_tries(kind));
  const bool away = ++backlog.failures_in_a_row >= kFailuresOfAnOutage || fetcher_.health(fetch.source).setbacks > 0;
  if (kind != AnswerKind::throttled && away) {
    for (const auto& [tile, cost] : std::exchange(backlog.charged, {})) tries_[tile] -= cost;
  }
  if (!may_pass(kind) || tries >= kMaxTries) return fail(1, explain(store_.sources()[fetch.source], arrival.answer));
  // As with the host's probes, the first waits are even, so as not to fall in step with a server that comes and goes.
  const int doublings = kind == AnswerKind::throttled ? 1 : static_cast<int>(tries) - 1;
  backlog.retries.emplace(steady_now_s() + backoff_s(doublings, store_.options().patience), fetch);
}

// Denied tiles are missing once the source has given another, and have failed when it has given none by the end.
void Prefetch::settle_denials(std::size_t source) {
  Backlog& backlog = backlogs_[source];
  if (backlog.denied.empty()) return;
  if (const std::string doubt = fetcher_.doubt(source); doubt.empty()) {
    for (const Fetch& fetch : std::exchange(backlog.denied, {})) sort_in(fetch.tile, source + 1);
  } else if (backlog.untried.empty() && backlog.retries.empty() && fetcher_.under_way() == 0) {
    fail(static_cast<int>(std::exchange(backlog.denied, {}).size()), doubt);
  }
}

void Prefetch::give_up_if_hopeless(std::size_t source) {
  Backlog& backlog = backlogs_[source];
  if (backlog.untried.empty() && backlog.retries.empty()) return;
  const HostHealth health = fetcher_.health(source);
  std::string cause = cache_problem_.empty() ? fetcher_.stopped(source) : cache_problem_;
  if (cause.empty() && health.wait_s > kLongestPauseS) {
    cause = fmt::format("{} {} and asks for a pause of {:.0f} minutes; run this again after that",
                        store_.sources()[source].id, health.cause, health.wait_s / 60.0);
  } else if (cause.empty() && is_hopeless(health, store_.options().patience)) {
    cause = explain(store_.sources()[source], {health.last, health.cause});
  }
  if (cause.empty()) return;
  fail(static_cast<int>(backlog.untried.size() + backlog.retries.size()), cause);
  backlog.untried.clear();
  backlog.retries.clear();
}

void Prefetch::fail(int count, const std::string& cause) {
  tally_.failed += count;
  causes_[cause] += count;
}

std::string Prefetch::hold_up() const {
  for (std::size_t source = 0; source < backlogs_.size(); ++source) {
    const HostHealth health = fetcher_.health(source);
    if (health.wait_s > 0.0) return fmt::format("{} {}", store_.sources()[source].id, health.cause);
  }
  return "";
}

std::int64_t Prefetch::estimated_bytes() const {
  const int typical = store_.layer() == Layer::photo ? kTypicalPhotoBytes : kTypicalOtherBytes;
  return (cached_bytes_ > 0 ? cached_bytes_ / tally_.cached : typical) * (tally_.total - tally_.done());
}

std::string Prefetch::problem() const {
  if (!causes_.empty()) {
    const auto commonest = std::max_element(causes_.begin(), causes_.end(),
                                            [](const auto& a, const auto& b) { return a.second < b.second; });
    return fmt::format("{} of {} tiles failed: {}", tally_.failed, tally_.total, commonest->first);
  }
  if (tally_.missing < tally_.total) return "";
  return fmt::format("all {} tiles are missing: {}", tally_.total,
                     store_.explain_absence(store_.source_for(plan_.front()).value_or(0)));
}

int Prefetch::export_mbtiles(const std::filesystem::path& file, std::string_view name) const {
  return write_mbtiles(file, name, plan_, [this](geo::TileId tile) {
    Lookup lookup = store_.find(tile, Purpose::inspect);
    const Source& source = store_.sources()[lookup.source];
    if (lookup.bytes.empty() || !source.terms.prefetch) return MbtilesTile{};
    const Decoded decoded = store_.decode(source, tile, lookup.bytes);
    if (!decoded.content) return MbtilesTile{};
    return MbtilesTile{std::move(lookup.bytes), source.credit, std::string(decoded.ending.substr(1))};
  });
}

}  // namespace ortholap::tiles
