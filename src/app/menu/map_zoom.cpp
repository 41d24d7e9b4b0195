#include "app/menu/map_zoom.hpp"

#include <algorithm>

namespace ortholap::app {

bool MapZoom::take(const Input& input, draw::Rect box_px) {
  constexpr double kLargestScale = 8.0;
  if (input.kind == Input::Kind::pinch && box_px.contains(input.at)) {
    const double growth = std::clamp(scale_ * input.level, 1.0, kLargestScale) / scale_;
    const draw::Rect map = enlarged(box_px);
    scale_ *= growth;
    // What was between the fingers stays there.
    move_by({(1.0 - growth) * (input.at.x - input.moved.x - map.x) + input.moved.x,
             (1.0 - growth) * (input.at.y - input.moved.y - map.y) + input.moved.y},
            box_px);
    return true;
  }
  if (input.touch != Input::Touch::drag) return false;
  if (input.kind == Input::Kind::change)
    finger_ = input.pressed && scale_ > 1.0 && box_px.contains(input.at) ? std::optional(input.at) : std::nullopt;
  if (!finger_) return false;
  move_by({input.at.x - finger_->x, input.at.y - finger_->y}, box_px);
  finger_ = input.at;
  return true;
}

void MapZoom::move_by(draw::Point pixels, draw::Rect box_px) {
  corner_ = {std::clamp(corner_.x + pixels.x / box_px.width, 1.0 - scale_, 0.0),
             std::clamp(corner_.y + pixels.y / box_px.height, 1.0 - scale_, 0.0)};
}

draw::Rect MapZoom::enlarged(draw::Rect box) const {
  return {box.x + corner_.x * box.width, box.y + corner_.y * box.height, scale_ * box.width, scale_ * box.height};
}

}  // namespace ortholap::app
