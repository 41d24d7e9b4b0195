#include <cmath>

#include "challenge/link.hpp"
#include "challenge/seal.hpp"
#include "course/site.hpp"
#include "fuzz/targets/target.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "laps/ghost.hpp"
#include "support/sandbox.hpp"

namespace ortholap::fuzz {
namespace {

const laps::Venue& linked_venue() {
  static const laps::Venue venue = [] {
    const course::Site site = course::make_site(course::find_course(course::load_catalogue(), "doken"));
    return laps::Venue{"doken", "Doken", site.frame.origin(), site.track};
  }();
  return venue;
}

void race_link(const std::string& word) {
  const challenge::Challenge read = challenge::read_challenge(word);
  require((read.course + read.car).find_first_of("/\\.:%") == std::string::npos, "a link names no file and no host");
  const laps::Ghost ghost(challenge::ghost_of(read, linked_venue()));
  require(ghost.trace().time_s() == laps::to_seconds(read.lap.time_ms), "a ghost ends at its time");
  for (const laps::Sample& sample : ghost.trace().samples) {
    require(std::isfinite(sample.s_m + sample.speed_mps + geo::length(sample.pose.position)) &&
                std::abs(geo::length(sample.pose.forward) - 1.0) < 1e-6,
            "a ghost is always somewhere, and faces some way");
  }
}

// Bytes that are no word are sealed first, as a forger would: no changed byte would get past the check otherwise.
void run_link(const std::string& bytes) { race_link(bytes.starts_with('1') ? bytes : challenge::sealed(bytes)); }

Seeds link_seeds() {
  const std::string query = io::read_file(test::source_dir() / "tests/fixtures/link-v1.txt", io::kMebibyte);
  const std::string word(io::trimmed(query.substr(query.find("lap=") + 4)));
  return {word, challenge::unsealed(word)};
}

}  // namespace

std::vector<Target> link_targets() { return {{"link", run_link, link_seeds}}; }

}  // namespace ortholap::fuzz
