#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/input/seats.hpp"
#include "app/menu/buttons.hpp"
#include "app/menu/screen_stack.hpp"
#include "app/play/feedback.hpp"
#include "app/screens/drive_add_on.hpp"
#include "app/screens/touch_controls.hpp"

namespace ortholap::app {

// Where a drive leads.
struct DriveExits {
  ScreenMaker pause;
  ScreenMaker results;
  ScreenMaker controls;
  ScreenMaker load_photos;  // empty when roaming
  std::function<void()> restart;
};

class DriveScreen final : public Screen {
 public:
  DriveScreen(ScreenStack& screens, Settings& settings, Seats& seats, Feedback& feedback, const ShownDrive& shown,
              DriveAddOns add_ons, DriveExits exits);

  void take(const Input& input) override;
  bool update(double elapsed_s) override;
  void draw(draw::Canvas& canvas) override;
  void resume() override { take_touches(touch_.let_go()); }
  Spoken spoken() const override { return {"Driving", ""}; }
  const ShownRun* shown_run() const override { return &shown_; }
  bool wants_pointer() const override { return settings_.mouse_steering || pointer_shown_s_ > 0.0; }

 private:
  void take_touches(const std::vector<Input>& touches);
  void act(const Seats::Press& press);
  void play(double elapsed_s);
  void offer_photos();

  ScreenStack& screens_;
  Settings& settings_;
  Feedback& feedback_;
  ShownRun shown_;
  bool scripted_;
  DriveAddOns add_ons_;
  DriveExits exits_;
  Buttons buttons_;
  Seats& seats_;
  const Drive& drive_;  // which shown_ holds
  TouchControls touch_{settings_};
  double pointer_shown_s_ = 0.0;  // for so much longer, and with it a button to pause
  std::optional<draw::Point> pointer_;
  double cooled_s_ = 0.0;
  bool photos_offered_ = false;
};

}  // namespace ortholap::app
