#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "app/launch/game.hpp"
#include "app/own_laps/pages.hpp"
#include "app/own_laps/work_screen.hpp"
#include "app/pages/car_choice.hpp"
#include "app/play/free_file.hpp"
#include "cars/garage.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

// The analysis steps through its laps one by one, and a day's traces would fill the memory.
constexpr std::size_t kMaxAnalysedLaps = 30;

// The two laps, then the quickest of the others, then the ideal lap of the car in use. A lap that is its own reference
// is set against the next of those.
AnalysisRequest analysis_of(const logbook::Logbook& book, std::size_t lap, std::size_t reference) {
  const std::vector<laps::ListedLap>& list = book.laps.list();
  std::vector<std::size_t> chosen;
  for (std::size_t index = 0; index < list.size(); ++index) {
    if (list[index].complete() || index == lap || index == reference) chosen.push_back(index);
  }
  const auto rank = [&](std::size_t index) { return std::tuple(index != lap, index != reference, list[index].time_s); };
  std::sort(chosen.begin(), chosen.end(), [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
  chosen.resize(std::min(chosen.size(), kMaxAnalysedLaps));

  const logbook::LaidCourse where = logbook::course_or_open_ground(book);
  AnalysisRequest request{.venue = where.venue, .own_laps = chosen.size(), .car = where.car, .plan = where.plan};
  for (const std::size_t index : chosen) {
    request.laps.push_back(book.laps.trace(index));
    request.laps.back().name = fmt::format("Lap {}", index + 1);
  }
  if (where.venue.track->has_road()) request.laps.push_back(laps::ideal_trace(*where.venue.track, *where.plan));
  if (request.laps.size() < 2)
    throw io::InputError("There is only one lap, and no course for an ideal one to set it against");
  return request;
}

}  // namespace

void Game::show_logbook(const std::shared_ptr<logbook::Logbook>& book) {
  if (options_.car && book->where) logbook::use_car(*book->where, draft().car);
  const auto kept = std::make_shared<bool>(false);
  const auto analyse = [this, book](std::size_t lap, std::size_t reference) {
    screens_.open(make_analysis_screen(screens_, analysis_of(*book, lap, reference), settings_.mph,
                                       study_exits(drive_on(*book))));
  };
  const auto watch_lap = [this, book](std::size_t lap) {
    const logbook::LaidCourse where = logbook::course_or_open_ground(*book);
    watch(std::make_shared<ReplayRun>(laps::replay_of(book->laps.trace(lap), where.venue, where.car)));
  };
  const auto keep_course = [this, book, kept] {
    logbook::keep_course(*book->where);
    *kept = true;
    reload_catalogue();
    settings_.course = book->where->venue.id;
    if (book->where->car->id == "kart") settings_.car = "kart";
    screens_.notify(fmt::format("{} is now among your courses", book->where->venue.name));
  };
  // The pages beneath still list the courses as they were.
  const auto leave = [this, kept] { *kept ? go_home() : screens_.close_top(); };
  screens_.open(make_logbook_screen(book, settings_.mph,
                                    [this](const Run& run) { return make_presenter(run, sources_); },
                                    {analyse, watch_lap, [this, book](std::size_t lap) { race_logged_lap(*book, lap); },
                                     keep_course, [this, book] { fit_car_to(book); }, leave}));
}

std::optional<Request> Game::drive_on(const logbook::Logbook& book) const {
  if (!book.where || !book.where->course) return std::nullopt;
  Request request = draft();
  request.course = book.where->course;
  request.car = book.where->car;
  if (book.where->venue.track->closed() && book.where->venue.track->has_road()) request.start = sim::Start::flying;
  return request;
}

void Game::race_logged_lap(const logbook::Logbook& book, std::size_t lap) {
  if (!book.laps.list()[lap].complete()) throw io::InputError("That is only part of a lap; choose a whole one");
  Request request = drive_on(book).value();
  // A replay's laps are in the metres of its own copy of the course.
  const laps::LapFile& file = book.laps.file();
  laps::Trace ghost = file.replay ? logbook::on_course(file, logbook::lay_course(*request.course, file)).laps.trace(lap)
                                  : book.laps.trace(lap);
  ghost.name = fmt::format("Lap {}", lap + 1);
  if (file.replay && file.replay->setup.weather == sim::Weather::wet) request.weather = sim::Weather::wet;
  request.ghost_lap = std::make_shared<const laps::Trace>(std::move(ghost));
  start(request);
}

void Game::fit_car_to(const std::shared_ptr<logbook::Logbook>& book) {
  const auto fit = std::make_shared<logbook::CarFit>();
  const auto work = [fit, copy = *book](const logbook::Progress& progress) {
    *fit = logbook::fit_car(copy, {.name = fmt::format("My car at {}", copy.where->venue.name)}, progress);
  };
  screens_.open(make_work_screen(screens_, log_jobs_, "Your car", work, [this, book, fit] {
    const std::filesystem::path file = free_file(user_cars_dir(), io::safe_file_name(fit->car.id), ".json");
    io::write_atomically(file, logbook::fitted_car_text(*fit));
    settings_.car = file.string();
    logbook::use_car(*book->where, cars::open_car(settings_.car));
    screens_.open(
        make_fitted_car_page(screens_, *fit, file, [this, book] { race_logged_lap(*book, book->laps.best()); }));
  }));
}

}  // namespace ortholap::app
