#pragma once

#include <memory>
#include <span>
#include <vector>

#include "course/route/route_finder.hpp"
#include "jobs/executor.hpp"
#include "jobs/inbox.hpp"
#include "land/streams.hpp"

namespace ortholap::app {

// Keeps a network of the streets round some places, made off the frame's thread as their tiles come.
class StreetSupply {
 public:
  explicit StreetSupply(land::Stream<land::MapTile> map) : map_(map) {}

  // Within the margin of the lines that join the places in turn; or, if those are too long, round the last.
  void want(std::span<const geo::Wpos> places, double margin_m);
  // For the queue's next update.
  std::span<const geo::TileId> tiles_to_load() const { return lacking_; }
  // After it. True when there is a new network, or no more is to come.
  bool update();

  const std::shared_ptr<const course::StreetNetwork>& network() const { return streets_.network; }  // never null
  course::RouteFinder& finder() { return streets_.finder; }                                         // of that network
  bool busy() const { return busy_; }         // a better network is on its way
  bool has_no_map_at(geo::Wpos place) const;  // nor will it come soon

 private:
  struct Streets {
    Streets(const land::LoadedMap& map, geo::Wpos near)
        : network(std::make_shared<const course::StreetNetwork>(map, near)), finder(network) {}

    std::shared_ptr<const course::StreetNetwork> network;
    course::RouteFinder finder;
  };

  int zoom() const;
  bool is_absent(geo::TileId tile) const;
  void take_in_tiles();

  land::Stream<land::MapTile> map_;
  std::vector<geo::TileId> wanted_;
  std::vector<geo::TileId> lacking_;
  std::vector<geo::TileId> absent_;  // those that the queue was asked for in vain
  geo::Wpos near_;
  land::LoadedMap held_;
  bool outdated_ = false;  // the network lacks some that are held
  bool building_ = false;
  bool busy_ = false;
  Streets streets_{{}, {}};
  jobs::Inbox<Streets> built_;
  jobs::Group builder_{jobs::Priority::load};
};

}  // namespace ortholap::app
