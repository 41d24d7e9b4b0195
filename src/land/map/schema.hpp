#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "land/map/map_tile.hpp"

// The three schemas name their layers differently, but all draw their words from OpenStreetMap's tags. So a layer's
// name gives its role, and one vocabulary serves for all.
namespace ortholap::land {

enum class LayerRole : std::uint8_t { unknown, unused, buildings, ocean, water, ground, roads, piers, bridges, names };

LayerRole role_of_layer(std::string_view name);

struct TagValue {
  std::string_view text;
  double number = 0.0;  // 1 for true
};

// Those of a feature's attributes that matter here.
struct Tags {
  TagValue kind;
  TagValue detail;
  TagValue service;
  TagValue name;
  TagValue brunnel;
  TagValue bridge;
  TagValue tunnel;
  TagValue oneway;
  TagValue ramp;
  TagValue layer;
  TagValue height;
  TagValue min_height;
  TagValue colour;
};

// Null for a key that does not matter.
TagValue Tags::*tag_named(std::string_view key);

// Each gives nothing for a feature that cannot be seen from the air, such as a ferry's route or a border.
std::optional<MapShape> as_area(LayerRole role, const Tags& tags);
std::optional<MapShape> as_way(LayerRole role, const Tags& tags);
MapShape as_building(const Tags& tags);

}  // namespace ortholap::land
