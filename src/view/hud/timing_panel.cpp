#include "view/hud/timing_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "geo/units.hpp"
#include "io/text.hpp"
#include "view/hud/grades.hpp"

namespace ortholap::view {
namespace {

using draw::Align;

constexpr double kLapHeldS = 4.0;  // a finished lap stays up this long, as on a broadcast
constexpr double kTimingRight = kColumnWidth - kPanelPadding;
constexpr double kSectorsTop = 96.0;
constexpr double kTimingRowsTop = 134.0;
constexpr double kTimingRowHeight = 29.0;
constexpr double kTotalsHeight = 56.0;

struct TimeRow {
  std::string label;
  std::string time;
  std::optional<Grade> grade;
};

struct TimingSheet {
  std::string status;
  bool voided = false;
  std::vector<TimeRow> sectors;  // graded once they are finished
  std::size_t current_sector = 0;
  std::vector<TimeRow> rows;
};

std::string time_text(std::int64_t ms) { return io::format_lap_time(ms / 1000.0); }

// The lap that has just ended, for as long as it is shown in place of the running one.
const sim::Lap* held_lap(const Moment& moment) {
  const sim::Timing& timing = moment.car().timing;
  if (timing.laps.empty()) return nullptr;
  const sim::Lap& last = timing.laps.back();
  const bool fresh = moment.world.seconds() - (last.start_ms + last.time_ms) / 1000.0 < kLapHeldS;
  return moment.car().finish_ms || !timing.running || (fresh && timing.current.sectors_ms.empty()) ? &last : nullptr;
}

std::vector<TimeRow> rows_to_beat(const Moment& moment, const HudInfo& info) {
  const sim::Timing& timing = moment.car().timing;
  const auto row = [&](const char* label, const sim::Lap* lap) -> TimeRow {
    if (lap == nullptr) return {label, "-:--.---"};
    return {label, time_text(lap->time_ms), grade_lap(moment.world, moment.followed, *lap, info)};
  };
  std::vector<TimeRow> rows{row("LAST", timing.laps.empty() ? nullptr : &timing.laps.back()),
                            row("BEST", timing.best_valid_lap())};
  if (info.record_ms) rows.push_back({"RECORD", time_text(*info.record_ms)});
  if (!info.earlier_name.empty()) rows.push_back({capitals(info.earlier_name), time_text(info.earlier_ms)});
  if (!info.target_name.empty()) rows.push_back({capitals(info.target_name), time_text(info.target_ms)});
  if (const auto gap = live_gap(moment, info))
    rows.push_back({capitals(gap->name.empty() ? "gap" : "gap to " + gap->name), gap->seconds ? "" : "-.--"});
  return rows;
}

TimingSheet timing_sheet(const Moment& moment, const HudInfo& info) {
  const sim::Timing& timing = moment.car().timing;
  const sim::Lap* held = held_lap(moment);
  const sim::Lap& lap = held != nullptr ? *held : timing.current;
  const bool live = timing.running && !moment.car().finish_ms;
  TimingSheet sheet{.voided = live && !timing.current.valid(), .rows = rows_to_beat(moment, info)};
  sheet.current_sector = live ? timing.current.sectors_ms.size() : moment.track().gates().size();
  sheet.status = live ? fmt::format("SECTOR {}", sheet.current_sector + 1) : held != nullptr ? "FINISHED" : "READY";
  for (std::size_t i = 0; i < moment.track().gates().size() - (moment.track().closed() ? 0 : 1); ++i) {
    TimeRow& sector = sheet.sectors.emplace_back(TimeRow{fmt::format("S{}", i + 1)});
    if (i >= lap.sectors_ms.size()) continue;
    sector.time = time_text(lap.sectors_ms[i]);
    sector.grade = grade_sector(moment.world, moment.followed, lap, i, info);
  }
  return sheet;
}

std::string content_of(const TimingSheet& sheet) {
  std::string content = fmt::format("{} {}", sheet.status, sheet.voided);
  for (const auto* rows : {&sheet.sectors, &sheet.rows}) {
    for (const TimeRow& row : *rows)
      content += row.label + row.time + (row.grade ? static_cast<char>('a' + static_cast<int>(*row.grade)) : '|');
  }
  return content;
}

void paint_sectors(const Pen& pen, const TimingSheet& sheet) {
  const double pitch = (kTimingRight - kPanelPadding + 4.0) / std::max<std::size_t>(sheet.sectors.size(), 1);
  for (std::size_t i = 0; i < sheet.sectors.size(); ++i) {
    const TimeRow& sector = sheet.sectors[i];
    const draw::Rect box{kPanelPadding + pitch * i, kSectorsTop, std::max(pitch - 4.0, pitch / 2.0), 28.0};
    const double middle = box.centre().y;
    const bool roomy = box.width > 85.0;
    pen.fill(box, sector.grade ? colour_of(*sector.grade) : kUnlit, 4.0);
    if (sector.grade) {
      if (box.width > 14.0) draw_grade_sign(pen, {roomy ? box.x + 12.0 : box.centre().x, middle}, *sector.grade, kInk);
      const double size = sector.time.size() > 6 ? kLabelSize : kValueSize;
      if (roomy) pen.figures(sector.time, {box.right() - 7.0, middle}, display_style(size, Align::right, kInk));
      continue;
    }
    const bool current = i == sheet.current_sector;
    if (current) pen.fill({box.x, box.bottom() - 3.0, box.width, 3.0}, draw::theme::kText, 1.5);
    if (box.width > 28.0)
      pen.text(sector.label, box.centre(),
               label_style(Align::centre, current ? draw::theme::kText : draw::theme::kDimText));
  }
}

double row_middle(std::size_t row) { return kTimingRowsTop + kTimingRowHeight * (row + 0.5); }

void paint_timing(const Pen& pen, const TimingSheet& sheet) {
  if (sheet.voided) {
    pen.fill({kPanelPadding, 10.0, 86.0, 22.0}, draw::theme::kRed, 4.0);
    pen.text("LAP VOID", {kPanelPadding + 43.0, 21.0}, label_style(Align::centre, kInk));
  } else {
    pen.text("LAP TIME", {kPanelPadding, 21.0}, label_style());
  }
  pen.text(sheet.status, {kTimingRight, 21.0}, label_style(Align::right, draw::theme::kText));
  paint_sectors(pen, sheet);
  for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
    const TimeRow& row = sheet.rows[i];
    const double y = row_middle(i);
    if (i > 0)
      pen.fill({kPanelPadding, y - kTimingRowHeight / 2.0, kTimingRight - kPanelPadding, 1.0}, kUnlit.faded(0.6));
    pen.text(row.label, {kPanelPadding, y}, at_most(186.0, label_style()));
    const draw::Colour colour = row.grade                   ? colour_of(*row.grade)
                                : row.time.starts_with('-') ? draw::theme::kDimText
                                                            : draw::theme::kText;
    pen.figures(row.time, {kTimingRight, y}, display_style(kValueSize, Align::right, colour));
    if (row.grade) draw_grade_sign(pen, {kTimingRight - 10.0 * row.time.size() - 8.0, y}, *row.grade, colour);
  }
}

void draw_running_lap(const Pen& pen, const Moment& moment, const HudInfo& info) {
  const sim::Timing& timing = moment.car().timing;
  double seconds = timing.running ? std::max(0.0, moment.world.seconds() - timing.current.start_ms / 1000.0) : 0.0;
  draw::Colour colour = timing.running && timing.current.valid() ? draw::theme::kText : draw::theme::kDimText;
  if (const sim::Lap* held = held_lap(moment)) {
    seconds = held->time_ms / 1000.0;
    colour = colour_of(grade_lap(moment.world, moment.followed, *held, info));
  }
  const std::string text = io::format_lap_time(seconds);
  const char* minutes = text.size() == 5 ? "0:0" : text.size() == 6 ? "0:" : "";
  pen.figures(minutes + text, {kPanelPadding, 62.0}, display_style(kLapTimeSize, Align::left, colour));
}

void draw_gap(const Pen& pen, double gap_s, double y) {
  constexpr double kWidth = 88.0;
  pen.fill({kTimingRight - kWidth, y - 11.0, kWidth, 24.0}, gap_s > 0.0 ? draw::theme::kYellow : draw::theme::kGreen,
           4.0);
  pen.figures(fmt::format("{:+.2f}", std::clamp(gap_s, -999.99, 999.99)), {kTimingRight - kWidth / 2.0, y + 1.0},
              display_style(kValueSize, Align::centre, kInk));
}

void draw_totals(Panel& panel, const HudFrame& frame, double top) {
  const draw::Rect box{frame.area.right() - kColumnWidth, top, kColumnWidth, kTotalsHeight};
  const Pen pen = panel.show(frame.screen, box, frame.info.mph ? "mi" : "km", [&](const Pen& paper) {
    paper.text("TOTAL TIME", {kPanelPadding, 16.0}, label_style());
    paper.text("DISTANCE", {kTimingRight, 16.0}, label_style(Align::right));
    paper.text(frame.info.mph ? "mi" : "km", {kTimingRight, 40.0}, label_style(Align::right));
  });
  const sim::World& world = frame.moment.world;
  const sim::Car& car = frame.moment.car();
  const double total_s =
      car.finish_ms ? *car.finish_ms / 1000.0 : std::max<std::int64_t>(0, world.tick - world.start_tick) * sim::kTickS;
  const auto tenths = static_cast<std::int64_t>(total_s * 10.0);
  pen.figures(fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10), {kPanelPadding, 38.0},
              display_style(kValueSize));
  pen.figures(fmt::format("{:.2f}", car.body.odometer_m / (frame.info.mph ? geo::kMetresPerMile : 1000.0)),
              {kTimingRight - 26.0, 38.0}, display_style(kValueSize, Align::right));
}

}  // namespace

std::optional<LiveGap> live_gap(const Moment& moment, const HudInfo& info) {
  if (info.gap_s || !info.gap_name.empty()) return LiveGap{info.gap_name, info.gap_s};
  const track::Track& track = moment.track();
  if (info.target_name.empty() || moment.world.is_race() || !track.has_road() || !track.closed()) return std::nullopt;
  const sim::Car& car = moment.car();
  if (!car.timing.running || car.timing.current.from_rest) return LiveGap{info.target_name};
  const sim::Plan& plan = info.target_pace != nullptr ? *info.target_pace : moment.plan();
  const double s_m = std::clamp(car.progress_m - car.timing.lap_start_m, 0.0, track.length_m());
  const double target_s = sim::plan_time_at_s(track, plan, s_m) / plan.lap_time_s * info.target_ms / 1000.0;
  return LiveGap{info.target_name, moment.world.seconds() - car.timing.current.start_ms / 1000.0 - target_s};
}

void TimingPanel::draw(const HudFrame& frame) {
  if (frame.moment.track().gates().empty()) return draw_totals(totals_, frame, frame.area.y);

  TimingSheet sheet = timing_sheet(frame.moment, frame.info);
  if (frame.compact && sheet.rows.size() > 2) sheet.rows.erase(sheet.rows.begin() + 1, sheet.rows.end() - 1);
  const draw::Rect box{frame.area.right() - kColumnWidth, frame.area.y, kColumnWidth,
                       kTimingRowsTop + kTimingRowHeight * sheet.rows.size() + 6.0};
  const Pen pen =
      laps_.show(frame.screen, box, content_of(sheet), [&](const Pen& paper) { paint_timing(paper, sheet); });
  draw_running_lap(pen, frame.moment, frame.info);
  if (const auto gap = live_gap(frame.moment, frame.info); gap && gap->seconds)
    draw_gap(pen, *gap->seconds, row_middle(sheet.rows.size() - 1));
  if (!frame.compact) draw_totals(totals_, frame, box.bottom() + kPanelGap / 2.0);
}

}  // namespace ortholap::view
