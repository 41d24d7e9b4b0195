#pragma once

#include <optional>

#include "view/hud/banner.hpp"

// What the stewards and the marshals tell the followed car's driver.
namespace ortholap::view {

// Its own penalty, for some seconds after it was given.
std::optional<Message> penalty_message(const Moment& moment);

// A blue flag, another car's penalty, or how not to jump the start.
std::optional<Message> marshals_message(const Moment& moment);

// After the flag, while a car that is still running could beat its time with the penalties added.
bool awaits_result(const sim::World& world, int car);

}  // namespace ortholap::view
