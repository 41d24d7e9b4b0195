#include "view/hud/tower.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"
#include "sim/upkeep/upkeep_step.hpp"
#include "view/hud/minimap.hpp"
#include "view/hud/pit_board.hpp"
#include "view/scene/livery.hpp"

namespace ortholap::view {
namespace {

constexpr int kTicksPerStandings = sim::kTicksPerSecond / 2;
constexpr double kTowerWidth = kMapSide;
constexpr double kTowerHeadingHeight = 68.0;
constexpr double kTowerRowHeight = 27.0;
constexpr double kTowerRight = kTowerWidth - kPanelPadding;
constexpr double kCompactOrderHeight = 110.0;  // five rows
constexpr double kCompactPenaltyX = 98.0;      // on a small screen the times stand right beside the order
constexpr double kRoomBelowTower = kMapSide + kPanelGap;

// The letter of its tyres, or "PIT". Empty in a race where they never change, and where a name takes the room.
std::string tyres_text(const sim::World& world, int car) {
  if (!sim::has_upkeep(world.setup) || world.entrant(car).identity.tag.empty()) return {};
  const sim::Upkeep& upkeep = world.cars[car].upkeep;
  return upkeep.stage != sim::PitStage::none ? "PIT" : std::string(1, letter_of(upkeep.compound()));
}

void paint_standing(const Pen& pen, const sim::World& world, const sim::Standing& standing, draw::Rect row,
                    bool followed, bool started) {
  const double y = row.centre().y;
  const draw::Colour colour = followed ? kInk : draw::theme::kText;
  if (followed) {
    pen.fill(row, draw::theme::kText, 4.0);
  } else if (standing.position % 2 == 0) {
    pen.fill(row, kUnlit.faded(0.35));
  }
  pen.text(std::to_string(standing.position), {33.0, y}, display_style(kValueSize, draw::Align::right, colour));
  const Livery colours = livery(world, standing.car);
  const std::string& tag = world.entrant(standing.car).identity.tag;
  pen.fill({43.0, y - 8.0, 7.0, 16.0}, colours.body);
  pen.fill({50.0, y - 8.0, 3.0, 16.0}, colours.trim);
  pen.text(tag.empty() ? capitals(standing.name) : tag, {62.0, y},
           at_most(80.0, label_style(draw::Align::left, colour)));
  const sim::Upkeep& upkeep = world.cars[standing.car].upkeep;
  const draw::Colour tyres = upkeep.stage != sim::PitStage::none ? draw::theme::kAccent : colour_of(upkeep.compound());
  pen.text(tyres_text(world, standing.car), {118.0, y}, label_style(draw::Align::centre, followed ? kInk : tyres));
  if (standing.finished) pen.chequer({136.0, y - 6.0}, 3, 3, 4.0);
  if (!started) return;
  const std::string gap = gap_text(standing);
  if (standing.position == 1 || standing.laps_down > 0 || standing.retired) {
    pen.text(gap, {kTowerRight, y}, label_style(draw::Align::right, followed ? kInk : draw::theme::kDimText));
  } else {
    pen.figures(gap, {kTowerRight, y}, display_style(kValueSize, draw::Align::right, colour));
  }
}

// A tab on the car's row.
void draw_penalty(const Pen& pen, draw::Point left, int seconds) {
  const draw::Rect tab{left.x + 2.0, left.y - 10.0, seconds < 100 ? 46.0 : 56.0, 20.0};
  pen.fill(tab, draw::theme::kYellow, 3.0);
  pen.text(fmt::format("+{} s", seconds), tab.centre(), label_style(draw::Align::centre, kInk));
}

}  // namespace

std::string lap_count_text(const sim::World& world, int car) {
  if (!world.setup.track->closed()) return "STAGE";
  const int lap = static_cast<int>(world.cars[car].timing.laps.size()) + (world.cars[car].finish_ms ? 0 : 1);
  return world.setup.laps > 0 ? fmt::format("LAP {}/{}", std::min(lap, world.setup.laps), world.setup.laps)
                              : fmt::format("LAP {}", lap);
}

std::string compass_text(geo::Vec2 forward, geo::Vec2 north) {
  constexpr std::array kPoints{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
  const double deg = 360.0 + geo::rad_to_deg(std::atan2(geo::cross(forward, north), geo::dot(forward, north)));
  return fmt::format("{:03}\u00b0 {}", std::lround(deg) % 360, kPoints[std::lround(deg / 45.0) % kPoints.size()]);
}

std::string gap_text(const sim::Standing& standing) {
  if (standing.retired) return "OUT";
  if (standing.position == 1) return standing.finished ? "WINNER" : "LEADER";
  if (standing.laps_down > 0) return fmt::format("+{} LAP{}", standing.laps_down, standing.laps_down > 1 ? "S" : "");
  return fmt::format("+{:.1f}", std::max(0.0, standing.gap_s));
}

void Tower::observe(const sim::World& world) {
  if (world.is_race() && world.tick % kTicksPerStandings == 0) standings_ = sim::standings(world);
}

void Tower::draw(const HudFrame& frame) {
  const Moment& moment = frame.moment;
  const bool race = moment.world.is_race();
  // The last frame of a race must show its result, whichever tick it ends on.
  if (race && (standings_.size() != moment.world.cars.size() || moment.car().done()))
    standings_ = sim::standings(moment.world);
  const auto own = std::find_if(standings_.begin(), standings_.end(),
                                [&](const sim::Standing& s) { return s.car == moment.followed; });
  const std::string position = race && own != standings_.end() ? fmt::format("P{}", own->position) : "";
  const std::string laps = moment.track().gates().empty() ? compass_text(moment.pose().forward, frame.info.north)
                                                          : lap_count_text(moment.world, moment.followed);
  const std::string& name = frame.info.course_name;

  const draw::Rect box{frame.area.x, frame.area.y, kTowerWidth, kTowerHeadingHeight};
  heading_.show(frame.screen, box, name + laps + position, [&](const Pen& pen) {
    pen.fill({0.0, 13.0, 4.0, kTowerHeadingHeight - 26.0}, draw::theme::kAccent);
    pen.text(name, {kPanelPadding, 20.0},
             at_most(kTowerWidth - kPanelPadding - 6.0,
                     display_style(kLabelSize, draw::Align::left, draw::theme::kDimText)));
    pen.text(laps, {kPanelPadding, 47.0}, display_style(kHeadingSize));
    pen.text(position, {kTowerRight, 47.0}, display_style(kHeadingSize, draw::Align::right, draw::theme::kAccent));
  });
  if (race) draw_order(frame, box.bottom() + kPanelGap / 2.0);
  if (!frame.info.street.empty()) draw_street(frame, box.bottom() + kPanelGap / 2.0);
}

void Tower::draw_street(const HudFrame& frame, double top) {
  constexpr double kMostText = 420.0;
  constexpr double kHeight = 52.0;
  const std::string& street = frame.info.street;
  const draw::TextStyle style =
      at_most(frame.compact ? kTowerWidth - 2.0 * kPanelPadding : kMostText, display_style(kHeadingSize));
  const double width = std::max(kTowerWidth, frame.screen.text_size(street, style).width + 2.0 * kPanelPadding);
  street_.show(frame.screen, {frame.area.x, top, width, kHeight}, street, [&](const Pen& pen) {
    pen.fill({0.0, 13.0, 4.0, kHeight - 26.0}, draw::theme::kBlue);
    pen.text(street, {kPanelPadding, kHeight / 2.0}, style);
  });
}

void Tower::draw_order(const HudFrame& frame, double top) {
  constexpr double kInset = 4.0;
  const double room = frame.compact ? kCompactOrderHeight : frame.area.bottom() - kRoomBelowTower - top - 2.0 * kInset;
  // Rows close up on a small screen. Past that, those at the back give way, but never the followed car's.
  const double pitch = std::clamp(room / standings_.size(), 22.0, kTowerRowHeight);
  std::vector<const sim::Standing*> shown;
  for (const sim::Standing& standing : standings_) {
    if (shown.empty() || (shown.size() + 1) * pitch <= room + 0.5) {
      shown.push_back(&standing);
    } else if (standing.car == frame.moment.followed) {
      shown.back() = &standing;
    }
  }
  const bool started = frame.moment.world.tick > frame.moment.world.start_tick;
  std::string content = fmt::format("{} {}", frame.moment.followed, started);
  for (const sim::Standing* standing : shown)
    content += fmt::format(" {} {} {} {}", standing->name, gap_text(*standing), standing->finished,
                           tyres_text(frame.moment.world, standing->car));

  const draw::Rect box{frame.area.x, top, kTowerWidth, pitch * shown.size() + 2.0 * kInset};
  order_.show(frame.screen, box, content, [&](const Pen& pen) {
    for (std::size_t i = 0; i < shown.size(); ++i) {
      paint_standing(pen, frame.moment.world, *shown[i],
                     {kInset, kInset + pitch * i, kTowerWidth - 2.0 * kInset, pitch},
                     shown[i]->car == frame.moment.followed, started);
    }
  });
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (shown[i]->penalty_s > 0)
      draw_penalty(frame.screen,
                   {frame.compact ? box.x + kCompactPenaltyX : box.right(), top + kInset + pitch * (i + 0.5)},
                   shown[i]->penalty_s);
  }
}

}  // namespace ortholap::view
