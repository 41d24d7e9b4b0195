#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <random>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "app/pages/car_choice.hpp"
#include "app/pages/choice_rows.hpp"
#include "app/pages/course_card.hpp"
#include "app/pages/difficulty_advice.hpp"
#include "app/play/wording.hpp"
#include "app/season/pages.hpp"
#include "app/season/season_tables.hpp"
#include "cars/garage.hpp"
#include "io/error.hpp"
#include "season/schedules.hpp"

namespace ortholap::app {
namespace {

constexpr std::array kDistancePercents{1, 3, 5, 10, 15, 25, 35, 50, 75, 100};

class SetupPage final : public Page {
 public:
  SetupPage(ScreenStack& screens, CourseChoice choice, const GroundSources& sources, Span span,
            std::function<void(season::Season)> begin)
      : Page(screens, span == Span::season ? "New season" : "New weekend"),
        choice_(choice),
        settings_(choice.settings),
        sources_(sources),
        span_(span),
        begin_(std::move(begin)),
        cards_(choice, sources),
        advice_(choice, sources) {}

  void resume() override {
    cards_.refresh();
    schedules_.clear();
  }
  bool update(double /*elapsed_s*/) override { return std::max(cards_.update(), advice_.update()); }

 private:
  const season::Schedule& schedule() {
    if (span_ == Span::weekend) {
      const course::Course& course = choice_.selected();
      if (schedules_.empty() || schedules_.front().key != course.id) {
        schedules_ = {{course.id, "Weekend"}};
        if (season::can_hold_race(course)) schedules_.front().rounds = {season::round_at(course, choice_.calendars)};
      }
      return schedules_.front();
    }
    if (schedules_.empty())
      schedules_ = season::schedules(choice_.catalogue, choice_.calendars, settings_.own_calendar);
    const auto chosen = std::find_if(schedules_.begin(), schedules_.end(),
                                     [this](const season::Schedule& each) { return each.key == settings_.calendar; });
    return chosen != schedules_.end() ? *chosen : schedules_.front();
  }

  const std::string& car_choice() { return schedule().car.empty() ? settings_.car : schedule().car; }
  int rivals() const { return rivals_beside(settings_.players, rivals_); }

  // With no car and no field yet.
  season::Season outline() {
    season::Season made{.title = schedule().title,
                        .rules = {settings_.distance_percent, settings_.qualifying, settings_.difficulty,
                                  settings_.weather, settings_.tyre_wear, settings_.damage},
                        .rounds = schedule().rounds};
    for (season::Round& round : made.rounds) round.has_sprint = round.has_sprint && settings_.sprints;
    return made;
  }

  void start() {
    season::Season made = outline();
    if (made.rounds.empty()) {
      throw io::InputError(span_ == Span::season ? "Your list is empty; add a course to it"
                                                 : "Rivals need a course with a centreline; choose another");
    }
    made.seed = std::random_device{}();
    made.car = cars::open_car(car_choice());
    made.field = season::make_field(season::shipped_teams(), std::span(settings_.people).first(settings_.players),
                                    rivals(), made.seed);
    begin_(std::move(made));
  }

  std::vector<Row> rows() override {
    static constexpr std::array<std::string_view, 3> kFormats{"One shot", "Timed", "None"};
    std::vector<Row> made{{.label = span_ == Span::season ? "Start the season" : "Start the weekend",
                           .help = "It is saved as you go, so you can stop at any time.",
                           .activate = [this] { start(); }}};
    made.push_back(span_ == Span::season ? calendar_row() : course_row(screens_, choice_, sources_));
    if (span_ == Span::season && schedule().key == season::kOwnList) {
      made.push_back(link_row(screens_, "Edit the list", "Add, change and remove its courses.",
                              [this] { return make_own_list_page(screens_, choice_, sources_); }));
    }
    const std::vector<season::Round>& rounds = schedule().rounds;
    if (schedule().car.empty()) made.push_back(car_row(settings_.car));
    if (std::any_of(rounds.begin(), rounds.end(), [](const season::Round& round) { return round.has_sprint; }))
      made.push_back(switch_row("Sprints", "A third of the distance, for up to 8 points.", settings_.sprints));
    made.push_back(distance_row());
    made.push_back(choice_row("Qualifying", "One flying lap; or a few minutes to set your best; or you start last.",
                              settings_.qualifying, kFormats));
    made.push_back(advice_.row(settings_.difficulty, span_ == Span::weekend ? &choice_.selected() : nullptr,
                               peek_car(car_choice())));
    made.push_back(players_row(settings_));
    made.push_back(rivals_row(rivals_, settings_.players));
    for (Row& row : condition_rows(settings_)) made.push_back(std::move(row));
    made.push_back(driver_row(screens_, settings_));
    return made;
  }

  Row calendar_row() {
    const season::Schedule& chosen = schedule();
    const sim::CarPtr car = chosen.car.empty() ? nullptr : peek_car(chosen.car);
    return {.label = "Calendar",
            .value = chosen.title,
            .help = fmt::format("{}, in {}.", counted(std::ssize(chosen.rounds), "round"),
                                car ? "the " + car->name : "the car that you choose"),
            .adjust = [this, index = &chosen - schedules_.data()](int step) {
              settings_.calendar = schedules_[stepped(index, step, schedules_.size())].key;
            }};
  }

  Row distance_row() {
    const season::Season made = outline();
    int& percent = settings_.distance_percent;
    const bool one = made.rounds.size() == 1;
    return {.label = "Distance",
            .value = fmt::format(
                "{}%{}", percent,
                one ? ", " + counted(season::laps_of(made.rules, made.rounds[0], season::Part::race), "lap") : ""),
            .help = "A share of the real race. Tyres wear faster to match.",
            .adjust = [&percent](int step) {
              percent = step > 0
                            ? *std::upper_bound(kDistancePercents.begin(), kDistancePercents.end() - 1, percent)
                            : *(std::lower_bound(kDistancePercents.begin() + 1, kDistancePercents.end(), percent) - 1);
            }};
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    if (span_ == Span::weekend) return cards_.draw_card(menu, area, choice_.selected());
    if (schedule().rounds.empty())
      return draw_notes(menu, area, "No rounds yet", {"Edit the list to add courses. Your own can be among them."});
    draw_rounds(menu, area, outline(), -1);
  }

  CourseChoice choice_;
  Settings& settings_;
  const GroundSources& sources_;
  Span span_;
  std::function<void(season::Season)> begin_;
  CourseCards cards_;
  DifficultyAdvice advice_;
  std::vector<season::Schedule> schedules_;  // kept, since a user's course must be measured
  int rivals_ = sim::kMaxRivals;
};

}  // namespace

std::unique_ptr<Screen> make_setup_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                        Span span, std::function<void(season::Season)> begin) {
  return std::make_unique<SetupPage>(screens, choice, sources, span, std::move(begin));
}

}  // namespace ortholap::app
