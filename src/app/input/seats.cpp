#include "app/input/seats.hpp"

#include <iterator>

namespace ortholap::app {
namespace {

// A key of the usual bindings that two players still share, as against one that drives or moves a camera.
bool is_shared(Action action) {
  return action == Action::pause || action == Action::restart || action == Action::zoom_in ||
         action == Action::zoom_out || action >= Action::load_photos;
}

}  // namespace

Bindings seat_bindings(const Settings& settings, int player) {
  Bindings bindings = player == 0 ? settings.first_keys : settings.second_keys;
  for (const ActionInfo& each : kActions) {
    for (const std::string& input : settings.bindings.inputs(each.action)) {
      if (device_of(input) == "pad" || (device_of(input) != "key" && player == 0)) bindings.add(each.action, input);
    }
  }
  return bindings;
}

void Seats::take(const Input& input, draw::Size frame) {
  if (input.kind == Input::Kind::pad_found) {
    pads_.insert(input.pad);
    seat_pads();
  }
  alone_.take(input, frame);
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (reaches(input, player)) seats_[player].controls.take(input, {frame.width / kMaxPlayers, frame.height});
  }
  if (input.kind == Input::Kind::pad_lost) pads_.erase(input.pad);
}

// A seat whose pad has gone takes the first that is free.
void Seats::seat_pads() {
  if (pads_.size() < 2) return;
  if (!seated_pads_) seated_pads_ = {*pads_.begin(), *std::next(pads_.begin())};
  std::array<int, 2>& seated = *seated_pads_;
  for (int seat = 0; seat < 2; ++seat) {
    if (pads_.contains(seated[seat])) continue;
    seated[seat] = *pads_.begin() != seated[1 - seat] ? *pads_.begin() : *std::next(pads_.begin());
  }
}

bool Seats::reaches(const Input& input, int player) const {
  const bool from_pad =
      input.kind == Input::Kind::tilt || input.kind == Input::Kind::pad_lost || device_of(input.name) == "pad";
  if (from_pad) return pad_of(player) == input.pad;
  return player == 0 || device_of(input.name) == "key";
}

std::optional<int> Seats::pad_of(int player) const {
  const int seat = settings_.swap_pads ? 1 - player : player;
  if (seated_pads_) return (*seated_pads_)[seat];
  return seat == 1 && !pads_.empty() ? std::optional(*pads_.begin()) : std::nullopt;
}

void Seats::start_drive(int players) {
  players_ = players;
  seated_pads_.reset();
  seat_pads();
  note_new_screen();
  alone_.start_drive();
  for (Seat& seat : seats_) seat.controls.start_drive();
}

void Seats::note_new_screen() {
  alone_.forget_taps();
  for (int player = 0; player < kMaxPlayers; ++player) {
    Seat& seat = seats_[player];
    seat.settings = settings_;
    seat.settings.bindings = seat_bindings(settings_, player);
    seat.controls.forget_taps();
  }
  seats_[1].settings.gears = settings_.second_gears;
}

void Seats::let_go(const std::string& input) {
  alone_.let_go(input);
  for (Seat& seat : seats_) seat.controls.let_go(input);
}

std::optional<Seats::Press> Seats::pressed(const Input& input) const {
  for (int player = 0; players_ > 1 && player < players_; ++player) {
    const std::optional<Action> action = pressed_action(input, seats_[player].settings);
    if (action && reaches(input, player)) return Press{*action, player};
  }
  const std::optional<Action> action = pressed_action(input, settings_);
  if (!action || (players_ > 1 && !is_shared(*action))) return std::nullopt;
  return Press{*action};
}

}  // namespace ortholap::app
