#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "app/menu/menu_canvas.hpp"
#include "charts/analysis_pen.hpp"

namespace ortholap::app {

// What is looked at in an analysis.
struct AnalysisFocus {
  std::size_t point = 0;   // under the cursor
  std::size_t corner = 0;  // unused when there are no corners
  bool zoomed = false;
  bool plots = false;  // on a phone, where they take turns with the map and the table
};

// The picture of an analysis, and what lies under a pixel of it. The plots are drawn only when the focus needs it.
class AnalysisView {
 public:
  void forget() { picture_.reset(); }  // when the analysis has changed
  void draw(MenuCanvas& menu, const laps::Analysis& analysis, AnalysisFocus focus, bool mph);

  // All of these are as last drawn.
  std::optional<std::size_t> point_under(draw::Point pixel) const;
  std::optional<std::size_t> corner_under(draw::Point pixel) const;  // in the table
  // Of the lap, or of the reference: where a click chooses another.
  draw::Rect lap_row(bool reference) const {
    return {lap_row_.x, reference ? lap_row_.bottom() : lap_row_.y, lap_row_.width, lap_row_.height};
  }

  // Where the ground shows when zoomed, as shares of the frame.
  draw::Rect ground_window() const {
    return compact_ ? draw::Rect{0.04, 0.3, 0.92, 0.45} : draw::Rect{0.46, 0.25, 0.52, 0.64};
  }
  bool compact() const { return compact_; }

 private:
  void draw_picture(const charts::AnalysisPen& pen);
  void draw_plots(const charts::AnalysisPen& pen, draw::Rect area);
  void draw_cursor(const charts::AnalysisPen& pen, const laps::Comparison& point) const;

  std::optional<draw::Canvas> picture_;
  std::optional<std::size_t> zoomed_corner_;  // that the picture is of
  std::array<draw::Rect, 4> plots_;           // speed, gap, throttle and brake
  std::size_t first_point_ = 0;
  std::size_t point_count_ = 0;
  std::vector<draw::Point> map_;
  draw::Rect table_;
  draw::Rect table_row_;
  std::size_t top_row_ = 0;
  std::size_t rows_shown_ = 0;
  draw::Rect lap_row_;
  double unit_px_ = 1.0;
  double foot_px_ = 0.0;  // for the buttons, over the ground's credit
  bool compact_ = false;
  bool with_plots_ = true;
};

// The stretch that a zoom into that corner shows.
track::Section zoomed_stretch(const laps::Analysis& analysis, std::size_t corner);

}  // namespace ortholap::app
