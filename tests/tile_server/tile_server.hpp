#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geo/mercator.hpp"
#include "tile_server/pictures.hpp"

namespace ortholap::test {

struct TileRequest {
  std::string method;
  std::string target;                          // the path and query; a whole URL when the server is used as a proxy
  std::optional<geo::TileId> tile;             // when the path ends in z/x/y and perhaps an extension
  std::map<std::string, std::string> headers;  // names in lower case
  int number = 0;                              // how many requests came before it
  int attempt = 0;                             // how many of those had the same target
  int client_port = 0;                         // the same for requests on one connection
  double at_s = 0.0;                           // since the server started
};

enum class Fault {
  none,
  drop,       // the connection closes before any of the body
  half_body,  // it closes half way through
  hang,       // no answer until the server goes
};

struct TileReply {
  int status = 200;
  std::string body;
  std::map<std::string, std::string> headers;
  Fault fault = Fault::none;
};

// Runs on the server's threads, several at once.
using TileScript = std::function<TileReply(const TileRequest&)>;

TileReply serve_generated(const TileRequest& request);      // generated_tile() for every tile
TileScript serve_folder(const std::filesystem::path& dir);  // z/x/y.jpg or .png, else 404
// For every tile, one of the pictures in and below the folder, and always the same one.
TileScript serve_any_of(const std::filesystem::path& dir);
// That share of the answers is a 500, a dropped connection, half a body, HTML with 200, or a 429 with Retry-After: 0.
// Which ones depends only on the seed, the target and the attempt.
TileScript with_faults(TileScript script, double share, unsigned seed);

struct TileServerOptions {
  TileScript script = serve_generated;
  double latency_s = 0.0;
  int port = 0;  // 0: any free one
};

// A tile server on 127.0.0.1. Let its clients go first, or it waits some seconds for their idle connections.
class TileServer {
 public:
  explicit TileServer(TileServerOptions options = {});
  TileServer(const TileServer&) = delete;
  TileServer& operator=(const TileServer&) = delete;
  ~TileServer();

  int port() const;
  std::string origin() const { return "http://127.0.0.1:" + std::to_string(port()); }
  std::string url_template() const { return origin() + "/{z}/{x}/{y}.png"; }

  void set_script(TileScript script);
  std::vector<TileRequest> requests() const;  // in the order in which they came
  int most_at_once() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace ortholap::test
