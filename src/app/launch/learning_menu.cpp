#include <utility>

#include "app/launch/game.hpp"
#include "app/learn/analysis_screen.hpp"
#include "app/learn/guide_screen.hpp"
#include "app/learn/practice_add_ons.hpp"
#include "app/menu/waiting_screen.hpp"

namespace ortholap::app {
namespace {

// Practice, and the laps that follow it, are driven alone and without end.
Request for_practice(Request request, const std::string& corners) {
  request.practice = corners;
  request.rivals = request.laps = request.grand_prix_laps = 0;
  request.players = 1;
  request.daily.clear();
  request.entrants.clear();
  if (request.part) request.part = season::Part::practice;
  request.countdown = false;
  request.at.reset();
  request.heading_deg.reset();
  return request;
}

}  // namespace

void Game::add_learning_add_ons(DriveAddOns& add_ons, const ShownDrive& shown) {
  add_ons.push_back(make_rewinder(shown, settings_, seats_.alone(), feedback_));
  if (!shown.request.course || !shown.drive->world().track().has_road()) return;
  const StudyExits exits = study_exits(shown);
  add_ons.push_back(make_practice_menu(
      screens_, settings_, shown, {exits.practise, [this, shown, exits] {
                                     const Request request = with_preferences(
                                         for_practice(shown.request, shown.request.practice), settings_);
                                     return make_guide_screen(screens_, settings_, feedback_,
                                                              prepare_restart(shown.drive->prepared(), request), exits);
                                   }}));
}

StudyExits Game::study_exits(const ShownDrive& shown) {
  return {.presenter = [presenter = shown.presenter](const Run&) { return presenter; },
          .practise =
              [this, shown](const std::string& corners) {
                restart({shown.drive, shown.presenter, for_practice(shown.request, corners)}, sim::Start::flying);
              }};
}

StudyExits Game::study_exits(const std::optional<Request>& request) {
  StudyExits exits{.presenter = [this](const Run& run) { return make_presenter(run, sources_); }};
  if (request)
    exits.practise = [this, asked = *request](const std::string& corners) { start(for_practice(asked, corners)); };
  return exits;
}

void Game::open_guide(const course::Course& course) {
  Request request = for_practice(draft(), "");
  request.course = course;
  const auto prepared = std::make_shared<PreparedDrive>();
  screens_.open(make_waiting_screen(
      screens_, course.name, [prepared, request] { *prepared = prepare_drive(request); },
      [this, prepared, request] {
        screens_.open(make_guide_screen(screens_, settings_, feedback_, *prepared, study_exits(request)));
      }));
}

// The last lap against what it was driven against; and to choose from, every other lap and the ideal one.
std::unique_ptr<Screen> Game::analysis_screen(const ShownDrive& shown) {
  const Drive& drive = *shown.drive;
  const PreparedDrive& prepared = drive.prepared();
  AnalysisRequest request{
      .venue = drive.venue(), .laps = drive.laps().all(), .car = prepared.player().car, .plan = prepared.plan};
  request.own_laps = request.reference = request.laps.size();
  request.lap = request.own_laps - 1;
  if (drive.last_reference() && drive.last_reference()->name != "Ideal")
    request.laps.push_back(*drive.last_reference());
  if (drive.venue().track->has_road()) {
    request.laps.push_back(
        learn::ideal_trace_with_pedals(drive.world().context(drive.world().first_human()).along(prepared.ideal())));
  }
  if (request.reference == request.laps.size()) request.reference = 0;
  return make_analysis_screen(screens_, std::move(request), settings_.mph, study_exits(shown));
}

}  // namespace ortholap::app
