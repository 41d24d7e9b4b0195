#include <utility>

#include "app/ladder/countdown.hpp"
#include "app/menu/question_page.hpp"
#include "app/menu/sliced_screen.hpp"
#include "app/menu/waiting_screen.hpp"
#include "app/play/prepare.hpp"
#include "app/results/podium.hpp"
#include "app/results/race_results.hpp"
#include "app/season/qualifying_board.hpp"
#include "app/season/season_flow.hpp"
#include "app/season/session_start.hpp"

namespace ortholap::app {
namespace {

using season::Part;

constexpr const char* kRaceCannotGoOn =
    "The game or the course has changed since this race was saved, so it starts again.";

// So that a game which is killed loses at most a lap.
class LapSaver final : public DriveAddOn {
 public:
  explicit LapSaver(std::function<void()> save) : save_(std::move(save)) {}

  void observe(const sim::World& world, std::span<const sim::Event> events) override {
    for (const sim::Event& event : events) {
      if (event.kind == sim::Event::Kind::lap_done && world.entrant(event.car).driver == sim::Driver::human) save_();
    }
  }

 private:
  std::function<void()> save_;
};

}  // namespace

// Off the frame's thread it lays out the course, and reads or sets up what else that part needs.
void SeasonFlow::prepare(Part part, std::optional<sim::Compound> tyres,
                         const std::function<void(const Request&, const std::shared_ptr<Drive>&)>& then) {
  const int round = season::next_session(played()).value().round;
  Request request =
      with_preferences(session_request(played(), {round, part}, host_.choice().catalogue), host_.settings);
  request.people = host_.settings.people;
  request.autopilot = host_.launcher.draft().autopilot;
  if (part >= Part::sprint) request.tyres = tyres;
  struct Ready {
    std::shared_ptr<Drive> drive;
    std::shared_ptr<season::QualifyingSession> qualifying;
    std::shared_ptr<const laps::Replay> saved_race;
  };
  const auto ready = std::make_shared<Ready>();
  const auto work = [ready, request, part, &kept = store(playing_)] {
    ready->drive = std::make_shared<Drive>(prepare_drive(request));
    const PreparedDrive& prepared = ready->drive->prepared();
    if (part == Part::qualifying)
      ready->qualifying = std::make_shared<season::QualifyingSession>(*kept.season(), prepared.setup, prepared.plan);
    if (part >= Part::sprint) ready->saved_race = kept.read_race();
  };
  host_.screens.open(
      make_waiting_screen(host_.screens, played().rounds[round].name, work, [this, ready, request, then] {
        qualifying_ = ready->qualifying;
        saved_race_ = ready->saved_race;
        then(request, ready->drive);
      }));
}

void SeasonFlow::drive(Part part, std::optional<sim::Compound> tyres) {
  prepare(part, tyres, [this, part](const Request& request, const std::shared_ptr<Drive>& fresh) {
    if (part == Part::practice) return host_.show(request, fresh);
    if (part == Part::qualifying) return drive_rivals([this, request, fresh] { host_.show(request, fresh); });
    saved_race_ ? catch_up(request, fresh) : start_race(request, fresh);
  });
}

void SeasonFlow::drive_rivals(std::function<void()> then) {
  host_.screens.open(make_sliced_screen(
      host_.screens, {"The rivals are qualifying", [session = qualifying_] { return session->drive_rivals(); },
                      [session = qualifying_] { return session->share_driven(); }, std::move(then)}));
}

void SeasonFlow::start_race(const Request& request, const std::shared_ptr<Drive>& fresh) {
  store(playing_).forget_race();
  race_ = fresh;
  host_.show(request, fresh);
}

// The race is simulated again from the players' commands, so it goes on from the very same world.
void SeasonFlow::catch_up(const Request& request, const std::shared_ptr<Drive>& fresh) {
  const std::shared_ptr<const laps::Replay> saved = std::exchange(saved_race_, nullptr);
  const auto start_again = [this, request, fresh] {
    start_race(request, fresh);
    host_.screens.notify(kRaceCannotGoOn);
  };
  PreparedDrive prepared = fresh->prepared();
  if (!take_up_race(prepared, *saved)) return start_again();
  const auto resumed = std::make_shared<Drive>(std::move(prepared), fresh.get());
  const auto go_on = [this, request, resumed, saved, start_again] {
    if (sim::state_hash(resumed->world()) != saved->final_hash) return start_again();
    race_ = resumed;
    race_saved_as_ = saved->final_hash;
    host_.show(request, resumed);
  };
  host_.screens.open(make_sliced_screen(
      host_.screens, {"Back to your race", [resumed, saved] { return resumed->catch_up(*saved); },
                      [resumed, saved] {
                        return static_cast<double>(resumed->world().tick) / static_cast<double>(saved->ticks() + 1);
                      },
                      go_on}));
}

void SeasonFlow::save_race() {
  if (!race_) return;
  const std::uint64_t hash = sim::state_hash(race_->world());
  if (std::exchange(race_saved_as_, hash) != hash && race_->world().tick > race_->world().start_tick)
    store(playing_).keep_race(race_->replay());
}

void SeasonFlow::record(season::Order order) {
  season::Season changed = played();
  season::record(changed, std::move(order));
  store(playing_).keep(std::move(changed));
}

void SeasonFlow::end_qualifying(const sim::World& world) {
  record(qualifying_->final_order(world));
  open_paddock(playing_, "Grid");
}

void SeasonFlow::end_race(const std::shared_ptr<const sim::World>& world, Part part, const RowMaker& review) {
  const std::string name = played().rounds[season::next_session(played()).value().round].name;
  race_.reset();
  record(season::race_order(*world));
  const auto go_on = [this] {
    open_paddock(playing_, "Drivers");
    if (!season::next_session(played()) && played().rounds.size() > 1)
      host_.screens.open(make_podium(host_.screens, season_ceremony(played()), host_.settings.reduce_motion));
  };
  const auto rows = [go_on, review] {
    std::vector<Row> made = review ? review() : std::vector<Row>();
    made.insert(made.begin(), {.label = "Continue", .activate = go_on});
    return made;
  };
  open_race_results(host_.screens, host_.settings,
                    {world, part == Part::sprint ? name + ", sprint" : name, part, {rows, {}}});
}

void SeasonFlow::add_add_ons(DriveAddOns& add_ons, const ShownDrive& shown) {
  const bool qualifies = shown.request.part == Part::qualifying;
  if (qualifies || shown.drive->world().tick > 0) add_ons.push_back(make_countdown());
  if (shown.request.part >= Part::sprint) add_ons.push_back(std::make_shared<LapSaver>([this] { save_race(); }));
  if (!qualifies) return;
  add_ons.push_back(make_qualifying_board(played().field, qualifying_, shown.drive, [this, driven = shown.drive] {
    driven->save_records();
    end_qualifying(driven->world());
  }));
}

void SeasonFlow::take_over(DriveExits& exits, const ShownDrive& shown, const RowMaker& review) {
  const Part part = shown.request.part.value();
  if (part != Part::practice) {
    exits.restart = [this, part] {
      host_.screens.notify(part == Part::qualifying ? "Qualifying cannot be started again"
                                                    : "Pause to start this race again");
    };
  }
  const auto rows = [this, shown, review, restart = exits.restart] {
    std::vector<Row> made;
    add_pause_rows(made, shown);
    if (shown.request.part == Part::practice)
      made.push_back({.label = shown.drive->practice() != nullptr ? "Again" : "Flying lap", .activate = restart});
    for (Row& row : review()) made.push_back(std::move(row));
    made.push_back(link_row(host_.screens, "Settings", "", host_.settings_page));
    return made;
  };
  const DriveMenu menu{rows, exits.restart};
  exits.pause = [this, shown, menu] { return make_pause_page(host_.screens, host_.settings, shown, menu); };
  if (part == Part::practice) {
    exits.results = [this, shown, menu] { return make_results_page(host_.screens, host_.settings, shown, menu); };
  } else {
    exits.results = [this, shown, part, review] {
      return make_run_out_screen(host_.screens, shown.drive,
                                 [this, part, review](const auto& world) { end_race(world, part, review); });
    };
  }
}

void SeasonFlow::add_pause_rows(std::vector<Row>& rows, const ShownDrive& shown) {
  const Part part = shown.request.part.value();
  const std::shared_ptr<Drive> driven = shown.drive;
  const auto ask = [&](const std::string& label, const std::string& consequence, const std::function<void()>& act) {
    rows.push_back(link_row(host_.screens, label, consequence, [this, label, consequence, act] {
      return make_question_page(host_.screens, label + "?", consequence, act);
    }));
  };
  if (part == Part::qualifying) {
    return ask("End qualifying", "Your best lap so far stands. With none, you start last.",
               [this, driven] { end_qualifying(driven->world()); });
  }
  rows.push_back({.label = part == Part::practice ? "End practice" : "Save and leave",
                  .help = part == Part::practice ? "" : "The race will go on from this very moment.",
                  .activate = [this, driven] {
                    driven->save_records();
                    open_paddock(playing_, "");
                  }});
  if (part == Part::practice) return;
  ask("Start again", "The race so far is lost.", [this, part, tyres = shown.request.tyres] {
    store(playing_).forget_race();
    drive(part, tyres);
  });
  ask("Retire", "You score nothing, and the others race on to the flag.", [this, part, driven] {
    host_.screens.open(make_retiring_screen(host_.screens, driven->world(),
                                            [this, part](const auto& world) { end_race(world, part, {}); }));
  });
}

}  // namespace ortholap::app
