#include <optional>
#include <utility>
#include <vector>

#include "app/friends/friends.hpp"
#include "app/pages/choice_rows.hpp"

namespace ortholap::app {
namespace {

// One player's choices and keys.
class SeatPage final : public Page {
 public:
  SeatPage(ScreenStack& screens, Settings& settings, const Seats& seats, int player)
      : Page(screens, settings.people[player].name, player == 0 ? "On the left" : "On the right"),
        settings_(settings),
        seats_(seats),
        player_(player) {}

  bool wants_every_key() const override { return listening_.has_value(); }

  void take(const Input& input) override {
    if (!listening_) return Page::take(input);
    if (!input.pressed) return;
    if (device_of(input.name) == "key" && input.name != "key:Escape") bind(*listening_, input.name);
    listening_.reset();
  }

 private:
  Bindings& keys(int player) const { return player == 0 ? settings_.first_keys : settings_.second_keys; }

  // A key serves one player.
  void bind(Action action, const std::string& key) const {
    Bindings& others = keys(1 - player_);
    for (const Action each : kSeatActions) {
      std::vector<std::string> inputs = others.inputs(each);
      std::erase(inputs, key);
      others.set(each, std::move(inputs));
    }
    keys(player_).replace(action, key);
  }

  std::vector<Row> rows() override {
    std::vector<Row> made{assists_row(settings_, player_), gears_row(settings_, player_), view_row(settings_, player_)};
    for (const Action action : kSeatActions) {
      const std::string key = keys(player_).hint(action);
      made.push_back({.label = std::string(kActions[static_cast<std::size_t>(action)].label),
                      .value = listening_ == action ? "Press a key"
                               : key.empty()        ? "none"
                                                    : key,
                      .help = "A gamepad has the buttons that it has for one player.",
                      .activate = [this, action] { listening_ = action; },
                      .erase = [this, action] { keys(player_).set(action, {}); }});
    }
    return made;
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override { draw_seats(menu, area, settings_, seats_); }

  Settings& settings_;
  const Seats& seats_;
  int player_;
  std::optional<Action> listening_;
};

class TwoPlayersPage final : public Page {
 public:
  TwoPlayersPage(ScreenStack& screens, Settings& settings, const Seats& seats, RowMaker starts)
      : Page(screens, "Two players", "Split screen, on one keyboard or with gamepads"),
        settings_(settings),
        seats_(seats),
        starts_(std::move(starts)) {}

 private:
  std::vector<Row> rows() override {
    std::vector<Row> made = starts_();
    for (int player = 0; player < kMaxPlayers; ++player) {
      made.push_back(
          link_row(screens_, settings_.people[player].name, "This player's assists, gears, view and keys.",
                   [this, player] { return std::make_unique<SeatPage>(screens_, settings_, seats_, player); }));
      made.back().value = "Assists, view, keys";
    }
    made.push_back(switch_row(
        "Swap gamepads", "A lone gamepad goes to the second player. Two go in the order that they were plugged in.",
        settings_.swap_pads));
    made.push_back({.label = "Back to the default keys", .activate = [this] {
                      settings_.first_keys = default_seat_keys(0);
                      settings_.second_keys = default_seat_keys(1);
                    }});
    return made;
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override { draw_seats(menu, area, settings_, seats_); }

  Settings& settings_;
  const Seats& seats_;
  RowMaker starts_;
};

}  // namespace

std::unique_ptr<Screen> make_two_players_page(ScreenStack& screens, Settings& settings, const Seats& seats,
                                              RowMaker starts) {
  return std::make_unique<TwoPlayersPage>(screens, settings, seats, std::move(starts));
}

}  // namespace ortholap::app
