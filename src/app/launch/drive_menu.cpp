#include "app/friends/friends.hpp"
#include "app/launch/game.hpp"
#include "app/pages/pages.hpp"
#include "app/play/saved_replays.hpp"
#include "app/results/race_results.hpp"
#include "app/roam/drive_trail.hpp"
#include "app/roam/street_start.hpp"
#include "app/screens/controls_card.hpp"
#include "app/screens/drive_page.hpp"

namespace ortholap::app {

DriveAddOns Game::add_ons_for(const ShownDrive& shown) {
  DriveAddOns add_ons;
  add_friends_add_ons(add_ons, shown);
  if (shown.request.part) seasons_.add_add_ons(add_ons, shown);
  if (shown.request.part == season::Part::qualifying) return add_ons;  // it has no rewinding, and no way off to a drill
  add_ladder_add_ons(add_ons, shown);
  if (!shown.request.lesson && shown.request.players == 1) add_learning_add_ons(add_ons, shown);
  if (!shown.request.course) {
    const auto move = [this, shown](const Request& request) {
      restart({shown.drive, shown.presenter, request}, sim::Start::grid);
    };
    add_ons.push_back(make_street_start(shown, settings_, {move, [this](const Request& request) { start(request); }}));
    add_ons.push_back(
        make_drive_trail(screens_, shown, [this](const course::StreetRoute& route) { make_course_of(route); }));
  }
  add_way_back(add_ons, shown);
  return add_ons;
}

DriveExits Game::exits_for(const ShownDrive& shown, const DriveAddOns& add_ons) {
  const auto restart_at_once = [this, shown] {
    restart(shown, shown.drive->world().is_race() ? sim::Start::grid : sim::Start::flying);
  };
  const auto rows = [this, shown, add_ons](bool finished) {
    std::vector<Row> made;
    const bool restart_first = !finished || shown.drive->world().is_race();
    if (restart_first) add_restart_rows(made, shown);
    for (const auto& add_on : add_ons) add_on->add_rows(made);
    add_review_rows(made, shown);
    if (!restart_first) add_restart_rows(made, shown);
    add_friends_rows(made, shown);
    add_leaving_rows(made, shown);
    return made;
  };
  const DriveMenu paused{[rows] { return rows(false); }, restart_at_once};
  const DriveMenu finished{[rows] { return rows(true); }, restart_at_once};
  DriveExits exits{.pause = [this, shown, paused] { return make_pause_page(screens_, settings_, shown, paused); },
                   .results = [this, shown, finished] { return results_screen(shown, finished); },
                   .controls =
                       [this] {
                         return seats_.players() > 1 ? make_seats_card(screens_, settings_, seats_)
                                                     : make_controls_card(screens_, settings_);
                       },
                   .restart = restart_at_once};
  if (shown.request.course)
    exits.load_photos = [this, shown] { return make_download_page(screens_, sources_, *shown.request.course, {}); };
  if (shown.request.part) {
    seasons_.take_over(exits, shown, [this, kept = std::make_shared<ShownDrive>(shown), add_ons] {
      std::vector<Row> made;
      if (kept->request.part == season::Part::practice) {
        for (const auto& add_on : add_ons) add_on->add_rows(made);
      }
      if (kept->request.part != season::Part::qualifying) add_review_rows(made, *kept);
      add_friends_rows(made, *kept);
      return made;
    });
  }
  return exits;
}

std::unique_ptr<Screen> Game::results_screen(const ShownDrive& shown, const DriveMenu& menu) {
  if (!shown.drive->world().is_race()) return make_results_page(screens_, settings_, shown, menu);
  return make_run_out_screen(screens_, shown.drive, [this, shown, menu](std::shared_ptr<const sim::World> world) {
    open_race_results(screens_, settings_, {std::move(world), shown.drive->venue().name, std::nullopt, menu});
  });
}

SeasonHost Game::season_host() {
  return {screens_,
          settings_,
          sources_,
          *this,
          [this] { return course_choice(); },
          [this](const Request& request, const std::shared_ptr<Drive>& drive) { begin(request, drive); },
          [this] { return settings_page(); }};
}

// Rows live for one input or one drawing, so they may refer to `shown`.
void Game::add_restart_rows(std::vector<Row>& rows, const ShownDrive& shown) {
  const sim::World& world = shown.drive->world();
  if (shown.drive->practice() != nullptr) {
    rows.push_back({.label = "Again", .value = settings_.bindings.hint(Action::restart), .activate = [this, &shown] {
                      restart(shown, sim::Start::flying);
                    }});
    return;
  }
  if (world.track().has_road() && !world.is_race()) {
    rows.push_back({.label = "Flying lap",
                    .value = settings_.bindings.hint(Action::restart),
                    .help = "Start again at speed, just before the line.",
                    .activate = [this, &shown] { restart(shown, sim::Start::flying); }});
  }
  rows.push_back({.label = world.is_race() ? "Race again" : "Restart from rest",
                  .activate = [this, &shown] { restart(shown, sim::Start::grid); }});
}

void Game::add_review_rows(std::vector<Row>& rows, const ShownDrive& shown) {
  const Drive& drive = *shown.drive;
  if (drive.laps().size() > (drive.last_reference() || drive.world().track().has_road() ? 0 : 1)) {
    rows.push_back(link_row(screens_, "Lap analysis", "Where your laps lost time, and why.",
                            [this, &shown] { return analysis_screen(shown); }));
  }
  rows.push_back({.label = "Watch the replay", .activate = [this, &shown] {
                    watch(std::make_shared<ReplayRun>(shown.drive->replay()), shown.presenter);
                  }});
  rows.push_back({.label = "Save the replay",
                  .help = "Watch it later, or send it to a friend to race as a ghost.",
                  .activate = [this, &drive] { screens_.hand_over(keep_replay(drive.replay())); }});
}

void Game::add_leaving_rows(std::vector<Row>& rows, const ShownDrive& shown) {
  rows.push_back(link_row(screens_, "Settings", "", [this] { return settings_page(); }));
  rows.push_back({.label = "Main menu", .activate = [this, &shown] {
                    shown.drive->save_records();
                    go_home();
                  }});
  rows = with_quit_row(std::move(rows));
}

}  // namespace ortholap::app
