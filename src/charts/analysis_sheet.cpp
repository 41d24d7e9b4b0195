#include "charts/analysis_sheet.hpp"

#include <fmt/format.h>

#include <cmath>

namespace ortholap::charts {

std::string signed_text(double number, int decimals) {
  const bool negative = std::round(number * std::pow(10.0, decimals)) < 0.0;
  return fmt::format("{}{:.{}f}", negative ? "\u2212" : "+", std::abs(number), decimals);
}

std::vector<laps::CornerResult> corners_by_rank(const AnalysisSheet& sheet) {
  std::vector<laps::CornerResult> corners = sheet.analysis.costliest;
  for (const laps::CornerResult& corner : sheet.analysis.corners) {
    if (!sheet.is_costly(corner)) corners.push_back(corner);
  }
  return corners;
}

bool LabelRoom::take(draw::Rect box) {
  const bool free = std::none_of(taken_.begin(), taken_.end(), [&](const draw::Rect& other) {
    return box.x < other.right() && other.x < box.right() && box.y < other.bottom() && other.y < box.bottom();
  });
  if (free) taken_.push_back(box);
  return free;
}

}  // namespace ortholap::charts
