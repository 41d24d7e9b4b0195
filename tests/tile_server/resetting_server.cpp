#include "tile_server/resetting_server.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace ortholap::test {
namespace {

void answer_and_reset(int listener, const std::string& bytes) {
  constexpr int kLongestWaitMs = 60'000;
  pollfd waiting{.fd = listener, .events = POLLIN};
  if (poll(&waiting, 1, kLongestWaitMs) != 1) return;
  const int client = accept(listener, nullptr, nullptr);
  std::array<char, 4096> request{};
  recv(client, request.data(), request.size(), 0);
  send(client, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  const linger at_once{.l_onoff = 1, .l_linger = 0};
  setsockopt(client, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
  close(client);
}

}  // namespace

ResettingServer::ResettingServer(std::string sent_first) {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener, generic, size) != 0 || listen(listener, 1) != 0 || getsockname(listener, generic, &size) != 0)
    throw std::runtime_error("the resetting server cannot listen on 127.0.0.1");
  port_ = ntohs(address.sin_port);
  thread_ = std::thread([this, listener, bytes = std::move(sent_first)] {
    answer_and_reset(listener, bytes);
    close(listener);
    done_ = true;
  });
}

ResettingServer::~ResettingServer() { thread_.join(); }

}  // namespace ortholap::test
