#include "app/results/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "app/menu/page.hpp"
#include "app/pages/driver_lines.hpp"
#include "season/race_story.hpp"
#include "view/hud/pit_board.hpp"

namespace ortholap::app {
namespace {

using draw::Align;

void draw_stint_bars(MenuCanvas& menu, draw::Rect cell, const sim::Car& car, int race_laps) {
  constexpr std::array<std::string_view, 5> kNames{"Soft", "Medium", "Hard", "Inter", "Wet"};
  const std::vector<sim::Stint>& stints = car.upkeep.stints;
  const double lap_width = cell.width / race_laps;
  for (std::size_t index = 0; index < stints.size(); ++index) {
    const int to_lap =
        index + 1 < stints.size() ? stints[index + 1].from_lap : static_cast<int>(car.timing.laps.size());
    const int laps = std::min(to_lap, race_laps) - stints[index].from_lap;
    if (laps <= 0) continue;
    const auto compound = static_cast<std::size_t>(stints[index].compound);
    const draw::Rect bar{cell.x + lap_width * stints[index].from_lap, cell.y + 2.0, lap_width * laps - 2.0,
                         cell.height - 4.0};
    menu.fill(bar, view::colour_of(stints[index].compound), 3.0);
    const draw::TextStyle style{std::min(15.0, 0.85 * bar.height), draw::theme::kBackground, draw::Face::bold,
                                Align::centre};
    const std::string words = fmt::format("{} {}", kNames[compound], laps);
    menu.text(menu.measure(words, style).width < bar.width - 4.0 ? words : words.substr(0, 1), bar.centre(), style);
  }
}

// Laps run to the right, and places downwards.
struct ChartAxes {
  draw::Rect plot;
  int laps = 1;
  int cars = 1;

  double pitch() const { return plot.height / cars; }
  draw::Point at(int lap, int place) const {
    return {plot.x + plot.width * lap / laps, plot.y + pitch() * (place - 0.5)};
  }
};

void draw_chart_axes(MenuCanvas& menu, const ChartAxes& axes) {
  const int stride = axes.laps <= 12 ? 1 : axes.laps <= 50 ? 5 : 10;
  const draw::TextStyle style{.size_px = 13.0, .colour = draw::theme::kDimText, .align = Align::centre};
  for (int lap = 0; lap <= axes.laps; lap += stride) {
    const double x = axes.at(lap, 1).x;
    menu.fill({x, axes.plot.y, 1.0, axes.plot.height}, draw::theme::kText.faded(0.08));
    menu.text(lap == 0 ? "Grid" : std::to_string(lap), {x, axes.plot.bottom() + 11.0}, style);
  }
}

void draw_chart_line(MenuCanvas& menu, const ChartAxes& axes, const sim::World& world, int car,
                     const std::vector<int>& places) {
  const bool player = world.entrant(car).driver == sim::Driver::human;
  const draw::Colour colour = view::livery(world, car).body;
  const double unit_px = menu.pixels_per_unit();
  std::vector<draw::Point> line_px;
  line_px.reserve(places.size());
  for (int lap = 0; lap < std::ssize(places); ++lap) line_px.push_back(menu.point_in_pixels(axes.at(lap, places[lap])));
  if (player) menu.canvas().polyline(line_px, draw::theme::kBackground, 8.0 * unit_px);
  menu.canvas().polyline(line_px, colour.faded(player ? 1.0 : 0.75), (player ? 4.5 : 1.8) * unit_px);
  for (const sim::Stint& stint : world.cars[car].upkeep.stints) {
    if (stint.from_tick == 0 || stint.from_lap >= std::ssize(places)) continue;
    menu.canvas().disc(line_px[stint.from_lap], 5.0 * unit_px, colour);
    menu.canvas().disc(line_px[stint.from_lap], 2.8 * unit_px, draw::theme::kBackground);
  }
  draw::TextStyle style{std::min(15.0, 0.72 * axes.pitch()), colour, player ? draw::Face::bold : draw::Face::regular,
                        Align::right, 44.0};
  const std::string& tag = tag_or_name(world.entrant(car));
  menu.text(tag, {axes.plot.x - 7.0, axes.at(0, places.front()).y}, style);
  if (std::ssize(places) <= axes.laps) return;
  style.align = Align::left;
  style.max_width_px = 62.0;
  menu.text(fmt::format("{} {}", places.back(), tag), {axes.plot.right() + 8.0, axes.at(0, places.back()).y}, style);
}

}  // namespace

void draw_stints(MenuCanvas& menu, draw::Rect area, const sim::World& world) {
  DriverTable table(menu, area, world.cars.size(), {{0.12, Align::left}, {0.54, Align::left}, {0.11}, {0.14}},
                    {"", "Tyres, and their laps", "Stops", "Crashes"});
  for (const sim::Standing& standing : sim::standings(world)) {
    const sim::Car& car = world.cars[standing.car];
    const draw::Rect cell = table.own_cell(1);
    table.add_driver(standing.position, world.entrant(standing.car), view::livery(world, standing.car),
                     {tag_or_name(world.entrant(standing.car)), "", std::to_string(car.upkeep.stops()),
                      std::to_string(car.crashes)});
    draw_stint_bars(menu, cell, car, std::max(world.total_laps(), 1));
  }
}

void draw_lap_chart(MenuCanvas& menu, draw::Rect area, const sim::World& world) {
  constexpr double kTallestPlace = 40.0;
  constexpr double kAxisHeight = 58.0;
  const std::vector<std::vector<int>> places = season::places_by_lap(world);
  const auto cars = static_cast<int>(places.size());
  area.height = std::min(area.height, cars * kTallestPlace + kAxisHeight);
  draw_card(menu, area);
  const ChartAxes axes{{area.x + 58.0, area.y + 10.0, area.width - 134.0, area.height - kAxisHeight},
                       std::max(world.total_laps(), 1),
                       cars};
  draw_chart_axes(menu, axes);
  menu.text("Places at the line after each lap, before penalties. A ring is a stop.",
            {area.centre().x, area.bottom() - 16.0},
            {.size_px = 13.0, .colour = draw::theme::kDimText, .align = Align::centre});
  for (int car = cars - 1; car >= 0; --car) draw_chart_line(menu, axes, world, car, places[car]);  // players on top
}

void draw_penalties(MenuCanvas& menu, draw::Rect area, const sim::World& world) {
  constexpr std::size_t kMostListed = 19;
  std::vector<season::Ruling> rulings = season::rulings(world);
  if (rulings.empty())
    return draw_notes(menu, area, "A clean race", {"Nobody caused a collision or jumped the start."});
  // Where not all fit, the players' own come first.
  const std::size_t listed = std::min(rulings.size(), kMostListed);
  const bool cut = listed < rulings.size();
  std::stable_partition(rulings.begin(), rulings.end(), [&](const season::Ruling& each) {
    return !cut || world.entrant(each.car).driver == sim::Driver::human;
  });
  Table table(menu, area, listed + (cut ? 2 : 1),
              {{0.09, Align::left}, {0.33, Align::left}, {0.46, Align::left}, {0.12}});
  table.add({"Lap", "Driver", "What for", "Added"}, draw::theme::kDimText);
  for (std::size_t index = 0; index < listed; ++index) {
    const season::Ruling& ruling = rulings[index];
    const sim::Entrant& entrant = world.entrant(ruling.car);
    table.add({std::to_string(ruling.lap), entrant.name, ruling.reason, fmt::format("{} s", ruling.seconds)},
              draw::theme::kText, entrant.driver == sim::Driver::human ? draw::Face::bold : draw::Face::regular);
  }
  if (cut) table.add({fmt::format("And {} more", rulings.size() - listed)}, draw::theme::kDimText);
}

}  // namespace ortholap::app
