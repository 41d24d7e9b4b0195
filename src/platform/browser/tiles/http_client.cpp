#include "tiles/net/http_client.hpp"

#include <emscripten/bind.h>
#include <fmt/format.h>

#include <map>
#include <utility>

#include "platform/browser/script.hpp"

namespace ortholap::tiles {
namespace {

struct Exchange {
  const void* client;
  std::function<bool(const Host&)> may_follow;
  std::function<void(HttpResponse)> done;
};

std::map<int, Exchange> exchanges;
int last_exchange = 0;

Transfer transfer_named(const std::string& name) {
  static const std::map<std::string, Transfer> transfers{
      {"whole", Transfer::whole},   {"unreachable", Transfer::unreachable}, {"timed_out", Transfer::timed_out},
      {"broken", Transfer::broken}, {"too_large", Transfer::too_large},     {"unreadable", Transfer::unreadable}};
  return transfers.at(name);
}

// `outcome` is an Outcome of js/transport.js.
void end_exchange(int id, const emscripten::val& outcome) {
  const auto ended = exchanges.extract(id);
  if (!ended) return;
  const auto text = [&](const char* field) { return outcome[field].as<std::string>(); };
  HttpResponse response{.transfer = transfer_named(text("transfer")),
                        .error = text("error"),
                        .url = text("url"),
                        .status = outcome["status"].as<int>(),
                        .body = text("body"),
                        .seconds = outcome["seconds"].as<double>()};
  for (const emscripten::val& header : emscripten::vecFromJSArray<emscripten::val>(outcome["headers"]))
    response.headers[header[0].as<std::string>()] = header[1].as<std::string>();
  // A page learns of a redirect only once it has been followed. This drops the answer, and stops the source.
  if (const auto& may_follow = ended.mapped().may_follow; may_follow && outcome["redirected"].as<bool>()) {
    if (const Host host = host_of_url(response.url); !may_follow(host))
      response = {.transfer = Transfer::barred, .error = host.name};
  }
  ended.mapped().done(std::move(response));
}

EMSCRIPTEN_BINDINGS(http_client) { emscripten::function("endExchange", &end_exchange); }

}  // namespace

class HttpClient::Engine {
 public:
  double silence_s;
};

HttpClient::HttpClient(double silence_s) : engine_(std::make_unique<Engine>(silence_s)) {}

HttpClient::~HttpClient() {
  std::erase_if(exchanges, [this](const auto& entry) {
    if (entry.second.client == this) platform::call_script<void>("dropTransfer", entry.first);
    return entry.second.client == this;
  });
}

void HttpClient::get(HttpRequest request, std::function<void(HttpResponse)> done) {
  emscripten::val wish = emscripten::val::object();
  wish.set("url", request.url);
  wish.set("accept", std::string(request.accept));
  if (const std::optional<ByteRange>& range = request.range)
    wish.set("range", fmt::format("bytes={}-{}", range->offset, range->offset + range->length - 1));
  wish.set("renews", !request.validators.empty());
  wish.set("maxBytes", static_cast<double>(request.max_bytes));
  wish.set("silenceS", engine_->silence_s);
  exchanges[++last_exchange] = {this, std::move(request.may_follow), std::move(done)};
  platform::call_script<void>("startTransfer", last_exchange, wish, emscripten::val::module_property("endExchange"));
}

}  // namespace ortholap::tiles
