#pragma once

#include <optional>
#include <vector>

#include "app/atlas/desk.hpp"
#include "app/atlas/map_panels.hpp"
#include "app/atlas/map_pen.hpp"
#include "app/atlas/map_pointer.hpp"

namespace ortholap::app {

// A screen over the desk's map, which it pans, zooms and searches. What a click does there is its heir's affair.
class MapScreen : public Screen, protected MapActions {
 public:
  void take(const Input& input) override;
  bool update(double elapsed_s) final;
  const render::DrawList* backdrop(draw::Size size) final;
  void draw(draw::Canvas& canvas) final;
  Spoken spoken() const final { return spoken_; }
  void resume() override { pointer_.let_go(); }

 protected:
  explicit MapScreen(DeskPtr desk);

  virtual Caption caption() = 0;
  virtual std::vector<CommandGroup> commands() = 0;
  virtual CommandGroup rare_commands() { return {}; }  // they have no place in the bar
  virtual void draw_marks(MapPen& pen) = 0;
  // Once a frame, after the map. True when the picture has changed.
  virtual bool work(bool /*streets_changed*/) { return false; }
  virtual void go_back() { desk_->screens.close_top(); }

  view::MapWindow& window() const { return desk_->view.window; }
  // Where the pointer or the keys' cursor is, unless that is on a panel.
  std::optional<geo::Wpos> cursor() const;
  double reach_px() const { return reach_px_; }  // within which a click takes a mark
  bool is_near(geo::Wpos a, geo::Wpos b) const;
  // Fits the map to them, once the screen's size is known.
  void show(std::vector<geo::Wpos> places);
  void show_route(const course::StreetRoute& route);
  // Why the streets are not known there, or nothing.
  std::string lack_of_streets(geo::Wpos place) const;

  DeskPtr desk_;
  MapPointer pointer_;

 private:
  MapFurniture furniture();
  CommandGroup view_commands();
  bool take_command(const Input& input);
  bool is_covered(draw::Point pixel) const;
  void search(bool at_once);
  void list_commands();

  Buttons buttons_;
  MapPanels panels_;
  double reach_px_ = 12.0;
  std::vector<geo::Wpos> to_show_;
  bool labels_lacking_ = false;
  std::string status_;
  Spoken spoken_;
  render::DrawList picture_;
};

// With the usual keys. Each does nothing when it `cannot`.
MapCommand undo_command(bool can, std::function<void()> act);
MapCommand redo_command(bool can, std::function<void()> act);
MapCommand chief_command(std::string label, std::string help, std::function<void()> act);
// On the key of that name. With no `act` it is dim.
MapCommand key_command(const std::string& key, std::string label, std::string help, std::function<void()> act);
inline std::function<void()> only_if(bool can, std::function<void()> act) { return can ? std::move(act) : nullptr; }

}  // namespace ortholap::app
