#include <algorithm>

#include "app/menu/page.hpp"
#include "app/pages/pages.hpp"
#include "tiles/guide.hpp"

namespace ortholap::app {
namespace {

constexpr const char* kOwnSource = "The template, folder or archive that you named.";

// The choices for a layer, with what the player has named if it is none of them.
std::vector<tiles::SourceChoice> layer_choices(tiles::Layer layer, const std::string& in_force,
                                               const std::string& automatic, tiles::SourceChoice off) {
  std::vector<tiles::SourceChoice> choices{{.id = "", .covers = automatic}, std::move(off)};
  for (tiles::SourceChoice& source : tiles::source_choices(layer)) {
    source.covers = "Covers: " + source.covers;
    choices.push_back(std::move(source));
  }
  if (std::none_of(choices.begin(), choices.end(), [&](const auto& each) { return each.id == in_force; }))
    choices.push_back({.id = in_force, .covers = kOwnSource});
  return choices;
}

std::size_t index_of(const std::vector<tiles::SourceChoice>& choices, const std::string& id) {
  return std::find_if(choices.begin(), choices.end(), [&](const auto& each) { return each.id == id; }) -
         choices.begin();
}

// The player's own is never shown, since a template may hold a key.
std::string label_of(const tiles::SourceChoice& source) {
  if (source.id.empty()) return "Automatic";
  return source.covers == kOwnSource ? "Your own" : source.id;
}

Row layer_row(const std::string& label, const std::vector<tiles::SourceChoice>& choices, std::string& id) {
  return {.label = label, .value = label_of(choices[index_of(choices, id)]), .adjust = [&choices, &id](int step) {
            id = choices[stepped(index_of(choices, id), step, choices.size())].id;
          }};
}

class ImageryPage final : public Page {
 public:
  ImageryPage(ScreenStack& screens, Settings& settings)
      : Page(screens, "Photos and map", "Changes count from the next course that you open"),
        settings_(settings),
        photos_(layer_choices(
            tiles::Layer::photo, settings.tiles, "The sharpest open source at each place, with no key.",
            {.id = "paint",
             .covers = "No photos. An automatic map and hills are then off too, so nothing uses the network."})),
        maps_(layer_choices(
            tiles::Layer::map, settings.map,
            "Real streets, water, woods and buildings, wherever there is no sharp photo. It is off while the photos "
            "are paint, or your own.",
            {.id = "off",
             .covers = "Where there is no sharp photo, the scenery is invented. A free roam has no streets."})),
        terrains_(
            layer_choices(tiles::Layer::terrain, settings.terrain,
                          "The shape of the land round the road. It is off while the photos are paint, or your own.",
                          {.id = "off", .covers = "No height tiles are loaded. A course keeps its own hills."})) {}

 private:
  std::vector<Row> rows() override {
    std::vector<Row> made{layer_row("Photos", photos_, settings_.tiles)};
    if (photos_[index_of(photos_, settings_.tiles)].needs_key) {
      made.push_back({.label = "Key",
                      .value = "Paste it here",
                      .help = "It is kept in your settings file, and sent only to this source.",
                      .typed = &settings_.keys[settings_.tiles],
                      .secret = true});
    }
    made.push_back(layer_row("Map", maps_, settings_.map));
    made.push_back(layer_row("Hills", terrains_, settings_.terrain));
    made.push_back(switch_row("Offline", "Use only the photos and maps that are already stored.", settings_.offline));
    made.push_back({.label = "Cache",
                    .value = std::to_string(settings_.cache_mb) + " MB",
                    .help = "Past this size the tiles used longest ago go. Ground that you stored is kept.",
                    .adjust = [this](int step) {
                      settings_.cache_mb = std::clamp(step > 0 ? settings_.cache_mb * 2 : settings_.cache_mb / 2,
                                                      kMinCacheMb, kMaxCacheMb);
                    }});
    return made;
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    const std::string row = rows()[list_.selected].label;
    const tiles::SourceChoice& source = row == "Map"     ? maps_[index_of(maps_, settings_.map)]
                                        : row == "Hills" ? terrains_[index_of(terrains_, settings_.terrain)]
                                                         : photos_[index_of(photos_, settings_.tiles)];
    std::vector<std::string> notes{source.covers};
    if (source.needs_key && !source.link.empty()) notes.push_back("A free key is to be had at " + source.link);
    if (!source.terms.empty()) notes.push_back(source.terms);
    draw_notes(menu, area, label_of(source), notes);
  }

  Settings& settings_;
  std::vector<tiles::SourceChoice> photos_;
  std::vector<tiles::SourceChoice> maps_;
  std::vector<tiles::SourceChoice> terrains_;
};

}  // namespace

std::unique_ptr<Screen> make_imagery_page(ScreenStack& screens, Settings& settings) {
  return std::make_unique<ImageryPage>(screens, settings);
}

}  // namespace ortholap::app
