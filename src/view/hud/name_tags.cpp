#include "view/hud/name_tags.hpp"

#include <algorithm>

#include "view/scene/livery.hpp"

namespace ortholap::view {
namespace {

constexpr double kTagFadeM = 20.0;
constexpr double kTagReachM = 90.0;  // farther off, a tag would lie on the road that the driver is reading

void draw_name_tag(const HudFrame& frame, const Camera& camera, const sim::Standing& rival, double side) {
  const geo::Vec2 position = frame.moment.poses[rival.car].position;
  const double strength =
      std::min(1.0, (kTagReachM - geo::distance(position, frame.moment.pose().position)) / kTagFadeM);
  const auto seen = camera.project(position);
  if (!seen || strength <= 0.0) return;
  const double scale = frame.screen.scale();
  const draw::Point car{seen->at.x / scale, seen->at.y / scale};
  const double clearance =
      std::max(22.0, 0.55 * frame.moment.world.plan->car.length_m * seen->pixels_per_metre / scale);
  const std::string name = capitals(rival.name);
  const double width = frame.screen.text_size(name, label_style()).width + 16.0;
  const draw::Rect box{car.x + (side > 0.0 ? clearance : -clearance - width), car.y - 11.0, width, 22.0};
  if (!frame.area.contains({box.x, box.y}) || !frame.area.contains({box.right(), box.bottom()})) return;

  const Pen pen = frame.screen.moved_to({box.x, box.y});
  pen.fill({0.0, 0.0, width, box.height}, draw::theme::kPanel.faded(0.85 * strength));
  pen.fill({side > 0.0 ? 0.0 : width - 3.0, 0.0, 3.0, box.height}, livery(rival.car).body.faded(strength));
  pen.text(name, {width / 2.0 + 1.5 * side, 11.0},
           label_style(draw::Align::centre, draw::theme::kText.faded(strength)));
}

}  // namespace

void draw_name_tags(const HudFrame& frame, const Camera& camera, std::span<const sim::Standing> standings) {
  for (std::size_t i = 0; i < standings.size(); ++i) {
    if (standings[i].car != frame.moment.followed) continue;
    // On opposite sides, so that they never cover each other.
    if (i > 0) draw_name_tag(frame, camera, standings[i - 1], 1.0);
    if (i + 1 < standings.size()) draw_name_tag(frame, camera, standings[i + 1], -1.0);
  }
}

}  // namespace ortholap::view
