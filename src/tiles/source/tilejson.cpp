#include "tiles/source/tilejson.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/json.hpp"
#include "io/text.hpp"
#include "tiles/source/html_text.hpp"
#include "tiles/source/pasted_address.hpp"
#include "tiles/source/url_template.hpp"

namespace ortholap::tiles {
namespace {

// Some writers quote their numbers. As the specification asks, a value that makes no sense counts as absent.
std::optional<double> loose_number(const io::Json& value) {
  if (value.is_string()) return io::parse_number(value.get<std::string>());
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

std::string loose_text(const io::Json& top, const char* key) {
  return top.contains(key) && top[key].is_string() ? top[key].get<std::string>() : "";
}

int loose_zoom(const io::Json& top, const char* key, int otherwise) {
  const std::optional<double> zoom = top.contains(key) ? loose_number(top[key]) : std::nullopt;
  return zoom && *zoom >= 0.0 ? static_cast<int>(std::min<double>(*zoom, geo::kMaxZoom)) : otherwise;
}

Description description_in(const io::Json& top, Description known) {
  constexpr std::size_t kMaxEncodingBytes = 20;
  known.max_zoom = loose_zoom(top, "maxzoom", known.max_zoom);
  known.min_zoom = std::min(loose_zoom(top, "minzoom", known.min_zoom), known.max_zoom);
  known.credit = text_of_html(loose_text(top, "attribution"));
  known.encoding = io::ascii_lower(io::printable(loose_text(top, "encoding"), kMaxEncodingBytes));
  return known;
}

std::optional<CoverBox> bounds_in(const io::Json& top) {
  if (!top.contains("bounds") || !top["bounds"].is_array() || top["bounds"].size() != 4) return std::nullopt;
  const auto side = [&](std::size_t index, double limit) {
    return std::clamp(loose_number(top["bounds"][index]).value_or(index < 2 ? -limit : limit), -limit, limit);
  };
  const geo::Wpos north_west{side(3, geo::kMaxLatitudeDeg), side(0, 180.0)};
  const geo::Wpos south_east{side(1, geo::kMaxLatitudeDeg), side(2, 180.0)};
  if (north_west.lng_deg >= south_east.lng_deg || north_west.lat_deg <= south_east.lat_deg) return std::nullopt;
  return CoverBox{geo::to_mercator(north_west), geo::to_mercator(south_east)};
}

}  // namespace

TileJson parse_tilejson(std::string_view text, const std::string& name, Layer layer) {
  constexpr std::size_t kMaxTemplates = 100;
  const io::Json json = io::parse_json(text, name);
  const io::JsonField top(json, name);
  if (json.is_object() && !json.contains("tiles") && json.contains("sources")) {
    top.fail("this is a map's style, and no TileJSON; name the \"url\" of one of its \"sources\"");
  }
  const std::vector<io::JsonField> templates = top["tiles"].items(kMaxTemplates);
  if (templates.empty()) top["tiles"].fail("it lists no address");
  TileJson tilejson{templates.front().text(kMaxTemplateBytes),
                    description_in(json, {.max_zoom = facts_of(layer).usual_max_zoom}), bounds_in(json)};
  if (const std::size_t row = tilejson.tiles.find("{y}");
      row != std::string::npos && loose_text(json, "scheme") == "tms") {
    tilejson.tiles.insert(row + 1, "-");
  }
  return tilejson;
}

std::string served_template(const TileJson& tilejson, const std::string& url) {
  const bool relative = tilejson.tiles.find(':') >= tilejson.tiles.find_first_of("/?{");
  const std::string absolute = relative ? resolved_url(url, tilejson.tiles) : tilejson.tiles;
  if (!is_http(absolute)) throw io::InputError("its tiles are not on a web server, and it may name no local file");
  std::string address = read_pasted_address(absolute).address;
  check_template(address);
  if (address.find("{key}") != std::string::npos) throw io::InputError("its tiles' address lacks a key");
  return address;
}

Description parse_description(std::string_view text, const std::string& name, Description known) {
  return description_in(io::parse_json(text, name), std::move(known));
}

std::string description_text(const Description& description) {
  return io::json_text({{"version", 1},
                        {"minzoom", description.min_zoom},
                        {"maxzoom", description.max_zoom},
                        {"attribution", html_of_text(description.credit)},
                        {"encoding", description.encoding}});
}

}  // namespace ortholap::tiles
