#pragma once

namespace ortholap::geo {

// From 0 to 1 as the share is, with no slope at either end.
constexpr double smooth_step(double share) { return share * share * (3.0 - 2.0 * share); }

}  // namespace ortholap::geo
