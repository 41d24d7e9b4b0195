#include "charts/analysis_chart.hpp"

#include <fmt/format.h>

#include "charts/analysis_sheet.hpp"
#include "io/text.hpp"

namespace ortholap::charts {
namespace {

// More would not fit beside the times.
constexpr std::size_t kMostSectorColumns = 4;

draw::Colour gap_colour(double gap_s) {
  if (laps::to_ms(gap_s) == 0) return draw::theme::kText;
  return gap_s > 0.0 ? draw::theme::kRed : draw::theme::kGreen;
}

std::string lap_remark(const laps::LapSummary& lap) {
  return !lap.finished ? "unfinished" : !lap.valid ? "void" : lap.from_rest ? "from the grid" : "";
}

// A row of the timing table: its colour, name, sectors and time. The faster of each pair of sectors is bright.
void draw_times(const AnalysisSheet& sheet, draw::Rect row, const laps::LapSummary& lap, const laps::LapSummary& other,
                draw::Colour colour) {
  const double y = row.centre().y;
  double x = row.right();
  draw::text(sheet.canvas, io::format_lap_time(lap.time_s), {x, y},
             sheet.style(24, colour, draw::Face::display, draw::Align::right));
  x -= sheet.px(112);
  if (lap.sectors_s.size() > 1 && lap.sectors_s.size() <= kMostSectorColumns &&
      lap.sectors_s.size() == other.sectors_s.size()) {
    for (std::size_t i = lap.sectors_s.size(); i-- > 0; x -= sheet.px(72)) {
      const bool faster = lap.sectors_s[i] < other.sectors_s[i];
      draw::text(sheet.canvas, io::format_lap_time(lap.sectors_s[i]), {x, y},
                 sheet.style(15, faster ? draw::theme::kText : draw::theme::kDimText,
                             faster ? draw::Face::bold : draw::Face::regular, draw::Align::right));
    }
  }
  const std::string remark = lap_remark(lap);
  const draw::TextStyle remark_style = sheet.style(12, lap.valid ? draw::theme::kDimText : draw::theme::kRed);
  draw::TextStyle style = sheet.style(17, draw::theme::kText, draw::Face::bold);
  style.max_width_px = x - row.x - sheet.px(24) - draw::text_size(remark, remark_style).width;
  sheet.canvas.fill({row.x, y - sheet.px(10), sheet.px(5), sheet.px(20)}, colour, sheet.px(2));
  const draw::Rect name = draw::text(sheet.canvas, lap.name, {row.x + sheet.px(14), y}, style);
  draw::text(sheet.canvas, remark, {name.right() + sheet.px(8), y + sheet.px(1)}, remark_style);
}

void draw_heading(const AnalysisSheet& sheet, draw::Rect area) {
  const laps::Analysis& analysis = sheet.analysis;
  const double table_width = sheet.px(570);
  const double gap_width = sheet.px(190);
  const draw::Rect row{area.right() - gap_width - table_width, area.y, table_width, area.height / 2.0};
  draw_times(sheet, row, analysis.lap, analysis.reference, kLapColour);
  draw_times(sheet, {row.x, row.bottom(), row.width, row.height}, analysis.reference, analysis.lap, kReferenceColour);

  const double gap_s = analysis.points.back().gap_s;
  draw::text(sheet.canvas, signed_text(gap_s, std::abs(gap_s) < 100.0 ? 3 : 1),
             {area.right() - sheet.px(6), area.centre().y},
             sheet.style(46, gap_colour(gap_s), draw::Face::display, draw::Align::right));

  draw::TextStyle title = sheet.style(32, draw::theme::kText, draw::Face::display);
  title.max_width_px = row.x - area.x - sheet.px(24);
  draw::text(sheet.canvas, "LAP ANALYSIS", {area.x + sheet.px(4), area.y + sheet.px(10)},
             sheet.style(12, draw::theme::kDimText, draw::Face::bold));
  draw::text(sheet.canvas, analysis.title.empty() ? "Two laps" : analysis.title,
             {area.x + sheet.px(2), area.y + sheet.px(40)}, title);
}

void draw_costly_corner(const AnalysisSheet& sheet, draw::Rect row, const laps::CornerResult& corner,
                        double badge_width) {
  const draw::Rect badge{row.x, row.centre().y - sheet.px(14), badge_width, sheet.px(28)};
  sheet.canvas.fill(badge, kCostlyColour, sheet.px(5));
  draw::text(sheet.canvas, corner.name, badge.centre(),
             sheet.style(16, draw::theme::kBackground, draw::Face::bold, draw::Align::centre));
  const draw::Rect loss = draw::text(sheet.canvas, signed_text(corner.loss_s, 2) + " s", {row.right(), row.centre().y},
                                     sheet.style(21, draw::theme::kRed, draw::Face::display, draw::Align::right));

  // One cause on each line.
  const std::string reason = laps::reason(corner, sheet.mph);
  const std::size_t comma = reason.find(", ");
  draw::TextStyle style = sheet.style(15, draw::theme::kText);
  const double x = badge.right() + sheet.px(12);
  style.max_width_px = loss.x - x - sheet.px(6);
  if (comma == std::string::npos) {
    draw::text(sheet.canvas, reason, {x, row.centre().y}, style);
  } else {
    draw::text(sheet.canvas, reason.substr(0, comma + 1), {x, row.centre().y - style.size_px * 0.62}, style);
    draw::text(sheet.canvas, reason.substr(comma + 2), {x, row.centre().y + style.size_px * 0.62}, style);
  }
}

void draw_costliest(const AnalysisSheet& sheet, draw::Rect area) {
  const std::vector<laps::CornerResult>& corners = sheet.analysis.costliest;
  draw::Rect row = sheet.card(area, "CORNERS THAT COST MOST");
  if (corners.empty()) {
    draw::text(sheet.canvas, "No corner cost any time", row.centre(),
               sheet.style(17, draw::theme::kGreen, draw::Face::regular, draw::Align::centre));
  }
  double badge_width = sheet.px(46);
  for (const laps::CornerResult& corner : corners) {
    const draw::Size size = draw::text_size(corner.name, sheet.style(16, draw::theme::kBackground, draw::Face::bold));
    badge_width = std::max(badge_width, size.width + sheet.px(14));
  }
  row.height /= 3.0;
  for (const laps::CornerResult& corner : corners) {
    draw_costly_corner(sheet, row, corner, badge_width);
    row.y += row.height;
  }
}

}  // namespace

void draw_analysis(draw::Canvas& canvas, draw::Rect area, const laps::Analysis& analysis, bool mph) {
  const AnalysisSheet sheet{canvas, analysis, mph, std::min(area.width / 1280.0, area.height / 720.0)};
  canvas.fill(area, draw::theme::kBackground);
  const draw::Rect page = area.inset(sheet.px(20));
  const double gutter = sheet.px(12);
  draw_heading(sheet, {page.x, page.y, page.width, sheet.px(62)});

  const double top = page.y + sheet.px(76);
  const double lower_height = std::max(sheet.px(204), (page.bottom() - top) * 0.33);
  const double lower_top = page.bottom() - lower_height;
  const double upper_height = lower_top - gutter - top;
  const double right_width = page.width * 0.34;
  const double left_width = page.width - right_width - gutter;
  draw_speed_plot(sheet, {page.x, top, left_width, upper_height});
  draw_gap_plot(sheet, {page.x, lower_top, left_width, lower_height});
  draw_faster_map(sheet, {page.right() - right_width, top, right_width, upper_height});
  draw_costliest(sheet, {page.right() - right_width, lower_top, right_width, lower_height});
}

}  // namespace ortholap::charts
