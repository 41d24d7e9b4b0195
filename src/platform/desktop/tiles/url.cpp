#include <curl/curl.h>
#include <fmt/format.h>

#include <memory>

#include "io/error.hpp"
#include "io/text.hpp"
#include "tiles/net/http_client.hpp"
#include "tiles/source/url.hpp"

namespace ortholap::tiles {
namespace {

using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

class ParsedUrl {
 public:
  // A relative one goes on from the one before.
  void read(const std::string& text) const {
    const CURLUcode code = curl_url_set(url_.get(), CURLUPART_URL, text.c_str(), 0);
    if (code == CURLUE_OK) return;
    throw io::InputError(fmt::format(
        "the address is no URL ({}); write it as https://example.com/{{z}}/{{x}}/{{y}}.jpg", curl_url_strerror(code)));
  }

  std::string part(CURLUPart which, unsigned flags = 0) const {
    char* text = nullptr;
    curl_url_get(url_.get(), which, &text, flags);
    const CurlText owner(text, curl_free);
    return text != nullptr ? text : "";
  }

 private:
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url_{curl_url(), curl_url_cleanup};
};

}  // namespace

std::string percent_encoded(std::string_view text) {
  const CurlText encoded(curl_easy_escape(nullptr, std::string(text).c_str(), static_cast<int>(text.size())),
                         curl_free);
  return encoded ? encoded.get() : "";
}

std::string percent_decoded(std::string_view text) {
  const CurlText decoded(curl_easy_unescape(nullptr, std::string(text).c_str(), 0, nullptr), curl_free);
  return decoded ? decoded.get() : "";
}

Host host_of_url(const std::string& url) {
  constexpr std::size_t kMaxHostBytes = 4000;
  const ParsedUrl parsed;
  parsed.read(url);
  Host host{io::ascii_lower(parsed.part(CURLUPART_HOST)), parsed.part(CURLUPART_PORT, CURLU_DEFAULT_PORT)};
  host.name = io::printable(host.name, kMaxHostBytes);  // libcurl decodes %XX in it
  if (host.name.ends_with('.')) host.name.pop_back();
  return host;
}

std::string resolved_url(const std::string& base, const std::string& reference) {
  const ParsedUrl parsed;
  parsed.read(base);
  parsed.read(reference);
  return parsed.part(CURLUPART_URL);
}

std::optional<std::int64_t> parse_http_date(const std::string& date) {
  const std::int64_t seconds = curl_getdate(date.c_str(), nullptr);
  return seconds < 0 ? std::nullopt : std::optional(seconds);
}

}  // namespace ortholap::tiles
