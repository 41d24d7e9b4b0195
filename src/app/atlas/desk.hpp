#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/atlas/street_supply.hpp"
#include "app/menu/screen_stack.hpp"
#include "app/settings/settings.hpp"
#include "course/catalogue.hpp"
#include "course/edit/draft_store.hpp"
#include "view/atlas/flat_map.hpp"
#include "view/atlas/street_labels.hpp"

namespace ortholap::app {

using DraftKey = course::DraftStore::Key;

// Where the map's screens lead.
struct DeskExits {
  std::function<void()> leave;
  std::function<void(geo::Wpos)> roam;
  std::function<void(const course::Course&)> time_trial;
  std::function<void(const course::Course&)> race;
  std::function<void(const course::Course&)> edit;  // a shipped one as a copy
  std::function<void(DraftKey)> edit_draft;
};

// What the player sees of the map. It outlasts a drive.
struct MapBookmark {
  view::MapWindow window;
  bool photos = true;
};

// What the game lends to the map's screens. It must outlive them.
struct DeskParts {
  ScreenStack& screens;
  Settings& settings;
  course::DraftStore& drafts;
  MapBookmark& view;
  std::function<course::Catalogue&()> catalogue;  // a save changes it in place, so keep no pointer into it
  std::function<void()> reload_catalogue;
  DeskExits exits;
};

// What the map's screens share.
struct Desk : DeskParts {
  Desk(DeskParts parts, std::unique_ptr<view::FlatMap> flat_map)
      : DeskParts(std::move(parts)), map(std::move(flat_map)) {}

  std::unique_ptr<view::FlatMap> map;
  StreetSupply streets{map->streams().map()};
  std::vector<geo::TileId> terrain_wanted;
  view::StreetLabels labels;
  std::optional<course::RouteRemark> refusal;  // marked on the map until the next click
};

using DeskPtr = std::shared_ptr<Desk>;

}  // namespace ortholap::app
