#include "view/hud/name_tags.hpp"

#include <algorithm>

#include "view/hud/brush.hpp"
#include "view/scene/livery.hpp"

namespace ortholap::view {
namespace {

constexpr double kTagFadeM = 20.0;
constexpr double kTagReachM = 90.0;  // farther off, a tag would lie on the road that the driver is reading
constexpr double kTagVergeM = 2.5;

// Just off the road, level with the car, on that side of the screen: there a tag covers neither the road nor a car.
geo::Vec2 verge_beside(const Moment& moment, const Camera& camera, int car, double side) {
  const track::Place& place = moment.world.cars[car].place;
  const track::Station& station = moment.track().station(place.station);
  const geo::Vec2 left = geo::left_of(moment.track().pose_at(place.s_m).forward);
  const double road_side = geo::dot(left, geo::right_of(camera.up)) * side > 0.0 ? 1.0 : -1.0;
  const double out_m = std::max(station.side(road_side).edge_m - road_side * place.offset_m, 0.0) + kTagVergeM;
  return moment.poses[car].position + left * (road_side * out_m);
}

bool covers_followed_car(draw::Rect box, const HudFrame& frame, const Camera& camera) {
  constexpr double kCarHeightM = 1.4;
  constexpr double kClearance = 4.0;
  const Moment& moment = frame.moment;
  const double ground_m = moment.ground_m(moment.pose().position, moment.followed);
  std::optional<geo::Bounds> car;
  for (int corner = 0; corner < 8; ++corner) {
    const geo::Vec2 in_car{(corner % 2 - 0.5) * moment.spec().length_m,
                           (corner / 2 % 2 == 0 ? -0.5 : 0.5) * moment.spec().width_m};
    const auto seen = camera.project(moment.pose().position + rotated(in_car, moment.pose().forward),
                                     ground_m + (corner < 4 ? 0.0 : kCarHeightM));
    if (!seen || camera.view == View::cockpit) continue;
    const geo::Vec2 at = geo::Vec2{seen->at.x, seen->at.y} / frame.screen.scale();
    if (!car) car.emplace(at);
    car->add(at);
  }
  box = box.inset(-kClearance);
  return car && box.x < car->high.x && box.right() > car->low.x && box.y < car->high.y && box.bottom() > car->low.y;
}

// "21 OKANDALE". A player's name may be in any script, so it stays as it was typed.
std::string tag_text(const sim::Entrant& entrant) {
  if (entrant.identity.number == 0) return capitals(entrant.name);
  const bool rival = entrant.driver == sim::Driver::ai;
  return std::to_string(entrant.identity.number) + " " +
         (rival ? capitals(entrant.name.substr(entrant.name.rfind(' ') + 1)) : entrant.name);
}

void draw_name_tag(const HudFrame& frame, const Camera& camera, const sim::Standing& rival, double side) {
  const geo::Vec2 position = frame.moment.poses[rival.car].position;
  const double apart_m = geo::distance(position, frame.moment.pose().position);
  const double length_m = frame.moment.spec().length_m;
  // From low down the verge is far across the screen, so a tag hangs below its car while there is room.
  const bool below = camera.view == View::chase || camera.view == View::cockpit;
  const double strength = std::min({1.0, (kTagReachM - apart_m) / kTagFadeM, below ? apart_m / length_m - 1.6 : 1.0});
  const double ground_m = frame.moment.ground_m(position, rival.car);
  const auto car = camera.project(position, ground_m);
  const auto anchor = camera.project(
      below ? position - camera.up * (0.62 * length_m) : verge_beside(frame.moment, camera, rival.car, side), ground_m);
  const double scale = frame.screen.scale();
  // Zoomed far out, nobody could tell whose tag it is.
  if (!car || !anchor || strength <= 0.0 || car->pixels_per_metre < 1.5 * scale) return;
  const std::string name = tag_text(frame.moment.world.entrant(rival.car));
  const double width = frame.screen.text_size(name, label_style()).width + 16.0;
  const double reach_left = below ? width / 2.0 : side > 0.0 ? 0.0 : width;
  const draw::Rect box{anchor->at.x / scale - reach_left, anchor->at.y / scale + (below ? 2.0 : -11.0), width, 22.0};
  if (!frame.area.contains({box.x, box.y}) || !frame.area.contains({box.right(), box.bottom()})) return;
  if (covers_followed_car(box, frame, camera)) return;

  const draw::Colour colour = livery(frame.moment.world, rival.car).body.faded(strength);
  const draw::Point beside_car{geo::mix(car->at.x, anchor->at.x, 0.5), geo::mix(car->at.y, anchor->at.y, 0.5)};
  if (!below) brush_line(frame.screen.canvas(), beside_car, anchor->at, 1.5 * scale, colour.faded(0.8));
  const Pen pen = frame.screen.moved_to({box.x, box.y});
  pen.fill({0.0, 0.0, width, box.height}, draw::theme::kPanel.faded(strength));
  pen.fill({side > 0.0 ? 0.0 : width - 3.0, 0.0, 3.0, box.height}, colour);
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
