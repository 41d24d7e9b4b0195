#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/inbox.hpp"
#include "tiles/net/answer.hpp"
#include "tiles/net/host_gate.hpp"
#include "tiles/net/http_client.hpp"
#include "tiles/net/locator.hpp"
#include "tiles/store/store.hpp"

namespace ortholap::tiles {

struct Arrival {
  Fetch fetch;
  Answer answer;
  std::size_t bytes = 0;
  std::string cache_problem;  // why it could not be written
  bool was_index = false;     // the request was for the source's index, on this tile's behalf
};

struct FetcherOptions {
  std::optional<int> connections;                // a wish, within each source's terms
  std::function<bool(const Host&)> may_contact;  // for the hosts that redirects and TileJSON lead to; empty: all
};

// Asks the server for a tile when its host allows, judges the response, and stores it. Its methods are for one
// thread, and none of them waits unless asked to.
class Fetcher {
 public:
  // `store` must outlive it.
  explicit Fetcher(const Store& store, FetcherOptions options = {});
  Fetcher(const Fetcher&) = delete;
  Fetcher& operator=(const Fetcher&) = delete;
  ~Fetcher();

  // Each but `no` leads to one arrival.
  enum class Started { no, request, without_request };
  Started start(const Fetch& fetch);
  // Waits up to `wait_s` for an arrival or a free connection.
  std::vector<Arrival> take_arrivals(double wait_s = 0.0);
  int under_way() const { return under_way_; }
  int requests_sent() const { return requests_sent_; }

  HostHealth health(std::size_t source) const;
  // Why the source is no longer asked, as a line with the remedy; empty while it is.
  const std::string& stopped(std::size_t source) const { return links_[source].stopped; }
  bool is_described(std::size_t source) const { return links_[source].locator->is_described(); }
  // The line for a source that has denied some tiles and given none; otherwise empty.
  std::string doubt(std::size_t source) const;
  // While that doubt lasts, how many tiles of that zoom were denied: other zooms should be tried first.
  int denials_at(std::size_t source, int zoom) const;

 private:
  class Ticket;
  // Our dealings with one source.
  struct Link {
    std::unique_ptr<Locator> locator;
    std::shared_ptr<HostGate> gate;  // of the host of its last request
    Host host;
    int connections = 0;
    int under_way = 0;
    bool indexing = false;
    int unusable = 0;
    bool has_answered = false;
    std::vector<Arrival> denied;  // before it had answered
    std::string stopped;
  };

  Started settle_here(const Fetch& fetch, Answer answer);
  HttpRequest request_for(const Fetch& fetch, const Hop& hop) const;
  void receive(const Fetch& fetch, const Hop& hop, const std::shared_ptr<Ticket>& ticket, HttpResponse response);
  Answer answer_to(const Fetch& fetch, const Hop& hop, const HttpResponse& response) const;
  void keep(Arrival& arrival, std::string_view body);
  void trim_when_due(std::size_t bytes_stored);
  void trim_on(const std::shared_ptr<CacheTrim>& trim);
  void note(Arrival& arrival);
  void keep_denial(const Fetch& fetch);

  const Store& store_;
  FetcherOptions options_;
  std::vector<Link> links_;
  int under_way_ = 0;
  int requests_sent_ = 0;
  std::atomic<std::int64_t> bytes_until_trim_ = 0;
  // In this order, since each hands its work to the members above it.
  jobs::Inbox<Arrival> arrivals_;
  jobs::Group trimming_{jobs::Priority::spare};
  jobs::Group noting_{jobs::Priority::waiting};
  jobs::Group judging_{jobs::Priority::load, 2};
  HttpClient client_;
};

}  // namespace ortholap::tiles
