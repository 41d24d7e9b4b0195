#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <utility>

#include "app/friends/friends.hpp"
#include "challenge/link.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

std::string lap_text(std::int64_t time_ms) { return io::format_lap_time(laps::to_seconds(time_ms)); }

std::string invitation(const sim::Lap& lap) {
  const char* flaw = !lap.valid()    ? "void lap"
                     : lap.rewound   ? "rewound lap"
                     : lap.from_rest ? "lap from the grid"
                                     : "lap";
  return fmt::format("Beat this {}: {}. It came in a link, so it is unverified", flaw, lap_text(lap.time_ms));
}

class ChallengeAddOn final : public DriveAddOn {
 public:
  ChallengeAddOn(ShownDrive shown, const Settings& settings, ProgressStore& progress)
      : shown_(std::move(shown)), settings_(settings), progress_(progress) {
    if (shown_.request.challenge) {
      tell(invitation(shown_.request.challenge->lap));
    } else {
      const std::optional<std::int64_t> best_ms = days_best_ms();
      tell(fmt::format("Daily challenge of {}: {}", shown_.request.daily,
                       best_ms ? "your best is " + lap_text(*best_ms) : "the best clean lap counts"));
    }
  }

  void observe(const sim::World& world, std::span<const sim::Event> events) override {
    for (const sim::Event& event : events) {
      if (event.kind != sim::Event::Kind::lap_done || event.car != shown_.drive->followed) continue;
      const sim::Lap& lap = world.cars[event.car].timing.laps.back();
      shown_.request.challenge ? answer_link(lap) : count_for_day(lap);
    }
  }

 private:
  void tell(std::string message) const { shown_.presenter->hud().toast(std::move(message)); }

  std::string link_hint() const {
    const std::string key = settings_.bindings.hint(Action::copy_link);
    return key.empty() ? "" : fmt::format(". {}: copy a link to send", key);
  }

  std::optional<std::int64_t> days_best_ms() const {
    const auto found = progress_.values().daily_ms.find(shown_.request.daily);
    return found != progress_.values().daily_ms.end() ? std::optional(found->second) : std::nullopt;
  }

  void answer_link(const sim::Lap& lap) const {
    const sim::Lap& theirs = shown_.request.challenge->lap;
    if (!lap.valid() || lap.rewound || lap.from_rest != theirs.from_rest) return;
    const double ahead_s = laps::to_seconds(theirs.time_ms - lap.time_ms);
    tell(ahead_s > 0.0   ? fmt::format("You beat the challenge by {:.3f} s{}", ahead_s, link_hint())
         : ahead_s < 0.0 ? fmt::format("{:.3f} s behind the challenge", -ahead_s)
                         : "Level with the challenge");
  }

  void count_for_day(const sim::Lap& lap) {
    if (!lap.can_set_record() || shown_.request.autopilot || lap.time_ms >= days_best_ms().value_or(lap.time_ms + 1))
      return;
    progress_.add({.daily_ms = {{shown_.request.daily, lap.time_ms}}});
    tell(fmt::format("Your best of the day: {}{}", lap_text(lap.time_ms), link_hint()));
  }

  ShownDrive shown_;
  const Settings& settings_;
  ProgressStore& progress_;
};

}  // namespace

std::shared_ptr<DriveAddOn> make_challenge_add_on(const ShownDrive& shown, const Settings& settings,
                                                  ProgressStore& progress) {
  return std::make_shared<ChallengeAddOn>(shown, settings, progress);
}

}  // namespace ortholap::app
