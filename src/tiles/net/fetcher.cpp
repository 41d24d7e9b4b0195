#include "tiles/net/fetcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "io/error.hpp"
#include "tiles/source/tilejson.hpp"
#include "tiles/source/url_template.hpp"

namespace ortholap::tiles {

namespace {

// With no tile among so many answers, the source itself is wrong. Denials get room for one at every zoom.
constexpr int kMaxUnusable = 8;
constexpr std::size_t kMaxDenied = 32;

}  // namespace

// A place at a host's gate, which is given back even when its request is dropped.
class Fetcher::Ticket {
 public:
  Ticket(std::shared_ptr<HostGate> gate, HostGate::Pass pass) : gate_(std::move(gate)), pass_(pass) {}
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
  ~Ticket() { leave(); }

  bool is_probe() const { return pass_ == HostGate::Pass::probe; }
  void report(const Answer& answer, double took_s, const Patience& patience) {
    gate_->report(pass_, answer, took_s, patience, steady_now_s());
  }
  void leave() {
    if (std::exchange(inside_, false)) gate_->leave();
  }

 private:
  std::shared_ptr<HostGate> gate_;
  HostGate::Pass pass_;
  bool inside_ = true;
};

Fetcher::Fetcher(const Store& store, FetcherOptions options)
    : store_(store), options_(std::move(options)), client_(store.options().patience.silence_s) {
  for (const Source& source : store.sources()) {
    const Host host = source.is_local() ? Host{} : host_of(source);
    const int wished = options_.connections.value_or(source.terms.connections.value_or(kDefaultConnections));
    links_.push_back({.locator = make_locator(source),
                      .gate = HostGate::shared(host.name + ":" + host.port),
                      .host = host,
                      .connections = std::min(wished, source.terms.connections.value_or(wished))});
  }
}

Fetcher::~Fetcher() {
  noting_.finish();  // a few dozen small files at most
}

Fetcher::Started Fetcher::start(const Fetch& fetch) {
  constexpr int kMaxBacklog = 16;  // bodies that wait to be decoded, where the network outruns the processor
  Link& link = links_[fetch.source];
  if (!link.stopped.empty() || under_way_ >= link.connections + kMaxBacklog) return Started::no;
  if (link.denied.size() >= kMaxDenied) return Started::no;
  Hop hop;
  try {
    hop = link.locator->next_hop(fetch.tile);
    if (hop.kind == Hop::Kind::absent) return settle_here(fetch, no_data(unix_now()));
    if (hop.kind == Hop::Kind::index && link.indexing) return Started::no;
    // A TileJSON's tiles may be on another host than it is.
    if (store_.sources()[fetch.source].form == AddressForm::tilejson) {
      link.host = host_of_url(hop.url);
      link.gate = HostGate::shared(link.host.name + ":" + link.host.port);
    }
  } catch (const io::InputError& error) {
    return settle_here(fetch, {AnswerKind::unusable, fmt::format("cannot be used: {}", error.what())});
  }
  if (options_.may_contact && !options_.may_contact(link.host)) return settle_here(fetch, barred_host(link.host.name));
  const HostGate::Pass pass = link.gate->enter(link.connections, steady_now_s());
  if (pass == HostGate::Pass::none) return Started::no;
  ++under_way_;
  ++link.under_way;
  ++requests_sent_;
  link.indexing = link.indexing || hop.kind == Hop::Kind::index;
  client_.get(request_for(fetch, hop),
              [this, fetch, hop, ticket = std::make_shared<Ticket>(link.gate, pass)](HttpResponse response) {
                receive(fetch, hop, ticket, std::move(response));
              });
  return Started::request;
}

Fetcher::Started Fetcher::settle_here(const Fetch& fetch, Answer answer) {
  ++under_way_;
  ++links_[fetch.source].under_way;
  judging_.post([this, arrival = Arrival{fetch, std::move(answer)}]() mutable {
    if (arrival.answer.kind == AnswerKind::missing) keep(arrival, "");
    arrivals_.put(std::move(arrival));
  });
  return Started::without_request;
}

HttpRequest Fetcher::request_for(const Fetch& fetch, const Hop& hop) const {
  constexpr std::size_t kRoomForAnError = 65'536;
  const LayerFacts facts = facts_of(store_.layer());
  HttpRequest request{
      .url = hop.url, .max_bytes = kMaxTileJsonBytes, .range = hop.range, .may_follow = options_.may_contact};
  if (hop.kind == Hop::Kind::tile) {
    request.accept = facts.accept;
    request.max_bytes = facts.max_tile_bytes;
    if (fetch.expired) request.validators = fetch.expired->validators;
  }
  if (hop.range) request.max_bytes = std::max<std::size_t>(hop.range->length, kRoomForAnError);
  return request;
}

void Fetcher::receive(const Fetch& fetch, const Hop& hop, const std::shared_ptr<Ticket>& ticket,
                      HttpResponse response) {
  // The next request need not wait while a body is decoded. Any other response may close the gate, so it must.
  if ((response.status == 200 || response.status == 206) && !ticket->is_probe()) {
    ticket->leave();
    arrivals_.wake();
  }
  judging_.post([this, fetch, hop, ticket, response = std::move(response)] {
    Arrival arrival{fetch, answer_to(fetch, hop, response), response.body.size(), "", hop.kind == Hop::Kind::index};
    const AnswerKind kind = arrival.answer.kind;
    ticket->report(arrival.answer, response.seconds, store_.options().patience);
    if (kind == AnswerKind::tile || kind == AnswerKind::unchanged || kind == AnswerKind::missing)
      keep(arrival, response.body);
    ticket->leave();
    arrivals_.put(std::move(arrival));
  });
}

Answer Fetcher::answer_to(const Fetch& fetch, const Hop& hop, const HttpResponse& response) const {
  const Source& source = store_.sources()[fetch.source];
  Locator& locator = *links_[fetch.source].locator;
  if (!locator.still_holds(response)) return {AnswerKind::failed, "has changed its file"};
  if (hop.kind == Hop::Kind::index) {
    return judge_index(response, source, unix_now(), [&] {
      if (const auto description = locator.take_index(hop, response)) store_.describe(fetch.source, *description);
    });
  }
  const auto decode = [&](std::string_view body) -> Decoded {
    if (hop.range && body.size() != hop.range->length) return {.problem = "a tile that is cut short"};
    return store_.decode(source, fetch.tile, body);
  };
  return judge(response, source, unix_now(), decode, fetch.expired);
}

void Fetcher::keep(Arrival& arrival, std::string_view body) {
  const Fetch& fetch = arrival.fetch;
  const Cache cache = store_.cache(fetch.source);
  if (!arrival.answer.entry) return cache.remove(fetch.tile);
  CacheEntry entry = *arrival.answer.entry;
  entry.kept = fetch.kept;
  try {
    if (arrival.answer.kind != AnswerKind::unchanged) {
      if (entry.missing) body = "";
      cache.write(fetch.tile, body, arrival.answer.decoded.ending, entry);
      if (!entry.kept) trim_when_due(body.size());
    } else if (const std::optional<Cached> old = cache.read(fetch.tile);
               old && old->verified && old->entry.crc == entry.crc) {
      cache.write_entry(fetch.tile, entry);
    } else {
      arrival.answer = {AnswerKind::failed, "confirmed a tile that has since left the cache"};
      arrival.fetch.expired.reset();
    }
  } catch (const io::WorkError& error) {
    arrival.cache_problem = error.what();
  }
}

// With the first tile stored, and then for each sixteenth of the cap. Each layer may add that much in between.
void Fetcher::trim_when_due(std::size_t bytes_stored) {
  const std::int64_t cap_bytes = std::int64_t{store_.options().cache_cap_mib} << 20U;
  const std::int64_t step_bytes = cap_bytes / 16;
  if (bytes_until_trim_.fetch_sub(disk_bytes_of(bytes_stored)) > 0) return;
  bytes_until_trim_ = step_bytes;
  trimming_.post([this, goal_bytes = cap_bytes - std::ssize(kLayers) * step_bytes] {
    // The layers share one cache, and one walk through it at a time.
    static std::mutex mutex;
    static std::weak_ptr<CacheTrim> under_way;
    const std::lock_guard lock(mutex);
    if (!under_way.expired()) {
      bytes_until_trim_ = 0;
      return;
    }
    const auto trim = std::make_shared<CacheTrim>(store_.options().cache_dir, goal_bytes);
    under_way = trim;
    trim_on(trim);
  });
}

void Fetcher::trim_on(const std::shared_ptr<CacheTrim>& trim) {
  trimming_.post([this, trim] {
    constexpr int kFilesPerJob = 16;
    for (int file = 0; file < kFilesPerJob; ++file) {
      if (!trim->step()) return;
    }
    trim_on(trim);
  });
}

std::vector<Arrival> Fetcher::take_arrivals(double wait_s) {
  judging_.rethrow();
  std::vector<Arrival> arrivals = arrivals_.take(wait_s);
  under_way_ -= static_cast<int>(arrivals.size());
  for (Arrival& arrival : arrivals) note(arrival);
  // Denials come faster than a tile is decoded, so the verdict waits for all that is under way.
  for (std::size_t source = 0; source < links_.size(); ++source) {
    Link& link = links_[source];
    if (link.denied.size() >= kMaxDenied && link.under_way == 0 && link.stopped.empty()) link.stopped = doubt(source);
  }
  return arrivals;
}

void Fetcher::note(Arrival& arrival) {
  Link& link = links_[arrival.fetch.source];
  Answer& answer = arrival.answer;
  --link.under_way;
  if (arrival.was_index) link.indexing = false;
  link.has_answered = link.has_answered || answer.kind == AnswerKind::tile || answer.kind == AnswerKind::unchanged;
  if (answer.kind == AnswerKind::denied) {
    const bool was_missing = arrival.fetch.expired && arrival.fetch.expired->missing;
    if (was_missing) {
      keep_denial(arrival.fetch);
      answer = no_data(unix_now());
    } else {
      link.denied.push_back(arrival);
    }
  }
  if (link.has_answered) {
    for (const Arrival& denied : std::exchange(link.denied, {})) keep_denial(denied.fetch);
  }
  if (!link.stopped.empty()) return;
  if (answer.kind == AnswerKind::refused ||
      (answer.kind == AnswerKind::unusable && !link.has_answered && ++link.unusable >= kMaxUnusable)) {
    link.stopped = explain(store_.sources()[arrival.fetch.source], answer);
  }
}

// A denial never costs a tile that we have: it may only mean that a key has run out.
void Fetcher::keep_denial(const Fetch& fetch) {
  if (fetch.renews_tile()) return;
  noting_.post([this, arrival = Arrival{fetch, no_data(unix_now())}]() mutable { keep(arrival, ""); });
}

std::string Fetcher::doubt(std::size_t source) const {
  const std::vector<Arrival>& denied = links_[source].denied;
  return denied.empty() ? "" : explain(store_.sources()[source], denied.back().answer);
}

int Fetcher::denials_at(std::size_t source, int zoom) const {
  const std::vector<Arrival>& denied = links_[source].denied;
  return static_cast<int>(
      std::count_if(denied.begin(), denied.end(), [&](const Arrival& a) { return a.fetch.tile.z == zoom; }));
}

HostHealth Fetcher::health(std::size_t source) const { return links_[source].gate->health(steady_now_s()); }

}  // namespace ortholap::tiles
