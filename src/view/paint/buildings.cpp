#include <algorithm>
#include <cmath>
#include <memory>

#include "view/paint/roof_relief.hpp"
#include "view/paint/stands.hpp"
#include "view/paint/texture.hpp"

namespace ortholap::view {
namespace {

using land::Building;

constexpr double kBuildingShadowAlpha = 0.5;
constexpr double kCoarsestReliefTexelM = 2.8;
constexpr double kCoarsestFittingTexelM = 1.4;
constexpr float kSlopeReachM = 6.5F;  // a wider roof is flat in the middle
constexpr float kParapetM = 0.45F;
constexpr float kTerraceM = 3.4F;
constexpr float kTierM = 11.0F;  // a large block steps up a second time
constexpr double kLeastOvershadowM = 3.0;

geo::Vec2 shadow_of(double height_m) { return kShadowPerMetre * std::min(height_m, land::kTallestShadowM); }

// Towards sunlight for a positive tone, and towards shadow for a negative one.
std::uint32_t toned(std::uint32_t colour, float tone) {
  const auto share = static_cast<std::uint32_t>(std::min(std::abs(tone), 1.0F) * 256.0F);
  return blend(colour, tone > 0.0F ? 0xfffff6e6U : kOpaque | kShadowRgb, share);
}

class BuildingPainter {
 public:
  explicit BuildingPainter(SceneryJob& job)
      : job_(job), stencil_(job.stencil), per_texel_(static_cast<float>(1.0 / job.texel_m())) {}

  bool paint_some() {
    constexpr std::size_t kBuildingsAtOnce = 500;
    const std::vector<Building>& buildings = job_.scenery.buildings;
    const std::size_t count = buildings.size();
    for (const std::size_t end = std::min(done_ + kBuildingsAtOnce, 2 * count); done_ < end; ++done_) {
      if (done_ == count) stencil_.paint({kShadowRgb, kBuildingShadowAlpha});
      const Building& building = buildings[done_ % count];
      if (done_ < count) {
        add_shadow(building);
      } else if (stencil_.shows(building.box)) {
        paint_roof(building);
      }
    }
    return done_ < 2 * count;
  }

 private:
  struct Caster {
    const Building* building;
    geo::Bounds shaded;
  };

  void add_shadow(const Building& building) {
    geo::Bounds shaded = building.box;
    shaded.high += shadow_of(building.height_m);
    if (!stencil_.shows(shaded)) return;
    stencil_.add_swept(building.outline, shadow_of(building.base_m), shadow_of(building.height_m));
    if (job_.texel_m() < kCoarsestReliefTexelM && building.height_m > 8.0) casters_.push_back({&building, shaded});
  }

  // 0 up to `at_m`, and 1 past it, with an edge one texel wide.
  float past(float metres, float at_m) const { return std::clamp((metres - at_m) * per_texel_ + 0.5F, 0.0F, 1.0F); }

  // Paints each covered texel with shade(x, y, index), and notes it in roof_.
  template <typename Shade>
  void cover(const Building& building, const Shade& shade) {
    stencil_.add(building.outline);
    stencil_.drain([&](int first, int y, int count, std::uint32_t share) {
      std::uint32_t* out = job_.canvas.texture().row(y);
      const std::size_t start = static_cast<std::size_t>(y) * Texture::kStride;
      std::fill_n(&roof_.shares[start + first], count, std::min(share, 255U));
      for (int x = first; x < first + count; ++x) out[x] = blend(out[x], shade(x, y, start + x), share);
    });
  }

  void paint_roof(const Building& building) {
    land::Dice dice = building.dice;
    const std::uint32_t colour = toned(kOpaque | building.roof_rgb, static_cast<float>(dice.between(-0.08, 0.08)));
    if (job_.texel_m() >= kCoarsestReliefTexelM) {
      stencil_.add(building.outline);
      return stencil_.paint({toned(colour, -0.04F) & ~kOpaque});
    }
    const TexelBox window = stencil_.texels_of(building.box);
    stencil_.limit_to(window);
    roof_.clear(window);
    if (building.roof == land::Roof::pitched) {
      paint_slopes(building, colour, window);
    } else if (building.roof == land::Roof::flat) {
      paint_flat(building, colour, window, dice);
    } else {
      paint_stand(building, window);
    }
    overshadow(building);
    stencil_.limit_to({});
  }

  void paint_stand(const Building& building, TexelBox window) {
    constexpr double kFrontReachM = 5.0;
    const MappedStand stand(building, job_.texel_m());
    const bool garages = building.roof == land::Roof::garages;
    if (garages) relief_.measure(job_, building, window, kFrontReachM + job_.texel_m(), building.front);
    cover(building, [&](int x, int y, std::size_t at) {
      const geo::Vec2 point = job_.canvas.middle_of_texel(x, y);
      if (!garages) return stand.colour_at(point, stand.back_m(point));
      // The teams' colours follow the wall, which may bend with the lane.
      return stand.colour_at(point,
                             relief_.at(at).lee > 0.7F ? relief_.at(at).inside_m : kFrontReachM + job_.texel_m());
    });
  }

  void paint_slopes(const Building& building, std::uint32_t colour, TexelBox window) {
    constexpr float kCourseM = 0.42F;
    relief_.measure(job_, building, window, kSlopeReachM + job_.texel_m());
    const std::uint8_t* grain = job_.palette.grain(Material::paving);
    const auto courses = static_cast<float>(0.14 * job_.fading_at(kCourseM / 2.2));
    const std::uint32_t top = blend(colour, 0xffa9a59c, 170);
    cover(building, [&](int /*x*/, int /*y*/, std::size_t at) {
      const auto [inside_m, lee] = relief_.at(at);
      const float course = inside_m / kCourseM - static_cast<float>(static_cast<int>(inside_m / kCourseM));
      const float flat = past(inside_m, kSlopeReachM);
      const float slope = -lee * (lee > 0.0F ? 0.3F : 0.17F) + courses * (std::abs(course - 0.5F) - 0.25F) * 2.0F;
      const float gutter = 0.14F * (1.0F - past(inside_m, 0.2F));
      return toned(flat > 0.0F ? blend(colour, top, static_cast<std::uint32_t>(flat * 256.0F)) : colour,
                   slope * (1.0F - flat) - gutter + static_cast<float>(grain[at] - 128) * 0.0018F);
    });
  }

  void paint_flat(const Building& building, std::uint32_t colour, TexelBox window, land::Dice& dice) {
    const double area_m2 = land::signed_area(building.outline);
    const bool terraced = dice.chance(area_m2 > 1200.0 ? 0.9 : 0.6) && building.height_m > 13.0 && area_m2 > 260.0;
    const bool tiered = terraced && area_m2 > 1200.0;
    const bool shed = !terraced && dice.chance(0.75) && area_m2 > 700.0;
    const auto rib_m = static_cast<float>(dice.between(4.5, 8.0));
    const auto ribs = static_cast<float>(shed ? 0.085 * job_.fading_at(rib_m / 3.0) : 0.0);
    const std::uint32_t terrace = blend(colour, dice.chance(0.5) ? 0xffb08e72 : 0xff8d918c, 130);
    relief_.measure(job_, building, window,
                    (tiered     ? kTierM + 0.5
                     : terraced ? kTerraceM + 0.5
                                : 1.5) +
                        job_.texel_m());
    const std::uint8_t* grain = job_.palette.grain(Material::paving);
    const geo::Vec2 middle = building.box.middle();
    const auto detail = static_cast<float>(std::min(job_.canvas.texels(0.7), 1.0));
    cover(building, [&](int x, int y, std::size_t at) {
      const auto [inside_m, lee] = relief_.at(at);
      const float within = past(inside_m, kParapetM);
      float tone = 0.3F * (1.0F - within) - 0.34F * (past(inside_m, kParapetM) -
                                                     past(inside_m, kParapetM + 0.18F + 0.55F * std::max(-lee, 0.0F)));
      tone = tone * detail + static_cast<float>(grain[at] - 128) * 0.0019F;
      if (ribs > 0.0F) {
        const auto rib =
            static_cast<float>(cross(building.front, job_.canvas.middle_of_texel(x, y) - middle)) / rib_m + 4096.0F;
        const float from_valley_m = std::abs(rib - static_cast<float>(static_cast<int>(rib)) - 0.5F) * rib_m;
        tone -= ribs * within * (past(from_valley_m, rib_m / 4.0F) - 0.5F);
      }
      if (!terraced) return toned(colour, tone);
      const float upper = past(inside_m, kTerraceM);
      tone -= 0.38F * (past(inside_m, kTerraceM - 0.15F - 1.2F * std::max(lee, 0.0F)) - upper);
      if (tiered) {
        const float top = past(inside_m, kTierM);
        tone += 0.1F * top - 0.4F * (past(inside_m, kTierM - 0.2F - 1.8F * std::max(lee, 0.0F)) - top);
      }
      return toned(blend(colour, terrace, static_cast<std::uint32_t>((within - upper) * 256.0F)), tone);
    });
    if (job_.texel_m() < kCoarsestFittingTexelM)
      paint_fittings(building, colour, area_m2 / (shed ? 3.0 : 1.0), terraced ? kTerraceM + 0.6 : 1.2, dice);
  }

  // Stair heads, air conditioners, skylights and solar panels.
  void paint_fittings(const Building& building, std::uint32_t colour, double area_m2, double margin_m,
                      land::Dice& dice) {
    const int count = std::min(static_cast<int>(area_m2 / 38.0), 70);
    const double fade = job_.fading_at(1.5 * kCoarsestFittingTexelM);
    const bool gardens = job_.scenery.region == land::Region::mediterranean && margin_m > kTerraceM;
    for (int fitting = 0; fitting < count; ++fitting) {
      land::Dice own = dice.fork();
      const geo::Vec2 place{own.between(building.box.low.x, building.box.high.x),
                            own.between(building.box.low.y, building.box.high.y)};
      const bool large = own.chance(0.3);
      const geo::Vec2 half{own.between(0.5, large ? 3.4 : 1.1), own.between(0.5, large ? 2.2 : 0.8)};
      if (!stencil_.shows(place, 9.0) || !land::contains(building.outline, place) ||
          land::distance_to_outline(building.outline, place) < margin_m + length(half) * 0.85) {
        continue;
      }
      const land::Polygon box{land::rectangle(place, left_of(building.front) * half.x, building.front * half.y)};
      if (large && gardens && own.chance(0.45)) {
        paint_roof_garden(place, left_of(building.front), 1.7 * length(half), own);
        continue;
      }
      const bool glass = own.chance(0.22);
      stencil_.add_swept(box, {}, kShadowPerMetre * (glass ? 0.4 : large ? 2.4 : 1.1));
      stencil_.paint({kShadowRgb, 0.36 * fade});
      stencil_.add(box);
      stencil_.paint({mix_colours(colour,
                                  glass             ? 0x2f4868
                                  : own.chance(0.7) ? 0xf4f4f0
                                                    : 0x7c8084,
                                  glass ? 0.75 : 0.5) &
                          ~kOpaque,
                      fade});
    }
  }

  void paint_roof_garden(geo::Vec2 middle, geo::Vec2 along, double length_m, land::Dice& dice) {
    const bool pool = dice.chance(0.25);
    stencil_.add_box(middle, along * (length_m + 0.4), left_of(along) * (length_m / 2.0 + 0.4));
    stencil_.paint({0xe4dfd2}, &roof_);
    stencil_.add_box(middle, along * length_m, left_of(along) * (length_m / 2.0));
    stencil_.paint(
        pool ? job_.palette.finish(Material::paving, 0x45b4cf) : job_.palette.finish(Material::meadow, 0x5c7f42), 1.0,
        &roof_);
  }

  // The shadows that taller neighbours throw on this roof.
  void overshadow(const Building& building) {
    for (auto caster = casters_.rbegin(); caster != casters_.rend(); ++caster) {
      const Building& taller = *caster->building;
      const double above_m = taller.height_m - building.height_m;
      if (above_m < kLeastOvershadowM) break;
      if (land::overlaps(caster->shaded, building.box))
        stencil_.add_swept(taller.outline, shadow_of(std::max(taller.base_m - building.height_m, 0.0)),
                           shadow_of(taller.height_m) - shadow_of(building.height_m));
    }
    stencil_.paint({kShadowRgb, 0.9 * kBuildingShadowAlpha}, &roof_);
  }

  SceneryJob& job_;
  Stencil& stencil_;
  float per_texel_;
  RoofRelief relief_;
  TexelMask roof_;               // the one at hand
  std::vector<Caster> casters_;  // the lowest first
  std::size_t done_ = 0;         // all the shadows come first, and then all the roofs
};

}  // namespace

std::function<bool()> paint_buildings_in_parts(SceneryJob& job) {
  if (job.scenery.buildings.empty()) return [] { return false; };
  return [painter = std::make_shared<BuildingPainter>(job)] { return painter->paint_some(); };
}

}  // namespace ortholap::view
