#pragma once

#include <optional>

#include "track/track.hpp"

// Whether cars can get round a road. Each gives the distance of the worst place, or nothing where all is well.
namespace ortholap::course {

// Where two parts of the road share ground, even once narrowed, and no bridge parts them.
std::optional<double> road_overlap_m(const track::Track& track);

// A turn that one of the shipped cars cannot take.
std::optional<double> turn_that_stops_a_car_m(const track::Track& track);

// A turn that even the nimblest cannot.
std::optional<double> turn_that_stops_every_car_m(const track::Track& track);

}  // namespace ortholap::course
