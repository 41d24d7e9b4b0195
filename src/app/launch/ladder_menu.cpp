#include <fmt/format.h>

#include "app/ladder/countdown.hpp"
#include "app/ladder/ladder_pages.hpp"
#include "app/ladder/lap_awards.hpp"
#include "app/ladder/lesson.hpp"
#include "app/ladder/lesson_add_on.hpp"
#include "app/launch/game.hpp"
#include "app/menu/waiting_screen.hpp"
#include "app/pages/course_search.hpp"
#include "course/site.hpp"

namespace ortholap::app {

std::unique_ptr<Screen> Game::ladder_page() {
  return make_ladder_page(
      screens_, course_choice(), sources_, [this](LadderStep step) { take_step(course_choice().selected(), step); },
      [this] { take_lesson(); });
}

void Game::add_next_grand_prix_row(std::vector<Row>& rows) {
  const std::optional<course::NextGrandPrix> next = course::next_grand_prix(calendars(), local_date());
  const course::Course* course = next ? course::course_named(catalogue(), next->round.course) : nullptr;
  if (course == nullptr) return;
  rows.push_back(
      {.label = "Next Grand Prix",
       .value = short_name(*course) + ", " + day_and_month(next->round.date),
       .help = fmt::format("Learn the circuit of the {} {} before the race.", next->calendar.year, next->round.name),
       .activate =
           [this, course] {
             settings_.course = course->id;
             screens_.open(ladder_page());
           },
       .subject = course->id});
}

// The step's assists become the player's own, so that a restart keeps them. Only a dry lap with limits passes one.
void Game::take_step(const course::Course& course, LadderStep step) {
  if (const std::optional<sim::Assists> assists = info_of(step).assists) {
    settings_.assists = *assists;
    if (settings_.limits == sim::Limits::off) settings_.limits = sim::Limits::track;
    Request request = time_trial_on(course);
    request.weather = sim::Weather::dry;
    return start(request);
  }
  const auto track = std::make_shared<std::shared_ptr<const track::Track>>();
  const auto open_quiz = [this, track, course] {
    screens_.open(make_quiz_page(screens_, *track, course.name, [this, key = progress_key(course, **track)] {
      Progress gain;
      gain.courses[key].pass(LadderStep::corner_names);
      progress_.add(gain);
    }));
  };
  screens_.open(make_waiting_screen(
      screens_, course.name, [track, course] { *track = course::make_site(course).track; }, open_quiz));
}

// A course file that borrows a listed course's id has a ladder of its own.
std::string Game::progress_key(const course::Course& course, const track::Track& track) {
  const course::Course* listed = course::course_named(catalogue(), course.id);
  if (listed != nullptr && listed->file == course.file) return course.id;
  return fmt::format("{}@{:016x}", course.id, track.layout_hash());
}

void Game::take_lesson() {
  settings_.controls_seen = true;
  start(with_preferences({.course = course::find_course(catalogue(), kLessonCourse), .lesson = LessonPart::steering},
                         settings_));
}

void Game::add_ladder_add_ons(DriveAddOns& add_ons, const ShownDrive& shown) {
  const Request& request = shown.request;
  const Drive& drive = *shown.drive;
  if (request.lesson) {
    const auto drive_part = [this, shown](LessonPart part) {
      ShownDrive next = shown;
      next.request.lesson = part;
      restart(next, sim::Start::flying);
    };
    const auto leave = [this](bool completed) {
      progress_.add({.lesson_done = completed});
      go_home();
      screens_.open(ladder_page());
    };
    add_ons.push_back(make_lesson(*request.lesson, settings_, seats_.alone(), {drive_part, leave}));
    return;
  }
  if (request.countdown && drive.prepared().setup.start == sim::Start::grid && request.practice.empty())
    add_ons.push_back(make_countdown());
  if (request.course && drive.venue().track->has_road() && !request.autopilot && request.players == 1 &&
      request.practice.empty() && laps::can_set_records(drive.prepared().setup) &&
      request.weather == sim::Weather::dry) {
    add_ons.push_back(make_lap_awards(progress_, settings_, drive, progress_key(*request.course, *drive.venue().track),
                                      [this, course = *request.course](LadderStep step) { take_step(course, step); }));
  }
}

}  // namespace ortholap::app
