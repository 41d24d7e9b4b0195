#include "tiles/net/answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/json.hpp"
#include "io/text.hpp"
#include "tiles/source/tilejson.hpp"

namespace ortholap::tiles {
namespace {

constexpr std::string_view kCheckTheKey = "check the key, or choose another source";
constexpr double kLongestSpanS = 3650.0 * kDayS;  // keeps a header's absurd number from overflowing a time

std::optional<double> span_s(std::string_view text) {
  const std::optional<double> seconds = io::parse_number(text);
  return seconds ? std::optional(std::clamp(*seconds, 0.0, kLongestSpanS)) : std::nullopt;
}

// By the server's own clock where it shows it, since ours may be wrong.
std::optional<double> seconds_until(const std::string& date, const HttpResponse& response, UnixTime now) {
  const std::optional<UnixTime> then = parse_http_date(date);
  if (!then) return std::nullopt;
  const UnixTime server_now = parse_http_date(response.header("date")).value_or(now);
  return std::clamp(static_cast<double>(*then - server_now), 0.0, kLongestSpanS);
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

std::optional<double> stated_lifetime_s(const HttpResponse& response, UnixTime now) {
  if (directive(response, "no-cache") == "") return 0.0;
  if (const auto max_age = directive(response, "max-age")) return span_s(*max_age).value_or(0.0);
  const std::string expires = response.header("expires");
  if (expires.empty()) return std::nullopt;
  return seconds_until(expires, response, now).value_or(0.0);  // "0" and "-1" mean that it has expired
}

// A 304 leaves in force what it does not state anew; `renewed` is then the entry of the copy.
std::optional<CacheEntry> entry_of(const HttpResponse& response, const Terms& terms, UnixTime now,
                                   const CacheEntry& renewed = {}) {
  if (directive(response, "no-store")) return std::nullopt;
  CacheEntry entry = renewed;
  if (const std::optional<double> stated_s = stated_lifetime_s(response, now))
    entry.lifetime_s = static_cast<UnixTime>(*stated_s);
  entry.lifetime_s = entry.lifetime_s.value_or(terms.cache_by_headers_only ? 0 : kDefaultFreshS);
  const auto age_s =
      static_cast<UnixTime>(directive(response, "max-age") ? span_s(response.header("age")).value_or(0.0) : 0.0);
  entry.expires_at = now + std::max<UnixTime>(*entry.lifetime_s - age_s, 0);
  if (!response.header("cache-control").empty())
    entry.must_revalidate = directive(response, "must-revalidate").has_value();
  for (const auto& [name, field] :
       {std::pair("etag", &entry.validators.etag), std::pair("last-modified", &entry.validators.last_modified)}) {
    if (std::string value = safe_validator(response.header(name)); !value.empty()) *field = std::move(value);
  }
  entry.discard_at.reset();
  if (terms.max_cache_days) {
    entry.discard_at = now + *terms.max_cache_days * kDayS;
    entry.expires_at = std::min(entry.expires_at, *entry.discard_at);
  }
  if (terms.cache_by_headers_only) entry.discard_at = entry.expires_at;
  return entry.discard_at == now ? std::nullopt : std::optional(entry);
}

// The first letter that is no space. A vector tile never starts with one of those that matter here.
char first_letter(std::string_view body) {
  const std::string_view text = io::trimmed(body.starts_with("\xef\xbb\xbf") ? body.substr(3) : body);
  return text.empty() ? ' ' : text.front();
}

Answer web_page() {
  return {AnswerKind::failed, "sent a web page in place of a tile (a Wi-Fi login page, or a rate limit?)"};
}

// ArcGIS sends every error with status 200, as {"error": {"code": 498, ...}}.
std::optional<int> code_in_json(std::string_view body) {
  constexpr std::size_t kLongestError = 65'536;
  if (body.size() > kLongestError) return std::nullopt;
  try {
    const io::Json json = io::parse_json(body, "");
    return static_cast<int>(io::JsonField(json, "")["error"]["code"].integer(0, 999));
  } catch (const io::InputError&) {
    return std::nullopt;
  }
}

bool refuses_the_key(int code) { return code == 401 || code == 498 || code == 499; }

Answer judge_json(std::string_view body, const Source& source, UnixTime now, bool renews_tile) {
  const int code = code_in_json(body).value_or(0);
  if (refuses_the_key(code) || code == 403)
    return {AnswerKind::refused, fmt::format("refused the key (error {})", code)};
  if (code == 429) return {AnswerKind::throttled, "is limiting requests (error 429)"};
  if (code >= 500) return {AnswerKind::failed, fmt::format("reported error {}", code)};
  // Some servers say "no data" and "I have failed" alike in JSON, and a failure must not cost a good tile.
  return source.no_data.json && !renews_tile ? no_data(now)
                                             : Answer{AnswerKind::failed, "sent JSON in place of a tile"};
}

Answer judge_status(const HttpResponse& response, UnixTime now) {
  const int status = response.status;
  if (status == 204 || status == 404 || status == 410) return no_data(now);
  if (refuses_the_key(status)) return {AnswerKind::refused, fmt::format("refused access ({})", status)};
  if (status == 403) return {AnswerKind::denied, "refused access (403)", kCheckTheKey};
  if (status == 400) return {AnswerKind::denied, "answered 400", kCheckTheAddress};
  if (status == 407) return {AnswerKind::unreachable, "cannot be reached (the proxy wants a password)"};

  const std::string retry_after = response.header("retry-after");
  std::optional<double> wait_s = span_s(retry_after);
  if (!wait_s) wait_s = seconds_until(retry_after, response, now);
  if (status == 429 || (status == 503 && wait_s)) {
    return {.kind = AnswerKind::throttled,
            .cause = fmt::format("is limiting requests ({})", status),
            .retry_after_s = wait_s};
  }
  const bool our_fault = status >= 400 && status < 500 && status != 408;
  return {our_fault ? AnswerKind::unusable : AnswerKind::failed, fmt::format("answered {}", status)};
}

std::optional<Answer> judge_transfer(const HttpResponse& response, std::size_t max_bytes) {
  switch (response.transfer) {
    case Transfer::whole: break;
    case Transfer::unreachable:
      return Answer{AnswerKind::unreachable, fmt::format("cannot be reached ({})", response.error)};
    case Transfer::timed_out: return Answer{AnswerKind::timed_out, "did not answer in time"};
    case Transfer::broken: return Answer{AnswerKind::failed, fmt::format("broke off ({})", response.error)};
    case Transfer::too_large:
      return Answer{AnswerKind::unusable, fmt::format("sent more than {} MiB", max_bytes >> 20U)};
    case Transfer::unreadable:
      return Answer{AnswerKind::unusable, "does not let a web page read it (CORS)",
                    "choose another source, or use the desktop game"};
    case Transfer::barred: return barred_host(response.error);
  }
  return std::nullopt;
}

bool has_body(const HttpResponse& response, const Source& source) {
  return response.status == (source.form == AddressForm::pmtiles ? 206 : 200);
}

}  // namespace

Answer no_data(UnixTime now) {
  return {.kind = AnswerKind::missing,
          .cause = "has no tile there",
          .entry = CacheEntry{.missing = true, .expires_at = now + kDayS}};
}

Answer barred_host(std::string_view host) {
  return {AnswerKind::refused, fmt::format("leads to {}, whose terms forbid prefetch", host),
          "play online, or choose another source"};
}

Answer judge(const HttpResponse& response, const Source& source, UnixTime now,
             const std::function<Decoded(std::string_view)>& decode, const std::optional<CacheEntry>& expired) {
  if (const auto answer = judge_transfer(response, facts_of(source.layer).max_tile_bytes)) return *answer;
  const bool renews_tile = expired && !expired->missing;
  if (response.status == 304) {
    if (!renews_tile || expired->validators.empty())
      return {AnswerKind::failed, "answered 304 to a request for the whole tile"};
    return {.kind = AnswerKind::unchanged, .entry = entry_of(response, source.terms, now, *expired)};
  }
  if (!has_body(response, source)) return judge_status(response, now);
  const char first = first_letter(response.body);
  if (first == '<') return web_page();
  if (first == '{' || first == '[') return judge_json(response.body, source, now, renews_tile);
  Answer answer{.kind = AnswerKind::tile, .decoded = decode(response.body)};
  if (answer.decoded.is_empty()) return no_data(now);
  if (answer.decoded.content) {
    answer.entry = entry_of(response, source.terms, now);
  } else {
    answer.kind = answer.decoded.lasting ? AnswerKind::unusable : AnswerKind::failed;
    answer.cause = "sent " + answer.decoded.problem;
  }
  return answer;
}

Answer judge_index(const HttpResponse& response, const Source& source, UnixTime now,
                   const std::function<void()>& take) {
  const auto lasting = [](std::string cause) {
    return Answer{AnswerKind::refused, std::move(cause), kCheckTheAddress};
  };
  const bool is_pmtiles = source.form == AddressForm::pmtiles;
  if (response.status == 200 && first_letter(response.body) == '<') return web_page();
  if (response.status == 200 && is_pmtiles) {
    return {AnswerKind::refused, "does not serve parts of a file (byte ranges)", "download the file, and name that"};
  }
  std::optional<Answer> answer = judge_transfer(response, kMaxTileJsonBytes);
  if (!answer && !has_body(response, source)) answer = judge_status(response, now);
  if (answer && answer->kind == AnswerKind::missing) {
    return lasting(fmt::format("has no {} at that address ({})", is_pmtiles ? "file" : "TileJSON", response.status));
  }
  if (answer && answer->kind == AnswerKind::unusable) return lasting(answer->cause);
  if (answer && answer->kind == AnswerKind::denied) answer->kind = AnswerKind::refused;
  if (answer) return *answer;
  if (code_in_json(response.body)) return judge_json(response.body, {}, now, false);
  try {
    take();
    return {AnswerKind::index};
  } catch (const io::InputError& error) {
    return lasting(fmt::format("cannot be used: {}", io::printable(error.what(), 400)));
  }
}

std::string explain(const Source& source, const Answer& answer) {
  std::string_view remedy = "try again later";
  if (answer.kind == AnswerKind::unreachable) remedy = "check the network, the proxy and the address";
  if (answer.kind == AnswerKind::unusable) remedy = kCheckTheAddress;
  if (answer.kind == AnswerKind::refused) remedy = kCheckTheKey;
  return fmt::format("{} {}; {}", source.id, answer.cause, answer.remedy.empty() ? remedy : answer.remedy);
}

}  // namespace ortholap::tiles
