#include <algorithm>
#include <random>
#include <utility>

#include "app/pages/car_choice.hpp"
#include "app/pages/choice_rows.hpp"
#include "app/pages/course_card.hpp"
#include "app/pages/difficulty_advice.hpp"
#include "app/pages/driver_lines.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

class RacePage final : public Page {
 public:
  RacePage(ScreenStack& screens, CourseChoice choice, const GroundSources& sources, const Launcher& launcher,
           std::function<void(const Request&)> start)
      : Page(screens, "Race"),
        choice_(choice),
        sources_(sources),
        launcher_(launcher),
        start_(std::move(start)),
        cards_(choice, sources),
        advice_(choice, sources) {}

  void resume() override { cards_.refresh(); }
  bool update(double /*elapsed_s*/) override { return std::max(cards_.update(), advice_.update()); }

 private:
  void draw_panel(MenuCanvas& menu, draw::Rect area) override { cards_.draw_card(menu, area, choice_.selected()); }

  std::vector<Row> rows() override {
    Settings& settings = choice_.settings;
    std::vector<Row> made{{.label = "Start the race",
                           .help = "Go when the five lights go out.",
                           .activate = [this] { start_(race_request()); }},
                          course_row(screens_, choice_, sources_),
                          players_row(settings),
                          rivals_row(settings.rivals, settings.players),
                          number_row("Laps", "", settings.race_laps, 1, kMaxRaceLaps),
                          advice_.row(settings.difficulty, &choice_.selected(), peek_car(settings.car)),
                          grid_row(),
                          car_row(settings.car),
                          assists_row(settings),
                          limits_row(settings)};
    for (Row& row : condition_rows(settings)) made.push_back(std::move(row));
    return made;
  }

  int rivals() const { return rivals_beside(choice_.settings.players, choice_.settings.rivals); }

  // Last comes round after the slot before it, and stays last however many rivals there are.
  Row grid_row() {
    int& position = choice_.settings.grid_position;
    const int shown = position > rivals() ? 0 : position;
    return {.label = "Grid slot",
            .value = shown == 0   ? "Last"
                     : shown == 1 ? "Pole"
                                  : ordinal(shown),
            .help = "Where you start. To earn it by qualifying, drive a weekend.",
            .adjust = [this, &position, shown](int step) {
              position = static_cast<int>(stepped(shown, step, rivals() + 1));
            }};
  }

  Request race_request() const {
    Request request = launcher_.draft();
    request.course = choice_.selected();
    request.start = sim::Start::grid;
    request.players = choice_.settings.players;
    request.rivals = rivals();
    if (choice_.settings.grid_position > 0) request.grid_slot = choice_.settings.grid_position - 1;
    request.laps = choice_.settings.race_laps;
    request.difficulty = choice_.settings.difficulty;
    request.weather = choice_.settings.weather;
    if (choice_.settings.tyre_wear) request.grand_prix_laps = request.laps;
    request.damage = choice_.settings.damage;
    if (!request.seed) request.seed = std::random_device{}();
    return request;
  }

  CourseChoice choice_;
  const GroundSources& sources_;
  const Launcher& launcher_;
  std::function<void(const Request&)> start_;
  CourseCards cards_;
  DifficultyAdvice advice_;
};

}  // namespace

std::unique_ptr<Screen> make_race_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                       const Launcher& launcher, std::function<void(const Request&)> start) {
  return std::make_unique<RacePage>(screens, choice, sources, launcher, std::move(start));
}

}  // namespace ortholap::app
