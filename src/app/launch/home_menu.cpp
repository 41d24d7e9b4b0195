#include <random>

#include "app/launch/game.hpp"
#include "app/launch/workshop.hpp"
#include "app/menu/waiting_screen.hpp"
#include "app/pages/choice_rows.hpp"
#include "app/pages/course_facts.hpp"
#include "app/pages/pages.hpp"
#include "app/roam/roam_page.hpp"
#include "platform/page.hpp"

namespace ortholap::app {

void Game::go_home() {
  if (loop_) PageLink::show_address("", "");
  if (workshop_) workshop_->away = Workshop::Away::no;
  screens_.replace_all(make_home_page(screens_, course_choice(), sources_, [this] { return home_rows(); }));
  if (!catalogue().problems.empty()) screens_.notify(catalogue().problems.front());
}

// Thirteen rows fit the smallest window, so anything more goes on a page behind one of them.
std::vector<Row> Game::home_rows() {
  const int players = options_.players.value_or(1);
  const auto time_trial = [this] { start_after_photo_offer(time_trial_on(course_choice().selected())); };
  const auto group = [this](const std::string& title, std::string contents, std::string help, const RowMaker& rows) {
    Row row = link_row(screens_, title, std::move(help), [this, title, rows] {
      return make_course_menu(screens_, title, course_choice(), sources_, rows);
    });
    row.value = std::move(contents);
    return row;
  };
  return with_quit_row({
      {.label = "Time trial", .help = "Lap alone, against the clock and your ghost.", .activate = time_trial},
      for_players(players, race_row()),
      course_row(screens_, course_choice(), sources_),
      car_row(settings_.car),
      link_row(screens_, "Free roam", "Drive anywhere on Earth.",
               [this] { return make_roam_page(screens_, settings_, *this); }),
      for_players(players, seasons_.home_row()),
      two_players_row(),
      daily_row(),
      {.label = "Map and editor",
       .help = "Click a route through any streets and race on it, or edit any course.",
       .activate = [this] { open_map(); }},
      group("Learn", "Guide, ladder, next Grand Prix", "Learn a circuit corner by corner, and step by step.",
            [this] { return learning_rows(); }),
      group("Library", "Replays, own laps, export",
            "Your replays and loggers' files, and what is stored for playing offline.",
            [this] { return library_rows(); }),
      link_row(screens_, "Settings", "Assists, controls, picture, sound, photos and map.",
               [this] { return settings_page(); }),
  });
}

// A page is left by closing its tab, and has most need of the room that full screen gives.
std::vector<Row> Game::with_quit_row(std::vector<Row> rows) {
  rows.push_back(platform::has_page() ? switch_row("Full screen", "", settings_.full_screen)
                                      : Row{.label = "Quit", .activate = [this] { screens_.quit(); }});
  return rows;
}

Row Game::race_row() {
  return link_row(screens_, "Race", "A quick race against up to 19 rivals.", [this] {
    return make_race_page(screens_, course_choice(), sources_, *this,
                          [this](const Request& request) { start_after_photo_offer(request); });
  });
}

std::vector<Row> Game::learning_rows() {
  std::vector<Row> rows{
      {.label = "Guide and practice",
       .help = "Learn the course corner by corner, watch a guided lap, and drive one corner over and over.",
       .activate = [this] { open_guide(course_choice().selected()); }},
      link_row(screens_, "Ladder", "A first lesson, and five steps from full help to knowing this course.",
               [this] { return ladder_page(); }),
      course_row(screens_, course_choice(), sources_)};
  add_next_grand_prix_row(rows);
  return rows;
}

std::vector<Row> Game::library_rows() {
  std::vector<Row> rows{
      link_row(screens_, "Replays", "Watch a saved run, or race it as a ghost.",
               [this] {
                 return make_replays_page(screens_, catalogue(), *this,
                                          [this](const std::string& file) { watch_file(file); });
               }),
      {.label = "Your own laps",
       .help = "Open a logger's file from a track day or a kart race; or a replay, or a course.",
       .activate = [this] { choose_file(FileWanted::laps); }},
      link_row(screens_, "Store the ground", "Store this course's photos and map, to play it with no network.",
               [this] { return make_download_page(screens_, sources_, course_choice().selected(), {}); }),
      link_row(screens_, "Export and import", "Take all that is yours to another computer or browser.",
               [this] { return transfer_page(); }),
  };
  if (platform::has_page())
    rows.push_back({.label = "Licences",
                    .help = "Of the game, its libraries and its fonts.",
                    .activate = PageLink::show_licences});
  return rows;
}

// A course with no racing line to arrive on always starts from rest.
Request Game::time_trial_on(const course::Course& course) const {
  Request request = draft();
  request.course = course;
  if (!course.centreline.empty()) request.start = settings_.trial_start;
  request.weather = settings_.trial_weather;
  if (request.weather == sim::Weather::changing && !request.seed) request.seed = std::random_device{}();
  request.countdown = !request.scripted;
  return request;
}

// A source that is known to be slow is worth loading before the first lap.
void Game::start_after_photo_offer(const Request& request) {
  const auto status = std::make_shared<tiles::ImageryStatus>();
  const auto read_status = [status, request, imagery = sources_.imagery()] {
    *status = tiles::ImageryGuide(imagery).status(area_of(*request.course));
  };
  screens_.open(make_waiting_screen(screens_, request.course->name, read_status, [this, status, request] {
    if (status->slow && status->can_download && status->cached_share < 0.9) {
      screens_.open(make_download_page(screens_, sources_, *request.course, [this, request] { start(request); }));
    } else {
      start(request);
    }
  }));
}

std::unique_ptr<Screen> Game::settings_page() { return make_settings_page(screens_, settings_); }

}  // namespace ortholap::app
