#include "tiles/source/choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/error.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"
#include "tiles/source/source_list.hpp"
#include "tiles/source/url_template.hpp"

namespace ortholap::tiles {
namespace {

Source typed_template(const std::string& url, int max_zoom, const SourceList& list) {
  check_template(url);
  Source source{.url = url, .max_zoom = std::clamp(max_zoom, 0, geo::kMaxZoom), .terms = {.prefetch = true}};
  const Host host = host_of(source);
  source.id = site_name(host);
  source.credit = "Imagery: " + source.id;
  std::string folder = source.id;
  std::replace(folder.begin(), folder.end(), '.', '-');
  source.cache_name = io::safe_file_name(folder) + "-" + template_fingerprint(url);

  // Typing out a known source's address does not lift its terms.
  for (const Source& known : list.sources) {
    const Host known_host = host_of(known);
    if (known_host.name != host.name) continue;
    if (known_host.port != host.port && known_host.port != "443") continue;
    source.terms = known.terms;
    source.credit = known.credit;
    break;
  }
  return source;
}

Source named_source(const ImageryOptions& options, const SourceList& list) {
  const std::string name(io::trimmed(options.source));
  if (const Source* preset = find_source(list, name)) return *preset;
  if (std::error_code ignored; std::filesystem::exists(options.source, ignored)) {
    const std::filesystem::path path = std::filesystem::weakly_canonical(options.source);
    const std::string id = io::printable(path.filename().string());
    return {.id = id, .path = path, .credit = "Imagery: " + id, .terms = {.prefetch = true}};
  }
  if (name.find("://") != std::string::npos || name.find_first_of("{?") != std::string::npos) {
    return typed_template(name, options.max_zoom, list);
  }
  std::string ids;
  for (const Source& source : list.sources) ids += source.id + ", ";
  throw io::InputError(
      fmt::format("there is no tile source, folder or file named \"{}\"; use {}paint, a URL template, a z/x/y folder "
                  "or an .mbtiles file",
                  io::printable(name), ids));
}

// The general key is meant for the source that the player chose, so one that is picked for them never gets it.
std::string find_key(const Source& source, const ImageryOptions& options) {
  std::optional<std::string> key = io::environment_variable(key_variable(source));
  if (!key && !options.source.empty()) key = io::environment_variable("ORTHOLAP_KEY").value_or(options.key);
  return std::string(io::trimmed(key.value_or("")));
}

}  // namespace

std::vector<Source> choose_sources(const ImageryOptions& options) {
  if (io::ascii_lower(options.source) == "paint") return {};
  const SourceList list = load_source_list();
  std::vector<Source> chosen;
  if (options.source.empty()) {
    for (const Source& source : list.sources) {
      if (source.automatic && (!source.needs_key() || !find_key(source, options).empty())) chosen.push_back(source);
    }
  } else {
    chosen.push_back(named_source(options, list));
  }
  for (Source& source : chosen) {
    if (source.is_local()) continue;
    if (source.needs_key()) source.key = find_key(source, options);
    if (forbids_prefetch(list, host_of(source).name)) source.terms.prefetch = false;
  }
  return chosen;
}

void require_keys(const std::vector<Source>& sources) {
  for (const Source& source : sources) {
    if (!source.needs_key() || !source.key.empty()) continue;
    throw io::InputError(fmt::format("{} needs a key{}; set ORTHOLAP_KEY, or enter it in the game's settings",
                                     source.id, source.link.empty() ? "" : ", from " + source.link));
  }
}

std::string key_variable(const Source& source) {
  std::string name = "ORTHOLAP_KEY_";
  for (const char letter : source.id) {
    const bool is_lower = letter >= 'a' && letter <= 'z';
    const bool is_digit = letter >= '0' && letter <= '9';
    name += is_lower ? static_cast<char>(letter - 'a' + 'A') : is_digit ? letter : '_';
  }
  return name;
}

const Source* source_at(const std::vector<Source>& sources, geo::Wpos place) {
  const auto found =
      std::find_if(sources.begin(), sources.end(), [&](const Source& source) { return source.contains(place); });
  return found == sources.end() ? nullptr : &*found;
}

}  // namespace ortholap::tiles
