#include "app/screens/run_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/pages/driver_lines.hpp"
#include "app/play/wording.hpp"
#include "io/text.hpp"
#include "season/points.hpp"

namespace ortholap::app {
namespace {

constexpr std::size_t kMostLapsShown = 12;

std::string time_text(std::int64_t ms) { return io::format_lap_time(ms / 1000.0); }

std::string best_lap_text(const sim::Car& car) {
  const sim::Lap* best = car.timing.best_valid_lap();
  return best != nullptr ? time_text(best->time_ms) : "";
}

void add_lap(Table& table, const sim::Lap& lap, std::size_t number, bool best) {
  const char* note = !lap.valid() ? "void" : lap.rewound ? "rewound" : lap.from_rest ? "from rest" : best ? "best" : "";
  std::vector<std::string> cells{fmt::format("{}  {}", number, note), time_text(lap.time_ms)};
  for (std::size_t i = 0; i < std::min<std::size_t>(3, lap.sectors_ms.size()); ++i)
    cells.push_back(time_text(lap.sectors_ms[i]));
  table.add(cells, !lap.valid()                   ? draw::theme::kDimText
                   : best && lap.can_set_record() ? draw::theme::kPurple
                                                  : draw::theme::kText);
}

// 0 where there are no medals.
double medal_ideal_s(const PreparedDrive& prepared) {
  const bool has_medals = prepared.setup.track->has_road() && prepared.setup.weather != sim::Weather::changing;
  return has_medals ? prepared.ideal().lap_time_s : 0.0;
}

void draw_laps(MenuCanvas& menu, draw::Rect area, const sim::World& world, double ideal_s) {
  const std::vector<sim::Lap>& driven = world.cars[world.first_human()].timing.laps;
  const std::size_t shown = std::min(driven.size(), kMostLapsShown);
  Table table(menu, area, std::max<std::size_t>(shown, 1) + (ideal_s > 0.0 ? 5 : 1),
              {{0.25, draw::Align::left}, {0.18}, {0.19}, {0.19}, {0.19}});
  table.add({"Lap", "Time", "Sector 1", "Sector 2", "Sector 3"}, draw::theme::kDimText);
  for (std::size_t i = driven.size() - shown; i < driven.size(); ++i)
    add_lap(table, driven[i], i + 1, sim::best_lap(driven) == i);
  if (driven.empty()) table.add({"None finished yet"}, draw::theme::kText);
  if (ideal_s <= 0.0) return;
  const auto medal = [&](laps::Medal which) { return time_text(laps::medal_time_ms(which, ideal_s)); };
  table.add({}, {});
  table.add({"Medals", "Ideal", "Gold", "Silver", "Bronze"}, draw::theme::kDimText);
  table.add({"", io::format_lap_time(ideal_s), medal(laps::Medal::gold), medal(laps::Medal::silver),
             medal(laps::Medal::bronze)},
            draw::theme::kText);
  table.add({"Gold needs your own braking."}, draw::theme::kDimText);
}

void draw_attempts(MenuCanvas& menu, draw::Rect area, const learn::Practice& practice) {
  const std::vector<learn::Attempt>& attempts = practice.attempts();
  const std::size_t shown = std::min(attempts.size(), kMostLapsShown);
  const std::int64_t ideal_ms = laps::to_ms(practice.drill().ideal_s);
  const std::int64_t best_ms = practice.best() ? practice.best()->time_ms : 0;
  const auto to_ideal = [&](std::int64_t time_ms) {
    return fmt::format("{:+.3f}", laps::to_seconds(time_ms - ideal_ms));
  };
  Table table(menu, area, std::max<std::size_t>(shown, 1) + 4, {{0.54, draw::Align::left}, {0.21}, {0.25}});
  table.add({practice.drill().title, "Time", "To the ideal"}, draw::theme::kDimText);
  for (std::size_t i = attempts.size() - shown; i < attempts.size(); ++i) {
    const learn::Attempt& attempt = attempts[i];
    if (!attempt.valid) {
      table.add({fmt::format("{}  {}", i + 1, attempt.left_road ? "off the road" : "given up")}, draw::theme::kDimText);
      continue;
    }
    table.add({fmt::format("{}  {}", i + 1, attempt.aided ? "slowed or rewound" : ""), time_text(attempt.time_ms),
               to_ideal(attempt.time_ms)},
              attempt.time_ms == best_ms ? draw::theme::kPurple : draw::theme::kText);
  }
  if (attempts.empty()) table.add({"None finished yet"}, draw::theme::kText);
  table.add({}, {});
  table.add({"Best", best_ms > 0 ? time_text(best_ms) : "", best_ms > 0 ? to_ideal(best_ms) : ""}, draw::theme::kText);
  table.add({"Ideal", time_text(ideal_ms)}, draw::theme::kText);
}

}  // namespace

std::string result_text(const sim::Standing& standing) {
  if (standing.retired) return "Out";
  if (standing.laps_down > 0) return "+" + counted(standing.laps_down, "lap");
  if (standing.position == 1) return standing.finished ? io::format_lap_time(standing.time_s) : "Leader";
  return standing.finished ? "+" + io::format_lap_time(standing.gap_s) : fmt::format("+{:.1f}", standing.gap_s);
}

void draw_standings(MenuCanvas& menu, draw::Rect area, const sim::World& world, std::optional<season::Part> scores_as) {
  DriverTable table(menu, area, world.cars.size(),
                    {{0.29, draw::Align::left}, {0.24, draw::Align::left}, {0.15}, {0.15}, {0.08}},
                    {"Driver", "Team", "Time", "Best lap", scores_as ? "Pts" : "Laps"});
  for (const sim::Standing& standing : sim::standings(world)) {
    const sim::Entrant& entrant = world.entrant(standing.car);
    const int points = scores_as && standing.finished ? season::points_for(*scores_as, standing.position) : 0;
    table.add_driver(standing.position, entrant, view::livery(world, standing.car),
                     {standing.name,
                      standing.penalty_s > 0 ? fmt::format("Penalty: {} s", standing.penalty_s) : entrant.identity.team,
                      result_text(standing), best_lap_text(world.cars[standing.car]),
                      !scores_as   ? std::to_string(standing.laps)
                      : points > 0 ? std::to_string(points)
                                   : ""});
  }
}

void draw_run_table(MenuCanvas& menu, draw::Rect area, const Drive& drive) {
  if (drive.practice() != nullptr) {
    draw_attempts(menu, area, *drive.practice());
  } else if (drive.world().is_race()) {
    draw_standings(menu, area, drive.world(), std::nullopt);
  } else if (!drive.world().track().gates().empty()) {
    draw_laps(menu, area, drive.world(), medal_ideal_s(drive.prepared()));
  }
}

}  // namespace ortholap::app
