#include "app/request/ground_sources.hpp"

#include "platform/system.hpp"

namespace ortholap::app {

tiles::ImageryOptions GroundSources::imagery() const {
  tiles::ImageryOptions imagery{.source = settings_.tiles,
                                .map = settings_.map,
                                .terrain = settings_.terrain,
                                .cache_dir = options_.cache_dir.value_or(""),
                                .offline = settings_.offline,
                                .cache_cap_mib = platform::tile_cache_mib(settings_.cache_mb)};
  imagery.max_zoom = options_.max_zoom.value_or(imagery.max_zoom);
  if (const auto key = settings_.keys.find(imagery.source); key != settings_.keys.end()) imagery.key = key->second;
  return imagery;
}

}  // namespace ortholap::app
