#pragma once

#include "app/play/drive.hpp"
#include "app/request/request.hpp"
#include "season/season.hpp"

// From a season to the drive of one of its parts.
namespace ortholap::app {

// It has none of the players' preferences yet. Throws io::InputError when the round's course is gone.
Request session_request(const season::Season& season, season::Session session, const course::Catalogue& catalogue);

// Sets the drive up as the saved race began, with the assists and tyres of that day. False when its road or the
// physics has changed since, so that the same commands would not give the same race.
bool take_up_race(PreparedDrive& prepared, const laps::Replay& saved);

}  // namespace ortholap::app
