#include "tiles/source/url.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "io/error.hpp"
#include "platform/browser/script.hpp"
#include "tiles/net/http_client.hpp"

namespace ortholap::tiles {
namespace {

emscripten::val parsed_url(const std::string& base, const std::string& reference) {
  emscripten::val url = platform::call_script("parseUrl", base, reference);
  if (url.isNull()) throw io::InputError("the address is no URL; write it as https://example.com/{z}/{x}/{y}.jpg");
  return url;
}

}  // namespace

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char byte : text) {
    const bool plain = std::isalnum(byte) != 0 || std::string_view("-._~").find(byte) != std::string_view::npos;
    encoded += plain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    unsigned char escaped = 0;
    if (byte == '%' && at + 2 < text.size() &&
        std::from_chars(text.data() + at + 1, text.data() + at + 3, escaped, 16).ptr == text.data() + at + 3) {
      byte = escaped;
      at += 2;
    }
    if (byte == 0) break;
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

Host host_of_url(const std::string& url) {
  const emscripten::val parts = parsed_url(url, url);
  return {parts["name"].as<std::string>(), parts["port"].as<std::string>()};
}

std::string resolved_url(const std::string& base, const std::string& reference) {
  return parsed_url(base, reference)["whole"].as<std::string>();
}

std::optional<std::int64_t> parse_http_date(const std::string& date) {
  const auto seconds = platform::call_script<double>("parseHttpDate", date);
  return seconds >= 0.0 ? std::optional(static_cast<std::int64_t>(seconds)) : std::nullopt;
}

}  // namespace ortholap::tiles
