#include <random>

#include "app/pages/choice_rows.hpp"
#include "app/pages/course_card.hpp"
#include "app/pages/page.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

class RacePage final : public Page {
 public:
  explicit RacePage(Game& game) : Page(game, "Race"), cards_(game) {
    if (flags_.rivals == 0) flags_.rivals.reset();
  }

  void resume() override { cards_.forget(); }

 private:
  void draw_panel(Sheet& sheet, draw::Rect area) override { cards_.draw_card(sheet, area, selected_course(game_)); }

  std::vector<Row> rows() override {
    Settings& settings = game_.settings();
    return {{.label = "Start the race",
             .help = "You start last. Go when the five lights go out.",
             .activate = [this] { start(); }},
            course_row(game_),
            overridable(flags_.rivals, settings.rivals,
                        [](int& rivals) {
                          return number_row("Rivals", "They drive the same car as you, with no extra grip.", rivals, 1,
                                            sim::kMaxRivals);
                        }),
            overridable(flags_.laps, settings.race_laps,
                        [](int& laps) { return number_row("Laps", "", laps, 1, kMaxRaceLaps); }),
            overridable(flags_.difficulty, settings.difficulty,
                        [](int& percent) {
                          return percent_row("Difficulty", "From a pace that a beginner can beat, to pole pace.",
                                             percent);
                        }),
            car_row(game_),
            assists_row(game_),
            limits_row(game_)};
  }

  void start() {
    Options options = menu_options(game_);
    options.start = sim::Start::grid;
    options.rivals = flags_.rivals.value_or(game_.settings().rivals);
    options.laps = flags_.laps.value_or(game_.settings().race_laps);
    options.difficulty = flags_.difficulty.value_or(game_.settings().difficulty);
    if (!options.seed) options.seed = std::random_device{}();
    drive_selected_course(game_, options);
  }

  CourseCards cards_;
  Options flags_ = menu_options(game_);
};

}  // namespace

std::unique_ptr<Screen> make_race_page(Game& game) { return std::make_unique<RacePage>(game); }

}  // namespace ortholap::app
