#include "tiles/source/choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"
#include "tiles/source/pasted_address.hpp"
#include "tiles/source/source_list.hpp"
#include "tiles/source/tilejson.hpp"
#include "tiles/source/url_template.hpp"

namespace ortholap::tiles {
namespace {

std::string fallback_credit(const Source& source) {
  // All three schemas of the map are made from OpenStreetMap, whose licence asks for this.
  if (source.layer == Layer::map) return "© OpenStreetMap contributors";
  return (source.layer == Layer::photo ? "Imagery: " : "Terrain: ") + source.id;
}

Source typed_source(Layer layer) {
  return {.layer = layer, .typed = true, .max_zoom = facts_of(layer).usual_max_zoom, .terms = {.prefetch = true}};
}

Source typed_address(std::string_view text, const ImageryOptions& options, Layer layer, const SourceList& list) {
  Source source = typed_source(layer);
  if (layer == Layer::photo) source.max_zoom = std::clamp(options.max_zoom, 0, geo::kMaxZoom);
  const int usual_max_zoom = facts_of(Layer::photo).usual_max_zoom;
  set_address(source, text);
  if (layer == Layer::photo && options.max_zoom < usual_max_zoom) {
    source.max_zoom = std::clamp(options.max_zoom, 0, source.max_zoom);
  }
  const Host host = host_of(source);
  source.id = site_name(host);
  source.credit = fallback_credit(source);
  std::string folder = source.id;
  std::replace(folder.begin(), folder.end(), '.', '-');
  source.cache_name = io::safe_file_name(folder) + "-" + template_fingerprint(source.url);

  // Typing out a known source's address does not lift its terms. Of those on one host, one of this layer counts.
  const Source* match = nullptr;
  for (const Source& known : list.sources) {
    const Host known_host = host_of(known);
    if (known_host.name != host.name || (known_host.port != host.port && known_host.port != "443")) continue;
    if (match == nullptr || (match->layer != layer && known.layer == layer)) match = &known;
  }
  if (match != nullptr) source.terms = match->terms;
  if (match != nullptr && match->layer == layer) {
    source.credit = match->credit;
    source.encoding = match->encoding;
  }
  return source;
}

// The path may go on as a template does: photos/{z}/{x}/{-y}.png.
std::optional<Source> local_source(const std::string& text, Layer layer) {
  std::error_code ignored;
  std::filesystem::path path = text;
  if (!std::filesystem::exists(path, ignored)) path = text.substr(0, text.find("{z}/{x}/"));
  if (!std::filesystem::exists(path, ignored)) return std::nullopt;
  Source source = typed_source(layer);
  source.path = std::filesystem::canonical(path);
  source.rows_from_south = text.find("{-y}") != std::string::npos;
  source.id = io::printable(source.path.filename().string());
  source.credit = fallback_credit(source);
  return source;
}

// The player's own TileJSON file may name a server, or tiles beside it.
Source source_of_tilejson(const Source& file, const ImageryOptions& options, const SourceList& list) {
  try {
    const std::string name = file.path.string();
    const TileJson tilejson = parse_tilejson(io::decode_text(io::read_file(name, kMaxTileJsonBytes)), name, file.layer);
    const PastedAddress pasted = read_pasted_address(tilejson.tiles);
    std::optional<Source> source = is_http(pasted.address)
                                       ? typed_address(tilejson.tiles, options, file.layer, list)
                                       : local_source((file.path.parent_path() / pasted.address).string(), file.layer);
    if (!source) throw io::InputError(name + ": tiles[0] names neither a server nor a folder; mend that address");
    source->adopt(tilejson.description);
    if (tilejson.bounds) source->boxes = {*tilejson.bounds};
    return *source;
  } catch (const io::InputError& error) {
    throw DamagedSource(error.what());
  }
}

Source named_source(const ImageryOptions& options, Layer layer, const SourceList& list) {
  const std::string name(io::trimmed(options.choice(layer)));
  const std::string_view flag = facts_of(layer).flag;
  const Source* preset = find_source(list, name);
  if (preset != nullptr && preset->layer == layer) return *preset;
  const PastedAddress pasted = read_pasted_address(name);
  std::optional<Source> local = local_source(options.choice(layer), layer);
  if (!local && !is_http(pasted.address)) local = local_source(pasted.address, layer);
  if (local) {
    return io::ascii_lower(local->path.extension().string()).ends_with("json")
               ? source_of_tilejson(*local, options, list)
               : *local;
  }
  if (preset != nullptr) {
    throw io::InputError(
        fmt::format("{} is a source for {}, and not for {}", preset->id, facts_of(preset->layer).flag, flag));
  }
  if (!pasted.is_file &&
      (pasted.address.find("://") != std::string::npos || name.find_first_of("{?") != std::string::npos)) {
    return typed_address(name, options, layer, list);
  }
  std::string ids;
  for (const Source& source : list.sources) ids += source.layer == layer ? source.id + ", " : "";
  throw io::InputError(fmt::format(
      "there is no tile source, folder or file named \"{}\"; give {} one of {}{}, a URL template, a TileJSON "
      "address, a z/x/y folder, or an .mbtiles or .pmtiles file",
      io::printable(name), flag, ids, layer == Layer::photo ? "paint" : "off"));
}

std::string general_key_variable(Layer layer) {
  return layer == Layer::photo ? "ORTHOLAP_KEY" : key_variable({.id = std::string(facts_of(layer).name)});
}

// A layer's general key is meant for the source that the player chose, so one that is picked for them never gets it.
std::string find_key(const Source& source, const ImageryOptions& options) {
  std::optional<std::string> key = io::environment_variable(key_variable(source));
  if (!key && !options.choice(source.layer).empty()) {
    key = io::environment_variable(general_key_variable(source.layer))
              .value_or(source.layer == Layer::photo ? options.key : "");
  }
  return std::string(io::trimmed(key.value_or("")));
}

}  // namespace

std::vector<Source> choose_sources(const ImageryOptions& options, Layer layer) {
  const std::string choice = io::ascii_lower(options.choice(layer));
  const bool painted = io::ascii_lower(options.source) == "paint";
  if (layer == Layer::photo ? painted : choice == "off" || (choice.empty() && painted)) return {};
  const SourceList list = load_source_list();
  std::vector<Source> chosen;
  if (!choice.empty()) {
    chosen.push_back(named_source(options, layer, list));
  } else if (options.source.empty() || find_source(list, io::trimmed(options.source)) != nullptr) {
    for (const Source& source : list.sources) {
      if (source.layer != layer || !source.automatic) continue;
      if (!source.needs_key() || !find_key(source, options).empty()) chosen.push_back(source);
    }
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
    throw io::InputError(fmt::format("{} needs a key{}; set {}{}", source.id,
                                     source.link.empty() ? "" : ", from " + source.link,
                                     general_key_variable(source.layer),
                                     source.layer == Layer::photo ? ", or enter it in the game's settings" : ""));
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
