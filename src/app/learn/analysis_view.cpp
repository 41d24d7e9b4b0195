#include "app/learn/analysis_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "app/menu/buttons.hpp"
#include "geo/units.hpp"

namespace ortholap::app {
namespace {

void draw_corner_caption(const charts::AnalysisPen& pen, draw::Rect card, const laps::CornerResult& corner) {
  pen.canvas.fill(card, charts::kCardColour, pen.px(10));
  const draw::Rect inside = card.inset(pen.px(16));
  draw::TextStyle style = pen.style(26, draw::theme::kText, draw::Face::display);
  style.max_width_px = inside.width - pen.px(110);
  draw::text(pen.canvas, corner.label(), {inside.x, inside.y + pen.px(10)}, style);
  std::string why = "Neither lap slows here, so it counts with the corner before";
  if (corner.has_stretch()) {
    draw::text(pen.canvas, charts::signed_text(corner.loss_s, 2) + " s", {inside.right(), inside.y + pen.px(10)},
               pen.style(26, charts::gap_colour(corner.loss_s), draw::Face::display, draw::Align::right));
    why = corner.loss_s > 0.005 ? laps::reason(corner, pen.mph) : "No time lost here";
  }
  style = pen.style(15, draw::theme::kDimText);
  style.max_width_px = inside.width;
  draw::text(pen.canvas, why, {inside.x, inside.y + pen.px(38)}, style);
}

}  // namespace

track::Section zoomed_stretch(const laps::Analysis& analysis, std::size_t corner) {
  constexpr double kBeforeS = 0.5;  // the braking
  constexpr double kAroundS = 1.8;  // the apex
  const laps::CornerResult& result = analysis.corners.at(corner);
  const double around_m = std::max(kAroundS * result.reference_lowest_mps, 30.0);
  const double braking_m =
      std::min(result.braking_m.value_or(result.apex_m), result.reference_braking_m.value_or(result.apex_m));
  return {std::min(braking_m - kBeforeS * result.reference_entry_mps, result.apex_m - around_m),
          result.apex_m + 1.5 * around_m};
}

void AnalysisView::draw_plots(const charts::AnalysisPen& pen, draw::Rect area) {
  const double gutter = pen.px(8);
  const bool two_columns = area.width > 2.5 * area.height;
  const double width = two_columns ? (area.width - gutter) / 2.0 : area.width;
  draw::Point at{area.x, area.y};
  const auto next_card = [&](double share, double share_of_two) {
    const draw::Rect card{at.x, at.y, width,
                          two_columns ? share_of_two * (area.height - gutter) : share * (area.height - 3.0 * gutter)};
    at = card.bottom() + gutter < area.bottom() ? draw::Point{at.x, card.bottom() + gutter}
                                                : draw::Point{card.right() + gutter, area.y};
    return card;
  };
  plots_ = {charts::draw_speed_plot(pen, next_card(0.41, 0.58)), charts::draw_gap_plot(pen, next_card(0.27, 0.42)),
            charts::draw_pedal_plot(pen, next_card(0.16, 0.5), charts::Pedal::throttle),
            charts::draw_pedal_plot(pen, next_card(0.16, 0.5), charts::Pedal::brake)};
}

void AnalysisView::draw_picture(const charts::AnalysisPen& pen) {
  const draw::Rect whole = pen.canvas.bounds();
  const double margin = pen.px(compact_ ? 10 : 20);
  const draw::Rect page{margin, pen.px(14), whole.width - 2.0 * margin, whole.height - pen.px(14) - foot_px_};
  const double gutter = pen.px(8);
  const double top = page.y + pen.px(70);
  const double left_width = !with_plots_ ? -gutter : compact_ ? page.width : page.width * (pen.zoom ? 0.43 : 0.56);
  const draw::Rect right{page.x + left_width + gutter, top, page.width - left_width - gutter, page.bottom() - top};
  if (pen.zoom && right.width > 0.0) {
    pen.canvas.fill({0.0, 0.0, whole.width, top - pen.px(4)}, draw::theme::kBackground);
    if (with_plots_) pen.canvas.fill({0.0, 0.0, right.x, page.bottom()}, draw::theme::kBackground);
    pen.canvas.fill({0.0, std::floor(page.bottom()), whole.width, foot_px_ - pen.px(18)}, draw::theme::kBackground);
  } else {
    pen.canvas.clear(draw::theme::kBackground);
  }
  lap_row_ = charts::draw_heading(pen, {page.x, page.y, page.width, pen.px(62)});
  plots_ = {};
  if (with_plots_) draw_plots(pen, {page.x, top, left_width, right.height});
  first_point_ = pen.shown_points().data() - pen.analysis.points.data();
  point_count_ = pen.shown_points().size();
  map_.clear();
  table_ = {};
  if (right.width <= 0.0) return;
  if (zoomed_corner_) {
    const double inset = compact_ ? 0.0 : gutter;
    draw_corner_caption(pen, {right.x + inset, top + pen.px(6), std::min(right.width - inset, pen.px(720)), pen.px(76)},
                        pen.analysis.corners[*zoomed_corner_]);
  } else if (right.width > 2.0 * right.height) {
    const draw::Rect map{right.x, top, 0.42 * right.width, right.height};
    map_ = charts::draw_faster_map(pen, map);
    table_ = {map.right() + gutter, top, right.width - map.width - gutter, right.height};
  } else {
    const draw::Rect map{right.x, top, right.width, 0.5 * right.height};
    map_ = charts::draw_faster_map(pen, map);
    table_ = {right.x, map.bottom() + gutter, right.width, right.bottom() - map.bottom() - gutter};
  }
}

void AnalysisView::draw(MenuCanvas& menu, const laps::Analysis& analysis, AnalysisFocus focus, bool mph) {
  draw::Canvas& canvas = menu.canvas();
  compact_ = menu.compact();
  unit_px_ = std::min(menu.pixels_per_unit(), compact_ ? canvas.size().width / 440.0 : canvas.size().width / 1280.0);
  const double foot_px = (bar_height(menu, menu.narrow() ? 2 : 1) + 30.0) * menu.pixels_per_unit();
  const bool with_plots = focus.plots || !compact_;
  const std::optional<std::size_t> zoomed = focus.zoomed ? std::optional(focus.corner) : std::nullopt;
  const std::optional<track::Section> zoom = zoomed ? std::optional(zoomed_stretch(analysis, *zoomed)) : std::nullopt;
  if (!picture_ || picture_->size() != canvas.size() || zoomed != zoomed_corner_ || foot_px != foot_px_ ||
      with_plots != with_plots_) {
    zoomed_corner_ = zoomed;
    foot_px_ = foot_px;
    with_plots_ = with_plots;
    draw_picture({picture_.emplace(canvas.size()), analysis, mph, unit_px_, zoom});
  }
  canvas.paste(*picture_, {});
  const charts::AnalysisPen pen{canvas, analysis, mph, unit_px_, zoom};
  rows_shown_ = table_.height == 0.0 ? 0 : std::min(charts::corner_table_rows(pen, table_), analysis.corners.size());
  if (rows_shown_ > 0) {
    top_row_ = std::min(std::clamp(top_row_, std::max(focus.corner + 1, rows_shown_) - rows_shown_, focus.corner),
                        analysis.corners.size() - rows_shown_);
  }
  if (table_.height > 0.0) table_row_ = charts::draw_corner_table(pen, table_, top_row_, focus.corner);
  if (with_plots_) draw_cursor(pen, analysis.points[focus.point]);
  if (!map_.empty()) {
    canvas.disc(map_[focus.point], pen.px(8), draw::theme::kBackground);
    canvas.disc(map_[focus.point], pen.px(6), draw::theme::kText);
  }
}

// A line through every plot, and in each one's heading what both laps read there.
void AnalysisView::draw_cursor(const charts::AnalysisPen& pen, const laps::Comparison& point) const {
  const std::span<const laps::Comparison> shown = pen.shown_points();
  const double share = geo::ramp(point.distance_m, shown.front().distance_m, shown.back().distance_m);
  const auto speed = [&](const laps::Sample& sample) {
    const double shown_speed = pen.mph ? geo::mps_to_mph(sample.speed_mps) : geo::mps_to_kmh(sample.speed_mps);
    return sample.gear > 0 ? fmt::format("{:.0f}, gear {}", shown_speed, sample.gear)
                           : fmt::format("{:.0f}", shown_speed);
  };
  const auto percent = [](double pedal) { return fmt::format("{:.0f}", 100.0 * pedal); };
  const std::array<std::array<std::string, 2>, 4> readings{
      {{speed(point.lap), speed(point.reference)},
       {charts::signed_text(point.gap_s - (pen.zoom ? shown.front().gap_s : 0.0), 3),
        fmt::format("at {:.0f} m", point.distance_m)},
       {percent(point.lap.throttle), percent(point.reference.throttle)},
       {percent(point.lap.brake), percent(point.reference.brake)}}};
  for (std::size_t i = 0; i < plots_.size(); ++i) {
    const draw::Rect& box = plots_[i];
    const double x = std::round(box.x + share * box.width);
    pen.canvas.fill({x, box.y - pen.px(2), std::max(1.0, std::round(pen.px(1.4))), box.height + pen.px(4)},
                    draw::theme::kText.faded(0.85));
    const bool gap = i == 1;
    const auto put = [&](const std::string& words, double from_right, draw::Colour colour) {
      draw::text(pen.canvas, words, {box.right() - pen.px(from_right), box.y - pen.px(i < 2 ? 17 : 15)},
                 pen.style(15, colour, draw::Face::bold, draw::Align::right));
    };
    put(readings[i][0], 94.0, gap ? draw::theme::kText : charts::kLapColour);
    put(readings[i][1], 0.0, gap ? draw::theme::kDimText : charts::kReferenceColour);
  }
}

std::optional<std::size_t> AnalysisView::point_under(draw::Point pixel) const {
  for (const draw::Rect& plots : plots_) {
    // Each reaches up over its heading, to the one above.
    const draw::Rect reach{plots.x, plots.y - 44.0 * unit_px_, plots.width, plots.height + 44.0 * unit_px_};
    if (point_count_ == 0 || !with_plots_ || !reach.inset(-8.0 * unit_px_).contains(pixel)) continue;
    return first_point_ +
           std::lround(geo::ramp(pixel.x, plots.x, plots.right()) * static_cast<double>(point_count_ - 1));
  }
  std::optional<std::size_t> nearest;
  double nearest_px = 24.0 * unit_px_;
  for (std::size_t i = 0; i < map_.size() && !table_.contains(pixel); ++i) {
    const double away_px = std::hypot(map_[i].x - pixel.x, map_[i].y - pixel.y);
    if (away_px >= nearest_px) continue;
    nearest = i;
    nearest_px = away_px;
  }
  return nearest;
}

std::optional<std::size_t> AnalysisView::corner_under(draw::Point pixel) const {
  const draw::Rect rows{table_row_.x, table_row_.y, table_row_.width,
                        table_row_.height * static_cast<double>(rows_shown_)};
  if (!rows.contains(pixel)) return std::nullopt;
  return top_row_ + static_cast<std::size_t>((pixel.y - rows.y) / table_row_.height);
}

}  // namespace ortholap::app
