#include "view/hud/hud.hpp"

#include <optional>
#include <utility>

#include "view/hud/layout.hpp"
#include "view/hud/name_tags.hpp"
#include "view/hud/way_back.hpp"

namespace ortholap::view {
namespace {

constexpr double kReplayBannerFoot = 210.0;  // below the start lights, and clear of the car

}  // namespace

void Hud::observe(const sim::World& world, std::span<const sim::Event> events) {
  tower_.observe(world);
  banner_.observe(world, events);
  toasts_.tick();
}

void Hud::toast(std::string message) { toasts_.add(std::move(message)); }

void Hud::clear() {
  tower_ = {};
  banner_ = {};
  pit_board_ = {};
}

void Hud::draw(draw::Canvas& canvas, const Camera& camera, const Moment& moment, const HudInfo& info) {
  HudLayout layout = hud_layout(camera.size, canvas.viewing, info.credits_height_px);
  if (info.is_replay && !layout.compact) layout.verdicts.area.height = kReplayBannerFoot;
  const auto frame_in = [&](const HudZone& zone) {
    return HudFrame{Pen(canvas, zone.scale), zone.area, moment, info, layout.compact};
  };
  const HudFrame frame = frame_in(layout.upper);
  const HudFrame lower = frame_in(layout.lower);
  const HudFrame notices = frame_in(layout.notices);
  const HudFrame verdicts = frame_in(layout.verdicts);
  draw_name_tags(frame, camera, tower_.standings());
  draw_way_back(frame, camera);
  pit_board_.draw(lower);
  std::optional<Message> message;
  if (info.lap_timing) {
    message = banner_.message(moment, info);
    if (!message || moment.car().upkeep.is_coming_in()) message = pit_board_.message(moment, info);
    tower_.draw(frame);
    timing_.draw(frame);
    banner_.draw(verdicts, message);
  }
  if (info.practice) practice_.draw(frame, *info.practice);
  minimap_.draw(lower);
  corner_.draw(lower);
  dashboard_.draw(lower);
  lights_.draw(notices);
  if (info.coach) coach_.draw(verdicts, *info.coach, message.has_value());
  toasts_.draw(notices);
}

}  // namespace ortholap::view
