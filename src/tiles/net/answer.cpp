#include "tiles/net/answer.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "tiles/store/decode.hpp"

namespace ortholap::tiles {
namespace {

constexpr double kLongestSpanS = 3650.0 * kDayS;  // keeps a header's absurd number from overflowing a time

std::optional<double> span_s(std::string_view text) {
  const std::optional<double> seconds = io::parse_number(text);
  return seconds ? std::optional(std::clamp(*seconds, 0.0, kLongestSpanS)) : std::nullopt;
}

// By the server's own clock where it shows it, since ours may be wrong.
std::optional<double> seconds_until(const std::string& date, const HttpResponse& response, UnixTime now) {
  const UnixTime then = curl_getdate(date.c_str(), nullptr);
  const UnixTime server_now = curl_getdate(response.header("date").c_str(), nullptr);
  if (then < 0) return std::nullopt;
  return std::clamp(static_cast<double>(then - (server_now < 0 ? now : server_now)), 0.0, kLongestSpanS);
}

// The value of a Cache-Control directive, which is empty if it takes none.
std::optional<std::string> directive(const HttpResponse& response, std::string_view name) {
  std::string list = "," + io::ascii_lower(response.header("cache-control")) + ",";
  std::erase_if(list, [](char letter) { return letter == ' ' || letter == '"'; });
  if (list.find(fmt::format(",{},", name)) != std::string::npos) return "";
  const std::size_t at = list.find(fmt::format(",{}=", name));
  if (at == std::string::npos) return std::nullopt;
  const std::size_t start = at + name.size() + 2;
  return list.substr(start, list.find(',', start) - start);
}

std::optional<double> stated_freshness_s(const HttpResponse& response, UnixTime now) {
  if (directive(response, "no-cache") == "") return 0.0;
  if (const auto max_age = directive(response, "max-age")) {
    return std::max(span_s(*max_age).value_or(0.0) - span_s(response.header("age")).value_or(0.0), 0.0);
  }
  const std::string expires = response.header("expires");
  if (expires.empty()) return std::nullopt;
  return seconds_until(expires, response, now).value_or(0.0);  // "0" and "-1" mean that it has expired
}

std::optional<Record> record_of(const HttpResponse& response, const Terms& terms, UnixTime now) {
  if (directive(response, "no-store")) return std::nullopt;
  const double fresh_s = stated_freshness_s(response, now).value_or(terms.cache_by_headers_only ? 0 : kDefaultFreshS);
  Record record{
      .expires_at = now + static_cast<UnixTime>(fresh_s),
      .validators = {safe_validator(response.header("etag")), safe_validator(response.header("last-modified"))}};
  if (terms.max_cache_days) {
    record.discard_at = now + *terms.max_cache_days * kDayS;
    record.expires_at = std::min(record.expires_at, *record.discard_at);
  }
  if (terms.cache_by_headers_only) record.discard_at = record.expires_at;
  return record.discard_at == now ? std::nullopt : std::optional(record);
}

Answer no_data(UnixTime now) {
  return {.verdict = Verdict::missing,
          .cause = "has no photo there",
          .record = Record{.missing = true, .expires_at = now + kDayS}};
}

Answer judge_body(const HttpResponse& response, const Source& source, UnixTime now) {
  const NoDataForms& forms = source.no_data;
  if (forms.empty && response.body.empty()) return no_data(now);
  if (forms.json && format_of(response.body) == Format::json) return no_data(now);
  const Decoded decoded = decode_tile(response.body);
  if (!decoded.image) return {decoded.lasting ? Verdict::unusable : Verdict::failed, "sent " + decoded.problem};
  if (decoded.transparent || (forms.blank && is_one_colour(*decoded.image))) return no_data(now);
  return {.verdict = Verdict::photo, .image = decoded.image, .record = record_of(response, source.terms, now)};
}

Answer judge_status(const HttpResponse& response, const Source& source, UnixTime now) {
  const int status = response.status;
  if (status == 304) return {.verdict = Verdict::unchanged, .record = record_of(response, source.terms, now)};
  if (status == 204 || status == 404 || status == 410) return no_data(now);
  if (status == 401 || status == 403) return {Verdict::refused, fmt::format("refused access ({})", status)};
  if (status == 407) return {Verdict::unreachable, "cannot be reached (the proxy wants a password)"};

  const std::string retry_after = response.header("retry-after");
  std::optional<double> wait_s = span_s(retry_after);
  if (!wait_s) wait_s = seconds_until(retry_after, response, now);
  if (status == 429 || (status == 503 && wait_s)) {
    return {.verdict = Verdict::throttled,
            .cause = fmt::format("is limiting requests ({})", status),
            .retry_after_s = wait_s};
  }
  const bool our_fault = status >= 400 && status < 500 && status != 408;
  return {our_fault ? Verdict::unusable : Verdict::failed, fmt::format("answered {}", status)};
}

}  // namespace

Answer judge(const HttpResponse& response, const Source& source, UnixTime now) {
  switch (response.transfer) {
    case Transfer::whole: break;
    case Transfer::unreachable: return {Verdict::unreachable, fmt::format("cannot be reached ({})", response.error)};
    case Transfer::timed_out: return {Verdict::timed_out, "did not answer in time"};
    case Transfer::broken: return {Verdict::failed, fmt::format("broke off ({})", response.error)};
    case Transfer::too_large: return {Verdict::unusable, fmt::format("sent more than {} MiB", kMaxTileBytes >> 20U)};
  }
  return response.status == 200 ? judge_body(response, source, now) : judge_status(response, source, now);
}

std::string explain(const Source& source, Verdict verdict, std::string_view cause) {
  std::string_view remedy = "try again later";
  if (verdict == Verdict::unreachable) remedy = "check the network, the proxy and the address";
  if (verdict == Verdict::unusable) remedy = "check the address, or choose another source";
  if (verdict == Verdict::refused) remedy = "check the key, or choose another source";
  return fmt::format("{} {}; {}", source.id, cause, remedy);
}

}  // namespace ortholap::tiles
