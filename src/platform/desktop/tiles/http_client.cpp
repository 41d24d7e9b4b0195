#include "tiles/net/http_client.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>
#include <vector>

#include "io/error.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"
#include "jobs/executor.hpp"

namespace ortholap::tiles {

// One request and its response.
struct Exchange {
  HttpRequest request;
  std::function<void(HttpResponse)> done;
  HttpResponse response;
  bool barred = false;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> request_headers{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy{nullptr, curl_easy_cleanup};

  void add_header(const std::string& line) {
    request_headers.reset(curl_slist_append(request_headers.release(), line.c_str()));
  }
};

namespace {

constexpr long kMaxRedirects = 3;
constexpr long kIdleConnections = 64;
constexpr long kSlowestBytesPerS = 50;  // less is silence: a tile would take five minutes

std::size_t take_body(char* data, std::size_t /*one*/, std::size_t size, void* user) {
  Exchange& exchange = *static_cast<Exchange*>(user);
  if (exchange.response.body.size() + size > exchange.request.max_bytes) return 0;
  exchange.response.body.append(data, size);
  return size;
}

// Stops a redirect before its host is contacted.
std::size_t watch_location(char* data, std::size_t /*one*/, std::size_t size, void* user) {
  constexpr std::string_view kName = "location:";
  Exchange& exchange = *static_cast<Exchange*>(user);
  const std::string_view line(data, size);
  if (io::ascii_lower(line.substr(0, kName.size())) != kName) return size;
  const char* here = nullptr;
  curl_easy_getinfo(exchange.easy.get(), CURLINFO_EFFECTIVE_URL, &here);
  try {
    const Host host = host_of_url(resolved_url(here, std::string(io::trimmed(line.substr(kName.size())))));
    if (exchange.request.may_follow(host)) return size;
    exchange.response.error = host.name;
  } catch (const io::InputError&) {
    exchange.response.error = "an address that cannot be read";
  }
  exchange.barred = true;
  return 0;
}

void configure(Exchange& exchange, double silence_s) {
  const HttpRequest& request = exchange.request;
  exchange.add_header(fmt::format("Accept: {}", request.accept));
  const Validators& validators = request.validators;
  if (!validators.etag.empty()) exchange.add_header("If-None-Match: " + validators.etag);
  if (!validators.last_modified.empty()) exchange.add_header("If-Modified-Since: " + validators.last_modified);

  exchange.easy.reset(curl_easy_init());
  const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(exchange.easy.get(), option, value); };
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_HTTPHEADER, exchange.request_headers.get());
  set(CURLOPT_USERAGENT, fmt::format("Ortholap/{} (driving game; libcurl)", io::program_version()).c_str());
  if (const std::optional<ByteRange>& range = request.range) {
    set(CURLOPT_RANGE, fmt::format("{}-{}", range->offset, range->offset + range->length - 1).c_str());
  } else {
    set(CURLOPT_ACCEPT_ENCODING, "");
  }
  if (request.may_follow) {
    set(CURLOPT_HEADERFUNCTION, watch_location);
    set(CURLOPT_HEADERDATA, &exchange);
  }
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_MAXREDIRS, kMaxRedirects);
  set(CURLOPT_WRITEFUNCTION, take_body);
  set(CURLOPT_WRITEDATA, &exchange);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_QUICK_EXIT, 1L);  // never wait for the thread of a hung DNS lookup
  // Only TLS can turn out to be HTTP/2, for which one connection serves all requests.
  set(CURLOPT_PIPEWAIT, io::ascii_lower(request.url).starts_with("https:") ? 1L : 0L);
  set(CURLOPT_CONNECTTIMEOUT_MS, std::lround(silence_s * 500.0));
  set(CURLOPT_LOW_SPEED_LIMIT, kSlowestBytesPerS);
  set(CURLOPT_LOW_SPEED_TIME, std::lround(std::ceil(silence_s)));
  set(CURLOPT_TIMEOUT_MS, std::lround(silence_s * 3000.0));
  // As for the curl tool: some proxies re-sign every connection.
  for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
    if (const auto bundle = io::environment_variable(variable)) set(CURLOPT_CAINFO, bundle->c_str());
  }
}

template <typename Value>
Value transfer_info(CURL* easy, CURLINFO what) {
  Value value{};
  curl_easy_getinfo(easy, what, &value);
  return value;
}

Transfer transfer_of(CURL* easy, CURLcode code) {
  if (code == CURLE_OK) return Transfer::whole;
  if (code == CURLE_WRITE_ERROR) return Transfer::too_large;
  if (transfer_info<long>(easy, CURLINFO_HTTP_CONNECTCODE) >= 300) return Transfer::unreachable;
  switch (code) {
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_PROXY:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_PEER_FAILED_VERIFICATION: return Transfer::unreachable;
    case CURLE_OPERATION_TIMEDOUT:
      return transfer_info<long>(easy, CURLINFO_REQUEST_SIZE) > 0 ? Transfer::timed_out : Transfer::unreachable;
    default: return Transfer::broken;
  }
}

void complete(Exchange& exchange, CURLcode code) {
  CURL* easy = exchange.easy.get();
  HttpResponse& response = exchange.response;
  response.transfer = exchange.barred ? Transfer::barred : transfer_of(easy, code);
  const long proxy_status = transfer_info<long>(easy, CURLINFO_HTTP_CONNECTCODE);
  if (!exchange.barred) {
    response.error =
        proxy_status >= 300 ? fmt::format("the proxy answered {}", proxy_status) : curl_easy_strerror(code);
  }
  if (const char* url = transfer_info<const char*>(easy, CURLINFO_EFFECTIVE_URL)) response.url = url;
  response.status = static_cast<int>(transfer_info<long>(easy, CURLINFO_RESPONSE_CODE));
  response.seconds = transfer_info<double>(easy, CURLINFO_TOTAL_TIME);
  response.version = transfer_info<long>(easy, CURLINFO_HTTP_VERSION) == CURL_HTTP_VERSION_2_0 ? "HTTP/2" : "HTTP/1";
  constexpr int kLastRequest = -1;
  for (curl_header* header = curl_easy_nextheader(easy, CURLH_HEADER, kLastRequest, nullptr); header != nullptr;
       header = curl_easy_nextheader(easy, CURLH_HEADER, kLastRequest, header)) {
    std::string& value = response.headers[io::ascii_lower(header->name)];
    value.append(value.empty() ? "" : ", ").append(io::trimmed(header->value));
  }
  exchange.done(std::move(response));
}

}  // namespace

class HttpClient::Engine {
 public:
  explicit Engine(double silence_s) : silence_s_(silence_s) {}

  ~Engine() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
      if (multi_ != nullptr) curl_multi_wakeup(multi_);
    }
    driving_.cancel();
    for (const auto& [easy, exchange] : active_) curl_multi_remove_handle(multi_, easy);
    active_.clear();
    curl_multi_cleanup(multi_);
  }

  void add(std::unique_ptr<Exchange> exchange) {
    const std::lock_guard lock(mutex_);
    arriving_.push_back(std::move(exchange));
    if (multi_ != nullptr) curl_multi_wakeup(multi_);
    if (!std::exchange(busy_, true)) driving_.post([this] { drive(); });
  }

 private:
  // One turn of libcurl's loop. It posts the next for as long as there are transfers.
  void drive() {
    if (multi_ == nullptr) open();
    if (!start_arrivals()) return;
    int running = 0;
    curl_multi_perform(multi_, &running);
    complete_finished(multi_);
    constexpr int kLongestSleepMs = 1000;
    constexpr double kInlineTurnS = 0.001;
    const bool may_sleep = !jobs::Executor::current().is_inline();
    if (may_sleep && !active_.empty()) curl_multi_poll(multi_, nullptr, 0, kLongestSleepMs, nullptr);
    driving_.post([this] { drive(); }, may_sleep ? 0.0 : kInlineTurnS);
  }

  // Loading the TLS library takes milliseconds, so it happens in a job and not on the caller's thread.
  void open() {
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    CURLM* multi = curl_multi_init();
    curl_multi_setopt(multi, CURLMOPT_MAXCONNECTS, kIdleConnections);
    const std::lock_guard lock(mutex_);
    multi_ = multi;
  }

  // False when there is nothing more to do.
  bool start_arrivals() {
    std::vector<std::unique_ptr<Exchange>> arrivals;
    {
      const std::lock_guard lock(mutex_);
      busy_ = !stopping_ && !(arriving_.empty() && active_.empty());
      if (!busy_) return false;
      arrivals.swap(arriving_);
    }
    for (std::unique_ptr<Exchange>& exchange : arrivals) {
      configure(*exchange, silence_s_);
      CURL* easy = exchange->easy.get();
      curl_multi_add_handle(multi_, easy);
      active_.emplace(easy, std::move(exchange));
    }
    return true;
  }

  void complete_finished(CURLM* multi) {
    int left = 0;
    while (const CURLMsg* message = curl_multi_info_read(multi, &left)) {
      const CURLcode code = message->data.result;
      const auto node = active_.extract(message->easy_handle);
      curl_multi_remove_handle(multi, node.key());
      complete(*node.mapped(), code);
    }
  }

  double silence_s_;
  std::map<CURL*, std::unique_ptr<Exchange>> active_;  // the job's own
  std::mutex mutex_;
  std::vector<std::unique_ptr<Exchange>> arriving_;
  CURLM* multi_ = nullptr;
  bool stopping_ = false;
  bool busy_ = false;
  jobs::Group driving_{jobs::Priority::waiting};
};

HttpClient::HttpClient(double silence_s) : engine_(std::make_unique<Engine>(silence_s)) {}
HttpClient::~HttpClient() = default;

void HttpClient::get(HttpRequest request, std::function<void(HttpResponse)> done) {
  engine_->add(std::make_unique<Exchange>(Exchange{std::move(request), std::move(done)}));
}

}  // namespace ortholap::tiles
