#include "view/hud/pit_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "sim/race/damage.hpp"
#include "sim/upkeep/pit_route.hpp"
#include "sim/upkeep/pit_stop.hpp"
#include "sim/upkeep/tyres.hpp"
#include "sim/upkeep/upkeep_step.hpp"
#include "sim/upkeep/weather.hpp"
#include "view/hud/dashboard.hpp"
#include "view/hud/next_corner.hpp"

namespace ortholap::view {
namespace {

constexpr int kTicksPerAdvice = 2 * sim::kTicksPerSecond;
constexpr double kHandOverWarningS = 3.0;
constexpr double kStopWarningS = 15.0;  // before the car would turn in
constexpr double kFirstWarningS = 5.0;  // half way round

constexpr double kTyreRowHeight = 56.0;
constexpr double kBoardRowHeight = 26.0;
constexpr double kBoardRight = kColumnWidth - kPanelPadding;
constexpr double kTreadLeft = 62.0;
constexpr double kLeastColumnHeight = 760.0;  // any lower, and the board would meet the times above it

std::string name_of(sim::Compound tyres) { return std::string(sim::kCompoundNames[static_cast<std::size_t>(tyres)]); }

std::string plural_of(sim::Compound tyres) {
  return tyres == sim::Compound::intermediate ? "inters" : name_of(tyres) + "s";
}

std::string as_sentence(const std::string& words) { return capitals(words.substr(0, 1)) + words.substr(1); }

struct BoardRow {
  std::string left;
  std::string right;
  bool urgent = false;
};

struct BoardSheet {
  sim::Compound tyres = sim::Compound::soft;
  std::optional<int> tread_percent;  // nothing without wear
  std::string fuel;
  std::vector<BoardRow> rows;

  std::string content() const {
    std::string all = fmt::format("{} {} {}", letter_of(tyres), tread_percent.value_or(-1), fuel);
    for (const BoardRow& row : rows) all += fmt::format("|{} {} {}", row.left, row.right, row.urgent);
    return all;
  }
};

const char* road_word(double wetness) {
  const sim::Compound quickest = sim::quickest_compound(wetness);
  if (wetness == 0.0) return "DRY";
  return sim::is_slick(quickest) ? "DAMP" : quickest == sim::Compound::wet ? "VERY WET" : "WET";
}

BoardRow stop_row(const Moment& moment, const sim::StopPlan& plan, int next_lap) {
  const sim::World& world = moment.world;
  const sim::Upkeep& upkeep = moment.car().upkeep;
  if (!sim::may_stop(moment.car(), world.context(moment.followed)) && upkeep.stage == sim::PitStage::none) {
    return {"No more stops"};
  }
  const std::string rejoin = world.is_race() && world.tick > world.start_tick
                                 ? fmt::format("REJOIN P{}", sim::rejoin_position(world, moment.followed))
                                 : "";
  if (upkeep.stage == sim::PitStage::leaving) return {"Leaving the pits", rejoin};
  if (upkeep.call) return {"Stopping for " + plural_of(*upkeep.call), rejoin, true};
  if (plan.stops.empty()) return {"No stop needed", rejoin};
  const std::string tyres = plural_of(plan.stops.front().tyres);
  const bool open = next_lap >= plan.window_from_lap;
  if (plan.window_from_lap == plan.window_to_lap) {
    return {fmt::format("Stop lap {}: {}", plan.window_to_lap, tyres), rejoin, open};
  }
  return {fmt::format("Stop laps {}\u2013{}: {}", plan.window_from_lap, plan.window_to_lap, tyres), rejoin, open};
}

void paint_tyres(const Pen& pen, const BoardSheet& sheet) {
  const draw::Point hub{kPanelPadding + 19.0, kTyreRowHeight / 2.0};
  pen.disc(hub, 19.0, colour_of(sheet.tyres));
  pen.disc(hub, 15.0, kInk);
  pen.text(std::string(1, letter_of(sheet.tyres)), hub, display_style(kValueSize, draw::Align::centre));
  const double name_y = sheet.tread_percent ? 17.0 : hub.y;
  pen.text(capitals(name_of(sheet.tyres)), {kTreadLeft, name_y}, label_style(draw::Align::left, draw::theme::kText));
  pen.text(sheet.fuel, {kBoardRight, name_y}, label_style(draw::Align::right));
  if (!sheet.tread_percent) return;

  const draw::Rect bar{kTreadLeft, 33.0, kBoardRight - kTreadLeft - 50.0, 12.0};
  const double tread = *sheet.tread_percent / 100.0;
  const double cliff = 1.0 - sim::kCliffWorn;
  const draw::Colour colour = tread <= cliff         ? draw::theme::kRed
                              : tread <= 3.0 * cliff ? draw::theme::kYellow
                                                     : draw::theme::kText;
  pen.fill(bar, kUnlit);
  if (tread > 0.0) pen.fill({bar.x, bar.y, bar.width * tread, bar.height}, colour);
  pen.fill({bar.x + bar.width * cliff - 1.0, bar.y, 2.0, bar.height}, kInk);
  pen.figures(fmt::format("{}%", *sheet.tread_percent), {kBoardRight, bar.centre().y},
              display_style(kValueSize, draw::Align::right, colour));
}

void paint_board(const Pen& pen, const BoardSheet& sheet) {
  paint_tyres(pen, sheet);
  double top = kTyreRowHeight;
  for (const BoardRow& row : sheet.rows) {
    const double y = top + kBoardRowHeight / 2.0;
    pen.fill({kPanelPadding, top, kColumnWidth - 2.0 * kPanelPadding, 1.0}, kUnlit);
    if (row.urgent) pen.fill({0.0, top + 4.0, 4.0, kBoardRowHeight - 8.0}, draw::theme::kAccent);
    const double right_width = pen.text(row.right, {kBoardRight, y}, label_style(draw::Align::right));
    pen.text(row.left, {kPanelPadding, y},
             at_most(kBoardRight - kPanelPadding - right_width - 6.0,
                     label_style(draw::Align::left, row.urgent ? draw::theme::kAccent : draw::theme::kText)));
    top += kBoardRowHeight;
  }
}

std::string with_key(const HudInfo& info, const std::string& words, const char* action) {
  return as_sentence(words) + (info.pit_key.empty() ? "" : fmt::format("  \u00b7  {}: {}", info.pit_key, action));
}

Message leaving_message(const sim::Car& car, const sim::PitRoute& route, const std::string& stood) {
  const double left_m = route.point(route.size() - 1).along_m - route.point(car.upkeep.route_point).along_m;
  const double left_s = left_m / std::max(car.body.speed_mps(), route.limit_mps());
  if (left_s > kHandOverWarningS) return {stood, "The car drives itself out", draw::theme::kBlue};
  return {fmt::format("YOU DRIVE IN {:.0f}", std::ceil(left_s)), "Get ready", draw::theme::kAccent};
}

}  // namespace

draw::Colour colour_of(sim::Compound tyres) {
  return std::array{draw::theme::kRed, draw::theme::kYellow, draw::theme::kText, draw::theme::kGreen,
                    draw::theme::kBlue}[static_cast<std::size_t>(tyres)];
}

char letter_of(sim::Compound tyres) { return capitals(name_of(tyres)).front(); }

std::string forecast_text(const sim::World& world, int car) {
  const std::optional<sim::WeatherChange> change = sim::next_change(world.setup, world.seconds());
  if (!change) return {};
  const double in_s = change->at_s - world.seconds();
  const sim::Car& driven = world.cars[car];
  const bool on_road = world.track().has_road();
  const double laps_on = on_road ? in_s / sim::usual_lap_s(driven, world.context(car)) : 0.0;
  const bool after_flag =
      on_road && world.total_laps() > 0 && driven.progress_m / world.track().length_m() + laps_on > world.total_laps();
  const sim::Sky& sky = world.sky;
  if (after_flag)
    return sky.rain > 0.0 ? "Rain to the flag" : sky.wetness > 0.0 ? "Drying, no more rain" : "Dry to the flag";

  const char* what = change->rain == 0.0               ? "Rain stops"
                     : change->rain == sim::kHeavyRain ? "Heavy rain"
                     : sky.rain > sim::kLightRain      ? "Rain eases"
                                                       : "Light rain";
  if (laps_on >= 1.5) return fmt::format("{} in {:.0f} laps", what, laps_on);
  if (in_s > 90.0) return fmt::format("{} in {:.0f} min", what, in_s / 60.0);
  return fmt::format("{} in {:.0f} s", what, 5.0 * std::ceil(in_s / 5.0));
}

void PitBoard::ask_crew(const Moment& moment) {
  const sim::CarContext context = moment.world.context(moment.followed);
  Advice now{.tick = moment.world.tick,
             .car = moment.followed,
             .stops = moment.car().upkeep.stops(),
             .next_stop_lap = sim::next_stop_lap(moment.car(), context)};
  const bool stands = advice_ && now.tick >= advice_->tick && now.tick < advice_->tick + kTicksPerAdvice &&
                      now.car == advice_->car && now.stops == advice_->stops &&
                      now.next_stop_lap == advice_->next_stop_lap;
  if (stands) return;
  now.plan = sim::plan_stops(moment.car(), context);
  advice_ = std::move(now);
}

void PitBoard::draw(const HudFrame& frame) {
  const Moment& moment = frame.moment;
  const sim::Setup& setup = moment.world.setup;
  const sim::Upkeep& upkeep = moment.car().upkeep;
  const bool has_stops = moment.world.equipment[moment.followed].pit_route != nullptr;
  if (!sim::has_upkeep(setup)) return;

  BoardSheet sheet{.tyres = upkeep.compound()};
  if (setup.wear > 0.0) {
    sheet.tread_percent = static_cast<int>(std::ceil(100.0 * std::max(1.0 - upkeep.worn, 0.0)));
    sheet.fuel = fmt::format("FUEL {:.0f} KG", std::ceil(upkeep.fuel_kg));
  }
  if (has_stops) ask_crew(moment);
  const bool stop_matters = setup.wear > 0.0 || setup.weather == sim::Weather::changing || upkeep.call ||
                            (has_stops && !advice_->plan.stops.empty());
  if (has_stops && stop_matters) sheet.rows.push_back(stop_row(moment, advice_->plan, advice_->next_stop_lap));
  if (moment.car().damage > 0.0) {
    sheet.rows.push_back(
        {fmt::format("Damage: {:.0f}% less downforce", 100.0 * sim::lost_downforce(moment.car().damage)), "", true});
  }
  if (setup.weather == sim::Weather::changing) {
    sheet.rows.push_back({forecast_text(moment.world, moment.followed), road_word(moment.world.sky.wetness)});
  }

  const double height =
      kTyreRowHeight + kBoardRowHeight * static_cast<double>(sheet.rows.size()) + (sheet.rows.empty() ? 0.0 : 3.0);
  draw::Rect box{frame.area.right() - kColumnWidth, frame.area.bottom() - kCornerColumnHeight - kPanelGap - height,
                 kColumnWidth, height};
  if (frame.area.height < kLeastColumnHeight) {
    box.x -= kColumnWidth + kPanelGap;
    box.y = frame.area.bottom() - kDashboardHeight - kPanelGap - height;
  }
  panel_.show(frame.screen, box, sheet.content(), [&](const Pen& pen) { paint_board(pen, sheet); });
}

std::optional<Message> PitBoard::message(const Moment& moment, const HudInfo& info) const {
  const sim::CarContext context = moment.world.context(moment.followed);
  const sim::Car& car = moment.car();
  const sim::Upkeep& upkeep = car.upkeep;
  const bool tyres_matter = context.setup.wear > 0.0 || context.setup.weather != sim::Weather::dry;
  if (car.phase == sim::Phase::on_grid && tyres_matter && !info.pit_key.empty()) {
    return Message{"ON " + capitals(plural_of(upkeep.compound())), info.pit_key + ": start on other tyres",
                   colour_of(upkeep.compound())};
  }
  if (context.pit_route == nullptr || !advice_) return std::nullopt;
  const std::string tyres = plural_of(upkeep.call.value_or(upkeep.compound()));
  const std::string stood = fmt::format(
      "{:.1f} s", static_cast<double>((upkeep.is_coming_in() ? context.tick : upkeep.stints.back().from_tick) -
                                      upkeep.stopped_tick) *
                      sim::kTickS);
  switch (upkeep.stage) {
    case sim::PitStage::arriving: return Message{"PIT STOP", with_key(info, tyres, "other tyres"), draw::theme::kBlue};
    case sim::PitStage::standing: return Message{stood, with_key(info, tyres, "other tyres"), draw::theme::kBlue};
    case sim::PitStage::leaving: return leaving_message(car, *context.pit_route, stood);
    case sim::PitStage::none: break;
  }
  if (!sim::may_stop(car, context) || car.phase != sim::Phase::racing) return std::nullopt;

  const track::Track& track = moment.track();
  const double to_turn_in_m = track.wrap_s(context.pit_route->turn_in_s_m() - car.place.s_m);
  const double lap_mps = track.length_m() / context.plan.lap_time_s;
  const bool soon = to_turn_in_m < kStopWarningS * lap_mps;
  if (upkeep.call) {
    if (!soon) return std::nullopt;
    return Message{"STOPPING THIS LAP", with_key(info, tyres, "change or cancel"), draw::theme::kBlue};
  }
  const std::vector<sim::PlannedStop>& stops = advice_->plan.stops;
  if (stops.empty() || stops.front().lap != advice_->next_stop_lap) return std::nullopt;
  const bool half_way = car.progress_m - car.timing.lap_start_m > track.length_m() / 2.0 &&
                        car.progress_m - car.timing.lap_start_m < track.length_m() / 2.0 + kFirstWarningS * lap_mps;
  if (!soon && !half_way) return std::nullopt;
  return Message{"TIME TO STOP", with_key(info, plural_of(stops.front().tyres) + " are ready", "call the stop"),
                 draw::theme::kAccent};
}

}  // namespace ortholap::view
