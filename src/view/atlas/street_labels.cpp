#include "view/atlas/street_labels.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "draw/text.hpp"

namespace ortholap::view {
namespace {

constexpr double kMostSwerveM = 4.0;
constexpr double kShortestRoomM = 25.0;
constexpr double kLongestRoomM = 400.0;  // so that a long street has its name on every screen
constexpr double kOverhang = 1.25;       // a name may run on a little past its straight
constexpr double kLetterEm = 0.5;
constexpr double kRepeatEm = 28.0;
constexpr double kLabelMarginPx = 120.0;
constexpr int kNewLabelsPerFrame = 3;
constexpr std::size_t kMostLabelsShown = 90;
constexpr std::size_t kMostLabelsKept = 600;

bool runs_straight(const land::Ring& line, std::size_t first, std::size_t last, double most_swerve) {
  for (std::size_t i = first + 1; i < last; ++i) {
    if (geo::distance(land::nearest_on_segment(line[first], line[last], line[i]), line[i]) > most_swerve) return false;
  }
  return true;
}

void add_rooms(const land::MapTile& tile, const std::string& name, geo::Vec2 from, geo::Vec2 to,
               std::vector<NameRoom>& rooms) {
  const double length_m = geo::distance(from, to) * tile.unit_m();
  if (length_m < kShortestRoomM) return;
  const geo::Vec2 along = to.x < from.x ? from - to : to - from;
  const int pieces = static_cast<int>(std::min(std::ceil(length_m / kLongestRoomM), 16.0));
  for (int piece = 0; piece < pieces; ++piece) {
    const geo::Vec2 share = geo::mix(from, to, (piece + 0.5) / pieces) / land::kMapUnits;
    if (std::min(share.x, share.y) < 0.0 || std::max(share.x, share.y) >= 1.0) continue;
    rooms.push_back({&name, geo::point_in(tile.id, share.x, share.y),
                     std::ldexp(geo::length(along) / land::kMapUnits, -tile.id.z),
                     static_cast<int>(std::lround(geo::rad_to_deg(std::atan2(along.y, along.x))))});
  }
}

// No less than a name needs, in any script, without laying it out.
double least_length_px(const std::string& name, double size_px) {
  const auto starts_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; };
  return static_cast<double>(std::count_if(name.begin(), name.end(), starts_letter)) * kLetterEm * size_px;
}

struct PlacedName {
  const std::string* name;
  geo::Vec2 from;
  geo::Vec2 to;

  bool crowds(const PlacedName& other, double size_px) const {
    const double apart_px = geo::distance(from + to, other.from + other.to) / 2.0;
    if (apart_px > kRepeatEm * size_px) return false;
    if (*name == *other.name) return true;
    const double length_px = geo::distance(from, to);
    const double gap_px = 1.6 * size_px;
    if (apart_px > (length_px + geo::distance(other.from, other.to)) / 2.0 + gap_px) return false;
    const int steps = 1 + static_cast<int>(length_px / size_px);
    for (int step = 0; step <= steps; ++step) {
      const geo::Vec2 point = geo::mix(from, to, 1.0 * step / steps);
      if (geo::distance(land::nearest_on_segment(other.from, other.to, point), point) < gap_px) return true;
    }
    return false;
  }
};

PlacedName placed_name(const NameRoom& room, draw::Point at, double length_px) {
  const double slant_rad = geo::deg_to_rad(room.slant_deg);
  const geo::Vec2 half = geo::Vec2{std::cos(slant_rad), std::sin(slant_rad)} * (length_px / 2.0);
  return {room.name, geo::Vec2{at.x, at.y} - half, geo::Vec2{at.x, at.y} + half};
}

}  // namespace

std::vector<NameRoom> rooms_for_names(const land::MapTile& tile) {
  constexpr std::size_t kMostPointsInStraight = 40;
  const double most_swerve = std::max(kMostSwerveM / tile.unit_m(), 2.0);
  std::vector<NameRoom> rooms;
  for (const land::MapShape& street : tile.street_names.shapes) {
    const land::Ring line = tile.line(street);
    const std::string& name = tile.names[street.name];
    for (std::size_t first = 0, last = 1; last < line.size() && !name.empty(); first = last++) {
      while (last + 1 < std::min(line.size(), first + kMostPointsInStraight) &&
             runs_straight(line, first, last + 1, most_swerve))
        ++last;
      add_rooms(tile, name, line[first], line[last], rooms);
    }
  }
  std::stable_sort(rooms.begin(), rooms.end(), [](const auto& a, const auto& b) { return a.length > b.length; });
  return rooms;
}

std::vector<const NameRoom*> StreetLabels::rooms_in_view(const MapWindow& window, const land::LoadedMap& map,
                                                         double size_px) {
  std::erase_if(tiles_, [&](const auto& entry) { return !map.contains(entry.first); });
  const draw::Rect area = window.bounds().inset(-kLabelMarginPx);
  std::vector<const NameRoom*> found;
  for (const auto& [id, tile] : map) {
    TileRooms& known = tiles_[id];
    if (known.tile != tile) known = {tile, rooms_for_names(*tile)};
    for (const NameRoom& room : known.rooms) {
      const double room_px = room.length * window.world_px() * kOverhang;
      if (room_px < 3.0 * size_px) break;
      if (area.contains(window.pixel_of(room.middle)) && least_length_px(*room.name, size_px) <= room_px)
        found.push_back(&room);
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const auto* a, const auto* b) { return a->length > b->length; });
  return found;
}

StreetLabels::Label StreetLabels::lettered(const NameRoom& room, double size_px) {
  const draw::TextStyle style{.size_px = size_px,
                              .face = draw::Face::bold,
                              .align = draw::Align::centre,
                              .max_width_px = 24.0 * size_px,
                              .halo = true};
  const draw::Size size = draw::text_size(*room.name, style);
  draw::Canvas level({size.width + 8, size.height + 8});
  draw::text(level, *room.name, level.bounds().centre(), style);

  const double slant_rad = geo::deg_to_rad(room.slant_deg);
  const double cosine = std::cos(slant_rad);
  const double sine = std::abs(std::sin(slant_rad));
  const draw::Rect flat = level.bounds();
  draw::Canvas turned({static_cast<int>(flat.width * cosine + flat.height * sine),
                       static_cast<int>(flat.width * sine + flat.height * cosine)});
  cairo_translate(turned.cairo(), turned.bounds().centre().x, turned.bounds().centre().y);
  cairo_rotate(turned.cairo(), slant_rad);
  turned.paste(level, {-flat.width / 2.0, -flat.height / 2.0});
  return {std::move(turned), 1.0 * size.width};
}

bool StreetLabels::draw(draw::Canvas& canvas, const MapWindow& window, const land::LoadedMap& map, double size_px) {
  if (labels_.size() > kMostLabelsKept) labels_.clear();
  std::vector<PlacedName> shown;
  const auto has_space = [&](const PlacedName& name) {
    return std::none_of(shown.begin(), shown.end(), [&](const auto& other) { return name.crowds(other, size_px); });
  };
  int wanted = 0;
  const int whole_size_px = static_cast<int>(size_px);
  for (const NameRoom* room : rooms_in_view(window, map, size_px)) {
    if (shown.size() == kMostLabelsShown) break;
    const draw::Point at = window.pixel_of(room->middle);
    auto label = labels_.find(std::tie(*room->name, room->slant_deg, whole_size_px));
    if (label == labels_.end()) {
      if (!has_space(placed_name(*room, at, least_length_px(*room->name, size_px))) || ++wanted > kNewLabelsPerFrame)
        continue;
      label = labels_.try_emplace({*room->name, room->slant_deg, whole_size_px}, lettered(*room, whole_size_px)).first;
    }
    const PlacedName name = placed_name(*room, at, label->second.length_px);
    if (label->second.length_px > room->length * window.world_px() * kOverhang || !has_space(name)) continue;
    shown.push_back(name);
    const draw::Point half = label->second.picture.bounds().centre();
    canvas.paste(label->second.picture, {at.x - half.x, at.y - half.y});
  }
  return wanted <= kNewLabelsPerFrame;
}

}  // namespace ortholap::view
