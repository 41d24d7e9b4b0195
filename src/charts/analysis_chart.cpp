#include "charts/analysis_chart.hpp"

#include <fmt/format.h>

#include "charts/analysis_pen.hpp"
#include "io/text.hpp"

namespace ortholap::charts {
namespace {

// More would not fit beside the times.
constexpr std::size_t kMostSectorColumns = 4;

std::string lap_remark(const laps::LapSummary& lap) {
  return !lap.finished   ? "unfinished"
         : !lap.valid    ? "void"
         : lap.rewound   ? "rewound"
         : lap.from_rest ? "from the grid"
                         : "";
}

// A row of the timing table: its colour, name, sectors and time. The faster of each pair of sectors is bright.
void draw_times(const AnalysisPen& pen, draw::Rect row, const laps::LapSummary& lap, const laps::LapSummary& other,
                draw::Colour colour) {
  const double y = row.centre().y;
  double x = row.right();
  draw::text(pen.canvas, io::format_lap_time(lap.time_s), {x, y},
             pen.style(24, colour, draw::Face::display, draw::Align::right));
  x -= pen.px(112);
  if (row.width >= pen.px(500) && lap.sectors_s.size() > 1 && lap.sectors_s.size() <= kMostSectorColumns &&
      lap.sectors_s.size() == other.sectors_s.size()) {
    for (std::size_t i = lap.sectors_s.size(); i-- > 0; x -= pen.px(72)) {
      const bool faster = lap.sectors_s[i] < other.sectors_s[i];
      draw::text(pen.canvas, io::format_lap_time(lap.sectors_s[i]), {x, y},
                 pen.style(15, faster ? draw::theme::kText : draw::theme::kDimText,
                           faster ? draw::Face::bold : draw::Face::regular, draw::Align::right));
    }
  }
  const std::string remark = lap_remark(lap);
  const draw::TextStyle remark_style = pen.style(12, lap.valid ? draw::theme::kDimText : draw::theme::kRed);
  draw::TextStyle style = pen.style(17, draw::theme::kText, draw::Face::bold);
  style.max_width_px = x - row.x - pen.px(24) - draw::text_size(remark, remark_style).width;
  pen.canvas.fill({row.x, y - pen.px(10), pen.px(5), pen.px(20)}, colour, pen.px(2));
  const draw::Rect name = draw::text(pen.canvas, lap.name, {row.x + pen.px(14), y}, style);
  draw::text(pen.canvas, remark, {name.right() + pen.px(8), y + pen.px(1)}, remark_style);
}

void draw_costly_corner(const AnalysisPen& pen, draw::Rect row, const laps::CornerResult& corner, double badge_width) {
  const draw::Rect badge{row.x, row.centre().y - pen.px(14), badge_width, pen.px(28)};
  pen.canvas.fill(badge, kCostlyColour, pen.px(5));
  draw::text(pen.canvas, corner.short_label(), badge.centre(),
             pen.style(16, draw::theme::kBackground, draw::Face::bold, draw::Align::centre));
  const draw::Rect loss = draw::text(pen.canvas, signed_text(corner.loss_s, 2) + " s", {row.right(), row.centre().y},
                                     pen.style(21, draw::theme::kRed, draw::Face::display, draw::Align::right));

  // One cause on each line, or the name over both.
  const std::string reason = laps::reason(corner, pen.mph);
  const std::size_t comma = reason.find(", ");
  draw::TextStyle style = pen.style(15, draw::theme::kText);
  const double x = badge.right() + pen.px(12);
  style.max_width_px = loss.x - x - pen.px(6);
  if (!corner.name.empty()) {
    draw::TextStyle small = pen.style(13, draw::theme::kDimText);
    small.max_width_px = style.max_width_px;
    style.face = draw::Face::bold;
    draw::text(pen.canvas, corner.name, {x, row.centre().y - style.size_px * 0.62}, style);
    draw::text(pen.canvas, reason, {x, row.centre().y + style.size_px * 0.62}, small);
  } else if (comma == std::string::npos) {
    draw::text(pen.canvas, reason, {x, row.centre().y}, style);
  } else {
    draw::text(pen.canvas, reason.substr(0, comma + 1), {x, row.centre().y - style.size_px * 0.62}, style);
    draw::text(pen.canvas, reason.substr(comma + 2), {x, row.centre().y + style.size_px * 0.62}, style);
  }
}

void draw_costliest(const AnalysisPen& pen, draw::Rect area) {
  const std::vector<laps::CornerResult>& corners = pen.analysis.costliest;
  draw::Rect row = pen.card(area, "CORNERS THAT COST MOST");
  if (corners.empty()) {
    draw::text(pen.canvas, "No corner cost any time", row.centre(),
               pen.style(17, draw::theme::kGreen, draw::Face::regular, draw::Align::centre));
  }
  double badge_width = pen.px(46);
  for (const laps::CornerResult& corner : corners) {
    const draw::Size size =
        draw::text_size(corner.short_label(), pen.style(16, draw::theme::kBackground, draw::Face::bold));
    badge_width = std::max(badge_width, size.width + pen.px(14));
  }
  row.height /= 3.0;
  for (const laps::CornerResult& corner : corners) {
    draw_costly_corner(pen, row, corner, badge_width);
    row.y += row.height;
  }
}

}  // namespace

draw::Rect draw_heading(const AnalysisPen& pen, draw::Rect area) {
  const laps::Analysis& analysis = pen.analysis;
  const bool narrow = area.width < pen.px(900);  // then there is no room for the title
  const double gap_width = pen.px(narrow ? 120 : 190);
  const double table_width = narrow ? area.width - gap_width : pen.px(570);
  const draw::Rect row{area.right() - gap_width - table_width, area.y, table_width, area.height / 2.0};
  draw_times(pen, row, analysis.lap, analysis.reference, kLapColour);
  draw_times(pen, {row.x, row.bottom(), row.width, row.height}, analysis.reference, analysis.lap, kReferenceColour);

  const double gap_s = analysis.points.back().gap_s;
  draw::text(pen.canvas, signed_text(gap_s, std::abs(gap_s) < 100.0 ? 3 : 1),
             {area.right() - pen.px(6), area.centre().y},
             pen.style(narrow ? 30 : 46, gap_colour(gap_s), draw::Face::display, draw::Align::right));
  if (narrow) return row;

  draw::TextStyle title = pen.style(32, draw::theme::kText, draw::Face::display);
  title.max_width_px = row.x - area.x - pen.px(24);
  draw::text(pen.canvas, "LAP ANALYSIS", {area.x + pen.px(4), area.y + pen.px(10)},
             pen.style(12, draw::theme::kDimText, draw::Face::bold));
  draw::text(pen.canvas, analysis.title.empty() ? "Two laps" : analysis.title,
             {area.x + pen.px(2), area.y + pen.px(40)}, title);
  return row;
}

void draw_analysis(draw::Canvas& canvas, draw::Rect area, const laps::Analysis& analysis, bool mph) {
  const AnalysisPen pen{canvas, analysis, mph, std::min(area.width / 1280.0, area.height / 720.0)};
  canvas.fill(area, draw::theme::kBackground);
  const draw::Rect page = area.inset(pen.px(20));
  const double gutter = pen.px(12);
  draw_heading(pen, {page.x, page.y, page.width, pen.px(62)});

  const double top = page.y + pen.px(76);
  const double lower_height = std::max(pen.px(204), (page.bottom() - top) * 0.33);
  const double lower_top = page.bottom() - lower_height;
  const double upper_height = lower_top - gutter - top;
  const double right_width = page.width * 0.34;
  const double left_width = page.width - right_width - gutter;
  draw_speed_plot(pen, {page.x, top, left_width, upper_height});
  draw_gap_plot(pen, {page.x, lower_top, left_width, lower_height});
  draw_faster_map(pen, {page.right() - right_width, top, right_width, upper_height});
  draw_costliest(pen, {page.right() - right_width, lower_top, right_width, lower_height});
}

}  // namespace ortholap::charts
