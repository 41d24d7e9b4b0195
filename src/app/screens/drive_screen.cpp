#include "app/screens/drive_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/settings/camera_keys.hpp"
#include "sim/upkeep/upkeep_step.hpp"

namespace ortholap::app {
namespace {

constexpr double kCoolDownS = 3.0;  // from the flag to the results
constexpr double kPointerShownS = 3.0;

}  // namespace

DriveScreen::DriveScreen(ScreenStack& screens, Settings& settings, Seats& seats, Feedback& feedback,
                         const ShownDrive& shown, DriveAddOns add_ons, DriveExits exits)
    : screens_(screens),
      settings_(settings),
      feedback_(feedback),
      shown_(shown.shown_run()),
      scripted_(shown.request.scripted),
      add_ons_(std::move(add_ons)),
      exits_(std::move(exits)),
      seats_(seats),
      drive_(*shown.drive) {
  touch_.offers_pit_call = sim::has_upkeep(shown.drive->world().setup);
  touch_.offers_rewind =
      shown.drive->can_rewind() && !shown.request.lesson && shown.request.part != season::Part::qualifying;
  if (shown.request.seconds) shown.drive->stop_after(*shown.request.seconds);
  for (const ActionInfo& each : kActions) seats.let_go(touch_input(each.action));
  const std::optional<int> second = shown.drive->second_followed();
  seats.start_drive(second ? 2 : 1);
  const auto hands = [&seats](int player, int car) {
    return [&controls = seats.of(player), car](const sim::World& world) { return controls.tick(world, car); };
  };
  shown.drive->player = hands(0, shown.drive->followed);
  if (second) shown.drive->second_player = hands(1, *second);
}

void DriveScreen::take(const Input& input) {
  if (input.kind == Input::Kind::finger) return take_touches(touch_.take(input));
  for (const auto& add_on : add_ons_) {
    if (add_on->take(input)) return;
  }
  if (buttons_.take(input)) return;
  // A window that opens under the pointer reports it once, though it has not moved.
  if (input.kind == Input::Kind::pointer && input.touch == Input::Touch::none && std::exchange(pointer_, input.at))
    pointer_shown_s_ = kPointerShownS;
  const bool lost_focus = input.kind == Input::Kind::focus_lost && !scripted_;
  if (input.kind == Input::Kind::pad_lost) screens_.notify("The gamepad was unplugged");
  if (input.kind == Input::Kind::pad_lost || lost_focus) screens_.open(exits_.pause());
  if (const std::optional<Seats::Press> press = seats_.pressed(input)) act(*press);
}

void DriveScreen::take_touches(const std::vector<Input>& touches) {
  for (const Input& touch : touches) {
    seats_.take(touch, {});
    take(touch);
  }
}

void DriveScreen::act(const Seats::Press& press) {
  const Action action = press.action;
  if (action == Action::pause) {
    screens_.open(exits_.pause());
  } else if (action == Action::restart) {
    exits_.restart();
  } else if (action == Action::show_controls) {
    screens_.open(exits_.controls());
  } else if (action == Action::load_photos && exits_.load_photos) {
    screens_.open(exits_.load_photos());
  } else {
    for (int player = 0; player < seats_.players(); ++player) {
      if (press.player.value_or(player) == player) adjust_camera(settings_, action, player);
    }
  }
}

bool DriveScreen::update(double elapsed_s) {
  play(elapsed_s);
  for (const auto& add_on : add_ons_) add_on->update(elapsed_s);
  pointer_shown_s_ -= elapsed_s;
  offer_photos();
  const Run& run = *shown_.run;
  if (run.out_of_time() || (run.over() && scripted_)) {
    screens_.quit();
  } else if ((drive_.players_done() || run.over()) && !scripted_) {
    cooled_s_ += elapsed_s;
    const bool celebrating =
        std::any_of(add_ons_.begin(), add_ons_.end(), [](const auto& each) { return each->celebrates(); });
    if ((cooled_s_ > kCoolDownS || run.over()) && !celebrating) screens_.open(exits_.results());
  }
  return true;
}

void DriveScreen::play(double elapsed_s) {
  for (const auto& add_on : add_ons_) elapsed_s *= add_on->time_scale();
  feedback_.play(shown_, elapsed_s, [this](const sim::World& world, std::span<const sim::Event> events) {
    if (feedback_.rumble) feedback_.rumble(world, events);
    for (const auto& add_on : add_ons_) add_on->observe(world, events);
  });
}

void DriveScreen::draw(draw::Canvas& canvas) {
  buttons_.clear();
  if (canvas.viewing.touch) touch_.draw(canvas);
  if (!shown_.presenter->shows_hud()) return;
  MenuCanvas menu(canvas);
  for (const auto& add_on : add_ons_) add_on->draw(menu);
  if (pointer_shown_s_ > 0.0) {
    buttons_.draw(menu, {menu.width() - 354.0, 16.0, 80.0, 36.0}, "", "Pause",
                  [this] { screens_.open(exits_.pause()); });
  }
}

void DriveScreen::offer_photos() {
  if (photos_offered_ || !exits_.load_photos || !shown_.presenter->streams().slow()) return;
  photos_offered_ = true;
  shown_.presenter->hud().toast(
      fmt::format("Photos are slow to come. {}: store the ground", settings_.bindings.hint(Action::load_photos)));
}

}  // namespace ortholap::app
