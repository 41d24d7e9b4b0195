#pragma once

#include <optional>

#include "app/input/input.hpp"

namespace ortholap::app {

// Lets two fingers enlarge a map that is otherwise fitted to its box, and one finger move it.
class MapZoom {
 public:
  // True when the input was one of those. The box is in pixels.
  bool take(const Input& input, draw::Rect box_px);
  // Where to fit the map, so that the part in view fills the box.
  draw::Rect enlarged(draw::Rect box) const;

 private:
  void move_by(draw::Point pixels, draw::Rect box_px);

  double scale_ = 1.0;
  draw::Point corner_;  // of the enlarged map, in boxes from the box's own; never positive
  std::optional<draw::Point> finger_;
};

}  // namespace ortholap::app
