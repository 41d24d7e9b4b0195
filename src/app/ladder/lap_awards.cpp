#include "app/ladder/lap_awards.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/input/controls.hpp"
#include "app/ladder/awards.hpp"
#include "app/menu/buttons.hpp"
#include "app/pages/badges.hpp"

namespace ortholap::app {
namespace {

constexpr double kCelebrationS = 7.0;
constexpr double kOfferS = 12.0;
constexpr double kAwardHeight = 104.0;
constexpr double kOfferHeight = 84.0;

void draw_confetti(MenuCanvas& menu, draw::Point from, double age_s) {
  constexpr int kPieces = 48;
  constexpr double kLifeS = 2.4;
  constexpr double kGoldenAngle = 2.399963;  // spreads the pieces evenly, with no two alike
  constexpr std::array kColours{draw::theme::kAccent, draw::theme::kYellow, draw::theme::kGreen, draw::theme::kBlue,
                                draw::theme::kText};
  if (age_s > kLifeS) return;
  const double flung = 1.0 - std::exp(-4.0 * age_s);
  for (int piece = 0; piece < kPieces; ++piece) {
    const double reach = 260.0 * std::sqrt((piece + 1.0) / kPieces) * flung;
    const draw::Point at{from.x + reach * std::cos(piece * kGoldenAngle),
                         from.y + reach * std::sin(piece * kGoldenAngle) + 30.0 * age_s * age_s};
    menu.fill({at.x, at.y, 7.0, 1.0 + 6.0 * std::abs(std::sin(9.0 * age_s + piece))},
              kColours[piece % kColours.size()].faded(std::min(1.0, 2.0 * (kLifeS - age_s))));
  }
}

class LapAwards final : public DriveAddOn {
 public:
  LapAwards(ProgressStore& progress, const Settings& settings, const Drive& drive, std::string course_key,
            std::function<void(LadderStep)> take_step)
      : progress_(progress),
        settings_(settings),
        course_key_(std::move(course_key)),
        take_step_(std::move(take_step)),
        driven_{.assists = drive.prepared().player().assists,
                .car = laps::record_name(*drive.prepared().player().car),
                .ideal_s = drive.prepared().plan->lap_time_s} {
    view::HudInfo info;
    drive.describe(info);
    driven_.record_ms = info.record_ms;
  }

  bool take(const Input& input) override {
    if (!is_offering()) return false;
    if (pressed_action(input, settings_) != Action::next_step) return buttons_.take(input);
    take_step_(*award_.offer);
    return true;
  }

  void observe(const sim::World& world, std::span<const sim::Event> events) override {
    for (const sim::Event& event : events) {
      if (event.kind == sim::Event::Kind::lap_done && event.car == world.first_human())
        finish_lap(world.cars[event.car].timing.laps.back(), world.is_race());
    }
  }

  bool celebrates() const override { return !award_.title.empty() && age_s_ < kCelebrationS / 2.0; }
  void update(double elapsed_s) override { age_s_ += elapsed_s; }

  void draw(MenuCanvas& menu) override {
    const draw::Rect area = award_area(menu);
    if (!award_.title.empty() && age_s_ < kCelebrationS)
      draw_celebration(menu, {area.x, area.y, area.width, kAwardHeight});
    buttons_.clear();
    if (is_offering())
      draw_offer(menu, {area.x, area.bottom() - kOfferHeight, area.width, kOfferHeight}, *award_.offer);
  }

  void add_rows(std::vector<Row>& rows) override {
    if (!offered_) return;
    const LadderStepInfo& next = info_of(*offered_);
    if (progress_.values().on(course_key_).has(next.step)) return;
    rows.push_back({.label = "Next step",
                    .value = std::string(next.title),
                    .help = std::string(next.task),
                    .activate = [this, step = next.step] { take_step_(step); }});
  }

 private:
  bool is_offering() const { return award_.offer && age_s_ < kOfferS; }

  void finish_lap(const sim::Lap& lap, bool in_race) {
    driven_.lap = lap;
    award_ = award_for(driven_, progress_.values().on(course_key_));
    age_s_ = 0.0;
    const bool is_new_offer = award_.offer && award_.offer != offered_;
    if (is_new_offer) offered_ = award_.offer;
    if (!is_new_offer || in_race) award_.offer.reset();
    if (lap.can_set_record()) driven_.record_ms = std::min(lap.time_ms, driven_.record_ms.value_or(lap.time_ms));
    const CourseProgress earned = earned_by(lap, driven_.assists, driven_.car, driven_.ideal_s);
    if (earned != CourseProgress{}) progress_.add({.courses = {{course_key_, earned}}});
  }

  void draw_celebration(MenuCanvas& menu, draw::Rect box) const {
    constexpr double kSlideS = 0.25;
    box.x += (menu.width() - box.x) *
             std::pow(1.0 - std::min({1.0, age_s_ / kSlideS, (kCelebrationS - age_s_) / kSlideS}), 2.0);
    const bool has_medal = award_.medal != laps::Medal::none;
    const draw::Colour colour = has_medal ? medal_colour(award_.medal) : draw::theme::kPurple;
    const draw::Point emblem{box.x + 44.0, box.centre().y + 8.0};
    if (!settings_.reduce_motion) draw_confetti(menu, emblem, age_s_);
    menu.fill(box, draw::theme::kPanel.faded(1.15), 8.0);
    menu.outline(box, colour, 8.0);
    if (has_medal) {
      draw_medal(menu, emblem, 27.0, award_.medal);
    } else {
      draw_ladder(menu, {emblem.x - 27.0, emblem.y - 30.0, 58.0, 42.0}, progress_.values().on(course_key_), colour);
    }
    menu.text(award_.title, {box.x + 88.0, box.y + 26.0},
              {.size_px = 28.0, .colour = colour, .face = draw::Face::display});
    menu.text(award_.detail, {box.x + 88.0, box.y + 54.0},
              {.size_px = 14.0, .max_width_px = box.width - 98.0, .wrap = true});
  }

  void draw_offer(MenuCanvas& menu, draw::Rect box, LadderStep step) {
    menu.fill(box, draw::theme::kPanel.faded(1.15), 8.0);
    menu.text("Ready for the next step?", {box.x + 12.0, box.y + 20.0}, {.size_px = 16.0});
    buttons_.draw(menu, {box.x + 10.0, box.y + 38.0, box.width - 20.0, 36.0},
                  settings_.bindings.hint(Action::next_step), info_of(step).title, [this, step] { take_step_(step); });
  }

  ProgressStore& progress_;
  const Settings& settings_;
  std::string course_key_;
  std::function<void(LadderStep)> take_step_;
  AwardedLap driven_;
  Award award_;
  std::optional<LadderStep> offered_;  // the last, which the pause page keeps
  double age_s_ = 0.0;                 // of the award
  Buttons buttons_;
};

}  // namespace

draw::Rect award_area(const MenuCanvas& menu) {
  constexpr double kWidth = 300.0;
  constexpr double kHeight = kAwardHeight + 6.0 + kOfferHeight;
  constexpr double kDashboardHeight = 220.0;  // with the next corner
  const bool buttons_at_edge = menu.touch() && menu.height() > menu.width();
  const double top = menu.compact() ? 10.0 : std::min(300.0, menu.height() - kDashboardHeight - kHeight);
  return {menu.width() - kWidth - (buttons_at_edge ? 72.0 : 16.0), top, kWidth, kHeight};
}

std::shared_ptr<DriveAddOn> make_lap_awards(ProgressStore& progress, const Settings& settings, const Drive& drive,
                                            std::string course_key, std::function<void(LadderStep)> take_step) {
  return std::make_shared<LapAwards>(progress, settings, drive, std::move(course_key), std::move(take_step));
}

}  // namespace ortholap::app
