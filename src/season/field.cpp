#include "season/field.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "io/text.hpp"
#include "io/unicode.hpp"
#include "sim/race/random.hpp"

namespace ortholap::season {
namespace {

constexpr double kGridLuck = 0.3;  // against a pace from 0 to 1: enough that places change in the race
constexpr std::size_t kTagLetters = 3;

// The first three letters of the last word that has three, else of the whole name.
std::string tag_of(const std::string& name) {
  std::string plain = io::without_accents(name);
  for (char& letter : plain) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  std::u32string all;
  std::u32string word;
  std::u32string chosen;
  for (std::string_view rest = plain; !rest.empty();) {
    const char32_t letter = io::take_code_point(rest).value_or(U' ');
    if (letter == U' ') {
      word.clear();
      continue;
    }
    all += letter;
    word += letter;
    if (word.size() == kTagLetters) chosen = word;
  }
  std::string tag;
  for (const char32_t letter : chosen.empty() ? all.substr(0, kTagLetters) : chosen) io::append_utf8(tag, letter);
  return tag;
}

sim::Entrant player_entrant(const Person& person, std::size_t index, std::size_t count, const Team& team) {
  const std::string usual_name = default_people()[index].name;
  std::string name = io::printable(io::trimmed(person.name), kMaxNameBytes);
  if (name.empty()) name = usual_name;
  const std::string tag = name != usual_name ? tag_of(name) : count == 1 ? "YOU" : "PL" + std::to_string(index + 1);
  return {.name = name,
          .identity = {tag, team.name, person.number,
                       sim::Paintwork{person.body_rgb, person.trim_rgb, index == 0 ? 0x2fe0ffU : 0xffe14aU}}};
}

// A rival keeps the tag that it is known by, and a player the number that they chose.
void settle_clashes(Field& field, std::size_t players) {
  for (std::size_t index = 0; index < field.size(); ++index) {
    sim::Identity& own = field[index].identity;
    const auto earlier = field.begin() + static_cast<std::ptrdiff_t>(index);
    const auto same_number = [&](const sim::Entrant& other) { return other.identity.number == own.number; };
    while (std::any_of(field.begin(), earlier, same_number)) own.number = own.number % sim::kMaxCarNumber + 1;
    const auto same_tag = [&](const sim::Entrant& other) { return other.identity.tag == own.tag; };
    if (index < players && std::count_if(field.begin(), field.end(), same_tag) > 1)
      own.tag = "PL" + std::to_string(index + 1);
  }
}

}  // namespace

Field make_field(const Teams& teams, std::span<const Person> players, int rivals, std::uint64_t seed) {
  Field field;
  for (const Person& person : players)
    field.push_back(player_entrant(person, field.size(), players.size(), teams.named_or_usual(person.team)));

  // Every team gets one car into the race before any gets two.
  sim::Random random(seed);
  std::vector<std::pair<double, const sim::Entrant*>> waiting;
  for (const Team& team : teams.all) {
    const auto taken = static_cast<std::size_t>(std::count_if(
        field.begin(), field.end(), [&](const sim::Entrant& each) { return each.identity.team == team.name; }));
    for (std::size_t seat = 0; seat + taken < team.drivers.size(); ++seat)
      waiting.emplace_back(static_cast<double>(seat + taken) + random.between(0.0, 1.0), &team.drivers[seat]);
  }
  std::stable_sort(waiting.begin(), waiting.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  waiting.resize(std::min(waiting.size(), static_cast<std::size_t>(rivals)));
  std::stable_sort(waiting.begin(), waiting.end(),
                   [](const auto& a, const auto& b) { return a.second->character->pace > b.second->character->pace; });
  for (const auto& each : waiting) field.push_back(*each.second);
  settle_clashes(field, players.size());
  draw_grid(field, seed);
  return field;
}

void draw_grid(Field& field, std::uint64_t seed, std::optional<int> players_slot) {
  sim::Random random(~seed);
  std::vector<std::pair<double, sim::Entrant*>> order;
  std::vector<std::pair<double, sim::Entrant*>> players;
  for (sim::Entrant& each : field) {
    (each.driver == sim::Driver::human ? players : order)
        .emplace_back(each.character.value_or(sim::Character{}).pace + random.between(0.0, kGridLuck), &each);
  }
  std::stable_sort(order.begin(), order.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  const auto last = static_cast<int>(order.size());
  order.insert(order.begin() + std::clamp(players_slot.value_or(last), 0, last), players.begin(), players.end());
  for (int slot = 0; slot < std::ssize(order); ++slot) order[slot].second->grid_slot = slot;
}

}  // namespace ortholap::season
