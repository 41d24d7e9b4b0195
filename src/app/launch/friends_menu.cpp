#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "app/friends/friends.hpp"
#include "app/launch/game.hpp"
#include "app/request/sharing.hpp"
#include "challenge/link.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

// The one on the screen; before the first and after the last, the best.
laps::Trace watched_lap(const ReplayRun& run) {
  const laps::Replay& replay = run.playback().replay();
  const sim::Timing& timing = run.world().cars[replay.setup.first_human()].timing;
  return timing.running && timing.laps.size() < replay.laps().size() ? laps::lap_trace(replay, timing.laps.size())
                                                                     : laps::best_trace(replay);
}

}  // namespace

// So that nobody who comes back alone gets half a screen.
Row Game::for_players(int players, Row row) {
  row.activate = [this, players, open = row.activate] {
    settings_.players = players;
    open();
  };
  return row;
}

Row Game::two_players_row() {
  const auto starts = [this] {
    std::vector<Row> rows{for_players(kMaxPlayers, race_row()), for_players(kMaxPlayers, seasons_.home_row())};
    rows.front().help = "Against each other, and against up to 18 rivals.";
    return rows;
  };
  return link_row(screens_, "Two players", "Share the screen with a friend, in any race or season.",
                  [this, starts] { return make_two_players_page(screens_, settings_, seats_, starts); });
}

Row Game::daily_row() {
  const auto request_for = [this](const std::string& day) {
    Request request = draft();
    set_daily(request, day, catalogue());
    return request;
  };
  const DailyExits exits{
      .drive = [this, request_for](const std::string& day) { start_after_photo_offer(request_for(day)); },
      .copy_link = [this, request_for](const std::string& day) { copy_link(query_of(request_for(day))); }};
  return link_row(screens_, "Daily challenge", "One course, car and weather a day, the same for everyone.",
                  [this, exits] { return make_daily_page(screens_, course_choice(), exits); });
}

void Game::add_friends_add_ons(DriveAddOns& add_ons, const ShownDrive& shown) {
  const Request& request = shown.request;
  if ((request.challenge || !request.daily.empty()) && request.practice.empty())
    add_ons.push_back(make_challenge_add_on(shown, settings_, progress_));
  if (!shown.drive->second_followed() || request.autopilot) return;
  seats_.start_drive(kMaxPlayers);
  for (int player = 0; player < kMaxPlayers; ++player)
    shown.presenter->hud(player).toast(seat_summary(settings_, seats_, player));
}

void Game::add_friends_rows(std::vector<Row>& rows, const ShownDrive& shown) {
  if (shown.drive->second_followed()) {
    rows.push_back(link_row(
        screens_, "Two players", "Each player's keys and view; and assists, from the next start.",
        [this] { return make_two_players_page(screens_, settings_, seats_, [] { return std::vector<Row>{}; }); }));
  }
  if (!can_link(*shown.drive)) return;
  const std::string key = settings_.bindings.hint(Action::copy_link);
  const laps::Trace* lap = shown.drive->best_lap();
  if (lap != nullptr) {
    rows.push_back(
        {.label = "Copy challenge link",
         .value = key,
         .help = fmt::format("A friend who opens it races your {} as a ghost.", io::format_lap_time(lap->time_s())),
         .activate = [this, &shown, lap] { copy_challenge(*shown.drive, *lap); }});
  }
  if (drive_query_.empty()) return;
  rows.push_back({.label = "Copy link",
                  .value = lap == nullptr ? key : "",
                  .help = "A link that starts this drive.",
                  .activate = [this] { copy_link(drive_query_); }});
}

bool Game::can_link(const Drive& drive) {
  const course::Course* listed = course::course_named(catalogue(), drive.venue().id);
  return drive.venue().id.empty() ||
         (listed != nullptr && listed < catalogue().courses.data() + catalogue().shipped_count);
}

bool Game::take_link_input(const Input& input) {
  if (input.kind == Input::Kind::text && is_link(input.name)) {
    start(linked_request(input.name, settings_, catalogue()));
    return true;
  }
  const ShownRun* shown = screens_.nearest_run();
  const std::optional<Seats::Press> press = seats_.pressed(input);
  if (shown == nullptr || !input.pressed || !(input.is_shortcut('c') || (press && press->action == Action::copy_link)))
    return false;
  if (const auto* watched = dynamic_cast<const ReplayRun*>(shown->run.get())) {
    copy_challenge(*watched, watched_lap(*watched));
    return true;
  }
  const auto* drive = dynamic_cast<const Drive*>(shown->run.get());
  if (drive == nullptr) return false;
  if (!can_link(*drive)) throw io::InputError("only a shipped course has links; send the course's file or the replay");
  const laps::Trace* lap = drive->best_lap();
  lap != nullptr ? copy_challenge(*drive, *lap) : copy_link(drive_query_);
  return true;
}

std::string Game::query_for(Request request, const Drive& drive) {
  if (request.part || request.lesson) return "";
  if (request.course && course::course_named(catalogue(), request.course->id) == nullptr) return "";
  request.wear = drive.world().setup.wear;
  return query_of(request);
}

void Game::copy_link(const std::string& query) {
  if (query.empty()) return screens_.notify("No link can start this drive");
  const std::string link = full_link(settings_, query);
  screens_.copy_text(link);
  constexpr std::size_t kLongestShown = 120;
  screens_.notify(link.size() > kLongestShown ? "Copied the link" : "Copied " + io::printable(link));
}

void Game::copy_challenge(const Run& run, const laps::Trace& lap) {
  const challenge::Link link = challenge::link_of(lap, run.venue(), run.world().setup, catalogue());
  screens_.copy_text(full_link(settings_, link.query));
  screens_.notify(fmt::format("Copied a challenge link of your {}{}", io::format_lap_time(lap.time_s()),
                              link.within_m > challenge::kPromisedWithinM
                                  ? fmt::format(". It wanders so much that its path is only within {} m", link.within_m)
                                  : ""));
}

}  // namespace ortholap::app
