#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "tiles/store/record.hpp"

namespace ortholap::tiles {

enum class Transfer {
  whole,
  unreachable,  // no network, no such host, nobody listening, or a proxy or a certificate in the way
  timed_out,
  broken,
  too_large,
};

struct HttpResponse {
  Transfer transfer = Transfer::whole;
  std::string error;  // libcurl's words; never the URL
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

// GET requests on one thread of its own, which starts with the first. Connections are reused, HTTP/2 is used where a
// server offers it, and proxies come from the environment.
class HttpClient {
 public:
  explicit HttpClient(double silence_s);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();  // drops what is in flight, and waits for neither servers nor DNS

  // Returns at once. `done` runs on the client's thread.
  void get(std::string url, Validators validators, std::function<void(HttpResponse)> done);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace ortholap::tiles
