#include "fuzz/targets/target.hpp"

#include <algorithm>
#include <cmath>

#include "io/text.hpp"
#include "sim/race/simulation.hpp"
#include "support/solo.hpp"

namespace ortholap::fuzz {

const std::vector<Target>& targets() {
  static const std::vector<Target> all = [] {
    std::vector<Target> list;
    for (const auto& group : {app_targets(), course_targets(), lap_targets(), link_targets(), log_targets(),
                              map_targets(), season_targets(), tile_targets()}) {
      list.insert(list.end(), group.begin(), group.end());
    }
    return list;
  }();
  return all;
}

bool accepted(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::invalid_argument& refusal) {
    require_plain_text(refusal.what());
    return false;
  }
}

void require(bool holds, const std::string& promise) {
  if (!holds) throw std::runtime_error("a broken promise: " + promise);
}

void require_accepted(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::invalid_argument& refusal) {
    require(false, std::string("what we write can be read, but: ") + refusal.what());
  }
}

void require_plain_text(std::string_view text) {
  std::string line(text);
  std::replace(line.begin(), line.end(), '\n', ' ');
  const std::string plain = io::printable(line, line.size());
  require(plain == line, "text is fit for a terminal, unlike: " + plain);
}

void drive_briefly(const sim::Setup& setup) {
  constexpr int kTicks = 12;
  if (setup.track->length_m() > kLongestDrivenM) return;
  sim::Simulation simulation(setup);
  require(std::isfinite(simulation.world().plan(test::kHuman).lap_time_s), "the ideal lap has a time");
  for (int tick = 0; tick < kTicks; ++tick) simulation.tick(std::nullopt);
  for (const sim::Car& car : simulation.world().cars) {
    require(std::isfinite(geo::length(car.body.pose.position) + car.progress_m), "every car is somewhere");
  }
}

}  // namespace ortholap::fuzz
