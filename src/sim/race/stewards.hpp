#pragma once

#include "sim/race/reporter.hpp"
#include "sim/race/sighting.hpp"
#include "sim/race/world.hpp"

// Fair play: who is to blame, and what it costs.
namespace ortholap::sim {

// Penalises the car if it caused that hit on another, and the hit was hard enough to spin a rival.
void judge_hit(Car& car, const Collision& hit, const CarContext& context, Sightings cars, const Reporter& report);

// Every tick. A lighter push is punished too, if the other car then crashes.
void follow_up_incidents(Car& car, const CarContext& context, Sightings cars, const Reporter& report);

// Braking help holds a car on the grid until the lights go out. Without it, the car is free from the fifth light.
bool may_jump_start(const Entrant& entrant);

// Whether that command sends a car off the grid before its time. The brake holds it.
bool jumps_start(Command command, const CarContext& context);

void penalise_jump_start(Car& car, const CarContext& context, const Reporter& report);

}  // namespace ortholap::sim
