#include "app/request/query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>

#include "cars/garage.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

// As browsers do it: a % that starts no escape stays a %.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned byte = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    const bool plain = (byte < 0x80 && std::isalnum(byte) != 0) || std::string_view("-_.,").find(each) != std::string_view::npos;
    encoded += plain ? std::string(1, each) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string_view pairs_of(std::string_view query) {
  query = query.substr(0, query.find('#'));
  const std::size_t mark = query.find('?');
  const std::size_t scheme_end = query.find("://");
  const bool is_url = scheme_end < query.find('=');
  if (mark != std::string_view::npos && (is_url || mark < query.find('='))) return query.substr(mark + 1);
  return is_url ? std::string_view{} : query;
}

// False for a key that a query may not set.
bool apply_pair(const std::string& key, const std::string& value, Options& options) {
  if (key == "course") {
    if (!options.course) {
      options.course = value;
      options.course_from_query = true;
    }
    return true;
  }
  const std::span<const PlayOption> known = play_options();
  const auto option = std::find_if(known.begin(), known.end(), [&](const PlayOption& each) { return each.key == key; });
  if (option == known.end()) return false;
  try {
    option->take(options, value);
  } catch (const io::InputError& error) {
    throw io::InputError(fmt::format("the query's {}: {}", key, error.what()));
  }
  return true;
}

}  // namespace

bool is_query(const std::string& argument) {
  if (argument.starts_with('?') || argument.find("://") != std::string::npos) return true;
  std::error_code ignored;
  return argument.find('=') != std::string::npos && !std::filesystem::is_regular_file(argument, ignored);
}

std::string query_of(const Request& request) {
  std::string query;
  const auto add = [&](std::string_view key, const auto& value) {
    query += fmt::format("{}{}={}", query.empty() ? "" : "&", key, percent_encoded(fmt::to_string(value)));
  };
  if (request.course) add("course", request.course->id);
  if (request.part || request.lesson) return query;
  if (request.at) add("at", fmt::format("{:.6f},{:.6f}", request.at->lat_deg, request.at->lng_deg));
  if (request.heading_deg) add("heading", fmt::format("{:.0f}", *request.heading_deg));
  if (request.car && cars::is_shipped(*request.car) && request.car->id != cars::kDefaultCar) add("car", request.car->id);
  if (request.start == sim::Start::flying && request.practice.empty()) add("start", "flying");
  if (request.rivals > 0) add("rivals", request.rivals);
  if (request.laps > 0) add("laps", request.laps);
  if (!request.practice.empty()) add("practice", request.practice);
  if (request.weather != sim::Weather::dry) add("weather", sim::kWeatherNames[static_cast<std::size_t>(request.weather)]);
  if (request.wear > 0.0) add("wear", fmt::format("{:.3g}", request.wear));
  return query;
}

std::vector<std::string> apply_query(std::string_view query, Options& options) {
  if (query.size() > kMaxQueryBytes) {
    throw io::InputError(fmt::format("the query is {} bytes long; keep it to {}", query.size(), kMaxQueryBytes));
  }
  std::vector<std::string> warnings;
  for (std::string_view rest = pairs_of(io::trimmed(query)); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find('&'));
    rest.remove_prefix(std::min(rest.size(), pair.size() + 1));
    if (pair.empty()) continue;
    const std::size_t equals = std::min(pair.find('='), pair.size());
    const std::string key = io::ascii_lower(percent_decoded(pair.substr(0, equals)));
    if (!apply_pair(key, percent_decoded(pair.substr(std::min(pair.size(), equals + 1))), options)) {
      warnings.push_back(
          fmt::format("the query's key \"{}\" is ignored; a query can only set up play", io::printable(key, 40)));
    }
  }
  return warnings;
}

}  // namespace ortholap::app
