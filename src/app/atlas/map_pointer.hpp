#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "app/input/input.hpp"
#include "view/atlas/map_window.hpp"

namespace ortholap::app {

// What a hand does on a map, besides moving it.
class MapActions {
 public:
  virtual ~MapActions() = default;

  virtual void click(geo::Wpos at, bool shift) = 0;
  // A drag has begun there. False leaves it to pan the map.
  virtual bool grab(geo::Wpos /*at*/) { return false; }
  virtual void drag(geo::Wpos /*from*/, geo::Wpos /*to*/) {}  // at most once a frame
  virtual void drop(bool /*kept*/) {}
};

// Pans and zooms a window, and tells clicks from drags, for a mouse, fingers, keys and pads alike. Keys and pads move
// the map under a cursor in its middle, and Space or A is their button.
class MapPointer {
 public:
  MapPointer(view::MapWindow& window, MapActions& actions) : window_(window), actions_(actions) {}

  // True when it has used the input.
  bool take(const Input& input);
  // Once a frame. True when it has moved anything.
  bool update(double elapsed_s, bool eased);
  void zoom_by(double zooms, draw::Point fixed_pixel);
  // Ends any drag without its result, and forgets the keys that are held.
  void let_go();

  std::optional<draw::Point> cursor() const;
  bool by_keys() const { return by_keys_; }
  bool shift() const { return shift_; }
  bool is_dragging() const { return hold_ == Hold::dragging; }

 private:
  enum class Hold : std::uint8_t { none, undecided, panning, dragging };

  bool take_key(const Input& input);
  void press(Hold hold);
  void release();
  void point_at(draw::Point pixel);
  void decide();
  void pass_on_drag();
  bool follow_keys(double elapsed_s);

  view::MapWindow& window_;
  MapActions& actions_;
  std::optional<draw::Point> pointer_;
  bool by_keys_ = false;
  bool shift_ = false;
  Hold hold_ = Hold::none;
  geo::Wpos pressed_at_;
  geo::Wpos dragged_to_;
  std::map<std::string, double> levels_;  // of the inputs that pan and zoom
  double panned_s_ = 0.0;
  double zooms_to_come_ = 0.0;
  draw::Point zoom_pixel_;
};

}  // namespace ortholap::app
