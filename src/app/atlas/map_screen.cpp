#include "app/atlas/map_screen.hpp"

#include <algorithm>
#include <utility>

#include "app/menu/page.hpp"
#include "app/roam/place_page.hpp"
#include "io/text.hpp"
#include "land/place.hpp"
#include "view/hud/credits.hpp"

namespace ortholap::app {
namespace {

constexpr double kTownZoom = 16.0;
constexpr double kClosestFitZoom = 18.0;

std::string command_input_name(const Input& input) {
  if (!input.command) return input.name;
  return input.letter == 0 ? "" : std::string(input.shift ? "ctrl+shift+" : "ctrl+") + input.letter;
}

void draw_cross_hairs(MapPen& pen) {
  const draw::Point middle = pen.window().middle();
  for (const draw::Point way : {draw::Point{1.0, 0.0}, {-1.0, 0.0}, {0.0, 1.0}, {0.0, -1.0}}) {
    const auto out = [&](double units) {
      return draw::Point{middle.x + way.x * pen.px(units), middle.y + way.y * pen.px(units)};
    };
    pen.cased({{out(7.0), out(18.0)}}, draw::theme::kText, 2.0);
  }
}

}  // namespace

MapCommand undo_command(bool can, std::function<void()> act) {
  return {{"Ctrl+Z", "Undo", {"ctrl+z", "key:Backspace", "pad:leftshoulder"}, only_if(can, std::move(act))}, "", true};
}

MapCommand redo_command(bool can, std::function<void()> act) {
  return {{"Ctrl+Y", "Redo", {"ctrl+y", "ctrl+shift+z", "pad:rightshoulder"}, only_if(can, std::move(act))}, "", true};
}

MapCommand chief_command(std::string label, std::string help, std::function<void()> act) {
  return {{"Enter", std::move(label), {"key:Return", "key:Keypad Enter", "pad:y"}, std::move(act), true},
          std::move(help)};
}

MapCommand key_command(const std::string& key, std::string label, std::string help, std::function<void()> act) {
  return {{key, std::move(label), {"key:" + key}, std::move(act)}, std::move(help)};
}

MapScreen::MapScreen(DeskPtr desk) : desk_(std::move(desk)), pointer_(desk_->view.window, *this) {}

bool MapScreen::is_covered(draw::Point pixel) const {
  return std::any_of(panels_.covered_px.begin(), panels_.covered_px.end(),
                     [pixel](draw::Rect box) { return box.contains(pixel); });
}

std::optional<geo::Wpos> MapScreen::cursor() const {
  const std::optional<draw::Point> pixel = pointer_.cursor();
  if (!pixel || (is_covered(*pixel) && !pointer_.by_keys())) return std::nullopt;
  return window().place_at(*pixel);
}

bool MapScreen::is_near(geo::Wpos a, geo::Wpos b) const {
  return view::pixels_between(window().pixel_of(a), window().pixel_of(b)) <= reach_px_;
}

void MapScreen::show(std::vector<geo::Wpos> places) { to_show_ = std::move(places); }

void MapScreen::show_route(const course::StreetRoute& route) {
  for (const course::RoutePoint& point : route.points) to_show_.push_back(point.place);
}

std::string MapScreen::lack_of_streets(geo::Wpos place) const {
  if (!desk_->streets.has_no_map_at(place)) return "";
  if (desk_->map->streams().map().max_zoom() < 0 && !desk_->settings.offline) return "There is no map";
  if (desk_->settings.offline) return "You are offline, and these streets are not stored";
  return desk_->map->streams().map().counts().failed > 0 ? "The map cannot be reached, and these streets are not stored"
                                                         : "The map has no streets here";
}

CommandGroup MapScreen::view_commands() {
  const auto zoom = [this](double zooms) { return [this, zooms] { pointer_.zoom_by(zooms, window().middle()); }; };
  CommandGroup made{{{"/", "Search", {"key:/", "ctrl+f"}, [this] { search(false); }},
                     "Go to a place by its name, its coordinates or a link."},
                    {{"+", "Closer", {"key:=", "key:Keypad +", "key:PageUp"}, zoom(1.0)},
                     "The wheel, a pinch and the triggers zoom too.",
                     true},
                    {{"-", "Wider", {"key:-", "key:Keypad -", "key:PageDown"}, zoom(-1.0)}, "", true}};
  if (desk_->map->streams().photos().max_zoom() >= 0) {
    made.push_back(key_command("P", desk_->view.photos ? "Map" : "Photo", "Show the photos, or the map alone.",
                               [this] { desk_->view.photos = !desk_->view.photos; }));
  }
  return made;
}

MapFurniture MapScreen::furniture() {
  MapFurniture made{caption(), view_commands(), commands(), {"Tab", "More", {"key:Tab", "key:F1", "pad:start"}, [this] {
                                                               list_commands();
                                                             }}};
  const Button back{"Esc", "Back", {"key:Escape", "pad:b"}, [this] {
                      desk_->refusal.reset();
                      go_back();
                    }};
  made.bar.back().insert(made.bar.back().begin(), {back});
  if (desk_->refusal) made.caption.warnings.push_back(desk_->refusal->words);
  if (const std::string& trouble = desk_->drafts.trouble(); !trouble.empty())
    made.caption.warnings.push_back("The draft is not on the disk yet, and will be tried again. " + trouble);
  return made;
}

void MapScreen::list_commands() {
  desk_->screens.open(make_rows_page(desk_->screens, "All commands", "", [this] {
    std::vector<CommandGroup> groups = commands();
    groups.insert(groups.begin(), rare_commands());
    groups.push_back(view_commands());
    std::vector<Row> rows;
    for (const CommandGroup& group : groups) {
      for (const MapCommand& command : group) {
        if (!command.button.act) continue;
        rows.push_back({command.button.label, command.button.key, command.help, [this, act = command.button.act] {
                          desk_->screens.close_top();
                          act();
                        }});
      }
    }
    return rows;
  }));
}

void MapScreen::search(bool at_once) {
  const auto go = [this](const NamedPlace& place) {
    window() = {place.place, kTownZoom, window().size()};
    desk_->screens.close_top();
  };
  if (!at_once) desk_->settings.roam_place.clear();
  desk_->screens.open(make_place_page(desk_->screens, desk_->settings,
                                      {.title = "Find a place", .verb = "Show it", .go = go, .at_once = at_once}));
}

bool MapScreen::take_command(const Input& input) {
  const bool repeated = input.kind == Input::Kind::repeat;
  if (!input.pressed && !repeated) return false;
  MapFurniture all = furniture();
  all.bar.insert(all.bar.end(), {all.corner, rare_commands(), {{all.more}}});
  std::vector<Button> keyed;
  for (const CommandGroup& group : all.bar) {
    for (const MapCommand& command : group) {
      if (command.repeats || !repeated) keyed.push_back(command.button);
    }
  }
  return buttons_.take(
      {.kind = Input::Kind::change, .name = command_input_name(input), .pressed = true, .at = input.at}, keyed);
}

void MapScreen::take(const Input& input) {
  if (input.kind == Input::Kind::pointer) buttons_.take(input);
  if (input.kind == Input::Kind::text) {
    desk_->settings.roam_place = io::printable(input.name, kMaxSettingBytes);
    return search(true);
  }
  if (pointer_.is_dragging()) {
    if (input.pressed && is_any(input.name, {"key:Escape", "pad:b"})) pointer_.let_go();
  } else if (take_command(input) || (input.is_press("mouse:left") && is_covered(input.at))) {
    return;
  }
  if (input.pressed && is_any(input.name, {"mouse:left", "key:Space", "pad:a"})) desk_->refusal.reset();
  pointer_.take(input);
}

bool MapScreen::update(double elapsed_s) {
  bool changed = labels_lacking_;
  desk_->screens.attempt([&] { changed = pointer_.update(elapsed_s, !desk_->settings.reduce_motion) || changed; });
  if (!to_show_.empty() && !panels_.covered_px.empty()) {
    window().fit(std::exchange(to_show_, {}), panels_.free_px, kClosestFitZoom);
    changed = true;
  }
  view::FlatMap& map = *desk_->map;
  changed = map.update(window(), desk_->view.photos,
                       {.map = desk_->streets.tiles_to_load(), .terrain = desk_->terrain_wanted}) ||
            changed;
  for (std::string& notice : map.streams().take_notices()) desk_->screens.notify(std::move(notice));
  for (std::string& message : desk_->drafts.take_messages()) desk_->screens.notify(std::move(message));
  const bool streets_changed = desk_->streets.update();
  const std::string status = map.streams().status() + desk_->drafts.trouble();
  changed = std::exchange(status_, status) != status || streets_changed || changed;
  desk_->screens.attempt([&] { changed = work(streets_changed) || changed; });
  return changed;
}

const render::DrawList* MapScreen::backdrop(draw::Size size) {
  window().resize(size);
  picture_ = desk_->map->picture(window());
  return &picture_;
}

void MapScreen::draw(draw::Canvas& canvas) {
  MenuCanvas menu(canvas);
  MapPen pen(menu, window());
  reach_px_ = pen.px(menu.target_height(24.0) / 2.0);
  labels_lacking_ = !desk_->labels.draw(canvas, window(), desk_->map->place()->map(), std::max(pen.px(12.0), 11.0));
  draw_marks(pen);
  if (desk_->refusal) pen.warning(desk_->refusal->place, desk_->refusal->words);
  if (pointer_.by_keys()) draw_cross_hairs(pen);

  const land::Streams& streams = desk_->map->streams();
  std::string status = streams.status();
  if (status.empty() && desk_->settings.offline) status = "Offline: only what is stored";
  if (status.empty() && streams.map().max_zoom() < 0 && (streams.photos().max_zoom() < 0 || !desk_->view.photos))
    status = "No map: the scenery is invented";
  // Credits come and go with their tiles, and the buttons must not move with them.
  const double credits_px = std::max<double>(view::draw_credits(canvas, streams.credits(), status), pen.px(22.0));
  const MapFurniture shown = furniture();
  panels_ = draw_map_panels(menu, buttons_, shown, window(), credits_px);
  spoken_ = {shown.caption.title, shown.caption.figures + " " + shown.caption.hint};
  for (const std::string& warning : shown.caption.warnings) spoken_.row += " " + warning;
}

}  // namespace ortholap::app
