#include "view/hud/race_control.hpp"

#include <fmt/format.h>

#include <string>

#include "sim/race/stewards.hpp"

namespace ortholap::view {
namespace {

constexpr int kPenaltyShownTicks = 5 * sim::kTicksPerSecond;

const sim::Penalty* fresh_penalty(const sim::World& world, int car) {
  const std::vector<sim::Penalty>& penalties = world.cars[car].penalties;
  return !penalties.empty() && world.tick - penalties.back().tick < kPenaltyShownTicks ? &penalties.back() : nullptr;
}

// As in the order at the side.
std::string short_name(const sim::Entrant& entrant) {
  return entrant.identity.tag.empty() ? entrant.name : entrant.identity.tag;
}

std::string foul_text(const Moment& moment, int car, const sim::Penalty& penalty) {
  const auto name = [&](int index, const char* own) {
    const sim::Entrant& entrant = moment.world.entrant(index);
    return index == moment.followed && entrant.driver == sim::Driver::human ? own : short_name(entrant);
  };
  return penalty.foul == sim::Foul::jump_start
             ? name(car, "You") + " jumped the start"
             : fmt::format("{} caused a collision with {}", name(car, "You"), name(penalty.other, "you"));
}

}  // namespace

std::optional<Message> penalty_message(const Moment& moment) {
  const sim::Penalty* penalty = fresh_penalty(moment.world, moment.followed);
  if (penalty == nullptr) return std::nullopt;
  return Message{fmt::format("{} SECOND PENALTY", penalty->seconds), foul_text(moment, moment.followed, *penalty),
                 draw::theme::kRed};
}

std::optional<Message> marshals_message(const Moment& moment) {
  const sim::World& world = moment.world;
  if (moment.car().battle.blue_flag) return Message{"BLUE FLAG", "Let the car behind lap you", draw::theme::kBlue};
  for (int car = 0; car < std::ssize(world.cars); ++car) {
    if (const sim::Penalty* penalty = fresh_penalty(world, car)) {
      return Message{"RIVAL PENALISED", fmt::format("{}: +{} s", foul_text(moment, car, *penalty), penalty->seconds)};
    }
  }
  const sim::Entrant& entrant = world.entrant(moment.followed);
  const bool revs_freely =
      moment.car().phase == sim::Phase::on_grid && moment.car().body.throttle > 0.0 && moment.car().body.brake == 0.0;
  if (revs_freely && entrant.driver == sim::Driver::human && sim::may_jump_start(entrant)) {
    return Message{"WAIT FOR THE LIGHTS", "Lift, or hold the brake, until they go out", draw::theme::kYellow};
  }
  return std::nullopt;
}

bool awaits_result(const sim::World& world, int car) {
  const double race_ms = 1000.0 * static_cast<double>(world.tick - world.start_tick) * sim::kTickS;
  const sim::Car& finished = world.cars[car];
  return finished.penalty_s() > 0 && race_ms < static_cast<double>(finished.finish_ms.value_or(0)) &&
         !sim::is_over(world);
}

}  // namespace ortholap::view
