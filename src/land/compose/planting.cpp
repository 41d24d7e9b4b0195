#include "land/compose/planting.hpp"

#include <cmath>
#include <utility>

#include "land/geometry/spacing.hpp"

namespace ortholap::land {
namespace {

constexpr double kTreeCellM = 7.5;
constexpr double kClumpM = 42.0;
constexpr double kHedgeSpacingM = 4.2;
constexpr double kAvenueSpacingM = 11.0;
constexpr double kRoadsideTreesM = 38.0;  // from the centreline

constexpr std::array kTreeKinds{0, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3, 4, 4, 5};  // the yellower ones are rare

struct Growth {
  double chance = 0.0;  // for each cell
  double least_radius_m = 2.2;
  double most_radius_m = 4.6;
  bool clumped = true;
};

class Planter {
 public:
  Planter(const Surroundings& around, const Scenery& scenery, const FreeGround& ground)
      : around_(around),
        scenery_(scenery),
        ground_(ground),
        box_(around.frame.bounds(kTreeReachM)),
        cells_(around.frame, kTreeCellM),
        clumps_(around.frame, kClumpM),
        by_permanent_circuit_(around.circuit && around.circuit.circuit().track().has_road() &&
                              !around.circuit.circuit().track().walled()) {}

  std::vector<Tree> plant() {
    cells_.each_cell(box_, [this](std::int64_t x, std::int64_t y) { grow_in_cell(x, y); });
    for (const Area& area : scenery_.areas) {
      if (!area.whole.empty() && area.cover != Cover::pitch) plant_hedges(area);
    }
    for (const Way& way : scenery_.ways) {
      if (is_street(way.kind) && way.kind != WayKind::motorway && way.level == Level::ground) plant_avenue(way);
    }
    if (around_.circuit && around_.invent && !around_.town && !scenery_.climate.arid()) plant_roadside();
    std::sort(trees_.begin(), trees_.end(), [](const Tree& a, const Tree& b) { return a.radius_m < b.radius_m; });
    return std::move(trees_);
  }

 private:
  Growth growth_at(Vec2 point) const {
    const bool arid = scenery_.climate.arid();
    const double built = scenery_.built_up.at(point);
    // The roads and roofs beside a permanent circuit are its paddocks, which have no gardens.
    const bool paddock = by_permanent_circuit_ && around_.circuit.room_at(point) < Circuit::kMostRoomM;
    const double gardens = (paddock ? 0.2 : 1.0) * geo::ramp(built, 0.05, 0.14) *
                           geo::mix(0.34, by_permanent_circuit_ ? 0.05 : 0.22, geo::ramp(built, 0.2, 0.34));
    switch (ground_.cover_at(point).value_or(Cover::field)) {
      case Cover::wood: return {arid ? 0.5 : 0.97, 3.8, 6.8, false};
      case Cover::park: return {0.36, 2.6, 5.8};
      case Cover::scrub: return {0.6, 1.6, 3.4};
      case Cover::wetland: return {0.06, 1.4, 2.8};
      case Cover::grass: return {0.012 + 0.4 * gardens};
      case Cover::works: return {arid ? 0.01 : 0.035};
      case Cover::housing: return {std::max(gardens, 0.12) * (arid ? 0.4 : 1.0)};
      case Cover::field:
        if (arid) return {0.003 + 0.15 * gardens, 1.3, 3.0};
        return scenery_.climate.is_farmed() || gardens > 0.05 ? Growth{0.01 + gardens, 2.4, 5.4}
                                                              : Growth{0.13, 1.2, 3.0};
      default: return {};
    }
  }

  void offer(Vec2 point, double radius_m, Dice& dice, double clear_share = 0.55) {
    if (!contains(box_, point) || !ground_.is_clear(point, clear_share * radius_m)) return;
    if (around_.circuit.room_at(point, !scenery_.stands.empty()) < radius_m) return;
    // Neighbours tend to be of one kind.
    int kind = dice.chance(0.55) ? clumps_.dice_at(point, 12).pick(kTreeKinds) : dice.pick(kTreeKinds);
    const bool small = radius_m < 4.2 && radius_m > 2.0;
    const bool warm = scenery_.region == Region::tropical || scenery_.region == Region::mediterranean;
    const double palms = scenery_.region == Region::desert ? 0.85 : warm ? 0.25 : 0.0;
    if (small && dice.chance(palms) && scenery_.built_up.at(point) > 0.04) kind = kPalmKind;
    trees_.push_back({point, radius_m, kind});
  }

  void grow_in_cell(std::int64_t x, std::int64_t y) {
    Dice dice = cells_.dice(x, y, 11);
    const double east = dice.share();
    const Vec2 point = cells_.at(static_cast<double>(x) + east, static_cast<double>(y) + dice.share());
    if (!contains(box_, point) || (!around_.invent && !around_.mapped(point))) return;
    const Growth growth = growth_at(point);
    const double clump = clumps_.dice_at(point, 13).share();
    if (!dice.chance(growth.chance * (growth.clumped ? 0.15 + 2.6 * clump * clump : 1.0))) return;
    offer(point, dice.between(growth.least_radius_m, growth.most_radius_m), dice);
  }

  void plant_hedges(const Area& field) {
    Dice field_dice = field.dice;
    each_edge(field.whole, [&](Vec2 from, Vec2 to) {
      Dice dice = field_dice.fork();
      // Each field plants only its northern and western sides, and its neighbours the others.
      const bool own_side = (to - from).x > (to - from).y;
      Bounds side(from);
      side.add(to);
      if (!own_side || dice.chance(0.25 + 0.75 * scenery_.climate.dryness()) || !overlaps(side, box_)) return;
      const int bushes = static_cast<int>(distance(from, to) / kHedgeSpacingM);
      for (int bush = 0; bush < bushes; ++bush) {
        Dice own = dice.fork();
        const Vec2 point = geo::mix(from, to, (bush + own.share() * 0.6) / bushes) + left_of(unit(to - from)) * 0.5;
        if (!contains(box_, point)) continue;
        const Cover cover = ground_.cover_at(point).value_or(Cover::field);
        if (cover == Cover::field || cover == Cover::farmland)
          offer(point, own.chance(0.16) ? own.between(4.0, 7.0) : own.between(2.5, 3.5), own);
      }
    });
  }

  void plant_avenue(const Way& street) {
    const EarthGrid marks(around_.frame, kAvenueSpacingM);
    const EarthGrid districts(around_.frame, 3.0 * kClumpM);
    const double offset_m = street.width_m / 2.0 + 1.9;
    marks.along(street.line, grown(box_, offset_m), [&](Vec2 point, Vec2 along) {
      const double lined = street.kind == WayKind::minor ? 0.2 : 0.5;
      if (scenery_.built_up.at(point) < 0.1 || !districts.dice_at(point, 14).chance(lined)) return;
      for (const double side : {-1.0, 1.0}) {
        const Vec2 place = point + left_of(along) * (side * offset_m);
        Dice dice = marks.dice_at(place, side > 0.0 ? 15 : 16);
        if (dice.chance(0.85) && ground_.cover_at(place).value_or(Cover::field) <= Cover::plaza)
          offer(place, dice.between(2.3, 3.8), dice, 0.42);
      }
    });
  }

  void plant_roadside() {
    constexpr int kClumpStations = 20;
    const std::vector<track::Station>& stations = around_.circuit.circuit().track().stations();
    const geo::Affine& to_tile = around_.circuit.from_track();
    for (int index = 0; index < static_cast<int>(stations.size()); ++index) {
      if (!contains(grown(box_, kRoadsideTreesM), to_tile.at(stations[index].position))) continue;
      for (const int side : {1, -1}) {
        const double density = Dice(index / kClumpStations, side, 3).between(-0.3, 0.45);
        Dice dice(index, side, 4);
        if (!dice.chance(std::max(density, 0.05))) continue;
        const Vec2 point = to_tile.at(stations[index].beside(side * dice.between(0.5, 1.0) * kRoadsideTreesM));
        if (!around_.mapped(point)) offer(point, dice.between(2.8, 6.5), dice);
      }
    }
  }

  const Surroundings& around_;
  const Scenery& scenery_;
  const FreeGround& ground_;
  Bounds box_;
  EarthGrid cells_;
  EarthGrid clumps_;
  bool by_permanent_circuit_;
  std::vector<Tree> trees_;
};

}  // namespace

std::vector<Tree> plant_trees(const Surroundings& around, const Scenery& scenery, const FreeGround& ground) {
  return Planter(around, scenery, ground).plant();
}

}  // namespace ortholap::land
