#include "app/ladder/lesson_add_on.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/ladder/lesson.hpp"
#include "app/menu/buttons.hpp"
#include "app/screens/touch_controls.hpp"

namespace ortholap::app {
namespace {

constexpr double kVerdictS = 4.0;

struct Instruction {
  std::string title;
  std::string detail;
  draw::Colour colour = draw::theme::kText;
};

class LessonAddOn final : public DriveAddOn {
 public:
  LessonAddOn(LessonPart part, const Settings& settings, const Controls& controls, LessonExits exits)
      : part_(part), settings_(settings), controls_(controls), exits_(std::move(exits)), lesson_(part) {}

  bool take(const Input& input) override {
    if (pressed_action(input, settings_) != Action::next_step) return buttons_.take(input);
    exits_.leave(false);
    return true;
  }

  double time_scale() const override { return lesson_.time_scale(); }

  void observe(const sim::World& world, std::span<const sim::Event> /*events*/) override {
    constexpr int kSteered = sim::kFullSteer / 16;
    const sim::Command last = controls_.last_command();
    lesson_.observe(world, {.left = last.steer > kSteered, .right = last.steer<-kSteered, .brake = last.brake> 0});
  }

  void update(double elapsed_s) override {
    if (!lesson_.over()) return;
    verdict_shown_s_ += elapsed_s;
    if (verdict_shown_s_ < kVerdictS) return;
    if (lesson_.task() == Lesson::Task::too_fast) {
      exits_.drive(part_);
    } else if (part_ == LessonPart::braking) {
      exits_.leave(true);
    } else {
      exits_.drive(part_ == LessonPart::steering ? LessonPart::slow_braking : LessonPart::braking);
    }
  }

  void draw(MenuCanvas& menu) override {
    by_touch_ = menu.touch();
    const Instruction words = instruction();
    draw::Rect box{16.0, 84.0, 340.0, 196.0};  // beside the road, so that the line ahead stays in view
    if (menu.narrow()) box = {menu.width() - box.width - 10.0, 10.0, box.width, box.height};
    if (menu.low() && !menu.narrow()) box.y = 70.0;
    menu.fill(box, draw::theme::kPanel.faded(1.15), 8.0);
    menu.outline(box, words.colour.faded(0.6), 8.0);
    menu.text(words.title, {box.x + 16.0, box.y + 30.0},
              {.size_px = 30.0, .colour = words.colour, .face = draw::Face::display, .max_width_px = box.width - 32.0});
    menu.text(words.detail, {box.x + 16.0, box.y + 66.0},
              {.size_px = 17.0, .max_width_px = box.width - 32.0, .wrap = true});
    menu.bar({box.x + 16.0, box.bottom() - 30.0, 130.0, 6.0}, lesson_.share_done(), draw::theme::kAccent);
    buttons_.clear();
    buttons_.draw(menu, {box.right() - 178.0, box.bottom() - 44.0, 166.0, 34.0},
                  settings_.bindings.hint(Action::next_step), "Skip the lesson", [this] { exits_.leave(false); });
  }

  void add_rows(std::vector<Row>& rows) override {
    rows.push_back({.label = "Skip the lesson", .activate = [this] { exits_.leave(false); }});
  }

 private:
  std::string control(Action action) const {
    if (by_touch_) return touch_label(action);
    const std::vector<std::string> mouse = settings_.bindings.labels(action, "mouse");
    if (settings_.mouse_steering && !mouse.empty()) return mouse.front();
    return settings_.bindings.hint(action);
  }

  Instruction instruction() const {
    using Task = Lesson::Task;
    switch (lesson_.task()) {
      case Task::throttle: return {"Go", fmt::format("Hold {} for the throttle.", control(Action::throttle))};
      case Task::steer:
        if (by_touch_ && settings_.tilt_steering) return {"Steer", "Turn the phone a little to each side."};
        if (settings_.mouse_steering) return {"Steer", "Move the pointer a little to each side of the middle."};
        return {"Steer", fmt::format("Try {} and {}. Short taps are enough at this speed.", control(Action::steer_left),
                                     control(Action::steer_right))};
      case Task::follow_line:
        return {"Follow the line",
                "It is the fastest way round: wide, in to the kerb, wide again. For now the car brakes for you."};
      case Task::approach:
        return {part_ == LessonPart::slow_braking ? "Now you brake" : "Again, at full speed",
                fmt::format("Hold {} down the straight. When the line turns to red bars, let go and hold {}.",
                            control(Action::throttle), control(Action::brake))};
      case Task::brake:
        return {"Brake now", fmt::format("Hold {} until the car is slow.", control(Action::brake)), draw::theme::kRed};
      case Task::too_fast:
        return {"Too fast", "Brake as soon as the line turns to red bars, and keep it held. Once more.",
                draw::theme::kYellow};
      case Task::passed: break;
    }
    if (part_ == LessonPart::steering && !lesson_.kept_to_line())
      return {"On we go", "The line comes with practice. Next comes braking."};
    if (part_ == LessonPart::steering) return {"Good", "That is the line. Next comes braking.", draw::theme::kGreen};
    if (part_ == LessonPart::slow_braking) return {"Good", "Slow enough to turn in.", draw::theme::kGreen};
    return {"That is all of it",
            fmt::format("After a mistake, {} puts you back on the track, and holding {} runs time backwards.",
                        control(Action::recover), control(Action::rewind)),
            draw::theme::kGreen};
  }

  LessonPart part_;
  const Settings& settings_;
  const Controls& controls_;
  LessonExits exits_;
  Lesson lesson_;
  double verdict_shown_s_ = 0.0;
  bool by_touch_ = false;
  Buttons buttons_;
};

}  // namespace

std::shared_ptr<DriveAddOn> make_lesson(LessonPart part, const Settings& settings, const Controls& controls,
                                        LessonExits exits) {
  return std::make_shared<LessonAddOn>(part, settings, controls, std::move(exits));
}

}  // namespace ortholap::app
