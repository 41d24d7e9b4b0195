#include "app/request/query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "challenge/link.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "tiles/source/url.hpp"

namespace ortholap::app {
namespace {

// In a query a + is a space. A %00 stays as it is written, since decoding would drop all that follows it.
std::string field_text(std::string_view written) {
  std::string field(written);
  std::replace(field.begin(), field.end(), '+', ' ');
  for (auto at = field.find("%00"); at != std::string::npos; at = field.find("%00", at)) field.replace(at, 1, "%25");
  return tiles::percent_decoded(field);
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
  if (key == "lap") {
    options.challenge = std::make_shared<const challenge::Challenge>(challenge::read_challenge(value));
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

// The drive is like the one in the link, in all that no flag or other key has set.
void follow_challenge(const challenge::Challenge& linked, Options& options) {
  apply_pair("course", linked.course, options);
  if (!linked.car.empty()) apply_pair("car", linked.car, options);
  if (!options.weather) options.weather = linked.weather;
  if (!options.start) options.start = linked.lap.from_rest ? sim::Start::grid : sim::Start::flying;
}

}  // namespace

bool is_query(const std::string& argument) {
  if (argument.starts_with('?') || argument.find("://") != std::string::npos) return true;
  std::error_code ignored;
  return argument.find('=') != std::string::npos && !std::filesystem::is_regular_file(argument, ignored);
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
    const std::string key = io::ascii_lower(field_text(pair.substr(0, equals)));
    if (!apply_pair(key, field_text(pair.substr(std::min(pair.size(), equals + 1))), options)) {
      warnings.push_back(
          fmt::format("the query's key \"{}\" is ignored; a query can only set up play", io::printable(key, 40)));
    }
  }
  if (options.challenge) follow_challenge(*options.challenge, options);
  return warnings;
}

}  // namespace ortholap::app
