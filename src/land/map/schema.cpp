#include "land/map/schema.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <unordered_map>
#include <utility>

namespace ortholap::land {
namespace {

constexpr double kTallestBuildingM = 900.0;
constexpr double kMostLayers = 9.0;

template <typename Meaning>
class Vocabulary {
 public:
  // Each meaning with its words, parted by spaces.
  Vocabulary(std::initializer_list<std::pair<Meaning, std::string_view>> entries) {
    for (auto [meaning, words] : entries) {
      while (!words.empty()) {
        const std::string_view word = words.substr(0, words.find(' '));
        meanings_.emplace(word, meaning);
        words.remove_prefix(std::min(word.size() + 1, words.size()));
      }
    }
  }

  std::optional<Meaning> of(std::string_view word) const {
    const auto found = meanings_.find(word);
    return found == meanings_.end() ? std::nullopt : std::optional(found->second);
  }
  // The finer word counts first.
  std::optional<Meaning> of(const Tags& tags) const {
    const std::optional<Meaning> fine = of(tags.detail.text);
    return fine ? fine : of(tags.kind.text);
  }

 private:
  std::unordered_map<std::string_view, Meaning> meanings_;
};

std::optional<Cover> ground_cover(const Tags& tags) {
  static const Vocabulary<Cover> words{
      {Cover::housing, "residential"},
      {Cover::works,
       "commercial retail industrial garages school college university kindergarten hospital library "
       "bus_station stadium prison"},
      {Cover::railway, "railway"},
      {Cover::bare, "construction brownfield quarry landfill playground"},
      {Cover::farmland, "farmland farm vineyard allotments plant_nursery"},
      {Cover::park, "park garden cemetery grave_yard orchard zoo dog_park village_green"},
      {Cover::wetland, "wetland marsh swamp bog wet_meadow saltmarsh"},
      {Cover::scrub, "scrub heath"},
      {Cover::grass, "grass grassland meadow golf_course recreation_ground"},
      {Cover::wood, "wood forest mangrove"},
      {Cover::rock, "rock bare_rock scree shingle"},
      {Cover::sand, "sand beach dune"},
      {Cover::ice, "ice glacier ice_shelf"},
      {Cover::plaza, "pedestrian footway"},
      {Cover::apron, "apron runway taxiway helipad"},
      {Cover::parking, "parking"},
      {Cover::pitch, "pitch"},
      {Cover::pier, "pier dam"}};
  return words.of(tags);
}

std::optional<Cover> road_cover(const Tags& tags) {
  static const Vocabulary<Cover> words{{Cover::plaza, "path pedestrian footway"},
                                       {Cover::apron, "service minor runway taxiway"},
                                       {Cover::pier, "pier"},
                                       {Cover::bridge, "bridge"}};
  return words.of(tags);
}

Cover water_cover(const Tags& tags) {
  static const Vocabulary<Cover> words{
      {Cover::sea, "ocean sea bay"}, {Cover::pool, "swimming_pool fountain"}, {Cover::ice, "glacier"}};
  return words.of(tags).value_or(Cover::lake);
}

std::optional<WayKind> road_kind(const Tags& tags) {
  static const Vocabulary<WayKind> words{
      {WayKind::pier, "pier"},
      {WayKind::path, "path footway cycleway steps bridleway sidewalk crossing"},
      {WayKind::track, "track"},
      {WayKind::pedestrian, "pedestrian"},
      {WayKind::rail, "rail narrow_gauge light_rail monorail funicular preserved"},
      {WayKind::taxiway, "taxiway"},
      {WayKind::runway, "runway"},
      {WayKind::service, "service busway"},
      {WayKind::minor, "minor minor_road residential unclassified living_street road"},
      {WayKind::tertiary, "tertiary tertiary_link medium_road"},
      {WayKind::secondary, "secondary secondary_link major_road"},
      {WayKind::primary, "primary primary_link trunk trunk_link"},
      {WayKind::motorway, "motorway motorway_link highway"},
      {WayKind::raceway, "raceway"}};
  // Protomaps calls these rail, and OpenMapTiles calls a corridor a path.
  for (const std::string_view hidden : {"subway", "tram", "corridor", "platform", "abandoned", "disused", "razed"}) {
    if (tags.detail.text == hidden) return std::nullopt;
  }
  const std::optional<WayKind> kind = words.of(tags);
  if (kind == WayKind::service && tags.service.text == "parking_aisle") return WayKind::parking_aisle;
  if (kind == WayKind::service && tags.service.text == "driveway") return WayKind::driveway;
  return kind;
}

std::optional<WayKind> waterway_kind(const Tags& tags) {
  static const Vocabulary<WayKind> words{{WayKind::river, "river canal"}, {WayKind::stream, "stream ditch drain"}};
  return words.of(tags);
}

bool is_true(const TagValue& value) { return value.number != 0.0 || value.text == "yes" || value.text == "-1"; }

Level level_of(const Tags& tags) {
  if (tags.brunnel.text == "tunnel" || is_true(tags.tunnel)) return Level::tunnel;
  return tags.brunnel.text == "bridge" || is_true(tags.bridge) ? Level::bridge : Level::ground;
}

std::optional<std::uint32_t> hex_colour(std::string_view text) {
  std::uint32_t rgb = 0;
  if (text.size() != 7 || text.front() != '#') return std::nullopt;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data() + 1, end, rgb, 16).ptr == end ? std::optional(rgb) : std::nullopt;
}

float building_metres(const TagValue& value) {
  return value.number > 0.0 ? static_cast<float>(std::min(value.number, kTallestBuildingM)) : 0.0F;
}

}  // namespace

LayerRole role_of_layer(std::string_view name) {
  static const Vocabulary<LayerRole> words{
      {LayerRole::buildings, "building buildings"},
      {LayerRole::ocean, "ocean"},
      {LayerRole::water, "water waterway water_polygons water_lines"},
      {LayerRole::ground, "landcover landuse aeroway land sites natural"},
      {LayerRole::roads, "transportation streets street_polygons roads"},
      {LayerRole::piers, "pier_lines pier_polygons dam_lines dam_polygons"},
      {LayerRole::bridges, "bridges"},
      {LayerRole::names, "transportation_name street_labels"},
      {LayerRole::unused,
       "boundary place poi park housenumber water_name mountain_peak aerodrome_label "
       "boundaries boundary_labels place_labels pois addresses ferries public_transport aerialways "
       "water_polygons_labels water_lines_labels earth places transit"}};
  return words.of(name).value_or(LayerRole::unknown);
}

TagValue Tags::*tag_named(std::string_view key) {
  static const Vocabulary<TagValue Tags::*> words{{&Tags::kind, "class kind pmap:kind"},
                                                  {&Tags::detail, "subclass kind_detail pmap:kind_detail"},
                                                  {&Tags::service, "service"},
                                                  {&Tags::name, "name name:latin"},
                                                  {&Tags::brunnel, "brunnel"},
                                                  {&Tags::bridge, "bridge is_bridge"},
                                                  {&Tags::tunnel, "tunnel is_tunnel"},
                                                  {&Tags::oneway, "oneway"},
                                                  {&Tags::ramp, "ramp link is_link"},
                                                  {&Tags::layer, "layer"},
                                                  {&Tags::height, "render_height height"},
                                                  {&Tags::min_height, "render_min_height min_height"},
                                                  {&Tags::colour, "colour"}};
  return words.of(key).value_or(nullptr);
}

std::optional<MapShape> as_area(LayerRole role, const Tags& tags) {
  std::optional<Cover> cover;
  switch (role) {
    case LayerRole::ocean: cover = Cover::sea; break;
    case LayerRole::water: cover = water_cover(tags); break;
    case LayerRole::ground: cover = ground_cover(tags); break;
    case LayerRole::roads: cover = road_cover(tags); break;
    case LayerRole::piers: cover = Cover::pier; break;
    case LayerRole::bridges: cover = Cover::bridge; break;
    default: break;
  }
  if (!cover || level_of(tags) == Level::tunnel) return std::nullopt;
  return MapShape{.cover = *cover};
}

std::optional<MapShape> as_way(LayerRole role, const Tags& tags) {
  std::optional<WayKind> kind;
  switch (role) {
    case LayerRole::water: kind = waterway_kind(tags); break;
    case LayerRole::ground:  // runways
    case LayerRole::roads: kind = road_kind(tags); break;
    case LayerRole::piers: kind = WayKind::pier; break;
    default: break;
  }
  if (!kind) return std::nullopt;
  return MapShape{
      .way = *kind,
      .level = level_of(tags),
      .oneway = is_true(tags.oneway),
      .ramp = is_true(tags.ramp),
      .steps = tags.detail.text == "steps" || tags.kind.text == "steps",
      .layer = static_cast<std::int8_t>(std::abs(tags.layer.number) <= kMostLayers ? tags.layer.number : 0.0)};
}

MapShape as_building(const Tags& tags) {
  // OpenMapTiles' generators write one of these when they know no height.
  const bool unknown = tags.height.number == 5.0 || std::abs(tags.height.number - 3.66) < 0.005;
  return {.height_m = unknown ? 0.0F : building_metres(tags.height),
          .base_m = building_metres(tags.min_height),
          .colour = hex_colour(tags.colour.text)};
}

}  // namespace ortholap::land
