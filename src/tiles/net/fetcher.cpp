#include "tiles/net/fetcher.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/error.hpp"
#include "tiles/source/url_template.hpp"
#include "tiles/store/decode.hpp"

namespace ortholap::tiles {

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

Fetcher::Fetcher(const Shelf& shelf, std::optional<int> connections)
    : shelf_(shelf), client_(shelf.options().patience.silence_s) {
  for (const Source& source : shelf.sources()) {
    const Host host = source.is_local() ? Host{} : host_of(source);
    const int wished = connections.value_or(source.terms.connections.value_or(kDefaultConnections));
    lanes_.push_back({.gate = HostGate::shared(host.name + ":" + host.port),
                      .connections = std::min(wished, source.terms.connections.value_or(wished))});
  }
}

Fetcher::~Fetcher() { stopping_ = true; }

bool Fetcher::start(const Errand& errand) {
  constexpr int kMaxBacklog = 16;  // bodies that wait to be decoded, where the network outruns the processor
  const Lane& lane = lanes_[errand.source];
  if (!lane.stopped.empty() || under_way_ >= lane.connections + kMaxBacklog) return false;
  const HostGate::Pass pass = lane.gate->enter(lane.connections, steady_now_s());
  if (pass == HostGate::Pass::none) return false;
  ++under_way_;
  client_.get(tile_url(shelf_.sources()[errand.source], errand.tile), errand.validators,
              [this, errand, ticket = std::make_shared<Ticket>(lane.gate, pass)](HttpResponse response) {
                receive(errand, ticket, std::move(response));
              });
  return true;
}

void Fetcher::receive(const Errand& errand, const std::shared_ptr<Ticket>& ticket, HttpResponse response) {
  // The next request need not wait while a body is decoded. Any other response may close the gate, so it must.
  if (response.status == 200 && !ticket->is_probe()) {
    ticket->leave();
    arrivals_.wake();
  }
  workers_.post([this, errand, ticket, response = std::move(response)] {
    Arrival arrival{errand, judge(response, shelf_.sources()[errand.source], unix_now()), response.body.size()};
    if (arrival.answer.verdict == Verdict::unchanged && errand.validators.empty()) {
      arrival.answer = {Verdict::failed, "answered 304 to a request for the whole tile"};
    }
    // Some servers say "no data" and "I have failed" alike in JSON, and a failure must not cost a good photo.
    if (errand.renews_photo && response.status == 200 && format_of(response.body) == Format::json) {
      arrival.answer = {Verdict::failed, "sent JSON in place of a photo"};
    }
    ticket->report(arrival.answer, response.seconds, shelf_.options().patience);
    const bool answered = is_answer(arrival.answer.verdict);
    if (answered) store(arrival, response.body);
    ticket->leave();
    arrivals_.put(std::move(arrival));
    if (answered && !errand.kept) trim_when_due(response.body.size());
  });
}

void Fetcher::store(Arrival& arrival, std::string_view body) {
  const Errand& errand = arrival.errand;
  const Cache cache = shelf_.cache(errand.source);
  if (!arrival.answer.record) return cache.remove(errand.tile);
  Record record = *arrival.answer.record;
  record.kept = errand.kept;
  try {
    if (arrival.answer.verdict != Verdict::unchanged)
      return cache.write(errand.tile, record.missing ? "" : body, record);
    const std::optional<Cached> old = cache.read(errand.tile);
    if (!old || !old->verified) {
      arrival.answer = {Verdict::failed, "confirmed a tile that has since left the cache"};
      arrival.errand.validators = {};
      return;
    }
    record.size = old->record.size;
    record.crc = old->record.crc;
    if (record.validators.etag.empty()) record.validators.etag = errand.validators.etag;
    if (record.validators.last_modified.empty()) record.validators.last_modified = errand.validators.last_modified;
    cache.write_record(errand.tile, record);
  } catch (const io::WorkError& error) {
    arrival.cache_problem = error.what();
  }
}

// With the first tile stored, and then for each sixteenth of the cap.
void Fetcher::trim_when_due(std::size_t bytes_stored) {
  const std::int64_t cap_bytes = std::int64_t{shelf_.options().cache_cap_mib} << 20U;
  const std::int64_t step_bytes = cap_bytes / 16;
  if (bytes_until_trim_.fetch_sub(static_cast<std::int64_t>(bytes_stored)) > 0) return;
  bytes_until_trim_ = step_bytes;
  trim_cache(shelf_.options().cache_dir, cap_bytes - step_bytes, stopping_);
}

std::vector<Arrival> Fetcher::take_arrivals(double wait_s) {
  std::vector<Arrival> arrivals = arrivals_.take(wait_s);
  under_way_ -= static_cast<int>(arrivals.size());
  for (const Arrival& arrival : arrivals) note(arrival);
  return arrivals;
}

void Fetcher::note(const Arrival& arrival) {
  constexpr int kMaxUnusable = 8;  // with no photo among them: the source itself is wrong, and not one tile
  Lane& lane = lanes_[arrival.errand.source];
  const Source& source = shelf_.sources()[arrival.errand.source];
  const Answer& answer = arrival.answer;
  lane.has_answered |= answer.verdict == Verdict::photo || answer.verdict == Verdict::unchanged;
  if (!lane.stopped.empty()) return;
  if (answer.verdict == Verdict::refused ||
      (answer.verdict == Verdict::unusable && !lane.has_answered && ++lane.unusable >= kMaxUnusable)) {
    lane.stopped = explain(source, answer.verdict, answer.cause);
  }
}

HostHealth Fetcher::health(std::size_t source) const { return lanes_[source].gate->health(steady_now_s()); }

}  // namespace ortholap::tiles
