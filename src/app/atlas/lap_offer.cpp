#include "app/atlas/lap_offer.hpp"

#include <fmt/format.h>

#include "app/atlas/screens.hpp"

namespace ortholap::app {

std::string LapOffer::figures() const {
  return laps.empty() ? "" : fmt::format("Lap {} of {}: {}", chosen + 1, laps.size(), laps[chosen].facts);
}

std::vector<geo::Wpos> LapOffer::places() const {
  std::vector<geo::Wpos> all;
  for (const course::OfferedLap& lap : laps) {
    for (const course::RoutePoint& point : lap.route.points) all.push_back(point.place);
  }
  return all;
}

void LapOffer::draw(MapPen& pen) const {
  for (std::size_t i = 0; i < laps.size(); ++i) {
    if (i != chosen) pen.route(laps[i].route, draw::theme::kText, 0);
  }
  if (!laps.empty()) pen.route(laps[chosen].route, draw::theme::kAccent);
}

MapCommand LapOffer::next_command() {
  return {
      {"N", "Next lap", {"key:N", "pad:x"}, only_if(laps.size() > 1, [this] { chosen = (chosen + 1) % laps.size(); })}};
}

MapCommand LapOffer::take_command(const DeskPtr& desk, std::optional<DraftKey> in_place_of) const {
  return chief_command("Take this lap", "Make a course of it.", only_if(!laps.empty(), [this, &desk, in_place_of] {
                         desk->screens.open(make_building_screen(desk, laps[chosen].route, laps[chosen].name,
                                                                 in_place_of.value_or(desk->drafts.new_key())));
                       }));
}

}  // namespace ortholap::app
