#include "view/hud/practice_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"

namespace ortholap::view {
namespace {

constexpr double kPracticeHeight = 244.0;
constexpr double kPracticeRight = kColumnWidth - kPanelPadding;
constexpr double kPracticeTitleMost = 440.0;

std::string practice_time(std::optional<std::int64_t> ms) {
  return ms ? io::format_lap_time(static_cast<double>(*ms) / 1000.0) : "-.---";
}

void paint_practice_row(const Pen& pen, double y, std::string_view label, const std::string& time,
                        draw::Colour colour) {
  pen.fill({kPanelPadding, y - 16.0, kPracticeRight - kPanelPadding, 1.0}, kUnlit);
  pen.text(label, {kPanelPadding, y}, label_style());
  pen.figures(time, {kPracticeRight, y}, display_style(kValueSize, draw::Align::right, colour));
}

void paint_practice_times(const Pen& pen, const PracticeInfo& practice, const PracticeKeys& keys) {
  namespace theme = draw::theme;
  pen.text(fmt::format("ATTEMPT {}", practice.attempt), {kPanelPadding, 22.0}, label_style());
  pen.text("TO " + practice.gap_name, {kPracticeRight, 22.0}, label_style(draw::Align::right));
  const AttemptInfo last = practice.last.value_or(AttemptInfo{});
  const bool is_best = practice.last && last.valid && last.time_ms == practice.best_ms;
  const draw::Colour colour = !last.valid ? theme::kRed : is_best ? theme::kPurple : theme::kText;
  paint_practice_row(pen, 120.0, "LAST",
                     practice_time(practice.last && last.valid ? std::optional(last.time_ms) : std::nullopt), colour);
  const double behind_s = static_cast<double>(last.time_ms - practice.best_ms.value_or(practice.ideal_ms)) / 1000.0;
  if (practice.last) {
    pen.text(last.remark.empty() ? fmt::format("{:+.3f}", behind_s) : last.remark, {kPracticeRight - 92.0, 120.0},
             label_style(draw::Align::right, last.remark.empty() ? theme::kYellow : colour));
  }
  paint_practice_row(pen, 152.0, "BEST", practice_time(practice.best_ms), theme::kText);
  paint_practice_row(pen, 184.0, "IDEAL", practice_time(practice.ideal_ms), theme::kText);
  if (practice.best_ms) {
    pen.text(fmt::format("{:+.3f}", static_cast<double>(*practice.best_ms - practice.ideal_ms) / 1000.0),
             {kPracticeRight - 92.0, 152.0}, label_style(draw::Align::right));
  }
  pen.fill({kPanelPadding, 200.0, kPracticeRight - kPanelPadding, 1.0}, kUnlit);
  if (keys.again.empty()) return;
  pen.text(fmt::format("{}: again  \u00b7  {}: slow motion", keys.again, keys.slow_motion), {kColumnWidth / 2.0, 221.0},
           at_most(kColumnWidth - 16.0, label_style(draw::Align::centre)));
}

}  // namespace

void PracticePanel::draw(const HudFrame& frame, const PracticeInfo& practice) {
  const draw::TextStyle title = at_most(kPracticeTitleMost, display_style(kHeadingSize));
  const double width = std::max(frame.screen.text_size(practice.title, title).width, 90) + 2.0 * kPanelPadding + 4.0;
  title_.show(frame.screen, {frame.area.x, frame.area.y, width, 76.0}, practice.title, [&](const Pen& pen) {
    pen.fill({0.0, 10.0, 4.0, 56.0}, draw::theme::kAccent);
    pen.text("PRACTICE", {kPanelPadding, 20.0}, label_style());
    pen.text(practice.title, {kPanelPadding, 51.0}, title);
  });

  const std::string content = fmt::format("{} {} {} {} {}", practice.attempt, practice.best_ms.value_or(0),
                                          practice.ideal_ms, frame.info.keys.again, frame.info.keys.slow_motion);
  const Pen pen =
      times_.show(frame.screen, {frame.area.right() - kColumnWidth, frame.area.y, kColumnWidth, kPracticeHeight},
                  content, [&](const Pen& paper) { paint_practice_times(paper, practice, frame.info.keys); });
  const draw::Colour clock = !practice.valid      ? draw::theme::kRed
                             : practice.running_s ? draw::theme::kText
                                                  : draw::theme::kDimText;
  pen.figures(io::format_lap_time(practice.running_s.value_or(0.0)), {kPanelPadding, 66.0},
              display_style(kLapTimeSize, draw::Align::left, clock));
  if (practice.gap_s && practice.running_s < 60.0) {
    const double gap_s = std::round(std::clamp(*practice.gap_s, -9.99, 99.0) * 100.0) / 100.0 + 0.0;
    pen.figures(
        fmt::format("{:+.2f}", gap_s), {kPracticeRight, 72.0},
        display_style(kHeadingSize, draw::Align::right, gap_s > 0.0 ? draw::theme::kYellow : draw::theme::kGreen));
  }
}

}  // namespace ortholap::view
