#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "app/play/driven_laps.hpp"
#include "app/play/run.hpp"
#include "app/settings/settings.hpp"
#include "course/course.hpp"
#include "laps/records/records.hpp"
#include "laps/replay/replay.hpp"
#include "learn/coach.hpp"
#include "learn/practice.hpp"
#include "learn/rewind.hpp"

namespace ortholap::app {

// All that is needed to start a drive, and to start it again.
struct PreparedDrive {
  laps::Venue venue;
  sim::Setup setup;
  std::shared_ptr<const sim::Plan> plan;
  std::shared_ptr<const sim::Plan> wet_plan;  // null unless the whole run is wet
  bool autopilot = false;
  std::optional<course::Pole> pole;
  bool racing_line = false;  // shown to the autopilot too, which takes no assists
  GhostChoice ghost = GhostChoice::none;
  std::optional<laps::Trace> ghost_lap;  // from --ghost, in place of that choice
  bool ghost_unverified = false;         // it came in a link
  bool coached = false;
  std::optional<learn::Drill> drill;  // driven in place of laps, of which the setup then counts attempts

  const sim::Plan& ideal() const { return wet_plan ? *wet_plan : *plan; }  // what laps are compared with
  sim::Entrant& player() { return setup.entrants[setup.first_human()]; }
  const sim::Entrant& player() const { return setup.entrants[setup.first_human()]; }
};

// Where the best attempt at that drill is kept; nothing when such a drive sets no records.
std::optional<std::filesystem::path> practice_best_file(const PreparedDrive& prepared, const learn::Drill& drill);

// A run that is being driven: it is recorded, its laps set records, and the best becomes the ghost. With a drill, each
// attempt is a new world.
class Drive final : public Run {
 public:
  // A restart takes over the records of the drive before it, so that it does not wait for the disk.
  explicit Drive(PreparedDrive prepared, const Drive* before = nullptr);

  const laps::Venue& venue() const override { return prepared_.venue; }
  const sim::World& world() const override { return simulation_.world(); }
  void describe(view::HudInfo& info) const override;
  bool takes_calls() const override { return !prepared_.autopilot; }
  bool shows_racing_line() const override { return prepared_.racing_line; }
  std::optional<int> second_followed() const override { return second_car_; }
  std::vector<std::string> take_messages() override;
  void add_to_report(io::OrderedJson& report) const override;
  std::int64_t ticks_played() const override { return earlier_ticks_ + world().tick; }
  std::optional<double> ghost_time_s() const override;

  const PreparedDrive& prepared() const { return prepared_; }
  void save_records();  // waits for the disk, and warns of any trouble
  // In practice, of the last finished attempt.
  laps::Replay replay() const { return last_attempt_ ? *last_attempt_ : recorder_.replay(world()); }
  bool replay_is_cut() const { return recorder_.full(); }

  const DrivenLaps& laps() const { return laps_; }
  // The best of them, or else the record; or null.
  const laps::Trace* best_lap() const;
  // The ghost that the last of them was driven against.
  const std::optional<laps::Trace>& last_reference() const { return last_reference_; }

  // Each is null where there is none.
  const learn::Coach* coach() const { return coach_ ? &*coach_ : nullptr; }
  learn::Practice* practice() const { return practice_.get(); }

  bool players_done() const {
    return world().cars[followed].done() && world().cars[second_car_.value_or(followed)].done();
  }

  bool can_rewind() const { return !second_car_ && !hands_off(followed) && !recorder_.full() && !attempt_over_; }
  double rewindable_s() const { return static_cast<double>(world().tick - history_.earliest_tick()) * sim::kTickS; }
  void rewind(std::int64_t ticks);
  // One tick towards the end of that recording of this same drive. False once it is there.
  bool catch_up(const laps::Replay& recording);

  // Asked once a tick, unless the autopilot drives. With none, nobody touches the controls.
  std::function<sim::Command(const sim::World&)> player;
  std::function<sim::Command(const sim::World&)> second_player;

 private:
  std::span<const sim::Event> tick() override;
  bool at_end() const override;
  std::optional<geo::Pose> ghost_pose(double seconds) const override;
  bool hands_off(int car) const { return prepared_.autopilot || world().cars[car].done(); }
  void begin_practice(const Drive* before);
  void next_attempt();
  void choose_ghost();
  void finish_lap(const laps::Trace& trace);

  PreparedDrive prepared_;
  std::optional<int> second_car_;
  std::shared_ptr<const sim::Simulation> start_;
  sim::Simulation simulation_;
  laps::Recorder recorder_;
  laps::Tracer tracer_;
  std::shared_ptr<laps::Records> records_;  // null when laps set none
  std::optional<laps::Record> record_before_;
  DrivenLaps laps_;
  std::optional<laps::Trace> last_reference_;
  learn::History history_;
  bool rewound_ = false;  // and not yet told to the step
  std::optional<learn::Coach> coach_;
  std::shared_ptr<learn::Practice> practice_;
  std::optional<laps::Replay> last_attempt_;
  bool attempt_over_ = false;
  std::int64_t earlier_ticks_ = 0;
  std::vector<std::string> messages_;
};

}  // namespace ortholap::app
