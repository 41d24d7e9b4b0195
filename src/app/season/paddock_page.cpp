#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>
#include <utility>
#include <vector>

#include "app/menu/question_page.hpp"
#include "app/menu/tabbed_page.hpp"
#include "app/pages/choice_rows.hpp"
#include "app/pages/course_card.hpp"
#include "app/pages/difficulty_advice.hpp"
#include "app/pages/driver_lines.hpp"
#include "app/play/wording.hpp"
#include "app/results/podium.hpp"
#include "app/season/pages.hpp"
#include "app/season/season_tables.hpp"
#include "cars/garage.hpp"
#include "season/points.hpp"

namespace ortholap::app {
namespace {

using season::Part;

std::string who_is(const season::Season& season, int player) {
  return season.players() == 1 ? "You are" : season.field[player].name + " is";
}

// Where the players stand: on the grid once it is set, and otherwise in the table.
std::string standing_text(const season::Season& season, std::optional<season::Session> next) {
  std::string text;
  const std::vector<season::Score> table = season::drivers_table(season);
  const bool on_grid = next && !season.rounds[next->round].qualifying.empty();
  for (int player = 0; player < season.players(); ++player) {
    if (on_grid) {
      const int slot = season::grid_of(season, next->round)[player].grid_slot;
      text +=
          fmt::format("{} {}. ", who_is(season, player), slot == 0 ? "on pole" : ordinal(slot + 1) + " on the grid");
    } else if (table.front().points > 0 && season.rounds.size() > 1) {
      const auto own =
          std::find_if(table.begin(), table.end(), [&](const season::Score& each) { return each.driver == player; });
      const bool leads = own == table.begin();
      text += fmt::format("{} {}, {} {}. ", who_is(season, player), ordinal(static_cast<int>(own - table.begin()) + 1),
                          counted(table[0].points - (leads ? table[1] : *own).points, "point"),
                          leads ? "ahead" : "behind the leader");
    }
  }
  if (const std::optional<int> champion = season::champion(season); champion && season.rounds.size() > 1)
    text += (*champion < season.players() ? who_is(season, *champion) : season.field[*champion].name + " is") +
            " champion.";
  return text;
}

class PaddockPage final : public TabbedPage {
 public:
  PaddockPage(ScreenStack& screens, CourseChoice choice, const GroundSources& sources, season::Store& store,
              PaddockExits exits, const std::string& first_tab)
      : TabbedPage(screens, store.season()->title, store.season()->car->name),
        choice_(choice),
        store_(store),
        exits_(std::move(exits)),
        card_settings_(choice.settings),
        cards_({choice.catalogue, choice.calendars, choice.progress, card_settings_}, sources),
        advice_(choice, sources),
        difficulty_(played().rules.difficulty) {
    tab_name_ = first_tab;
    if (cars::is_shipped(*played().car)) card_settings_.car = played().car->id;
  }

  bool update(double /*elapsed_s*/) override { return std::max(cards_.update(), advice_.update()); }

  void take(const Input& input) override {
    TabbedPage::take(input);
    card_settings_.assists = choice_.settings.assists;
    if (difficulty_ == played().rules.difficulty) return;
    season::Season changed = played();
    changed.rules.difficulty = difficulty_;
    store_.keep(std::move(changed));
  }

 private:
  const season::Season& played() const { return *store_.season(); }
  bool is_weekend() const { return played().rounds.size() == 1; }
  const course::Course* course_of(const season::Round& round) const {
    return course::course_named(choice_.catalogue, round.course);
  }

  double draw_above_rows(MenuCanvas& menu, draw::Rect column) override {
    const std::optional<season::Session> next = season::next_session(played());
    std::string heading = is_weekend() ? "The weekend is over" : "The season is over";
    if (next) {
      const std::string& name = played().rounds[next->round].name;
      heading = is_weekend() ? name : fmt::format("{}/{}  {}", next->round + 1, played().rounds.size(), name);
    }
    menu.text(heading, {column.x, column.y + 15.0},
              {.size_px = menu.narrow() ? 22.0 : 28.0, .face = draw::Face::display, .max_width_px = column.width});
    const std::string standing = standing_text(played(), next);
    if (standing.empty()) return 40.0;
    const draw::TextStyle style{
        .size_px = 17.0, .colour = draw::theme::kAccent, .max_width_px = column.width, .wrap = true};
    return menu.text(standing, {column.x, column.y + 46.0}, style).bottom() + 10.0 - column.y;
  }

  std::vector<Row> rows() override {
    const std::optional<season::Session> next = season::next_session(played());
    std::vector<Row> made = next ? session_rows(*next) : closing_rows();
    made.push_back(
        {.label = "Main menu", .help = "You can go on later from here.", .activate = [this] { screens_.close_top(); }});
    return made;
  }

  std::vector<Row> closing_rows() {
    std::vector<Row> made{link_row(screens_, is_weekend() ? "Another weekend" : "Another season", "", exits_.another)};
    if (!is_weekend() && season::champion(played()))
      made.push_back(link_row(screens_, "The champion", "", [this] { return ceremony(); }));
    return made;
  }

  std::unique_ptr<Screen> ceremony() {
    return make_podium(screens_, season_ceremony(played()), choice_.settings.reduce_motion);
  }

  std::vector<Row> session_rows(season::Session next) {
    std::vector<Row> made{next_row(next)};
    if (!store_.has_race()) add_preparing_rows(made, next);
    if (is_weekend()) return made;
    made.push_back(
        link_row(screens_, "Cancel this round", "Go on to the next. Nobody scores in its race.", [this, next] {
          return make_question_page(screens_, "Cancel this round?", "Nobody scores in its race.",
                                    [this, next] { cancel(next.round); });
        }));
    return made;
  }

  void add_preparing_rows(std::vector<Row>& made, season::Session next) {
    made.push_back({.label = "Practice", .help = "Lap freely. It counts for nothing.", .activate = [this] {
                      exits_.drive(Part::practice, std::nullopt);
                    }});
    if (next.part == Part::qualifying) {
      made.push_back(link_row(screens_, "Skip qualifying", "You start last.", [this] {
        return make_question_page(screens_, "Skip qualifying?", "You start last.", exits_.skip_qualifying);
      }));
    } else if (played().rules.tyre_wear || played().rules.weather != sim::Weather::dry) {
      made.push_back(tyres_row());
    }
    made.push_back(advice_.row(difficulty_, course_of(played().rounds[next.round]), played().car));
    made.push_back(assists_row(choice_.settings));
  }

  Row next_row(season::Session next) {
    const season::Rules& rules = played().rules;
    const auto drive = [this, next] { exits_.drive(next.part, tyres_); };
    if (next.part == Part::qualifying) {
      const bool timed = rules.qualifying == season::Qualifying::timed;
      return {.label = "Qualifying",
              .value = timed ? "Timed" : "One shot",
              .help = timed ? "Your best lap sets your place on the grid. A lap that begins in time may be finished."
                            : "One flying lap sets your place on the grid. Stay on the track, or it is void.",
              .activate = drive};
    }
    const std::string what = next.part == Part::sprint ? "sprint" : "race";
    return {.label = (store_.has_race() ? "Resume the " : "Start the ") + what,
            .value = counted(season::laps_of(rules, played().rounds[next.round], next.part), "lap"),
            .help = store_.has_race() ? "It goes on from where you left it, after a countdown."
                                      : "Go when the five lights go out.",
            .activate = drive};
  }

  Row tyres_row() {
    static constexpr std::array<std::string_view, 6> kLabels{"To suit the race", "Soft", "Medium", "Hard",
                                                             "Intermediate",     "Wet"};
    const std::size_t index = tyres_ ? static_cast<std::size_t>(*tyres_) + 1 : 0;
    return {.label = "Tyres",
            .value = std::string(kLabels[index]),
            .help = "The set that you start on. Softer is quicker, and wears sooner.",
            .adjust = [this, index](int step) {
              const std::size_t chosen = stepped(index, step, kLabels.size());
              tyres_ = chosen == 0 ? std::nullopt : std::optional(sim::kCompounds[chosen - 1]);
            }};
  }

  void cancel(int round) {
    season::Season changed = played();
    changed.rounds[round].cancelled = true;
    store_.keep(std::move(changed));
    list_.selected = 0;
    if (!season::next_session(played()) && season::champion(played())) screens_.open(ceremony());
  }

  std::vector<Tab> tabs() override {
    const season::Season& now = played();
    const std::optional<season::Session> next = season::next_session(now);
    const auto order_tab = [&now](const char* name, const season::Order& order, Part part) {
      return Tab{name, [&now, &order, part](MenuCanvas& menu, draw::Rect area) {
                   draw_order(menu, area, now.field, order, part);
                 }};
    };
    const auto raced = std::find_if(now.rounds.rbegin(), now.rounds.rend(),
                                    [](const season::Round& round) { return !round.race.empty(); });
    std::vector<Tab> made;
    if (next)
      made.push_back({"Course", [this, &now, next](MenuCanvas& menu, draw::Rect area) {
                        draw_course(menu, area, now.rounds[next->round]);
                      }});
    if (next && !now.rounds[next->round].qualifying.empty()) {
      made.push_back(order_tab("Grid", now.rounds[next->round].qualifying, Part::qualifying));
    } else if (raced != now.rounds.rend()) {
      made.push_back(order_tab("Last race", raced->race, Part::race));
    }
    if (is_weekend() && !made.empty()) return made;
    made.push_back({"Drivers", [&now](MenuCanvas& menu, draw::Rect area) { draw_drivers_table(menu, area, now); }});
    made.push_back({"Teams", [&now](MenuCanvas& menu, draw::Rect area) { draw_teams_table(menu, area, now); }});
    made.push_back({"Rounds", [&now, next](MenuCanvas& menu, draw::Rect area) {
                      draw_rounds(menu, area, now, next ? next->round : static_cast<int>(now.rounds.size()));
                    }});
    return made;
  }

  void draw_course(MenuCanvas& menu, draw::Rect area, const season::Round& round) {
    if (const course::Course* course = course_of(round)) return cards_.draw_card(menu, area, *course);
    draw_notes(menu, area, "The course is gone",
               {round.course + " is no longer among your courses. Add it again to race there."});
  }

  CourseChoice choice_;
  season::Store& store_;
  PaddockExits exits_;
  Settings card_settings_;  // with the season's car, whose records the card shows
  CourseCards cards_;
  DifficultyAdvice advice_;
  int difficulty_;
  std::optional<sim::Compound> tyres_;
};

}  // namespace

std::unique_ptr<Screen> make_paddock_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                          season::Store& store, PaddockExits exits, const std::string& first_tab) {
  return std::make_unique<PaddockPage>(screens, choice, sources, store, std::move(exits), first_tab);
}

}  // namespace ortholap::app
