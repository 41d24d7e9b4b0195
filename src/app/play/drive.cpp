#include "app/play/drive.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>

#include "app/play/coaching_hud.hpp"
#include "app/play/players.hpp"
#include "app/play/turn_warning.hpp"
#include "io/text.hpp"
#include "io/warn.hpp"
#include "learn/bests.hpp"

namespace ortholap::app {
namespace {

std::shared_ptr<laps::Records> open_records(const PreparedDrive& prepared) {
  const sim::Setup& setup = prepared.setup;
  if (setup.track->gates().empty() || !laps::can_set_records(setup)) return nullptr;
  return std::make_shared<laps::Records>(
      laps::default_records_dir(), prepared.venue,
      laps::RecordClass{laps::record_name(*prepared.player().car), prepared.player().assists, prepared.autopilot,
                        setup.weather == sim::Weather::wet},
      prepared.ideal().lap_time_s);
}

bool share_records(const PreparedDrive& a, const PreparedDrive& b) {
  return a.player().assists == b.player().assists && laps::can_set_records(a.setup) == laps::can_set_records(b.setup);
}

std::shared_ptr<const sim::Simulation> make_start(const PreparedDrive& prepared) {
  return std::make_shared<const sim::Simulation>(
      prepared.drill ? learn::practice_setup(prepared.setup, *prepared.drill) : prepared.setup, prepared.plan);
}

// In all that a restart, or taking up a saved race, can change. Laying out a race's lanes again would take a frame.
bool start_alike(const PreparedDrive& a, const PreparedDrive& b) {
  const auto choices = [](const PreparedDrive& prepared) {
    const sim::Setup& setup = prepared.setup;
    const sim::Entrant& player = prepared.player();
    const sim::Entrant& last_player = setup.entrants[human_cars(setup).back()];
    return std::tie(setup.kind, setup.start, setup.limits, setup.laps, setup.seed, setup.difficulty, player.assists,
                    player.gearbox, player.tyres, player.start_pose, last_player.assists, last_player.gearbox,
                    last_player.tyres);
  };
  return a.setup.kind == sim::RunKind::race && choices(a) == choices(b);
}

}  // namespace

std::optional<std::filesystem::path> practice_best_file(const PreparedDrive& prepared, const learn::Drill& drill) {
  if (!laps::can_set_records(prepared.setup) || prepared.setup.weather != sim::Weather::dry) return std::nullopt;
  return learn::best_file(learn::default_bests_dir(),
                          {prepared.venue.id, prepared.setup.track->hash(), prepared.plan->car_hash,
                           prepared.player().assists, prepared.autopilot},
                          drill);
}

Drive::Drive(PreparedDrive prepared, const Drive* before)
    : prepared_(std::move(prepared)),
      second_car_(second_human(prepared_.setup)),
      start_(before != nullptr && start_alike(before->prepared_, prepared_) ? before->start_ : make_start(prepared_)),
      simulation_(*start_),
      recorder_(prepared_.venue, simulation_.world()),
      records_(before != nullptr && share_records(before->prepared_, prepared_) ? before->records_
                                                                                : open_records(prepared_)),
      record_before_(records_ ? records_->record() : std::nullopt),
      history_(simulation_) {
  followed = world().first_human();
  if (before != nullptr) {
    laps_ = before->laps_;
    laps_.restart();
    last_reference_ = before->last_reference_;
  } else if (const auto warning = turn_warning(*venue().track, *prepared_.player().car, *prepared_.plan)) {
    io::warn(*warning);
    messages_.push_back(*warning);
  }
  if (prepared_.drill) {
    begin_practice(before);
    return;
  }
  if (prepared_.coached && venue().track->has_road()) {
    const bool same_coach = before != nullptr && before->coach_ && share_records(before->prepared_, prepared_);
    coach_ = same_coach ? *before->coach_ : learn::Coach(world(), world().first_human());
    coach_->forget();
  }
  choose_ghost();
}

void Drive::begin_practice(const Drive* before) {
  const learn::Drill& drill = *prepared_.drill;
  if (before != nullptr && before->practice_ && before->practice_->drill().id == drill.id &&
      share_records(before->prepared_, prepared_)) {
    practice_ = before->practice_;
    practice_->begin(world());
    last_attempt_ = before->last_attempt_;
    return;
  }
  practice_ = std::make_shared<learn::Practice>(drill, world(), practice_best_file(prepared_, drill));
  if (prepared_.ghost_lap) practice_->chase_lap(*prepared_.ghost_lap);
}

void Drive::next_attempt() {
  earlier_ticks_ += world().tick;
  simulation_ = *start_;
  recorder_ = laps::Recorder(prepared_.venue, world());
  history_ = learn::History(simulation_);
  practice_->begin(world());
  attempt_over_ = false;
  note_jump();
}

bool Drive::at_end() const {
  if (!practice_) return sim::is_over(world());
  return prepared_.setup.laps > 0 && attempt_over_ && std::ssize(practice_->attempts()) >= prepared_.setup.laps;
}

void Drive::rewind(std::int64_t ticks) {
  if (!can_rewind() || ticks <= 0 || rewindable_s() <= 0.0) return;
  history_.rewind(simulation_, world().tick - ticks);
  recorder_.rewind_to(world().tick);
  if (practice_) {
    practice_->rewind_to(world());
  } else {
    tracer_.rewind_to(world());
    laps_.rewind_to(world().cars[world().first_human()].timing.laps.size());
  }
  if (coach_) coach_->forget();
  rewound_ = true;
  forget_last_tick();
}

bool Drive::catch_up(const laps::Replay& recording) {
  if (world().tick >= recording.ticks()) return false;
  laps::replay_tick(recording, simulation_);
  recorder_.observe(simulation_);
  history_.observe(simulation_);
  if (const std::optional<laps::Trace> trace = tracer_.observe(world())) laps_.add(*trace);
  return true;
}

std::optional<geo::Pose> Drive::ghost_pose(double seconds) const {
  return practice_ ? practice_->ghost_pose(seconds) : Run::ghost_pose(seconds);
}

std::optional<double> Drive::ghost_time_s() const {
  if (!practice_) return Run::ghost_time_s();
  if (practice_->chases_lap() && prepared_.ghost_lap)
    return laps::to_seconds(laps::to_ms(prepared_.ghost_lap->time_s()));
  const std::optional<learn::Attempt>& best = practice_->best();
  return best ? std::optional(laps::to_seconds(best->time_ms)) : std::nullopt;
}

void Drive::add_to_report(io::OrderedJson& report) const {
  if (prepared_.ghost_unverified) report["ghost"]["verified"] = false;
  if (!practice_) return;
  io::OrderedJson& attempts = report["attempts"] = io::OrderedJson::array();
  for (const learn::Attempt& attempt : practice_->attempts()) {
    attempts.push_back({{"time_s", laps::to_seconds(attempt.time_ms)}, {"valid", attempt.valid}});
  }
}

const laps::Trace* Drive::best_lap() const {
  if (const laps::Trace* driven = laps_.best()) return driven;
  return records_ && records_->best_trace() ? &*records_->best_trace() : nullptr;
}

void Drive::choose_ghost() {
  if (prepared_.ghost_lap) {
    ghost_.emplace(*prepared_.ghost_lap);
  } else if (prepared_.ghost == GhostChoice::ideal && venue().track->has_road()) {
    ghost_.emplace(laps::ideal_trace(*venue().track, prepared_.ideal()));
  } else if (prepared_.ghost == GhostChoice::best && records_ && records_->best_trace()) {
    ghost_.emplace(*records_->best_trace());
  }
  if (coach_ && ghost_ && ghost_->trace().finished()) coach_->compare_with(ghost_->trace());
}

std::span<const sim::Event> Drive::tick() {
  if (attempt_over_) next_attempt();
  const auto ask = [this](const std::function<sim::Command(const sim::World&)>& hands, std::optional<int> car) {
    return !car || hands_off(*car) ? std::nullopt : std::optional(hands ? hands(world()) : sim::Command{});
  };
  std::optional<sim::Command> command = ask(player, followed);
  if (command && std::exchange(rewound_, false)) command->buttons |= sim::Command::rewound;
  const std::span<const sim::Event> events =
      simulation_.tick_humans(std::array{command, ask(second_player, second_car_)});
  recorder_.observe(simulation_);
  if (!second_car_) history_.observe(simulation_);
  if (practice_) {
    attempt_over_ = practice_->observe(world());
    if (attempt_over_) last_attempt_ = recorder_.replay(world());
    return events;
  }
  if (coach_) coach_->observe(world());
  if (const std::optional<laps::Trace> trace = tracer_.observe(world())) finish_lap(*trace);
  return events;
}

void Drive::finish_lap(const laps::Trace& trace) {
  laps_.add(trace);
  last_reference_ = ghost_ && ghost_->trace().finished() ? std::optional(ghost_->trace()) : std::nullopt;
  if (coach_ && !trace.lap.through_pits) coach_->end_lap(trace);
  if (records_ && records_->add(trace)) choose_ghost();
}

void Drive::save_records() {
  if (records_) records_->flush();
  if (practice_) practice_->flush();
  take_messages();
}

void Drive::describe(view::HudInfo& info) const {
  if (practice_) describe_practice(*practice_, info);
  if (coach_) describe_coach(*coach_, info);
  info.sets_records = records_ != nullptr;
  if (records_ && records_->earlier()) {
    info.earlier_name = records_->earlier()->label;
    info.earlier_ms = records_->earlier()->record.lap_ms;
  }
  if (record_before_) {
    info.record_ms = record_before_->lap_ms;
    info.record_sectors_ms = record_before_->sectors_ms;
  }
  if (prepared_.pole && !prepared_.wet_plan && prepared_.pole->year == prepared_.player().car->season) {
    info.target_name = fmt::format("Pole {}", prepared_.pole->year);
    info.target_ms = std::llround(prepared_.pole->time_s * 1000.0);
  } else if (venue().track->has_road()) {
    info.target_name = prepared_.wet_plan ? "Wet ideal" : "Ideal";
    info.target_pace = prepared_.wet_plan.get();
    info.target_ms = std::llround(prepared_.ideal().lap_time_s * 1000.0);
  }
}

std::vector<std::string> Drive::take_messages() {
  const auto tell = [this](std::vector<std::string> troubles) {
    for (std::string& trouble : troubles) {
      io::warn(trouble);
      messages_.push_back(std::move(trouble));
    }
  };
  if (records_) tell(records_->take_messages());
  if (practice_) tell(practice_->take_messages());
  return std::exchange(messages_, {});
}

}  // namespace ortholap::app
