#include "app/screens/touch_controls.hpp"

#include <algorithm>
#include <cmath>

#include "draw/text.hpp"
#include "view/hud/layout.hpp"
#include "view/hud/minimap.hpp"
#include "view/hud/pen.hpp"

namespace ortholap::app {
namespace {

// In points.
constexpr double kLargePadHeight = view::kTouchControlsPoints - 12.0;
constexpr double kWidestPad = 96.0;
constexpr double kSmallPad = 44.0;
constexpr double kPadGap = 7.0;

draw::Canvas pad_picture(Action action, draw::Size size, bool held) {
  draw::Canvas picture(size);
  const draw::Rect box = picture.bounds();
  const draw::Point middle = box.centre();
  const draw::Colour ink = held ? draw::theme::kBackground : draw::theme::kText;
  const double unit = box.height / 10.0;
  picture.fill(box, held ? draw::theme::kAccent.faded(0.9) : draw::theme::kPanel.faded(0.7), 1.8 * unit);
  picture.outline(box.inset(1.0), draw::theme::kText.faded(0.45), 1.5, 1.8 * unit);
  if (action == Action::steer_left || action == Action::steer_right) {
    const double tip = (action == Action::steer_left ? -1.7 : 1.7) * unit;
    picture.polygon({{{middle.x + tip, middle.y},
                      {middle.x - tip / 1.4, middle.y - 2.0 * unit},
                      {middle.x - tip / 1.4, middle.y + 2.0 * unit}}},
                    ink);
  } else if (action == Action::pause) {
    for (const double left : {-1.7, 0.5})
      picture.fill({middle.x + left * unit, 3.0 * unit, 1.2 * unit, 4.0 * unit}, ink);
  } else {
    draw::text(picture, touch_label(action), middle,
               {.size_px = (action == Action::throttle || action == Action::brake ? 2.4 : 2.9) * unit,
                .colour = ink,
                .face = draw::Face::display,
                .align = draw::Align::centre});
  }
  return picture;
}

}  // namespace

std::string touch_label(Action action) {
  switch (action) {
    case Action::throttle: return "GO";
    case Action::brake: return "BRAKE";
    case Action::steer_left: return "the left arrow";
    case Action::steer_right: return "the right arrow";
    case Action::next_view: return "View";
    case Action::recover: return "Reset";
    case Action::rewind: return "Rewind";
    case Action::pit_call: return "Pit";
    case Action::shift_up: return "Gear +";
    case Action::shift_down: return "Gear \u2212";
    default: return "";
  }
}

void TouchControls::lay_out(const draw::Canvas& canvas) {
  const draw::Rect screen = canvas.bounds();
  const double point = canvas.viewing.pixels_per_point;
  const view::HudZone hud = view::hud_layout(canvas.size(), canvas.viewing).upper;
  const double gap = kPadGap * point;
  const double width = std::min(kWidestPad * point, (screen.width - 6.0 * gap) / 4.0);
  const double top = (hud.area.bottom() * hud.scale) + gap;
  pads_.clear();
  const auto large = [&](Action action, double left) {
    const draw::Rect box{left, top, width, kLargePadHeight * point};
    pads_.push_back({action, box, {left - gap, top - box.height / 2.0, width + 2.0 * gap, screen.height}, true});
  };
  if (settings_.tilt_steering) {
    large(Action::brake, gap);
  } else {
    large(Action::steer_left, gap);
    large(Action::steer_right, 2.0 * gap + width);
    large(Action::brake, screen.width - 2.0 * (gap + width));
  }
  large(Action::throttle, screen.width - gap - width);

  // They run down the edges below the top panels, or along the top from beside them.
  const double side = kSmallPad * point;
  const double step = side + gap;
  const bool upright = screen.height > screen.width;
  const auto small = [&](const std::vector<Action>& actions, bool on_right) {
    const double panel = (hud.area.x + (on_right ? view::kColumnWidth : view::kMapSide)) * hud.scale;
    draw::Point from_edge = upright ? draw::Point{gap, 0.22 * screen.height} : draw::Point{panel + gap, gap};
    for (const Action action : actions) {
      const draw::Rect box{on_right ? screen.width - from_edge.x - side : from_edge.x, from_edge.y, side, side};
      pads_.push_back({action, box, box.inset(-gap / 2.0)});
      (upright ? from_edge.y : from_edge.x) += step;
    }
  };
  small({Action::pause, Action::next_view, Action::recover}, false);
  std::vector<Action> right;
  if (settings_.gears != Gears::automatic) right = {Action::shift_up, Action::shift_down};
  if (offers_pit_call) right.push_back(Action::pit_call);
  if (offers_rewind) right.push_back(Action::rewind);
  small(right, true);
}

void TouchControls::draw(draw::Canvas& canvas) {
  lay_out(canvas);
  for (const Pad& pad : pads_) {
    const draw::Size size{static_cast<int>(std::lround(pad.box.width)), static_cast<int>(std::lround(pad.box.height))};
    const std::pair key{pad.action, held_.contains(pad.action)};
    auto picture = pictures_.find(key);
    if (picture == pictures_.end() || picture->second.size() != size)
      picture = pictures_.insert_or_assign(key, pad_picture(pad.action, size, key.second)).first;
    canvas.paste(picture->second, {pad.box.x, pad.box.y});
  }
}

std::optional<draw::Rect> TouchControls::box_of(Action action) const {
  const auto pad = std::find_if(pads_.begin(), pads_.end(), [&](const Pad& each) { return each.action == action; });
  return pad == pads_.end() ? std::nullopt : std::optional(pad->box);
}

std::vector<Input> TouchControls::take(const Input& finger) {
  if (finger.level == 0.0) {
    fingers_.erase(finger.finger);
    return changes();
  }
  std::optional<Action>& held = fingers_[finger.finger];
  std::optional<Action> under;
  for (const Pad& pad : pads_) {
    if (pad.reach.contains(finger.at) && (pad.large || finger.touch_began || held == pad.action)) under = pad.action;
  }
  held = under;
  return changes();
}

std::vector<Input> TouchControls::let_go() {
  fingers_.clear();
  return changes();
}

std::vector<Input> TouchControls::changes() {
  std::set<Action> now;
  for (const auto& finger : fingers_) {
    if (finger.second) now.insert(*finger.second);
  }
  std::vector<Input> made;
  for (const ActionInfo& each : kActions) {
    const bool down = now.contains(each.action);
    if (down == held_.contains(each.action)) continue;
    made.push_back(
        {.kind = Input::Kind::change, .name = touch_input(each.action), .level = down ? 1.0 : 0.0, .pressed = down});
  }
  held_ = std::move(now);
  return made;
}

}  // namespace ortholap::app
