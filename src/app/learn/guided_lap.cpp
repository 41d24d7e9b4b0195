#include "app/learn/guided_lap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/input/controls.hpp"
#include "app/learn/note_card.hpp"
#include "app/menu/buttons.hpp"
#include "app/menu/row.hpp"
#include "app/settings/camera_keys.hpp"

namespace ortholap::app {
namespace {

constexpr std::array kGuidedSpeeds{0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0};

class GuidedRun final : public Run {
 public:
  explicit GuidedRun(const PreparedDrive& course)
      : venue_(course.venue),
        plan_(course.plan),
        setup_{.track = course.setup.track, .entrants = {{.car = course.player().car}}, .start = sim::Start::flying},
        simulation_(setup_, plan_),
        guide_(learn::make_guide(simulation_.world().context(0))) {}

  const laps::Venue& venue() const override { return venue_; }
  const sim::World& world() const override { return simulation_.world(); }
  void describe(view::HudInfo& info) const override { info.lap_timing = false; }
  bool shows_racing_line() const override { return true; }
  const learn::Guide& guide() const { return guide_; }

  void go_to(std::size_t corner) {
    if (guide_.corners.empty()) return;
    const learn::Drill drill = learn::find_drill(*setup_.track, *plan_, guide_, guide_.numbers(corner, corner));
    simulation_ = sim::Simulation(learn::practice_setup(setup_, drill), plan_);
    corner_ = corner;
    note_jump();
  }

  // The one whose note is shown: from where the corner before is done with, until it is itself.
  std::size_t corner() const { return corner_; }
  double ahead_m(double s_m) const {
    const track::Track& track = world().track();
    const double to_m = s_m - world().cars[0].place.s_m;
    const double behind_m = std::min(400.0, track.length_m() / 4.0);
    return track.closed() ? track.wrap_s(to_m + behind_m) - behind_m : to_m;
  }

 private:
  std::span<const sim::Event> tick() override {
    const track::Track& track = world().track();
    if (!track.closed() && world().cars[0].place.s_m >= track.timed().to_m - track.spacing_m()) start_again();
    const std::span<const sim::Event> events = simulation_.tick(std::nullopt);
    if (guide_.corners.empty()) return events;
    const std::size_t next = (corner_ + 1) % guide_.corners.size();
    const learn::CornerNote& note = guide_.corners[corner_];
    const bool next_begins = ahead_m(note.apex_m) < 0.0 && ahead_m(guide_.corners[next].first_act_m()) < kNextNoteLeadM;
    if ((next > 0 || track.closed()) && (ahead_m(note.exit_m) < 0.0 || next_begins)) corner_ = next;
    return events;
  }

  bool at_end() const override { return false; }

  void start_again() {
    simulation_ = sim::Simulation(setup_, plan_);
    corner_ = 0;
    note_jump();
  }

  static constexpr double kNextNoteLeadM = 30.0;

  laps::Venue venue_;
  std::shared_ptr<const sim::Plan> plan_;
  sim::Setup setup_;
  sim::Simulation simulation_;
  learn::Guide guide_;
  std::size_t corner_ = 0;
};

class GuidedLapScreen final : public Screen {
 public:
  GuidedLapScreen(ScreenStack& screens, Settings& settings, Feedback& feedback, const PreparedDrive& course,
                  std::size_t corner, StudyExits exits)
      : screens_(screens),
        settings_(settings),
        feedback_(feedback),
        exits_(std::move(exits)),
        run_(std::make_shared<GuidedRun>(course)),
        shown_{run_, exits_.presenter(*run_)} {
    run_->go_to(corner);
  }

  const ShownRun* shown_run() const override { return &shown_; }

  void take(const Input& input) override {
    if (bar_.take(input, buttons())) return;
    if (input.name == "mouse:left") sliding_ = input.pressed && slider_px_.contains(input.at);
    if (sliding_ && (input.pressed || input.kind == Input::Kind::pointer)) {
      const double share = geo::ramp(input.at.x, slider_px_.x, slider_px_.right());
      speed_ = std::round(20.0 * kGuidedSpeeds.front() * std::pow(speed_range(), share)) / 20.0;
    }
    if (input.kind == Input::Kind::pinch) pinch_camera(settings_, input.level);
    if (input.kind == Input::Kind::wheel) change_speed(input.level > 0.0 ? 1 : -1);
    if (const std::optional<Action> action = pressed_action(input, settings_)) adjust_camera(settings_, *action);
  }

  bool update(double elapsed_s) override {
    if (paused_) {
      feedback_.mixer.rest();
    } else {
      feedback_.play(shown_, elapsed_s * speed_);
    }
    return !paused_;
  }

  void draw(draw::Canvas& canvas) override {
    MenuCanvas menu(canvas);
    const bool bar_at_foot = menu.compact() || menu.touch();
    bar_.draw_bar_above(menu, {16.0, bar_at_foot ? menu.height() - 24.0 : 52.0}, buttons());
    draw_card(menu.shrunk(menu.low() ? 0.8 : 1.0), bar_at_foot ? 12.0 : 62.0);
  }

 private:
  void draw_card(MenuCanvas menu, double top) {
    const bool has_note = !run_->guide().corners.empty();
    const draw::Rect card{16.0, top, 370.0, (has_note ? kNoteHeight + 26.0 : 0.0) + 62.0};
    menu.fill(card, kNoteCardColour, 10.0);
    const draw::Rect inside = card.inset(16.0);
    if (has_note) {
      const learn::CornerNote& note = run_->guide().corners[run_->corner()];
      const double to_go_m = run_->ahead_m(note.first_act_m());
      const std::string place = to_go_m > 5.0 ? fmt::format("IN {} m", 10 * std::lround(to_go_m / 10.0)) : "NOW";
      menu.text(place, {inside.x, inside.y + 4.0}, {14.0, draw::theme::kAccent, draw::Face::bold});
      draw_note(menu, {inside.x, inside.y + 20.0, inside.width, kNoteHeight}, note, settings_.mph);
    }
    const double y = inside.bottom() - 12.0;
    menu.text(paused_ ? "PAUSED" : fmt::format("SPEED {:.0f}%", 100.0 * speed_), {inside.x, y},
              {12.0, draw::theme::kDimText, draw::Face::bold});
    const draw::Rect slider{inside.x + 96.0, y - 3.0, inside.width - 104.0, 6.0};
    const double share = std::log(speed_ / kGuidedSpeeds.front()) / std::log(speed_range());
    menu.bar(slider, share, draw::theme::kAccent);
    menu.canvas().disc(menu.point_in_pixels({slider.x + share * slider.width, y}), 8.0 * menu.pixels_per_unit(),
                       draw::theme::kText);
    const double reach = menu.target_height(30.0);
    slider_px_ = menu.in_pixels({slider.x, y - reach / 2.0, slider.width, reach});
  }

  static double speed_range() { return kGuidedSpeeds.back() / kGuidedSpeeds.front(); }

  void change_speed(int step) {
    const auto faster = std::upper_bound(kGuidedSpeeds.begin(), kGuidedSpeeds.end() - 1, speed_);
    const auto slower = std::lower_bound(kGuidedSpeeds.begin() + 1, kGuidedSpeeds.end(), speed_) - 1;
    speed_ = step > 0 ? *faster : *slower;
  }

  std::vector<Button> buttons() {
    const auto skip = [this](int step) {
      return [this, step] { run_->go_to(stepped(run_->corner(), step, run_->guide().corners.size())); };
    };
    std::vector<Button> made{
        back_button("Back", [this] { screens_.close_top(); }),
        {"Space", paused_ ? "Play" : "Pause", {"key:Space", "key:P", "pad:start"}, [this] { paused_ = !paused_; }},
        {"Down", "Slower", {"key:Down", "pad:dpdown"}, [this] { change_speed(-1); }},
        {"Up", "Faster", {"key:Up", "pad:dpup"}, [this] { change_speed(1); }}};
    if (run_->guide().corners.empty()) return made;
    made.push_back({"Left", "Corner before", {"key:Left", "pad:dpleft"}, skip(-1)});
    made.push_back({"Right", "Next corner", {"key:Right", "pad:dpright"}, skip(1)});
    made.push_back({"Enter",
                    "Practise",
                    {"key:Return", "key:Keypad Enter", "key:T", "pad:a"},
                    [this] {
                      const learn::CornerGroup& group = run_->guide().group_of(run_->corner());
                      exits_.practise(run_->guide().numbers(group.first, group.last));
                    },
                    true});
    return made;
  }

  ScreenStack& screens_;
  Settings& settings_;
  Feedback& feedback_;
  StudyExits exits_;
  std::shared_ptr<GuidedRun> run_;
  ShownRun shown_;
  Buttons bar_;
  draw::Rect slider_px_;
  double speed_ = 1.0;
  bool paused_ = false;
  bool sliding_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_guided_lap(ScreenStack& screens, Settings& settings, Feedback& feedback,
                                        const PreparedDrive& course, std::size_t corner, StudyExits exits) {
  return std::make_unique<GuidedLapScreen>(screens, settings, feedback, course, corner, std::move(exits));
}

}  // namespace ortholap::app
