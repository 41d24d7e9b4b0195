#include "view/hud/layout.hpp"

#include <algorithm>

#include "view/camera/camera.hpp"
#include "view/hud/pen.hpp"

namespace ortholap::view {
namespace {

constexpr double kLeastPointsPerHudUnit = 0.6;
constexpr double kLeastHudUnits = 600.0;  // each way: the order and the times then fit side by side
constexpr double kFootMargin = 32.0;      // clears one line of credits, so that nothing moves when they appear
constexpr double kCompactLowerShare = 0.72;
constexpr double kCompactTopPanels = 200.0;  // their height
constexpr double kTouchButtonsHeight = 80.0;

}  // namespace

HudLayout hud_layout(draw::Size screen, const draw::Viewing& viewing, int credits_height_px) {
  const double legible = std::max(screen_scale(screen), kLeastPointsPerHudUnit * viewing.pixels_per_point);
  const double scale = std::min(legible * viewing.size, std::min(screen.width, screen.height) / kLeastHudUnits);
  const double width = screen.width / scale;
  const double height = screen.height / scale;
  const bool narrow = width < 1190.0;  // nothing fits between the panels at the top
  const bool upright = width < 900.0;  // nor between those at the foot
  const bool compact = narrow || height < 870.0;
  const double margin = compact ? 12.0 : 20.0;
  const double foot = std::max(kFootMargin, credits_height_px / scale + kPanelGap);
  const HudZone whole{scale, {margin, margin, width - 2.0 * margin, height - margin - foot}};

  HudLayout layout{compact, whole, whole, whole, whole};
  if (viewing.touch) layout.upper.area.height -= kTouchControlsPoints * viewing.pixels_per_point / scale;
  const double share = compact ? kCompactLowerShare : 1.0;
  const draw::Rect upper = layout.upper.area;
  layout.lower = {scale * share, {upper.x / share, upper.y / share, upper.width / share, upper.height / share}};
  layout.notices.area.y += narrow ? kCompactTopPanels : viewing.touch ? kTouchButtonsHeight : 0.0;
  if (upright) layout.verdicts.area.height = 0.45 * height;
  return layout;
}

}  // namespace ortholap::view
