#include "app/results/ceremony.hpp"

#include <fmt/format.h>

#include <iterator>
#include <utility>

#include "app/pages/driver_lines.hpp"
#include "app/play/players.hpp"
#include "app/play/wording.hpp"
#include "app/screens/run_table.hpp"
#include "season/points.hpp"

namespace ortholap::app {
namespace {

constexpr int kPodiumPlaces = 3;

// Second of two, or third of three, is last.
Fortune fortune_of(int position, int starters) {
  if (position == 1) return Fortune::won;
  return position <= kPodiumPlaces && position < starters ? Fortune::on_podium : Fortune::beaten;
}

void add_sentence(std::string& text, const std::string& sentence) { text += (text.empty() ? "" : " ") + sentence; }

std::string how_it_went(const sim::World& world, const sim::Standing& standing, std::optional<season::Part> part) {
  if (!standing.finished) return fmt::format("retired on lap {}", standing.laps + 1);
  const int slot = world.entrant(standing.car).grid_slot;
  std::string words =
      fmt::format("finished {} from {}", ordinal(standing.position), slot == 0 ? "pole" : ordinal(slot + 1));
  if (standing.penalty_s > 0) words += fmt::format(" with {} s of penalties", standing.penalty_s);
  const int points = part ? season::points_for(*part, standing.position) : 0;
  return points > 0 ? words + ", for " + counted(points, "point") : words;
}

}  // namespace

draw::Colour fortune_colour(Fortune fortune) {
  return fortune == Fortune::won         ? draw::theme::kYellow
         : fortune == Fortune::on_podium ? draw::theme::kBlue
                                         : draw::theme::kText;
}

Ceremony race_ceremony(const sim::World& world, std::string occasion, std::optional<season::Part> part) {
  Ceremony ceremony{.occasion = std::move(occasion)};
  const bool alone = human_cars(world.setup).size() == 1;
  const std::vector<sim::Standing> order = sim::standings(world);
  for (const sim::Standing& standing : order) {
    const sim::Entrant& entrant = world.entrant(standing.car);
    if (standing.finished && standing.position <= kPodiumPlaces)
      ceremony.podium.push_back({entrant, result_text(standing)});
    if (entrant.driver != sim::Driver::human) continue;
    add_sentence(ceremony.detail,
                 fmt::format("{} {}.", alone ? "You" : entrant.name, how_it_went(world, standing, part)));
    if (!ceremony.headline.empty()) continue;
    if (standing.finished) ceremony.fortune = fortune_of(standing.position, static_cast<int>(order.size()));
    ceremony.headline = ceremony.fortune == Fortune::on_podium ? "On the podium!"
                        : ceremony.fortune == Fortune::beaten  ? order.front().name + " wins"
                        : alone                                ? "You win!"
                                                               : entrant.name + " wins!";
  }
  return ceremony;
}

Ceremony season_ceremony(const season::Season& season) {
  Ceremony ceremony{.occasion = season.title};
  const bool alone = season.players() == 1;
  const std::vector<season::Score> table = season::drivers_table(season);
  for (int position = 1; position <= std::ssize(table); ++position) {
    const season::Score& score = table[position - 1];
    const sim::Entrant& entrant = season.field[score.driver];
    if (position <= kPodiumPlaces) ceremony.podium.push_back({entrant, counted(score.points, "point")});
    if (entrant.driver != sim::Driver::human) continue;
    add_sentence(ceremony.detail, fmt::format("{} came {} with {}.", alone ? "You" : entrant.name, ordinal(position),
                                              counted(score.points, "point")));
    if (!ceremony.headline.empty()) continue;
    ceremony.fortune = fortune_of(position, static_cast<int>(table.size()));
    ceremony.headline = position == 1 && alone ? "You are the champion!"
                                               : season.field[table.front().driver].name +
                                                     (position == 1 ? " is champion!" : " is champion");
  }
  add_sentence(ceremony.detail,
               season.field[season::teams_table(season).front().driver].identity.team + " takes the teams' title.");
  return ceremony;
}

}  // namespace ortholap::app
