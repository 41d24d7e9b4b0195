// The edits of widths and banking.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "course/edit/edits.hpp"
#include "course/edit/reshape.hpp"
#include "course/file/field_readers.hpp"
#include "io/error.hpp"

namespace ortholap::course {
namespace {

constexpr double kMostBankingDeg = 45.0;

bool has_extras(const Stretch& stretch) { return stretch.extra_left_m != 0.0 || stretch.extra_right_m != 0.0; }
bool changes_road(const Stretch& stretch) {
  return stretch.width_m || stretch.banking_deg != 0.0 || has_extras(stretch);
}

// Takes one quality off a part of the road. `take_out` moves it from a stretch into one of its own.
template <typename TakeOut>
std::vector<Stretch> cleared(const std::vector<Stretch>& stretches, const Stretch& part, const TakeOut& take_out) {
  std::vector<Stretch> kept;
  for (Stretch stretch : stretches) {
    Stretch alone{.name = stretch.name, .from_m = stretch.from_m, .to_m = stretch.to_m};
    const bool changed_road = changes_road(stretch);
    if (stretch.from_m <= part.to_m && stretch.to_m >= part.from_m) take_out(stretch, alone);
    if (changes_road(stretch) || !changed_road) kept.push_back(stretch);
    if (!changes_road(alone)) continue;
    // The road takes its width at its points, so what is left must stop short of the part's own.
    constexpr double kShortM = 0.5;
    for (const track::Section rest :
         {track::Section{stretch.from_m, part.from_m - kShortM}, {part.to_m + kShortM, stretch.to_m}}) {
      alone.from_m = rounded_to_cm(rest.from_m);
      alone.to_m = rounded_to_cm(rest.to_m);
      if (rest.length_m() > 0.0) kept.push_back(alone);
    }
  }
  return kept;
}

template <typename TakeOut>
Course with_stretch(Course course, PointSpan span, Stretch stretch, const TakeOut& take_out) {
  const RoadShape shape(course);
  if (span.last < span.first && !course.closed) std::swap(span.first, span.last);
  stretch.from_m = shape.chords().at(span.first);
  stretch.to_m = shape.chords().at(span.last + (span.last < span.first ? shape.points().size() : 0));
  std::vector<Stretch> parts;
  add_stretch(parts, stretch, shape);
  for (const Stretch& part : parts) course.stretches = cleared(course.stretches, part, take_out);
  if (changes_road(stretch)) course.stretches.insert(course.stretches.end(), parts.begin(), parts.end());
  if (course.stretches.size() >= kMaxListItems)  // a later edit may cut one in two
    throw io::InputError(fmt::format("A course holds fewer than {} stretches. Set one over several.", kMaxListItems));
  return course;
}

double legal_width_m(double width_m) { return rounded_to_cm(std::clamp(width_m, kMinWidthM, kMaxWidthM)); }

// Pole position comes in from an edge that has come too near.
Course with_grid_on_road(Course course) {
  const RoadShape shape(course);
  const track::Station road = shape.station_at(shape.index_near({}));
  const double offset_m = geo::cross(road.forward, -road.position);
  const double most_m = road.left.edge_m / 2.0;
  constexpr double kHalfCarM = 1.2;
  if (std::abs(offset_m) < std::max(most_m, road.left.edge_m - kHalfCarM)) return course;
  course.grid = shape.frame().to_wpos(geo::left_of(road.forward) * (std::copysign(most_m, offset_m) - offset_m));
  return course;
}

}  // namespace

Course widened(const Course& course, double by_m) {
  Course changed = course;
  changed.width_m = legal_width_m(course.width_m + by_m);
  for (Stretch& stretch : changed.stretches) {
    if (stretch.width_m) stretch.width_m = legal_width_m(*stretch.width_m + by_m);
  }
  return with_grid_on_road(std::move(changed));
}

// A later stretch's width wins. One with road added on a side is left whole, since it also places the middle.
Course with_width(const Course& course, PointSpan span, double width_m) {
  return with_grid_on_road(
      with_stretch(course, span, {.width_m = legal_width_m(width_m)}, [](Stretch& from, Stretch& to) {
        if (!has_extras(from)) to.width_m = std::exchange(from.width_m, std::nullopt);
      }));
}

Course with_banking(const Course& course, PointSpan span, double banking_deg) {
  return with_stretch(course, span, {.banking_deg = std::clamp(banking_deg, 0.0, kMostBankingDeg)},
                      [](Stretch& from, Stretch& to) { to.banking_deg = std::exchange(from.banking_deg, 0.0); });
}

}  // namespace ortholap::course
