#pragma once

#include <atomic>
#include <string>
#include <thread>

namespace ortholap::test {

// Takes one request on 127.0.0.1, sends those bytes, and aborts the connection with a TCP reset, which TileServer's
// library cannot do. Its port is then free.
class ResettingServer {
 public:
  explicit ResettingServer(std::string sent_first);
  ResettingServer(const ResettingServer&) = delete;
  ResettingServer& operator=(const ResettingServer&) = delete;
  ~ResettingServer();

  int port() const { return port_; }
  bool done() const { return done_; }

 private:
  int port_ = 0;
  std::atomic<bool> done_ = false;
  std::thread thread_;
};

}  // namespace ortholap::test
