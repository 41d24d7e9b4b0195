#include "view/hud/dashboard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"
#include "view/hud/brush.hpp"

namespace ortholap::view {
namespace {

constexpr int kRevLamps = 20;
constexpr draw::Rect kGearBox{kColumnWidth - kPanelPadding - 68.0, 42.0, 68.0, 80.0};
constexpr draw::Rect kDrsBox{kGearBox.x - 56.0, 44.0, 46.0, 22.0};
constexpr double kBatteryHeight = 30.0;
constexpr double kSpeedRight = 160.0;

void draw_rev_lamp(const Pen& pen, int lamp, draw::Colour colour) {
  constexpr double kLean = 4.0;  // as the digits do
  constexpr double kPitch = (kColumnWidth - 2.0 * kPanelPadding - kLean + 3.0) / kRevLamps;
  const double left = kPanelPadding + lamp * kPitch;
  const double right = left + kPitch - 3.0;
  brush_quad(pen.canvas(),
             {pen.pixel({left + kLean, 14.0}), pen.pixel({right + kLean, 14.0}), pen.pixel({right, 31.0}),
              pen.pixel({left, 31.0})},
             colour);
}

void draw_revs(const Pen& pen, const sim::Body& body, const sim::CarSpec& spec) {
  // Squared, since a racing engine spends its time in the top third of its range.
  const double share = std::clamp(body.rpm / spec.max_rpm, 0.0, 1.0);
  const auto lit = static_cast<int>(std::lround(share * share * (kRevLamps + 0.4)));
  for (int lamp = 0; lamp < lit; ++lamp) {
    draw_rev_lamp(pen, lamp, lamp < 12 ? draw::theme::kText : lamp < 17 ? draw::theme::kAccent : draw::theme::kRed);
  }
  pen.figures(fmt::format("{}", std::lround(body.rpm / 50.0) * 50), {kSpeedRight, 114.0},
              display_style(kValueSize, draw::Align::right));
}

void draw_pedal(const Pen& pen, double x, double share, draw::Colour colour) {
  constexpr double kTravel = 58.0;
  if (share > 0.01) pen.fill({x, kGearBox.y + 2.0 + kTravel * (1.0 - share), 9.0, kTravel * share}, colour);
}

void paint_dashboard(const Pen& pen, const sim::Body& body, const sim::CarSpec& spec, bool mph, bool in_range) {
  for (int lamp = 0; lamp < kRevLamps; ++lamp) draw_rev_lamp(pen, lamp, kUnlit);
  pen.text(mph ? "MPH" : "KM/H", {kDrsBox.x + 1.0, 90.0}, label_style());
  pen.text("RPM", {kDrsBox.x + 1.0, 116.0}, label_style());
  pen.fill(kGearBox, draw::theme::kText, 6.0);
  pen.figures(body.gear < 0    ? "R"
              : body.gear == 0 ? "N"
                               : std::to_string(body.gear),
              kGearBox.centre(), display_style(kSpeedSize, draw::Align::centre, kInk));
  draw_pedal(pen, kPanelPadding, 1.0, kUnlit);
  draw_pedal(pen, kPanelPadding + 14.0, 1.0, kUnlit);
  pen.text("B", {kPanelPadding + 4.5, 116.0}, label_style(draw::Align::centre));
  pen.text("T", {kPanelPadding + 18.5, 116.0}, label_style(draw::Align::centre));
  if (spec.aero.drs_drag_saving == 0.0) return;
  pen.fill(kDrsBox, body.drs_open ? draw::theme::kGreen : kUnlit.faded(0.6), 4.0);
  pen.text(spec.aero.active_wings ? "WING" : "DRS", kDrsBox.centre(),
           label_style(draw::Align::centre, body.drs_open ? kInk
                                            : in_range    ? draw::theme::kText
                                                          : draw::theme::kDimText.faded(0.6)));
}

}  // namespace

long shown_speed(double speed_mps, bool mph) {
  return std::lround(mph ? geo::mps_to_mph(speed_mps) : geo::mps_to_kmh(speed_mps));
}

void Dashboard::draw(const HudFrame& frame) {
  const sim::Body& body = frame.moment.car().body;
  const sim::CarSpec& spec = frame.moment.spec();
  const bool mph = frame.info.mph;
  const bool in_range = frame.moment.car().battle.drs_earned && !spec.aero.active_wings;
  const draw::Rect box{frame.area.right() - kColumnWidth, frame.area.bottom() - kDashboardHeight, kColumnWidth,
                       kDashboardHeight};
  const Pen pen =
      panel_.show(frame.screen, box, fmt::format("{} {} {} {} {}", body.gear, body.drs_open, spec.id, mph, in_range),
                  [&](const Pen& paper) { paint_dashboard(paper, body, spec, mph, in_range); });
  draw_revs(pen, body, spec);
  draw_pedal(pen, kPanelPadding, body.brake, draw::theme::kRed);
  draw_pedal(pen, kPanelPadding + 14.0, body.throttle, draw::theme::kGreen);
  pen.figures(std::to_string(shown_speed(body.speed_mps(), mph)), {kSpeedRight, 70.0},
              display_style(kSpeedSize, draw::Align::right));
  if (spec.is_hybrid())
    draw_battery(frame, {box.x - kPanelGap - box.width, box.bottom() - kBatteryHeight, box.width, kBatteryHeight});
}

// Green while it fills, and the accent's colour while the motor drives.
void Dashboard::draw_battery(const HudFrame& frame, draw::Rect box) {
  constexpr double kIdleKw = 20.0;
  constexpr draw::Rect kBar{104.0, 9.0, kColumnWidth - 104.0 - kPanelPadding - 48.0, kBatteryHeight - 18.0};
  const sim::Battery& battery = frame.moment.car().body.battery;
  const bool overtake = battery.overtake && frame.moment.world.is_race();
  const Pen pen = battery_panel_.show(frame.screen, box, overtake ? "overtake" : "battery", [&](const Pen& paper) {
    paper.text(overtake ? "OVERTAKE" : "BATTERY", {kPanelPadding, kBar.centre().y},
               label_style(draw::Align::left, overtake ? draw::theme::kAccent : draw::theme::kDimText));
    paper.fill(kBar, kUnlit);
  });
  const double share = std::clamp(battery.charge_mj / frame.moment.spec().hybrid.battery_mj, 0.0, 1.0);
  const draw::Colour colour = battery.flow_kw > kIdleKw    ? draw::theme::kBlue
                              : battery.flow_kw < -kIdleKw ? draw::theme::kAccent
                                                           : draw::theme::kText;
  pen.fill({kBar.x, kBar.y, kBar.width * share, kBar.height}, colour);
  pen.figures(fmt::format("{:.0f}%", 100.0 * share), {kColumnWidth - kPanelPadding, kBar.centre().y},
              display_style(kValueSize, draw::Align::right));
}

}  // namespace ortholap::view
