#include <fmt/format.h>

#include <algorithm>

#include "app/friends/friends.hpp"

namespace ortholap::app {
namespace {

constexpr double kSeatLine = 36.0;
constexpr double kSeatsHeight = kSeatLine * (kSeatActions.size() + 2) + 56.0;

const Bindings& keys_of(const Settings& settings, int player) {
  return player == 0 ? settings.first_keys : settings.second_keys;
}

std::string pad_text(const Seats& seats, int player) {
  const std::optional<int> pad = seats.pad_of(player);
  return !pad ? "None" : seats.pad_count() > 1 ? fmt::format("Number {}", *pad + 1) : "Yes";
}

class SeatsCard final : public Screen {
 public:
  SeatsCard(ScreenStack& screens, const Settings& settings, const Seats& seats)
      : screens_(screens), settings_(settings), seats_(seats) {}

  void take(const Input& input) override {
    if (input.pressed) screens_.close_top();
  }

  void draw(draw::Canvas& canvas) override {
    constexpr double kWidth = 560.0;
    MenuCanvas menu(canvas, {static_cast<int>(kWidth) + 20, static_cast<int>(kSeatsHeight) + 20});
    canvas.fill(canvas.bounds(), draw::theme::kBackground.faded(0.35));
    draw_seats(menu, {(menu.width() - kWidth) / 2.0, (menu.height() - kSeatsHeight) / 2.0, kWidth, kSeatsHeight},
               settings_, seats_);
  }

 private:
  ScreenStack& screens_;
  const Settings& settings_;
  const Seats& seats_;
};

}  // namespace

void draw_seats(MenuCanvas& menu, draw::Rect area, const Settings& settings, const Seats& seats) {
  area.height = std::min(area.height, kSeatsHeight);
  const draw::Rect inside = draw_card(menu, area);
  const double line = inside.height / (kSeatActions.size() + 2);
  const auto y_of = [&](std::size_t row) { return inside.y + (static_cast<double>(row) + 0.5) * line; };
  const draw::TextStyle label{.size_px = 17.0, .colour = draw::theme::kDimText};
  for (std::size_t i = 0; i < kSeatActions.size(); ++i)
    menu.text(kActions[static_cast<std::size_t>(kSeatActions[i])].label, {inside.x, y_of(i + 1)}, label);
  menu.text("Gamepad", {inside.x, y_of(kSeatActions.size() + 1)}, label);
  for (int player = 0; player < kMaxPlayers; ++player) {
    const double x = inside.x + inside.width * (0.38 + 0.3 * player);
    menu.fill({x, y_of(0) - 10.0, 6.0, 20.0}, {settings.people[player].body_rgb});
    menu.text(settings.people[player].name, {x + 14.0, y_of(0)},
              {.size_px = 22.0, .face = draw::Face::display, .max_width_px = 0.3 * inside.width - 20.0});
    for (std::size_t i = 0; i < kSeatActions.size(); ++i) {
      if (const std::string key = keys_of(settings, player).hint(kSeatActions[i]); !key.empty())
        menu.key_cap(key, {x, y_of(i + 1)});
    }
    menu.text(pad_text(seats, player), {x, y_of(kSeatActions.size() + 1)}, {.size_px = 17.0});
  }
}

std::string seat_summary(const Settings& settings, const Seats& seats, int player) {
  const Bindings& keys = keys_of(settings, player);
  return fmt::format("{}: {}{} and {} steer, {} goes, {} brakes", settings.people[player].name,
                     seats.pad_of(player) ? "a gamepad, or " : "", keys.hint(Action::steer_left),
                     keys.hint(Action::steer_right), keys.hint(Action::throttle), keys.hint(Action::brake));
}

std::unique_ptr<Screen> make_seats_card(ScreenStack& screens, const Settings& settings, const Seats& seats) {
  return std::make_unique<SeatsCard>(screens, settings, seats);
}

}  // namespace ortholap::app
