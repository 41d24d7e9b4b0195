// From a pixel's samples to its colour. gl/shaders.cpp does the same on a graphics card.
#if defined(ORTHOLAP_SHADING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORTHOLAP_SHADING_INL
#undef ORTHOLAP_SHADING_INL
#else
#define ORTHOLAP_SHADING_INL
#endif

#include <limits>

#include "render/cpu/bin_kernel.hpp"
#include "render/cpu/lanes_inl.hpp"
#include "render/pixel.hpp"

HWY_BEFORE_NAMESPACE();
namespace ortholap::render::HWY_NAMESPACE {

constexpr float kLeastNearness = 1e-7F;  // an empty sample has none, and must not give a place at infinity

// A mean nearness that is less than this share of the most lies between two things, in the air.
constexpr double kSameSurface = 0.72;

struct WorldPoints {
  FloatVector x;
  FloatVector y;
  FloatVector z;
  FloatVector w;
};

// A Gradient, in the precision of the vectors.
struct FloatGradient {
  float at_origin = 0.0F;
  float per_x = 0.0F;
  float per_y = 0.0F;

  FloatGradient() = default;
  FloatGradient(const Gradient& from, double times)
      : at_origin(static_cast<float>(from.at_origin * times)),
        per_x(static_cast<float>(from.per_m.x * times)),
        per_y(static_cast<float>(from.per_m.y * times)) {}

  HWY_INLINE FloatVector at(const WorldPoints& points) const {
    return hn::MulAdd(points.x, every_float(per_x), hn::MulAdd(points.y, every_float(per_y), every_float(at_origin)));
  }
};

// Reads the drape. Neighbouring pixels nearly always lie in one cell, so it remembers the last.
class DrapeSampler {
 public:
  explicit DrapeSampler(const DrawList& list)
      : drape_(list.drape), ahead_m_(list.drape.ahead_m, 1.0), missing_(kOpaque | list.backdrop.fill_rgb) {
    if (!drape_.levels.empty()) use_level(0);
  }

  HWY_INLINE PixelVector sample(const WorldPoints& points, Mask wanted) {
    PixelVector colours = every(missing_);
    if (drape_.levels.empty()) return colours;
    const FloatVector ahead_m = ahead_m_.at(points);
    for (;;) {
      const auto in_range = hn::And(hn::Ge(ahead_m, every_float(from_m_)), hn::Lt(ahead_m, every_float(until_m_)));
      const Mask in_level = hn::And(wanted, hn::RebindMask(Lanes(), in_range));
      if (HWY_UNLIKELY(hn::AllFalse(Lanes(), in_level))) {
        if (!find_level(lane_of<float>(Floats(), ahead_m, wanted))) return colours;
        continue;
      }
      const PixelVector u = fixed(u_.at(points));
      const PixelVector v = fixed(v_.at(points));
      const PixelVector cells = hn::Or(hn::And(u, every(0xff000000U)), hn::ShiftRight<kTileBits>(v));
      Mask in_cell = hn::And(in_level, hn::Eq(cells, every(cell_key_)));
      if (HWY_UNLIKELY(hn::AllFalse(Lanes(), in_cell))) {
        use_cell(lane_of<std::uint32_t>(Lanes(), cells, in_level));
        in_cell = hn::And(in_level, hn::Eq(cells, every(cell_key_)));
      }
      if (cell_.texture) colours = hn::IfThenElse(in_cell, sample_cell(u, v), colours);
      wanted = hn::AndNot(in_cell, wanted);
      if (HWY_LIKELY(hn::AllFalse(Lanes(), wanted))) return colours;
    }
  }

 private:
  static constexpr std::uint32_t kNoCell = 0x00ffff00U;
  static constexpr double kMostFixed = 2.1e9;

  template <typename T, class Tag>
  static HWY_INLINE T lane_of(Tag tag, hn::Vec<Tag> vector, Mask first_of) {
    HWY_ALIGN T lanes[kLanes];
    hn::Store(vector, tag, lanes);
    return lanes[hn::FindFirstTrue(Lanes(), first_of)];
  }

  static HWY_INLINE PixelVector fixed(FloatVector value) {
    return whole(hn::Min(hn::Max(value, every_float(-kMostFixed)), every_float(kMostFixed)));
  }

  // False for a place that is not a number.
  bool find_level(float ahead_m) {
    for (std::size_t level = 0; level < drape_.levels.size(); ++level) {
      if (ahead_m < end_of(level)) {
        use_level(level);
        return ahead_m >= from_m_;
      }
    }
    return false;
  }

  float end_of(std::size_t level) const {
    return level + 1 < drape_.levels.size() ? static_cast<float>(drape_.levels[level].until_m)
                                            : std::numeric_limits<float>::max();
  }

  void use_level(std::size_t level) {
    level_ = level;
    from_m_ = level > 0 ? end_of(level - 1) : std::numeric_limits<float>::lowest();
    until_m_ = end_of(level);
    u_ = {drape_.levels[level].u, kFixedOne};
    v_ = {drape_.levels[level].v, kFixedOne};
    cell_key_ = kNoCell;
  }

  void use_cell(std::uint32_t key) {
    cell_key_ = key;
    const int column = static_cast<std::int32_t>(key) >> kTileBits;
    const int row = static_cast<std::int32_t>(key << kTileBits) >> kTileBits;
    cell_ = drape_.mosaic.cell(level_, column, row);
    // The tile's corner lies half a texel past the centre of the apron's corner.
    const auto start = [this](int tile) {
      return static_cast<std::uint32_t>((start_in_ancestor(tile, cell_.coarser) + 0.5) * kFixedOne);
    };
    start_u_ = start(drape_.mosaic.layers[level_].first_x + column);
    start_v_ = start(drape_.mosaic.layers[level_].first_y + row);
  }

  HWY_INLINE PixelVector sample_cell(PixelVector u, PixelVector v) const {
    const auto in_texture = [this](PixelVector at, std::uint32_t start) HWY_ATTR {
      return hn::Add(hn::ShiftRightSame(hn::And(at, every((1U << kTileBits) - 1)), cell_.coarser), every(start));
    };
    u = in_texture(u, start_u_);
    v = in_texture(v, start_v_);
    const std::uint32_t* texels = cell_.texture->row(0);
    const DrapeLevel& level = drape_.levels[level_];
    HWY_ALIGN std::uint32_t corners[kLanes];
    if (level.taps == 1 || cell_.coarser > 0) {
      hn::Store(corners_at(u, v), Lanes(), corners);
      return join(sample_vector(texels, corners, u, v));
    }
    Channels mean = split(hn::Zero(Lanes()));
    for (int tap = 0; tap < level.taps; ++tap) {
      const geo::Vec2 step = level.tap_step * ((tap - (level.taps - 1) / 2.0) * kFixedOne);
      const PixelVector tap_u = moved_within_texture(u, step.x);
      const PixelVector tap_v = moved_within_texture(v, step.y);
      hn::Store(corners_at(tap_u, tap_v), Lanes(), corners);
      const Channels sampled = sample_vector(texels, corners, tap_u, tap_v);
      mean = tap == 0 ? sampled : between(mean, sampled, fractions(every(kFixedOne / (tap + 1))));
    }
    return join(mean);
  }

  static HWY_INLINE PixelVector moved_within_texture(PixelVector at, double by) {
    const hn::RebindToSigned<Lanes> ints;
    const auto moved = hn::Add(hn::BitCast(ints, at), hn::Set(ints, static_cast<std::int32_t>(by)));
    return hn::BitCast(Lanes(),
                       hn::Min(hn::Max(moved, hn::Zero(ints)), hn::Set(ints, (Texture::kSide - 1) * kFixedOne - 1)));
  }

  const Drape& drape_;
  FloatGradient ahead_m_;
  std::uint32_t missing_;
  std::size_t level_ = 0;
  float from_m_ = 0.0F;
  float until_m_ = 0.0F;
  FloatGradient u_;
  FloatGradient v_;
  std::uint32_t cell_key_ = kNoCell;
  Cell cell_;
  std::uint32_t start_u_ = 0;
  std::uint32_t start_v_ = 0;
};

// The samples of one vector of pixels.
struct SampleVectors {
  // NOLINTNEXTLINE(modernize-use-equals-default): GCC would compile an implicit one without the instruction set
  HWY_INLINE SampleVectors() {}

  PixelVector paints[kSamples];
  FloatVector nearness[kSamples];
};

class Shader {
 public:
  explicit Shader(const BinnedPicture& picture) : picture_(picture), drape_(picture.list) {
    const Haze& haze = picture.list.haze;
    // With perspective, nearness times w is the same everywhere. Without, nothing is far off.
    const glm::dmat4& camera = picture.list.camera;
    const bool perspective = camera[0][3] != 0.0 || camera[1][3] != 0.0 || camera[2][3] != 0.0;
    const double nearest_m = perspective ? camera[3][2] : 0.0;
    clear_nearness_ = static_cast<float>(nearest_m / haze.clear_m);
    haze_per_farness_ = static_cast<float>(nearest_m / (haze.far_m - haze.clear_m));
    haze_at_eye_ = static_cast<float>(-haze.clear_m / (haze.far_m - haze.clear_m));
  }

  // For the vector of pixels that begins at (x, y).
  HWY_INLINE PixelVector shade(const SampleVectors& samples, PixelVector backdrop, int x, int y) {
    const auto& paints = samples.paints;
    const auto& nearness = samples.nearness;
    const PixelVector differences =
        hn::Or(hn::Or(hn::Xor(paints[0], paints[1]), hn::Xor(paints[0], paints[2])), hn::Xor(paints[0], paints[3]));
    const Mask even = hn::Eq(differences, hn::Zero(Lanes()));
    // The samples lie evenly round the middle, so within one polygon their mean is its nearness there.
    const FloatVector middle =
        hn::Mul(hn::Add(hn::Add(nearness[0], nearness[1]), hn::Add(nearness[2], nearness[3])), every_float(0.25));
    const bool all_even = hn::AllTrue(Lanes(), even);

    const PixelVector ground = every(kDraped);
    if (all_even && hn::AllTrue(Lanes(), hn::Eq(paints[0], ground)) && is_smooth(samples, middle)) {
      const PixelVector colours = drape_.sample(world_at(x, y, middle), hn::Eq(ground, ground));
      return hn::Or(join(hazed(colours, middle, hn::Eq(ground, ground))), every(kOpaque));
    }

    const Nearest draped = nearest_of(Surface::draped, samples, middle, all_even);
    const Nearest walls = nearest_of(Surface::windowed, samples, middle, all_even);
    Looks looks{backdrop, backdrop, backdrop};
    if (!hn::AllFalse(Lanes(), draped.found))
      looks.ground = drape_.sample(world_at(x, y, draped.nearness), draped.found);
    if (!hn::AllFalse(Lanes(), walls.found)) looks.wall = wall_colour(world_at(x, y, walls.nearness), walls.paint);
    if (all_even) return hn::Or(join(colour_of(paints[0], middle, looks)), every(kOpaque));

    const Share half = fractions(every(kFixedOne / 2));
    const auto pair = [&](int first) HWY_ATTR {
      return between(colour_of(paints[first], nearness[first], looks),
                     colour_of(paints[first + 1], nearness[first + 1], looks), half);
    };
    return hn::Or(join(between(pair(0), pair(2), half)), every(kOpaque));
  }

 private:
  struct Nearest {
    Mask found;
    FloatVector nearness;
    PixelVector paint;
  };

  // What each kind of surface looks like in these pixels.
  struct Looks {
    PixelVector backdrop;
    PixelVector ground;
    PixelVector wall;
  };

  static HWY_INLINE Mask has_surface(PixelVector paints, Surface surface) {
    return hn::Eq(hn::And(paints, every(surface_bits(Surface::windowed))), every(surface_bits(surface)));
  }

  static HWY_INLINE bool is_smooth(const SampleVectors& samples, FloatVector middle) {
    const auto& all = samples.nearness;
    const FloatVector most = hn::Max(hn::Max(all[0], all[1]), hn::Max(all[2], all[3]));
    return hn::AllTrue(Floats(), hn::Gt(middle, hn::Mul(most, every_float(kSameSurface))));
  }

  // The one point at which a pixel's samples of that surface are coloured.
  static HWY_INLINE Nearest nearest_of(Surface surface, const SampleVectors& samples, FloatVector middle,
                                       bool all_even) {
    const Mask first = has_surface(samples.paints[0], surface);
    Nearest nearest{first, hn::IfThenElseZero(hn::RebindMask(Floats(), first), samples.nearness[0]), samples.paints[0]};
    if (all_even && hn::AllFalse(Lanes(), first)) return nearest;
    Mask all = first;
    for (int i = 1; i < kSamples; ++i) {
      const Mask here = has_surface(samples.paints[i], surface);
      const auto nearer = hn::And(hn::RebindMask(Floats(), here), hn::Gt(samples.nearness[i], nearest.nearness));
      nearest.nearness = hn::IfThenElse(nearer, samples.nearness[i], nearest.nearness);
      nearest.paint = hn::IfThenElse(hn::RebindMask(Lanes(), nearer), samples.paints[i], nearest.paint);
      nearest.found = hn::Or(nearest.found, here);
      all = hn::And(all, here);
    }
    const auto smooth = hn::Gt(middle, hn::Mul(nearest.nearness, every_float(kSameSurface)));
    nearest.nearness = hn::IfThenElse(hn::And(hn::RebindMask(Floats(), all), smooth), middle, nearest.nearness);
    return nearest;
  }

  HWY_INLINE WorldPoints world_at(int x, int y, FloatVector nearness) const {
    const glm::mat4& m = picture_.to_world;
    nearness = hn::Max(nearness, every_float(kLeastNearness));
    const FloatVector across = hn::Iota(Floats(), static_cast<float>(x) + 0.5F);
    const auto row = [&](int r) HWY_ATTR {
      const FloatVector rest = every_float(m[1][r] * (static_cast<float>(y) + 0.5F) + m[3][r]);
      return hn::MulAdd(across, every_float(m[0][r]), hn::MulAdd(nearness, every_float(m[2][r]), rest));
    };
    const FloatVector w = hn::Div(every_float(1.0), row(3));
    return {hn::Mul(row(0), w), hn::Mul(row(1), w), hn::Mul(row(2), w), w};
  }

  // How much of a pixel that spans `blur` of a pattern's period lies within `half` of the period's middle.
  static HWY_INLINE FloatVector stripe(FloatVector share, float half, FloatVector blur) {
    const FloatVector inside = hn::Sub(every_float(half), hn::Abs(hn::Sub(share, every_float(0.5))));
    const FloatVector sharp = within_0_and_1(hn::MulAdd(inside, hn::ApproximateReciprocal(blur), every_float(0.5)));
    const FloatVector lost = within_0_and_1(hn::MulAdd(blur, every_float(2.5), every_float(-0.5)));
    return hn::MulAdd(hn::Sub(every_float(2.0F * half), sharp), lost, sharp);
  }

  HWY_INLINE PixelVector wall_colour(const WorldPoints& points, PixelVector paints) const {
    constexpr double kBaysPerM = kWindowsPerRepeat / kWindowRepeatM;
    const Windows& windows = picture_.list.windows;
    const auto north = hn::RebindMask(Floats(), hn::TestBit(paints, every(kWindowsRunNorth)));
    const FloatVector bays = hn::Mul(hn::IfThenElse(north, points.y, points.x), every_float(kBaysPerM));
    const FloatVector floors =
        hn::MulAdd(points.z, every_float(1.0 / kFloorHeightM),
                   hn::Mul(as_floats(hn::ShiftRight<kFloorPhaseShift>(paints)), every_float(1.0 / kFloorPhases)));
    const FloatVector bay = hn::Floor(bays);
    const FloatVector floor = hn::Floor(floors);
    const FloatVector pixel_m = hn::Mul(hn::Abs(points.w), every_float(picture_.pixel_m_per_w));
    const FloatVector pane =
        hn::Mul(stripe(hn::Sub(bays, bay), kWindowHalfWidth, hn::Mul(pixel_m, every_float(kWindowSlant * kBaysPerM))),
                stripe(hn::Sub(floors, floor), kWindowHalfHeight, hn::Mul(pixel_m, every_float(1.0 / kFloorHeightM))));
    PixelVector glass = every(windows.rgb);
    if (windows.lit_share > 0.0) {
      const PixelVector room =
          hn::Add(hn::And(whole(bay), every(kWindowsPerRepeat - 1)), hn::ShiftLeft<5>(whole(floor)));
      const PixelVector seed = hn::Mul(room, every(0x9e3779b1U));
      const PixelVector dice = hn::ShiftRight<24>(hn::Mul(hn::Xor(seed, hn::ShiftRight<15>(seed)), every(0x85ebca6bU)));
      const auto lit = hn::Lt(as_floats(dice), every_float(windows.lit_share * 256.0));
      glass = hn::IfThenElse(hn::RebindMask(Lanes(), lit), every(windows.lit_rgb), glass);
    }
    return join(between(split(paints), split(glass), share_of(hn::Mul(pane, every_float(kPaneOpacity)))));
  }

  HWY_INLINE Channels colour_of(PixelVector paints, FloatVector nearness, const Looks& looks) const {
    const Mask empty = hn::Eq(paints, hn::Zero(Lanes()));
    PixelVector colours = hn::IfThenElse(has_surface(paints, Surface::draped), looks.ground, paints);
    colours = hn::IfThenElse(has_surface(paints, Surface::windowed), looks.wall, colours);
    colours = hn::IfThenElse(empty, looks.backdrop, colours);
    return hazed(colours, nearness, hn::Not(empty));
  }

  HWY_INLINE Channels hazed(PixelVector colours, FloatVector nearness, Mask solid) const {
    const auto hazy = hn::And(hn::RebindMask(Floats(), solid), hn::Lt(nearness, every_float(clear_nearness_)));
    if (hn::AllFalse(Floats(), hazy)) return split(colours);
    const FloatVector farness = hn::ApproximateReciprocal(hn::Max(nearness, every_float(kLeastNearness)));
    const FloatVector s =
        within_0_and_1(hn::MulAdd(farness, every_float(haze_per_farness_), every_float(haze_at_eye_)));
    const FloatVector hidden = hn::Mul(hn::Mul(s, s), hn::MulAdd(s, every_float(-0.5), every_float(1.5)));
    return between(split(colours), split(every(picture_.list.haze.rgb)), share_of(hn::IfThenElseZero(hazy, hidden)));
  }

  const BinnedPicture& picture_;
  DrapeSampler drape_;
  float clear_nearness_ = 0.0F;
  float haze_per_farness_ = 0.0F;
  float haze_at_eye_ = 0.0F;
};

}  // namespace ortholap::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
