// Links a lap of every shipped course, or of those named, in every car and by three kinds of driver.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "friends/linked_laps.hpp"

int main(int argc, char** argv) {
  using namespace ortholap;
  const course::Catalogue catalogue = course::load_catalogue();
  std::vector<course::Course> courses(catalogue.courses.begin(),
                                      catalogue.courses.begin() + static_cast<std::ptrdiff_t>(catalogue.shipped_count));
  if (argc > 1) courses.clear();
  for (int i = 1; i < argc; ++i) courses.push_back(course::find_course(catalogue, argv[i]));

  bool kept = true;
  for (const test::Hands hands : {test::Hands::autopilot, test::Hands::assisted, test::Hands::clumsy}) {
    std::vector<std::size_t> lengths;
    double worst_m = 0.0;
    double slowest_ms = 0.0;
    for (const course::Course& course : courses) {
      for (const sim::CarPtr& car : cars::shipped_cars()) {
        const test::CourseLap lap = test::lap_by(hands, course, car->id);
        if (!lap.trace.finished()) {
          fmt::print("  {}, {}: no lap was finished\n", course.id, car->id);
          continue;
        }
        const auto start = std::chrono::steady_clock::now();
        const challenge::Link link = challenge::link_of(lap.trace, lap.venue, lap.setup, catalogue);
        slowest_ms = std::max(
            slowest_ms, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        const laps::Trace ghost = challenge::ghost_of(challenge::read_challenge(test::word_of(link.query)), lap.venue);
        const double apart_m = test::furthest_apart_m(lap.trace, ghost);
        if (apart_m > 0.16) {
          fmt::print("  {}, {}: {:.0f} s with {} crashes, {} characters, within {:.3f} m\n", course.id, car->id,
                     lap.trace.time_s(), lap.crashes, link.query.size(), apart_m);
        }
        kept = kept && ghost.lap.time_ms == lap.trace.lap.time_ms && apart_m <= challenge::kPromisedWithinM;
        lengths.push_back(link.query.size());
        worst_m = std::max(worst_m, apart_m);
      }
    }
    std::sort(lengths.begin(), lengths.end());
    fmt::print("{}: {} laps; median {} characters, longest {}; path within {:.3f} m; slowest to write {:.0f} ms\n",
               test::kHandsNames[static_cast<std::size_t>(hands)], lengths.size(), lengths.at(lengths.size() / 2),
               lengths.back(), worst_m, slowest_ms);
  }
  return kept ? 0 : 1;
}
