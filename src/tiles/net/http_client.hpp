#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "tiles/archive/byte_range.hpp"
#include "tiles/layer.hpp"
#include "tiles/source/url.hpp"
#include "tiles/store/cache_entry.hpp"

namespace ortholap::tiles {

enum class Transfer {
  whole,
  unreachable,  // no network, no such host, nobody listening, or a proxy or a certificate in the way
  timed_out,
  broken,
  too_large,
  barred,      // a redirect to a host that may not be contacted
  unreadable,  // the host answered, but a browser may not show a page what it said
};

struct HttpRequest {
  std::string url;
  std::string_view accept = "*/*";
  std::size_t max_bytes = kMaxTileBytes;  // of the body, once unpacked
  Validators validators;
  std::optional<ByteRange> range;
  std::function<bool(const Host&)> may_follow;  // a redirect; empty: to any host
};

struct HttpResponse {
  Transfer transfer = Transfer::whole;
  std::string error;  // libcurl's or the browser's words; never the URL
  std::string url;    // after any redirects; it may hold a key
  int status = 0;
  std::map<std::string, std::string> headers;  // names in lower case
  std::string body;
  std::string version;  // "HTTP/2"
  double seconds = 0.0;

  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

// Seconds since 1970, from a date as a header gives it.
std::optional<std::int64_t> parse_http_date(const std::string& date);

// GET requests. On a desktop they go through libcurl, in one job: connections are reused, HTTP/2 is used where a
// server offers it, and proxies come from the environment. In a page they go through fetch.
class HttpClient {
 public:
  explicit HttpClient(double silence_s);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();  // drops what is in flight, and waits for neither servers nor DNS

  // Returns at once. `done` runs in the client's job, or in a page between two frames.
  void get(HttpRequest request, std::function<void(HttpResponse)> done);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace ortholap::tiles
