#include "app/pages/outing_page.hpp"

#include "app/pages/pages.hpp"
#include "app/pages/run_table.hpp"
#include "app/play/saved_replays.hpp"
#include "app/screens/analysis_screen.hpp"
#include "app/screens/replay_screen.hpp"

namespace ortholap::app {

OutingPage::OutingPage(Game& game, std::string title, Outing outing)
    : Page(game, std::move(title), outing.drive->venue().name), outing_(std::move(outing)) {}

void OutingPage::take(const Input& input) {
  if (pressed_action(input, game_.settings()) == Action::restart) return restart_at_once(game_, outing_);
  Page::take(input);
}

void OutingPage::draw_panel(Sheet& sheet, draw::Rect area) { draw_run_table(sheet, area, *outing_.drive); }

void OutingPage::add_restart_rows(std::vector<Row>& rows) {
  const sim::World& world = outing_.drive->world();
  if (world.track().has_road() && !world.is_race()) {
    rows.push_back({.label = "Flying lap",
                    .value = game_.settings().bindings.hint(Action::restart),
                    .help = "Start again at speed, just before the line.",
                    .activate = [this] { restart_drive(game_, outing_, sim::Start::flying); }});
  }
  rows.push_back({.label = world.is_race() ? "Race again" : "Restart from rest",
                  .activate = [this] { restart_drive(game_, outing_, sim::Start::grid); }});
}

void OutingPage::add_review_rows(std::vector<Row>& rows) {
  const Drive& drive = *outing_.drive;
  if (drive.last_lap()) {
    rows.push_back(link_row("Lap analysis", "Where your last lap lost time, and why.", [&drive](Game& game) {
      return make_analysis_screen(game, *drive.last_lap(), drive.venue());
    }));
  }
  rows.push_back(link_row("Watch the replay", "", [this, &drive](Game& game) {
    return make_replay_screen(game, std::make_shared<ReplayRun>(drive.replay()), outing_.presenter, ReplayExit::back);
  }));
  rows.push_back({.label = "Save the replay",
                  .help = "Watch it later, or send it to a friend to race as a ghost.",
                  .activate = [this, &drive] { game_.notify("Saved as " + keep_replay(drive.replay()).string()); }});
}

void OutingPage::add_leaving_rows(std::vector<Row>& rows) {
  rows.push_back(link_row("Settings", "", make_settings_page));
  rows.push_back({.label = "Main menu", .activate = [this] {
                    outing_.drive->save_records();
                    game_.replace_all(make_home_page(game_));
                  }});
  rows.push_back({.label = "Quit", .activate = [this] { game_.quit(); }});
}

}  // namespace ortholap::app
