#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/catalogue.hpp"
#include "laps/trace.hpp"

// A lap as a query, to be raced as a ghost. It holds the path and not the commands, so nothing proves that it was
// driven. Everything here throws io::InputError.
namespace ortholap::challenge {

inline constexpr double kPromisedWithinM = 0.5;

struct Link {
  std::string query;  // "?course=suzuka&lap=…"
  double within_m =
      0.0;  // of the true place, at every moment. Above the promise only for a lap that is too wild to fit
};

// Of the setup's first human. Changing weather becomes the dry or the wet, whichever the lap was nearer.
// Refuses a lap that is unfinished, or not on a shipped course.
Link link_of(const laps::Trace& lap, const laps::Venue& venue, const sim::Setup& setup,
             const course::Catalogue& catalogue);

// What a link holds. Its ids are only letters, digits, - and _.
struct Challenge {
  Link link;
  std::string course;
  std::string car;  // empty when it was the driver's own
  sim::Weather weather = sim::Weather::dry;
  geo::Wpos origin;                   // of the samples' metres
  sim::Lap lap;                       // it starts within the first step of the samples
  std::vector<laps::Sample> samples;  // not yet measured along any road
};

// From the value of the query's key `lap`.
Challenge read_challenge(std::string_view sent);
// Its lap in the venue's metres, named "Unverified". Refuses another course.
laps::Trace ghost_of(const Challenge& challenge, const laps::Venue& venue);

}  // namespace ortholap::challenge
