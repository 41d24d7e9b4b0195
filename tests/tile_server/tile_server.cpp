#include "tile_server/tile_server.hpp"

#include <httplib.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <sstream>
#include <thread>

#include "io/text.hpp"

namespace ortholap::test {
namespace {

constexpr int kServerThreads = 20;  // each serves one connection

std::optional<geo::TileId> tile_in_path(std::string path) {
  std::size_t start = path.size();
  for (int part = 0; part < 3; ++part) {
    start = start == 0 ? std::string::npos : path.rfind('/', start - 1);
    if (start == std::string::npos) return std::nullopt;
    path[start] = ' ';
  }
  geo::TileId tile;
  std::istringstream numbers(path.substr(start));
  return numbers >> tile.z >> tile.x >> tile.y ? std::optional(tile) : std::nullopt;
}

void send_reply(const TileReply& reply, httplib::Response& response) {
  response.status = reply.status;
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
  const char* type = reply.body.starts_with('<')      ? "text/html"
                     : reply.body.starts_with('\xff') ? "image/jpeg"
                                                      : "image/png";
  if (reply.fault == Fault::none) return response.set_content(reply.body, type);
  const std::string part = reply.fault == Fault::half_body ? reply.body.substr(0, reply.body.size() / 2) : "";
  response.set_content_provider(reply.body.size() + 1, type, [part](std::size_t, std::size_t, httplib::DataSink& sink) {
    if (!part.empty()) sink.write(part.data(), part.size());
    return false;
  });
}

}  // namespace

class TileServer::State {
 public:
  explicit State(TileServerOptions options) : latency_s_(options.latency_s), script(std::move(options.script)) {
    server_.new_task_queue = [] { return new httplib::ThreadPool(kServerThreads); };
    server_.set_keep_alive_max_count(1'000'000).set_tcp_nodelay(true);
    socket_t listener{};
    server_.set_socket_options([&listener](socket_t socket) {
      const int yes = 1;
      setsockopt(listener = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      answer(request, response);
      return httplib::Server::HandlerResponse::Handled;
    });
    port = options.port == 0                                 ? server_.bind_to_any_port("127.0.0.1")
           : server_.bind_to_port("127.0.0.1", options.port) ? options.port
                                                             : -1;
    if (port < 0) throw std::runtime_error("the tile server cannot listen on 127.0.0.1");
    listen(listener, SOMAXCONN);  // the library's own backlog of 5 makes a sixth client wait for a second
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::sleep_for(std::chrono::microseconds(100));
  }

  ~State() {
    {
      const std::lock_guard lock(mutex);
      stopping_ = true;
    }
    stopped_.notify_all();
    server_.stop();
    thread_.join();
  }

 private:
  void answer(const httplib::Request& http, httplib::Response& response) {
    const auto arrived = std::chrono::steady_clock::now();
    TileRequest request{.method = http.method,
                        .target = http.target,
                        .tile = tile_in_path(http.path),
                        .client_port = http.remote_port,
                        .at_s = std::chrono::duration<double>(arrived - started_).count()};
    for (const auto& [name, value] : http.headers) request.headers[io::ascii_lower(name)] = value;

    std::unique_lock lock(mutex);
    request.number = static_cast<int>(log.size());
    request.attempt = attempts_[request.target]++;
    log.push_back(request);
    most_at_once = std::max(most_at_once, ++at_once_);
    const TileScript current = script;
    lock.unlock();
    const TileReply reply = current(request);
    lock.lock();
    const auto stopping = [this] { return stopping_; };
    if (reply.fault == Fault::hang) stopped_.wait(lock, stopping);
    stopped_.wait_until(lock, arrived + std::chrono::duration<double>(latency_s_), stopping);
    --at_once_;
    lock.unlock();
    send_reply(reply, response);
  }

  const double latency_s_;
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  httplib::Server server_;
  std::thread thread_;
  std::condition_variable stopped_;
  bool stopping_ = false;
  int at_once_ = 0;
  std::map<std::string, int> attempts_;

 public:
  int port = 0;
  std::mutex mutex;
  TileScript script;
  std::vector<TileRequest> log;
  int most_at_once = 0;
};

TileServer::TileServer(TileServerOptions options) : state_(std::make_unique<State>(std::move(options))) {}
TileServer::~TileServer() = default;

int TileServer::port() const { return state_->port; }

void TileServer::set_script(TileScript script) {
  const std::lock_guard lock(state_->mutex);
  state_->script = std::move(script);
}

std::vector<TileRequest> TileServer::requests() const {
  const std::lock_guard lock(state_->mutex);
  return state_->log;
}

int TileServer::most_at_once() const {
  const std::lock_guard lock(state_->mutex);
  return state_->most_at_once;
}

}  // namespace ortholap::test
