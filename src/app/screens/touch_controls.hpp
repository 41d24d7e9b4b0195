#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "app/input/input.hpp"
#include "app/settings/settings.hpp"
#include "draw/canvas.hpp"

namespace ortholap::app {

// What its button is called on a touch screen; empty if it has none.
std::string touch_label(Action action);

// The buttons over a drive on a touch screen: steering under the left thumb, the pedals under the right, and a few
// small ones out of their way. A thumb may slide from one large button to another.
class TouchControls {
 public:
  explicit TouchControls(const Settings& settings) : settings_(settings) {}

  // The presses and releases that a Kind::finger input causes, named as touch_input() names them.
  std::vector<Input> take(const Input& finger);
  std::vector<Input> let_go();
  void draw(draw::Canvas& canvas);

  // As last drawn, in pixels.
  std::optional<draw::Rect> box_of(Action action) const;

  bool offers_pit_call = false;
  bool offers_rewind = false;

 private:
  struct Pad {
    Action action;
    draw::Rect box;
    draw::Rect reach;  // a thumb is not watched, so it counts from further off
    bool large = false;
  };

  void lay_out(const draw::Canvas& canvas);
  std::vector<Input> changes();

  const Settings& settings_;
  std::vector<Pad> pads_;
  std::map<std::int64_t, std::optional<Action>> fingers_;
  std::set<Action> held_;
  std::map<std::pair<Action, bool>, draw::Canvas> pictures_;  // at rest and held
};

}  // namespace ortholap::app
