#include "app/learn/practice_add_ons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/menu/page.hpp"

namespace ortholap::app {
namespace {

// A tap goes back a moment, and a long press covers the 30 s in eight.
constexpr double kFirstRewindRate = 1.5;
constexpr double kFastestRewindRate = 4.5;
constexpr double kRewindSpeedsUpS = 2.5;

constexpr draw::Colour kBadgeColour{0x131922};

class Rewinder final : public DriveAddOn {
 public:
  Rewinder(const ShownDrive& shown, const Settings& settings, const Controls& controls, Feedback& feedback)
      : drive_(shown.drive),
        presenter_(shown.presenter),
        settings_(settings),
        controls_(controls),
        feedback_(feedback) {}

  // The press must be seen here, since the pad's button for it also chooses in a menu.
  bool take(const Input& input) override {
    if (pressed_action(input, settings_) == Action::rewind && drive_->can_rewind()) {
      rewinding_ = true;
      held_s_ = 0.0;
      from_s_ = drive_->world().seconds();
      feedback_.mixer.rest();
      presenter_->cut();
    }
    return false;
  }

  double time_scale() const override { return rewinding_ ? 0.0 : 1.0; }

  void update(double elapsed_s) override {
    if (!rewinding_) return;
    held_s_ += elapsed_s;
    const double rate = geo::mix(kFirstRewindRate, kFastestRewindRate, geo::ramp(held_s_, 0.0, kRewindSpeedsUpS));
    drive_->rewind(std::llround(rate * elapsed_s * sim::kTicksPerSecond));
    rewinding_ = controls_.is_down(Action::rewind);
  }

  void draw(MenuCanvas& menu) override {
    if (!rewinding_) return;
    const double top = menu.compact() ? 0.4 * menu.height() : 64.0;  // beneath any toast, and clear of the instruments
    const draw::Rect box{(menu.width() - 270.0) / 2.0, top, 270.0, 58.0};
    menu.fill(box, kBadgeColour, 8.0);
    for (const double x : {22.0, 32.0}) menu.arrow({box.x + x, box.y + 23.0}, {-1.0, 0.0}, draw::theme::kAccent);
    const double left_s = drive_->rewindable_s();
    menu.text(left_s > 0.0 ? "REWIND" : "NO FURTHER", {box.x + 48.0, box.y + 23.0},
              {.size_px = 24.0, .face = draw::Face::display});
    menu.text(fmt::format("\u2212{:.1f} s", from_s_ - drive_->world().seconds()), {box.right() - 16.0, box.y + 23.0},
              {24.0, draw::theme::kAccent, draw::Face::display, draw::Align::right});
    menu.bar({box.x + 16.0, box.bottom() - 15.0, box.width - 32.0, 5.0}, left_s / laps::kMaxRewindS,
             draw::theme::kAccent);
  }

 private:
  std::shared_ptr<Drive> drive_;
  std::shared_ptr<Presenter> presenter_;
  const Settings& settings_;
  const Controls& controls_;
  Feedback& feedback_;
  bool rewinding_ = false;
  double held_s_ = 0.0;
  double from_s_ = 0.0;
};

class PracticeMenu final : public DriveAddOn {
 public:
  PracticeMenu(ScreenStack& screens, Settings& settings, const ShownDrive& shown, PracticeExits exits)
      : screens_(screens), settings_(settings), drive_(shown.drive), exits_(std::move(exits)) {}

  bool take(const Input& input) override {
    const std::optional<Action> action = pressed_action(input, settings_);
    if (action == Action::slow_motion && drive_->practice() != nullptr) {
      constexpr int kMiddlePercent = 70;
      int& percent = settings_.practice_speed_percent;
      percent = percent == 100 ? kMinPracticeSpeedPercent : percent < kMiddlePercent ? kMiddlePercent : 100;
      return true;
    }
    if (action != Action::practise || drive_->world().is_race()) return false;
    if (const learn::CornerGroup* group = suggested()) {
      exits_.practise(drive_->coach()->guide().numbers(group->first, group->last));
    } else {
      screens_.open(exits_.guide());
    }
    return true;
  }

  double time_scale() const override { return slowed() ? settings_.practice_speed_percent / 100.0 : 1.0; }

  void observe(const sim::World& /*world*/, std::span<const sim::Event> /*events*/) override {
    if (slowed()) drive_->practice()->mark_aided();
  }

  void draw(MenuCanvas& menu) override {
    if (!slowed()) return;
    const draw::Rect box{(menu.width() - 190.0) / 2.0, 16.0, 190.0, 36.0};
    menu.fill(box, kBadgeColour, 8.0);
    menu.text(fmt::format("SLOW MOTION {}%", settings_.practice_speed_percent), box.centre(),
              {19.0, draw::theme::kBlue, draw::Face::display, draw::Align::centre});
  }

  void add_rows(std::vector<Row>& rows) override {
    const bool practising = drive_->practice() != nullptr;
    if (practising) {
      rows.push_back(number_row("Speed", "Slow motion, for first tries. A slowed attempt sets no best.",
                                settings_.practice_speed_percent, kMinPracticeSpeedPercent, 100, 10, "%"));
      rows.push_back({.label = "Whole laps", .help = "Leave practice for a flying lap.", .activate = [this] {
                        exits_.practise("");
                      }});
    } else if (const learn::CornerGroup* group = suggested()) {
      const learn::Guide& guide = drive_->coach()->guide();
      rows.push_back(
          {.label = "Practise " + guide.title(*group),
           .value = settings_.bindings.hint(Action::practise),
           .help = drive_->coach()->work_on() ? "It cost most on your last lap." : "The corner that you drove last.",
           .activate = [this, corners = guide.numbers(group->first, group->last)] { exits_.practise(corners); }});
    }
    rows.push_back(link_row(screens_, practising ? "Another corner" : "Guide and practice",
                            "Every corner's braking point, gear and speed. Choose one to practise.", exits_.guide));
  }

 private:
  bool slowed() const { return drive_->practice() != nullptr && settings_.practice_speed_percent < 100; }
  const learn::CornerGroup* suggested() const {
    return drive_->coach() != nullptr ? drive_->coach()->group_to_practise() : nullptr;
  }

  ScreenStack& screens_;
  Settings& settings_;
  std::shared_ptr<Drive> drive_;
  PracticeExits exits_;
};

}  // namespace

std::shared_ptr<DriveAddOn> make_rewinder(const ShownDrive& shown, const Settings& settings, const Controls& controls,
                                          Feedback& feedback) {
  return std::make_shared<Rewinder>(shown, settings, controls, feedback);
}

std::shared_ptr<DriveAddOn> make_practice_menu(ScreenStack& screens, Settings& settings, const ShownDrive& shown,
                                               PracticeExits exits) {
  return std::make_shared<PracticeMenu>(screens, settings, shown, std::move(exits));
}

}  // namespace ortholap::app
