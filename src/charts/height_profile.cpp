#include "charts/height_profile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "draw/text.hpp"
#include "track/height_curve.hpp"

namespace ortholap::charts {
namespace {

constexpr int kProfileSteps = 400;
constexpr double kLeastProfileSpanM = 30.0;

}  // namespace

HeightProfile height_profile_of(const track::Track& track) {
  const track::Section timed = track.timed();
  HeightProfile profile;
  for (int i = 0; i <= kProfileSteps; ++i) {
    profile.heights_m.push_back(track.height_at(timed.from_m + timed.length_m() * i / kProfileSteps));
  }
  for (const track::Corner& corner : track.corners()) {
    const double share = (corner.apex_s_m - timed.from_m) / timed.length_m();
    if (share >= 0.0 && share <= 1.0) profile.marks.push_back({corner.short_label(), share});
  }
  return profile;
}

HeightProfile height_profile_of(std::span<const track::HeightKnot> knots, double road_m, bool closed) {
  // A course's knots are checked only when it is laid out.
  const auto is_out_of_order = [](const track::HeightKnot& a, const track::HeightKnot& b) { return b.s_m <= a.s_m; };
  if (knots.empty() || std::adjacent_find(knots.begin(), knots.end(), is_out_of_order) != knots.end() ||
      knots.back().s_m - knots.front().s_m >= road_m + (closed ? 0.0 : 10.0)) {
    return {};
  }
  const track::HeightCurve curve(knots, road_m, closed);
  HeightProfile profile;
  for (int i = 0; i <= kProfileSteps; ++i) profile.heights_m.push_back(curve.at(road_m * i / kProfileSteps).height_m);
  return profile;
}

void draw_height_profile(draw::Canvas& canvas, draw::Rect area, const HeightProfile& profile, double text_px,
                         draw::Colour hills, draw::Colour words) {
  const std::vector<double>& heights_m = profile.heights_m;
  if (heights_m.size() < 2) return;
  const double lowest_m = *std::min_element(heights_m.begin(), heights_m.end());
  const double range_m = *std::max_element(heights_m.begin(), heights_m.end()) - lowest_m;
  const draw::TextStyle style{.size_px = text_px, .colour = words};
  draw::text(canvas, fmt::format("{:.0f} m from lowest to highest", range_m), {area.x, area.y + text_px / 2.0}, style);

  const double floor_y = area.bottom() - (profile.marks.empty() ? 0.0 : 1.5 * text_px);
  const double base_px = 0.25 * text_px;
  const double px_per_m = (floor_y - base_px - area.y - 1.4 * text_px) / std::max(range_m, kLeastProfileSpanM);
  const auto last = static_cast<double>(heights_m.size() - 1);
  std::vector<draw::Point> line;
  line.reserve(heights_m.size());
  for (std::size_t i = 0; i < heights_m.size(); ++i) {
    line.push_back({area.x + area.width * static_cast<double>(i) / last,
                    floor_y - base_px - (heights_m[i] - lowest_m) * px_per_m});
  }
  std::vector<draw::Point> hill = line;
  hill.insert(hill.end(), {{area.right(), floor_y}, {area.x, floor_y}});
  canvas.polygon(hill, hills.faded(0.2));

  double free_x = area.x - text_px;
  for (const HeightProfile::Mark& mark : profile.marks) {
    const draw::Point top = line[static_cast<std::size_t>(mark.share * last)];
    canvas.line(top, {top.x, floor_y}, words.faded(0.4), 1.0);
    const double half_px = draw::text_size(mark.label, style).width / 2.0;
    if (top.x - half_px < free_x) continue;
    free_x = draw::text(canvas, mark.label, {top.x - half_px, floor_y + 0.9 * text_px}, style).right() + 3.0;
  }
  canvas.polyline(line, hills, text_px / 7.0);
}

}  // namespace ortholap::charts
