#pragma once

#include "laps/trace.hpp"

// Puts a lap from elsewhere on a venue's track.
namespace ortholap::laps {

// For a lap whose places are known, in the frame round `origin`. False when it does not follow this track; a track
// that was only retuned passes.
bool move_onto(const Venue& venue, geo::Wpos origin, Trace& trace);

// For a lap known only by distance: stretches it to the racing line's length, and lays it along that line.
// Needs a road.
Trace lay_on_line(const Trace& lap, const track::Track& track, const sim::Plan& plan);

// The timed stretch of the centreline, with no times. Needs a road.
Trace centreline_trace(const track::Track& track);

// How far apart the paths of two laps lie once they are moved, turned and scaled to fit, as a share of their size.
double shape_mismatch(const Trace& a, const Trace& b);

// Times a lap's sectors from where it passes the track's lines. Needs a road.
void time_sectors(const track::Track& track, Trace& trace);

}  // namespace ortholap::laps
