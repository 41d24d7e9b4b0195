#include "app/season/session_start.hpp"

#include <algorithm>
#include <vector>

namespace ortholap::app {

Request session_request(const season::Season& season, season::Session session, const course::Catalogue& catalogue) {
  const season::Round& round = season.rounds[session.round];
  const season::Rules& rules = season.rules;
  Request request{.course = course::find_course(catalogue, round.course),
                  .players = season.players(),
                  .seed = season::seed_of(season, session),
                  .difficulty = rules.difficulty,
                  .weather = rules.weather,
                  .car = season.car,
                  .entrants = season::grid_of(season, session.round),
                  .part = session.part};
  if (session.part >= season::Part::sprint) {
    request.laps = season::laps_of(rules, round, session.part);
    request.rivals = static_cast<int>(season.field.size()) - request.players;
    if (rules.tyre_wear) request.grand_prix_laps = season::laps_of(rules, round, season::Part::race);
    request.damage = rules.damage;
    return request;
  }
  request.start = sim::Start::flying;
  request.entrants.resize(request.players);
  for (int player = 0; player < request.players; ++player) request.entrants[player].grid_slot = player;
  if (session.part == season::Part::qualifying && rules.qualifying == season::Qualifying::one_shot) request.laps = 1;
  return request;
}

bool take_up_race(PreparedDrive& prepared, const laps::Replay& saved) {
  const auto same_seat = [](const sim::Entrant& a, const sim::Entrant& b) {
    return a.driver == b.driver && sim::car_hash(*a.car) == sim::car_hash(*b.car);
  };
  const std::vector<sim::Entrant>& entrants = prepared.setup.entrants;
  if (saved.physics_version != laps::kPhysicsVersion || saved.track_hash != prepared.setup.track->hash() ||
      saved.setup.kind != sim::RunKind::race || saved.setup.laps != prepared.setup.laps ||
      !std::equal(entrants.begin(), entrants.end(), saved.setup.entrants.begin(), saved.setup.entrants.end(),
                  same_seat))
    return false;
  prepared.setup = saved.setup;
  prepared.setup.track = prepared.venue.track;
  return true;
}

}  // namespace ortholap::app
