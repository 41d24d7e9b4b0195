#include "app/atlas/map_pointer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ortholap::app {
namespace {

constexpr double kClickSlackPx = 4.0;
constexpr double kZoomsPerNotch = 0.5;
constexpr double kZoomEaseS = 0.07;
constexpr double kTriggerZoomsPerS = 2.5;
constexpr double kKeyStepPx = 6.0;
constexpr double kKeyDelayS = 0.15;  // so that a tap is one step
constexpr double kFullPanAfterS = 0.9;
constexpr double kFullPanScreensPerS = 1.1;
constexpr double kStickDeadZone = 0.2;

// The way that an input moves the cursor on the screen.
geo::Vec2 pan_way_of(const std::string& input) {
  if (is_any(input, {"key:Left", "pad:dpleft", "pad:leftx-"})) return {-1.0, 0.0};
  if (is_any(input, {"key:Right", "pad:dpright", "pad:leftx+"})) return {1.0, 0.0};
  if (is_any(input, {"key:Up", "pad:dpup", "pad:lefty-"})) return {0.0, -1.0};
  return is_any(input, {"key:Down", "pad:dpdown", "pad:lefty+"}) ? geo::Vec2{0.0, 1.0} : geo::Vec2{};
}

double zoom_way_of(const std::string& input) {
  if (is_any(input, {"pad:righttrigger+", "pad:righty-"})) return 1.0;
  return is_any(input, {"pad:lefttrigger+", "pad:righty+"}) ? -1.0 : 0.0;
}

}  // namespace

std::optional<draw::Point> MapPointer::cursor() const { return by_keys_ ? window_.middle() : pointer_; }

bool MapPointer::take(const Input& input) {
  if (input.kind == Input::Kind::pointer) {
    point_at(input.at);
  } else if (input.kind == Input::Kind::wheel) {
    zoom_by(kZoomsPerNotch * input.level, cursor().value_or(window_.middle()));
  } else if (input.kind == Input::Kind::pinch) {
    window_.pan(input.moved);
    window_.zoom_by(std::log2(input.level), input.at);
  } else if (input.kind == Input::Kind::focus_lost) {
    let_go();
  } else if (input.kind == Input::Kind::change && input.name.starts_with("mouse:")) {
    point_at(input.at);
    input.pressed ? press(input.name == "mouse:left" ? Hold::undecided : Hold::panning) : release();
  } else {
    return input.kind == Input::Kind::change && take_key(input);
  }
  return true;
}

bool MapPointer::take_key(const Input& input) {
  if (is_any(input.name, {"key:Left Shift", "key:Right Shift"})) {
    shift_ = input.pressed;
  } else if (is_any(input.name, {"key:Space", "pad:a"})) {
    by_keys_ = by_keys_ || (input.pressed && (!pointer_ || input.name == "pad:a"));
    input.pressed ? press(Hold::undecided) : release();
  } else if (const geo::Vec2 way = pan_way_of(input.name); way != geo::Vec2{} || zoom_way_of(input.name) != 0.0) {
    levels_[input.name] = geo::ramp(input.level, kStickDeadZone, 1.0);
    by_keys_ = by_keys_ || (input.level > kStickDeadZone && hold_ == Hold::none);
    if (input.pressed) window_.pan({-way.x * kKeyStepPx, -way.y * kKeyStepPx});
    decide();
  } else {
    return false;
  }
  return true;
}

void MapPointer::press(Hold hold) {
  if (hold_ != Hold::none) return;
  hold_ = hold;
  dragged_to_ = pressed_at_ = window_.place_at(*cursor());
}

void MapPointer::release() {
  pass_on_drag();
  const Hold ended = std::exchange(hold_, Hold::none);
  if (ended == Hold::undecided) actions_.click(pressed_at_, shift_);
  if (ended == Hold::dragging) actions_.drop(true);
}

void MapPointer::let_go() {
  levels_.clear();
  shift_ = false;
  if (std::exchange(hold_, Hold::none) == Hold::dragging) actions_.drop(false);
}

void MapPointer::point_at(draw::Point pixel) {
  const draw::Point before = std::exchange(pointer_, pixel).value_or(pixel);
  if (hold_ == Hold::none) by_keys_ = false;
  if (hold_ == Hold::panning && !by_keys_) window_.pan({pixel.x - before.x, pixel.y - before.y});
  decide();
}

void MapPointer::decide() {
  if (hold_ != Hold::undecided) return;
  const draw::Point from = window_.pixel_of(pressed_at_);
  if (view::pixels_between(from, *cursor()) < kClickSlackPx) return;
  hold_ = Hold::panning;  // should the grab throw
  if (actions_.grab(pressed_at_)) {
    hold_ = Hold::dragging;
  } else if (!by_keys_) {
    window_.pan({cursor()->x - from.x, cursor()->y - from.y});
  }
}

void MapPointer::pass_on_drag() {
  if (hold_ != Hold::dragging) return;
  const geo::Wpos to = window_.place_at(*cursor());
  if (std::exchange(dragged_to_, to) != to) actions_.drag(pressed_at_, to);
}

void MapPointer::zoom_by(double zooms, draw::Point fixed_pixel) {
  zooms_to_come_ += zooms;
  zoom_pixel_ = fixed_pixel;
}

bool MapPointer::follow_keys(double elapsed_s) {
  geo::Vec2 way;
  double zoom_way = 0.0;
  for (const auto& [input, level] : levels_) {
    way += pan_way_of(input) * (level * level);
    zoom_way += zoom_way_of(input) * level;
  }
  panned_s_ = way == geo::Vec2{} ? 0.0 : panned_s_ + elapsed_s;
  const double step_px = std::sqrt(geo::ramp(panned_s_, kKeyDelayS, kFullPanAfterS)) * kFullPanScreensPerS *
                         std::min(window_.size().width, window_.size().height) * elapsed_s;
  if (panned_s_ > 0.0) window_.pan({-way.x * step_px, -way.y * step_px});
  if (zoom_way != 0.0) window_.zoom_by(zoom_way * kTriggerZoomsPerS * elapsed_s, window_.middle());
  return panned_s_ > 0.0 || zoom_way != 0.0;
}

bool MapPointer::update(double elapsed_s, bool eased) {
  constexpr double kLastZooms = 0.01;
  const bool zooming = zooms_to_come_ != 0.0;
  if (zooming) {
    const bool last = !eased || std::abs(zooms_to_come_) < kLastZooms;
    const double zooms = zooms_to_come_ * (last ? 1.0 : 1.0 - std::exp(-elapsed_s / kZoomEaseS));
    window_.zoom_by(zooms, zoom_pixel_);
    zooms_to_come_ -= zooms;
  }
  const bool keyed = follow_keys(elapsed_s);
  decide();
  pass_on_drag();
  return zooming || keyed || hold_ == Hold::panning || hold_ == Hold::dragging;
}

}  // namespace ortholap::app
