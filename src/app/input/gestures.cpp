#include "app/input/gestures.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace ortholap::app {
namespace {

constexpr double kTapSlackPoints = 10.0;
constexpr double kLongestTapS = 0.6;

double apart(draw::Point a, draw::Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

Input touch_pointer(draw::Point at, Input::Touch touch) {
  return {.kind = Input::Kind::pointer, .at = at, .touch = touch};
}

Input touch_button(draw::Point at, Input::Touch touch, bool down) {
  return {.kind = Input::Kind::change,
          .name = "mouse:left",
          .level = down ? 1.0 : 0.0,
          .pressed = down,
          .at = at,
          .touch = touch};
}

}  // namespace

void Gestures::take(const Input& finger, double time_s, double pixels_per_point, std::vector<Input>& inputs) {
  const bool known = fingers_.contains(finger.finger);
  if (finger.level > 0.0) {
    known ? move(finger, pixels_per_point, inputs) : land(finger, time_s, inputs);
  } else if (known) {
    lift(finger, time_s, inputs);
  }
}

void Gestures::land(const Input& finger, double time_s, std::vector<Input>& inputs) {
  if (fingers_.empty()) {
    state_ = State::undecided;
    origin_ = finger.at;
    landed_s_ = time_s;
  } else if (std::exchange(state_, State::pinching) == State::dragging) {
    inputs.push_back(touch_button(fingers_.begin()->second, Input::Touch::drag, false));
  }
  fingers_[finger.finger] = finger.at;
}

void Gestures::move(const Input& finger, double pixels_per_point, std::vector<Input>& inputs) {
  const draw::Point before = std::exchange(fingers_[finger.finger], finger.at);
  if (state_ == State::pinching) {
    if (fingers_.size() != 2) return;
    const auto first = fingers_.begin();
    const draw::Point other = (first->first == finger.finger ? std::next(first) : first)->second;
    inputs.push_back({.kind = Input::Kind::pinch,
                      .level = std::max(apart(finger.at, other), 1.0) / std::max(apart(before, other), 1.0),
                      .at = {(finger.at.x + other.x) / 2.0, (finger.at.y + other.y) / 2.0},
                      .moved = {(finger.at.x - before.x) / 2.0, (finger.at.y - before.y) / 2.0}});
    return;
  }
  if (state_ == State::undecided) {
    if (apart(finger.at, origin_) < kTapSlackPoints * pixels_per_point) return;
    state_ = State::dragging;
    inputs.push_back(touch_pointer(origin_, Input::Touch::drag));
    inputs.push_back(touch_button(origin_, Input::Touch::drag, true));
  }
  inputs.push_back(touch_pointer(finger.at, Input::Touch::drag));
}

void Gestures::lift(const Input& finger, double time_s, std::vector<Input>& inputs) {
  fingers_.erase(finger.finger);
  if (state_ == State::dragging) inputs.push_back(touch_button(finger.at, Input::Touch::drag, false));
  if (state_ != State::undecided) return;
  inputs.push_back(touch_pointer(origin_, Input::Touch::tap));
  if (time_s - landed_s_ > kLongestTapS) return;
  inputs.push_back(touch_button(origin_, Input::Touch::tap, true));
  inputs.push_back(touch_button(origin_, Input::Touch::tap, false));
}

}  // namespace ortholap::app
