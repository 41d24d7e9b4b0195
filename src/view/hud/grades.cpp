#include "view/hud/grades.hpp"

#include <algorithm>

namespace ortholap::view {
namespace {

// `is_faster` tells whether another valid lap beats the time in question.
template <typename Test>
Grade grade_against(const sim::World& world, int car, bool record_is_faster, const Test& is_faster) {
  const auto was_faster = [&](const sim::Car& other) {
    const auto counts = [&](const sim::Lap& lap) { return lap.valid() && is_faster(lap); };
    return counts(other.timing.current) || std::any_of(other.timing.laps.begin(), other.timing.laps.end(), counts);
  };
  if (was_faster(world.cars[car])) return Grade::slower;
  const bool beaten = record_is_faster || std::any_of(world.cars.begin(), world.cars.end(), was_faster);
  return beaten ? Grade::personal_best : Grade::overall_best;
}

}  // namespace

Grade grade_sector(const sim::World& world, int car, const sim::Lap& lap, std::size_t sector, const HudInfo& info) {
  if (!lap.valid()) return Grade::voided;
  const std::int64_t time_ms = lap.sectors_ms[sector];
  const bool record_is_faster = sector < info.record_sectors_ms.size() && info.record_sectors_ms[sector] < time_ms;
  return grade_against(world, car, record_is_faster, [&](const sim::Lap& other) {
    // A grid may lie past the line, so a first sector from rest may be shorter than a true one.
    const bool comparable = sector > 0 || !other.from_rest || lap.from_rest;
    return comparable && sector < other.sectors_ms.size() && other.sectors_ms[sector] < time_ms;
  });
}

Grade grade_lap(const sim::World& world, int car, const sim::Lap& lap, const HudInfo& info) {
  if (!lap.valid()) return Grade::voided;
  const Grade grade =
      grade_against(world, car, info.record_ms && *info.record_ms < lap.time_ms, [&](const sim::Lap& other) {
        return (!other.from_rest || lap.from_rest) && other.time_ms > 0 && other.time_ms < lap.time_ms;
      });
  return lap.can_set_record() ? grade : std::min(grade, Grade::personal_best);
}

draw::Colour colour_of(Grade grade) {
  namespace theme = draw::theme;
  return std::array{theme::kDimText, theme::kYellow, theme::kGreen, theme::kPurple}[static_cast<std::size_t>(grade)];
}

void draw_grade_sign(const Pen& pen, draw::Point centre, Grade grade, draw::Colour colour) {
  const Pen at = pen.moved_to(centre);
  switch (grade) {
    case Grade::voided: at.fill({-5, -1.5, 10, 3}, colour); break;
    case Grade::slower: at.polygon({{-5.5, -4}, {5.5, -4}, {0, 5}}, colour); break;
    case Grade::personal_best: at.polygon({{-5.5, 4}, {5.5, 4}, {0, -5}}, colour); break;
    case Grade::overall_best: at.polygon({{0, -7}, {4.3, 6}, {-6.9, -2}, {6.9, -2}, {-4.3, 6}}, colour); break;
  }
}

}  // namespace ortholap::view
