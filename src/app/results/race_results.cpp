#include "app/results/race_results.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "app/input/controls.hpp"
#include "app/menu/sliced_screen.hpp"
#include "app/menu/tabbed_page.hpp"
#include "app/play/players.hpp"
#include "app/results/podium.hpp"
#include "app/results/sheets.hpp"
#include "app/screens/run_table.hpp"

namespace ortholap::app {
namespace {

class RaceResultsPage final : public TabbedPage {
 public:
  RaceResultsPage(ScreenStack& screens, const Settings& settings, RaceReview review, Ceremony ceremony)
      : TabbedPage(screens, "Results", review.occasion),
        settings_(settings),
        review_(std::move(review)),
        ceremony_(std::move(ceremony)) {}

  void take(const Input& input) override {
    if (review_.menu.restart && pressed_action(input, settings_) == Action::restart) return review_.menu.restart();
    TabbedPage::take(input);
  }

 private:
  bool has_back() const override { return false; }
  std::vector<Row> rows() override { return review_.menu.rows(); }

  double draw_above_rows(MenuCanvas& menu, draw::Rect column) override {
    if (menu.narrow()) return 0.0;
    menu.text(ceremony_.headline, {column.x, column.y + 15.0},
              {28.0, fortune_colour(ceremony_.fortune), draw::Face::display, draw::Align::left, column.width});
    const draw::Rect words =
        menu.text(ceremony_.detail, {column.x, column.y + 46.0},
                  {.size_px = 16.0, .colour = draw::theme::kDimText, .max_width_px = column.width, .wrap = true});
    return words.bottom() + 10.0 - column.y;
  }

  std::vector<Tab> tabs() override {
    const auto of_world = [this](auto sheet) {
      return [this, sheet](MenuCanvas& menu, draw::Rect area) { sheet(menu, area, *review_.world); };
    };
    return {{"Order", [this](MenuCanvas& menu,
                             draw::Rect area) { draw_standings(menu, area, *review_.world, review_.scores_as); }},
            {"Lap chart", of_world(draw_lap_chart)},
            {"Stints", of_world(draw_stints)},
            {"Penalties", of_world(draw_penalties)}};
  }

  const Settings& settings_;
  RaceReview review_;
  Ceremony ceremony_;
};

double share_raced(const sim::World& world) {
  double share = 1.0;
  for (const sim::Car& car : world.cars) {
    if (!car.done()) share = std::min(share, car.progress_m / (world.total_laps() * world.track().length_m()));
  }
  return share;
}

std::unique_ptr<Screen> finish_with(ScreenStack& screens, const std::shared_ptr<const sim::World>& world,
                                    std::function<bool()> step, RaceEnding then, bool can_cancel) {
  return make_sliced_screen(screens,
                            {"The others are finishing", std::move(step), [world] { return share_raced(*world); },
                             [world, then = std::move(then)] { then(world); }, can_cancel});
}

}  // namespace

void open_race_results(ScreenStack& screens, const Settings& settings, RaceReview review) {
  const Ceremony ceremony = race_ceremony(*review.world, review.occasion, review.scores_as);
  screens.open(std::make_unique<RaceResultsPage>(screens, settings, std::move(review), ceremony));
  screens.open(make_podium(screens, ceremony, settings.reduce_motion));
}

std::unique_ptr<Screen> make_run_out_screen(ScreenStack& screens, const std::shared_ptr<Drive>& drive,
                                            RaceEnding then) {
  const auto step = [drive] {
    drive->advance(sim::kTickS, [](const sim::World& /*world*/, std::span<const sim::Event> /*events*/) {});
    return !drive->over();
  };
  return finish_with(screens, {drive, &drive->world()}, step, std::move(then), false);
}

std::unique_ptr<Screen> make_retiring_screen(ScreenStack& screens, sim::World world, RaceEnding then) {
  for (const int player : human_cars(world.setup)) {
    sim::Car& car = world.cars[player];
    car.retired = !car.finish_ms;
    car.timing.running = false;
  }
  const auto rest = std::make_shared<sim::Simulation>(std::move(world));
  const auto step = [rest] {
    rest->tick_humans({});
    return !sim::is_over(rest->world());
  };
  return finish_with(screens, {rest, &rest->world()}, step, std::move(then), true);
}

}  // namespace ortholap::app
