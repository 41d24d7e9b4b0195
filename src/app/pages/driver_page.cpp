#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "app/pages/pages.hpp"
#include "io/colour.hpp"
#include "season/field.hpp"
#include "view/scene/livery.hpp"

namespace ortholap::app {
namespace {

struct NamedPaint {
  std::string_view name;
  std::uint32_t rgb = 0;
};

// The dark ones come last, and are for trim alone: a body must show on asphalt and on the instruments.
constexpr std::size_t kBodyPaints = 12;
constexpr std::array<NamedPaint, 16> kPaints{{{"Orange", 0xff7a1a},
                                              {"Red", 0xff4545},
                                              {"Pink", 0xff6fc0},
                                              {"Violet", 0xb488ff},
                                              {"Blue", 0x5a9bff},
                                              {"Cyan", 0x2fe0ff},
                                              {"Green", 0x23b454},
                                              {"Lime", 0xb4f02a},
                                              {"Yellow", 0xffe22e},
                                              {"Gold", 0xcdb06a},
                                              {"Silver", 0xb9c1cc},
                                              {"White", 0xffffff},
                                              {"Black", 0x1b1d22},
                                              {"Navy", 0x233a8f},
                                              {"Wine", 0x8f1235},
                                              {"Forest", 0x0f5132}}};

// The settings' file may hold any colour.
Row paint_row(const std::string& label, std::uint32_t& rgb, std::span<const NamedPaint> paints) {
  const auto found =
      std::find_if(paints.begin(), paints.end(), [&](const NamedPaint& each) { return each.rgb == rgb; });
  const std::size_t index = found == paints.end() ? 0 : static_cast<std::size_t>(found - paints.begin());
  return {.label = label,
          .value = found == paints.end() ? io::rgb_text(rgb) : std::string(found->name),
          .adjust = [&rgb, paints, index](int step) { rgb = paints[stepped(index, step, paints.size())].rgb; }};
}

// From above, with its nose to the right, in a box of 100 by 40 of its own units.
void draw_painted_car(MenuCanvas& menu, draw::Point centre, double length, const sim::Entrant& entrant) {
  constexpr draw::Colour kRubber{0x05070a};
  const view::Livery livery = view::livery(entrant, 0);
  const double unit = length / 100.0;
  const auto at = [&](double x, double y) { return menu.point_in_pixels({centre.x + unit * x, centre.y + unit * y}); };
  const auto block = [&](double x, double y, double along, double across, draw::Colour colour) {
    menu.fill({centre.x + unit * (x - along / 2.0), centre.y + unit * (y - across / 2.0), unit * along, unit * across},
              colour, unit);
  };
  const auto mirrored = [&](const std::vector<draw::Point>& half, draw::Colour colour) {
    std::vector<draw::Point> corners;
    corners.reserve(2 * half.size());
    for (const draw::Point& point : half) corners.push_back(at(point.x, point.y));
    for (auto point = half.rbegin(); point != half.rend(); ++point) corners.push_back(at(point->x, -point->y));
    menu.canvas().polygon(corners, colour);
  };
  menu.fill({centre.x - 54.0 * unit, centre.y - 23.0 * unit, 108.0 * unit, 46.0 * unit}, {0x4a4f57}, 8.0);
  for (const double axle : {-35.0, 28.0}) {
    block(axle, 0.0, 1.6, 30.0, kRubber);
    for (const double side : {-15.0, 15.0}) block(axle, side, 13.0, 7.0, kRubber);
  }
  mirrored({{38.0, 17.0}, {44.0, 17.0}, {50.0, 3.0}}, livery.trim);
  mirrored({{-44.0, 3.0}, {-28.0, 6.0}, {-16.0, 13.0}, {6.0, 13.5}, {10.0, 5.5}, {28.0, 4.0}, {48.0, 2.0}},
           livery.body);
  mirrored({{-40.0, 0.6}, {-6.0, 2.6}}, livery.trim);
  block(-46.0, 0.0, 8.0, 20.0, livery.trim);
  block(3.0, 0.0, 13.0, 7.4, kRubber);
  menu.canvas().disc(at(1.5, 0.0), 2.8 * unit * menu.pixels_per_unit(), livery.helmet);
  menu.text(std::to_string(entrant.identity.number), {centre.x + 19.0 * unit, centre.y},
            {7.5 * unit, livery.trim, draw::Face::display, draw::Align::centre});
}

class DriverPage final : public Page {
 public:
  DriverPage(ScreenStack& screens, Settings& settings, std::size_t player)
      : Page(screens, player == 0 ? "Your driver" : "Second driver", "Changes count from the next race or new season"),
        settings_(settings),
        player_(player) {}

 private:
  std::vector<Row> rows() override {
    season::Person& person = settings_.people.at(player_);
    const season::Teams& teams = season::shipped_teams();
    const season::Team& team = teams.named_or_usual(person.team);
    std::vector<Row> made{
        {.label = "Name", .value = "Type your name", .help = "The tag is made from it.", .typed = &person.name},
        {.label = "Number",
         .value = std::to_string(person.number),
         .help = "A rival who has it takes another.",
         .adjust =
             [&person](int step) {
               person.number = static_cast<int>(stepped(person.number - 1, step, sim::kMaxCarNumber)) + 1;
             }},
        {.label = "Team",
         .value = team.name,
         .help = fmt::format("You share its points with {}. Every team has the same car.", team.drivers.front().name),
         .adjust =
             [&person, &teams, &team](int step) {
               person.team = teams.all[stepped(&team - teams.all.data(), step, teams.all.size())].name;
             }},
        paint_row("Body", person.body_rgb, std::span(kPaints).first(kBodyPaints)),
        paint_row("Trim", person.trim_rgb, kPaints)};
    if (player_ == 0) {
      made.push_back(link_row(screens_, "Second driver", "For two players.",
                              [this] { return std::make_unique<DriverPage>(screens_, settings_, 1); }));
    }
    return made;
  }

  // As a full grid will show them.
  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    const sim::Entrant entrant = season::make_field(
        season::shipped_teams(), std::span(settings_.people).first(player_ + 1), sim::kMaxRivals, 1)[player_];
    const double length = (area.width - 48.0) / 1.08;
    area.height = 0.46 * length + 140.0;
    const draw::Rect inside = draw_card(menu, area);
    menu.text(entrant.name, {inside.x, inside.y + 16.0},
              {.size_px = 34.0, .face = draw::Face::display, .max_width_px = inside.width});
    menu.text(
        fmt::format("{}  ·  number {}  ·  {}", entrant.identity.tag, entrant.identity.number, entrant.identity.team),
        {inside.x, inside.y + 56.0}, {.size_px = 18.0, .colour = draw::theme::kDimText});
    draw_painted_car(menu, {inside.centre().x, inside.bottom() - 0.23 * length}, length, entrant);
  }

  Settings& settings_;
  std::size_t player_;
};

}  // namespace

std::unique_ptr<Screen> make_driver_page(ScreenStack& screens, Settings& settings) {
  return std::make_unique<DriverPage>(screens, settings, 0);
}

}  // namespace ortholap::app
