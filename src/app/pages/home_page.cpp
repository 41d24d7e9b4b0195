#include "app/pages/choice_rows.hpp"
#include "app/pages/course_card.hpp"
#include "app/pages/page.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

class HomePage final : public Page {
 public:
  explicit HomePage(Game& game) : Page(game, "ORTHOLAP", "Real circuits, true scale, true speed"), cards_(game) {
    if (!game.catalogue().problems.empty()) game.notify(game.catalogue().problems.front());
  }

  void resume() override { cards_.forget(); }

 private:
  bool has_back() const override { return false; }
  void draw_panel(Sheet& sheet, draw::Rect area) override { cards_.draw_card(sheet, area, selected_course(game_)); }

  std::vector<Row> rows() override {
    return {{.label = "Time trial",
             .help = "Lap alone, against the clock and your ghost.",
             .activate = [this] { drive_selected_course(game_, solo_options(game_)); }},
            link_row("Race", "Start last, and race up to 19 rivals.", make_race_page),
            course_row(game_),
            car_row(game_),
            link_row("Free roam", "Drive anywhere on Earth.", make_roam_page),
            link_row("Load photos", "Store this course's photos, to play it with no network.",
                     [](Game& game) { return make_download_page(game, selected_course(game), {}); }),
            link_row("Replays", "Watch a saved run, or race it as a ghost.", make_replays_page),
            link_row("Settings", "Assists, controls, picture, sound and imagery.", make_settings_page),
            {.label = "Quit", .activate = [this] { game_.quit(); }}};
  }

  CourseCards cards_;
};

}  // namespace

std::unique_ptr<Screen> make_home_page(Game& game) { return std::make_unique<HomePage>(game); }

}  // namespace ortholap::app
