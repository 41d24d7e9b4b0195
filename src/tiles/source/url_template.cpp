#include "tiles/source/url_template.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "geo/state_hash.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::tiles {
namespace {

constexpr std::string_view kTemplateExample = "https://example.com/{z}/{x}/{y}.jpg";

std::string percent_encoded(std::string_view text) {
  const std::unique_ptr<char, decltype(&curl_free)> encoded(
      curl_easy_escape(nullptr, std::string(text).c_str(), static_cast<int>(text.size())), curl_free);
  return encoded ? encoded.get() : "";
}

std::string placeholder_value(std::string_view name, const Source& source, geo::TileId tile) {
  if (name == "z") return std::to_string(tile.z);
  if (name == "x") return std::to_string(tile.x);
  if (name == "y") return std::to_string(tile.y);
  if (name == "-y") return std::to_string(tile.tms_row());
  if (name == "q") return geo::quadkey(tile);
  if (name == "key") return percent_encoded(source.key);
  // A tile always comes from the same subdomain, so that caches on the way can serve it.
  if (name == "s") return source.subdomains[static_cast<std::size_t>(tile.x + tile.y) % source.subdomains.size()];
  if (name == "bbox") {
    const geo::Epsg3857Box box = geo::epsg3857_box(tile);
    return fmt::format("{:.2f},{:.2f},{:.2f},{:.2f}", box.x_min_m, box.y_min_m, box.x_max_m, box.y_max_m);
  }
  constexpr std::size_t kLongestShownName = 10;  // anything longer may be a key typed between the braces
  throw io::InputError(
      fmt::format("the URL template has an unknown placeholder {{{}}}; use {{z}} {{x}} {{y}} {{-y}} {{q}} {{s}} "
                  "{{bbox}} or {{key}}",
                  name.size() <= kLongestShownName ? io::printable(name) : "..."));
}

std::string url_part(CURLU* url, CURLUPart part, unsigned flags) {
  char* text = nullptr;
  curl_url_get(url, part, &text, flags);
  const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
  return text != nullptr ? text : "";
}

bool names_a_secret(std::string_view parameter) {
  constexpr std::array<std::string_view, 9> kEndings{"key",  "token",    "secret", "sig",  "signature",
                                                     "auth", "password", "app_id", "appid"};
  const std::string name = io::ascii_lower(parameter);
  return std::any_of(kEndings.begin(), kEndings.end(), [&](std::string_view end) { return name.ends_with(end); });
}

std::string without_secrets(std::string_view url) {
  std::string rest(url);
  const std::size_t host_start = rest.find("://") + 3;
  const std::size_t at = rest.rfind('@', rest.find_first_of("/?", host_start));
  if (at != std::string::npos) rest.erase(host_start, at + 1 - host_start);

  for (std::size_t start = rest.find('?'); start != std::string::npos; start = rest.find('&', start + 1)) {
    const std::size_t end = std::min(rest.find('&', start + 1), rest.size());
    const std::size_t equals = rest.find('=', start);
    if (equals >= end || !names_a_secret(std::string_view(rest).substr(start + 1, equals - start - 1))) continue;
    const std::string_view value = std::string_view(rest).substr(equals + 1, end - equals - 1);
    if (value == "{key}" || value.find('{') == std::string_view::npos) rest.erase(equals, end - equals);
  }
  return rest;
}

}  // namespace

std::string tile_url(const Source& source, geo::TileId tile) {
  std::string url;
  std::string_view rest = source.url;
  for (std::size_t open = rest.find_first_of("{}"); open != std::string_view::npos; open = rest.find_first_of("{}")) {
    const std::size_t close = rest.find('}', open);
    if (close == std::string_view::npos || close == open) {
      throw io::InputError(fmt::format("the URL template has an unmatched brace; write it as {}", kTemplateExample));
    }
    url += rest.substr(0, open);
    url += placeholder_value(rest.substr(open + 1, close - open - 1), source, tile);
    rest.remove_prefix(close + 1);
  }
  return url.append(rest);
}

void check_template(std::string_view url) {
  if (url.size() > kMaxTemplateBytes) {
    throw io::InputError(fmt::format("the URL template is longer than {} bytes; shorten it", kMaxTemplateBytes));
  }
  const std::string lower = io::ascii_lower(url);
  if (!lower.starts_with("http://") && !lower.starts_with("https://")) {
    throw io::InputError(fmt::format(
        "a URL template must start with http:// or https://, as in {}; for tiles on this disk, name their folder",
        kTemplateExample));
  }
  if (std::any_of(url.begin(), url.end(), [](unsigned char byte) { return byte <= ' '; })) {
    throw io::InputError("the URL template holds a space or a control character; write a space as %20");
  }
  host_of({.url = std::string(url), .key = "key"});
  const auto has = [&](std::string_view placeholder) { return url.find(placeholder) != std::string_view::npos; };
  if (!has("{q}") && !has("{bbox}") && !(has("{z}") && has("{x}") && (has("{y}") || has("{-y}")))) {
    throw io::InputError(fmt::format(
        "the URL template names no tile; give it {{z}}, {{x}} and {{y}} (or {{-y}}), or {{q}}, or {{bbox}}, as in {}",
        kTemplateExample));
  }
}

Host host_of(const Source& source) {
  const Source keyless{.url = source.url, .subdomains = source.subdomains, .key = "key"};
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  const CURLUcode code = curl_url_set(url.get(), CURLUPART_URL, tile_url(keyless, {1, 0, 0}).c_str(), 0);
  if (code != CURLUE_OK) {
    throw io::InputError(
        fmt::format("the URL template is no URL ({}); write it as {}", curl_url_strerror(code), kTemplateExample));
  }
  Host host{io::ascii_lower(url_part(url.get(), CURLUPART_HOST, 0)),
            url_part(url.get(), CURLUPART_PORT, CURLU_DEFAULT_PORT)};
  host.name = io::printable(host.name, kMaxTemplateBytes);  // libcurl decodes %XX in it
  if (host.name.ends_with('.')) host.name.pop_back();
  return host;
}

std::string site_name(const Host& host) {
  const std::string& name = host.name;
  if (name.find_first_not_of("0123456789.") == std::string::npos) return name;
  // Enough labels for "example.co.uk", and no more: some services put the key in the first.
  constexpr std::size_t kShortestSite = 7;
  std::size_t dot = name.rfind('.');
  while (dot != std::string::npos && dot > 0) {
    dot = name.rfind('.', dot - 1);
    if (dot != std::string::npos && name.size() - dot > kShortestSite) return name.substr(dot + 1);
  }
  return name;
}

std::string template_fingerprint(std::string_view url) {
  geo::StateHash hash;
  for (const unsigned char byte : without_secrets(url)) hash.add_integer(byte);
  return fmt::format("{:016x}", hash.value());
}

}  // namespace ortholap::tiles
