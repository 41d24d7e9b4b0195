#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "render/cpu/bin_kernel.hpp"

#ifndef ORTHOLAP_BIN_SAMPLES  // Highway includes this file again for each instruction set
#define ORTHOLAP_BIN_SAMPLES
namespace ortholap::render {
namespace {

constexpr int kBinRows = kBinHeight * kSamples;

// A thread's depth buffer. It is left empty after each bin.
struct alignas(64) SampleRow {
  float nearness[kBinWidth];
  Paint paints[kBinWidth];
  std::uint32_t stagger[kMostLanes];  // so that a column of samples does not crowd one set of the cache
};
using BinSamples = std::array<SampleRow, kBinRows>;
thread_local BinSamples bin_samples;

alignas(64) constexpr std::array<float, kBinWidth> kColumns = [] {
  std::array<float, kBinWidth> columns{};
  for (int x = 0; x < kBinWidth; ++x) columns[x] = static_cast<float>(x);
  return columns;
}();

}  // namespace
}  // namespace ortholap::render
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/bin_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "render/cpu/shading_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ortholap::render::HWY_NAMESPACE {

// Which samples of each row of a bin a polygon covers.
struct Coverage {
  HWY_ALIGN std::uint32_t from[kBinRows];
  HWY_ALIGN std::uint32_t to[kBinRows];
  HWY_ALIGN float nearness[kBinRows];  // at the row's first sample
  int first_row = 0;
  int end_row = 0;
};

class BinPainter {
 public:
  BinPainter(const BinnedPicture& picture, int column, int row)
      : picture_(picture),
        samples_(bin_samples),
        column_(column),
        row_(row),
        left_(column * kBinWidth),
        top_(row * kBinHeight),
        width_(std::min(kBinWidth, picture.target.size.width - left_)),
        height_(std::min(kBinHeight, picture.target.size.height - top_)) {}

  void draw() {
    bool any_glaze = false;
    for (const Bins& part : picture_.parts) {
      const std::span<const std::uint32_t> indices = part.in_bin(column_, row_);
      for (std::size_t i = 0; i < indices.size(); ++i) {
        constexpr std::size_t kAhead = 4;
        if (i + kAhead < indices.size()) hwy::Prefetch(&part[indices[i + kAhead]].nearest);
        const ScreenPolygon& polygon = part[indices[i]];
        any_glaze = any_glaze || polygon.pass == Pass::glaze;
        if (polygon.pass == Pass::solid && !is_hidden(polygon)) fill<false>(polygon);
        if (polygon.pass == Pass::cut && touched_) fill<true>(polygon);
      }
    }
    if (touched_) shade();
    for (const Bins& part : any_glaze ? picture_.parts : std::span<const Bins>{}) {
      for (const std::uint32_t index : part.in_bin(column_, row_)) {
        if (part[index].pass == Pass::glaze) glaze(part[index]);
      }
    }
    for (const ScreenGlow& glow : picture_.glows) light(glow);
    if (touched_) clear();
  }

 private:
  // False if it covers none.
  HWY_INLINE bool cover(const ScreenPolygon& polygon, Coverage& coverage) const {
    HWY_ALIGN static constexpr std::array<float, kMostLanes + kSamples> kRowSampleX = [] {
      std::array<float, kMostLanes + kSamples> all{};
      for (std::size_t i = 0; i < all.size(); ++i) all[i] = kSampleX[i % kSamples];
      return all;
    }();
    coverage.first_row = std::max(polygon.first_row - top_ * kSamples, 0);
    coverage.end_row = std::min(polygon.end_row - top_ * kSamples, kBinRows);
    bool any = false;
    for (int row = coverage.first_row / kLanes * kLanes; row < coverage.end_row; row += kLanes) {
      const FloatVector y =
          hn::Mul(hn::Iota(Floats(), static_cast<float>(top_ * kSamples + row) + 0.5F), every_float(1.0 / kSamples));
      const auto x_on = [&](const ScreenEdge& edge) HWY_ATTR {
        return hn::MulAdd(hn::Sub(y, every_float(edge.y0)), every_float(edge.slope), every_float(edge.x0));
      };
      // The first sample that lies beyond x.
      const FloatVector shift = hn::Sub(every_float(1.0 - left_), hn::LoadU(Floats(), &kRowSampleX[row % kSamples]));
      const auto sample_from = [&](FloatVector x) HWY_ATTR {
        return whole(hn::Min(hn::Max(hn::Add(x, shift), hn::Zero(Floats())), every_float(width_)));
      };
      FloatVector left = x_on(polygon.edges.front());
      for (int i = 1; i < polygon.left_edges; ++i) left = hn::Max(left, x_on(polygon.edges[i]));
      FloatVector right = x_on(polygon.edges.back());
      for (int i = 2; i <= polygon.right_edges; ++i)
        right = hn::Min(right, x_on(polygon.edges[ScreenPolygon::kMostEdges - i]));
      const PixelVector from = sample_from(left);
      const PixelVector to = sample_from(right);
      hn::Store(from, Lanes(), coverage.from + row);
      hn::Store(to, Lanes(), coverage.to + row);
      const FloatVector at_left = hn::MulAdd(hn::Sub(every_float(1.0), shift), every_float(polygon.nearness_per_x),
                                             every_float(polygon.nearness));
      hn::Store(hn::MulAdd(y, every_float(polygon.nearness_per_y), at_left), Floats(), coverage.nearness + row);
      any = any || !hn::AllFalse(Floats(), hn::Lt(as_floats(from), as_floats(to)));
    }
    return any;
  }

  // Most of a town lies behind its nearest houses, and is dropped here by one comparison.
  HWY_INLINE bool is_hidden(const ScreenPolygon& polygon) {
    constexpr int kVectorsBetweenLooks = kBinRows * kBinWidth / kLanes / 2;
    if (filled_since_look_ > kVectorsBetweenLooks) look_at_depths();
    const int last = std::min(polygon.last_column - left_, width_ - 1) / kMostLanes;
    for (int block = std::max(polygon.first_column - left_, 0) / kMostLanes; block <= last; ++block) {
      if (polygon.nearest >= furthest_[block]) return false;
    }
    return true;
  }

  void look_at_depths() {
    filled_since_look_ = 0;
    for (std::size_t block = 0; block < furthest_.size(); ++block) {
      FloatVector least = every_float(1.0);
      for (const SampleRow& row : samples_) {
        for (int x = 0; x < kMostLanes; x += kLanes)
          least = hn::Min(least, hn::Load(Floats(), &row.nearness[block * kMostLanes + x]));
      }
      furthest_[block] = hn::GetLane(hn::MinOfLanes(Floats(), least));
    }
  }

  static HWY_INLINE hn::Mask<Floats> between_samples(int x, std::uint32_t from, std::uint32_t to) {
    const hn::RebindToSigned<Lanes> ints;
    const auto at = hn::Iota(ints, x);
    return hn::RebindMask(Floats(), hn::AndNot(hn::Lt(at, hn::Set(ints, static_cast<int>(from))),
                                               hn::Lt(at, hn::Set(ints, static_cast<int>(to)))));
  }

  template <bool kOverAll>
  HWY_INLINE void fill(const ScreenPolygon& polygon) {
    Coverage coverage;
    if (!cover(polygon, coverage)) return;
    touched_ = true;
    const PixelVector paint = every(polygon.paint);
    const FloatVector per_x = every_float(polygon.nearness_per_x);
    const int samples = polygon.samples;
    // A cut to the backdrop leaves its samples empty.
    const FloatVector kept = every_float(polygon.paint == 0 ? 0.0 : 1.0);
    int filled = 0;
    for (int row = coverage.first_row; row < coverage.end_row; ++row) {
      const std::uint32_t from = coverage.from[row];
      const std::uint32_t to = coverage.to[row];
      if (from >= to || (row & (kSamples - 1)) >= samples) continue;
      const FloatVector at_left = hn::Set(Floats(), coverage.nearness[row]);
      SampleRow& held = samples_[row];
      std::uint32_t x = from / kLanes * kLanes;
      // Counted from the first that is covered, so that one comparison finds both ends.
      PixelVector past_first = hn::Add(hn::Iota(Lanes(), 0), every(x - from));
      const PixelVector count = every(to - from);
      for (; x < to; x += kLanes, past_first = hn::Add(past_first, every(kLanes)), ++filled) {
        FloatVector nearness = hn::MulAdd(hn::Load(Floats(), &kColumns[x]), per_x, at_left);
        const FloatVector before = hn::Load(Floats(), held.nearness + x);
        auto shows = hn::RebindMask(Floats(), hn::Lt(past_first, count));
        if (kOverAll) nearness = hn::Mul(nearness, kept);
        if (!kOverAll) shows = hn::And(shows, hn::Gt(nearness, before));
        hn::Store(hn::IfThenElse(shows, nearness, before), Floats(), held.nearness + x);
        hn::Store(hn::IfThenElse(hn::RebindMask(Lanes(), shows), paint, hn::Load(Lanes(), held.paints + x)), Lanes(),
                  held.paints + x);
      }
    }
    filled_since_look_ += filled;
    if (kOverAll) furthest_ = {};
  }

  HWY_INLINE std::uint32_t* pixels_at(int x, int y) const { return picture_.target.row(top_ + y) + left_ + x; }

  void shade() {
    Shader shader(picture_);
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; x += kLanes) {
        SampleVectors samples;
        PixelVector any = hn::Zero(Lanes());
        for (int i = 0; i < kSamples; ++i) {
          samples.paints[i] = hn::Load(Lanes(), &samples_[y * kSamples + i].paints[x]);
          any = hn::Or(any, samples.paints[i]);
        }
        if (hn::AllTrue(Lanes(), hn::Eq(any, hn::Zero(Lanes())))) continue;
        for (int i = 0; i < kSamples; ++i) {
          samples.nearness[i] = hn::Load(Floats(), &samples_[y * kSamples + i].nearness[x]);
          hn::Store(hn::Zero(Lanes()), Lanes(), &samples_[y * kSamples + i].paints[x]);
        }
        shaded_[y] |= 1U << (x / kMostLanes);
        const PixelVector backdrop = load_pixels(pixels_at(x, y), width_ - x);
        store_pixels(shader.shade(samples, backdrop, left_ + x, top_ + y), pixels_at(x, y), width_ - x);
      }
    }
  }

  HWY_INLINE void tint(int x, int y, std::uint32_t rgb, FloatVector opacity) const {
    const Channels before = split(load_pixels(pixels_at(x, y), width_ - x));
    store_pixels(join(between(before, split(every(kOpaque | rgb)), share_of(opacity))), pixels_at(x, y), width_ - x);
  }

  void glaze(const ScreenPolygon& polygon) const {
    Coverage coverage;
    if (!cover(polygon, coverage)) return;
    const FloatVector per_sample = every_float((polygon.paint >> kSurfaceShift) / (255.0 * kSamples));
    const FloatVector per_x = every_float(polygon.nearness_per_x);
    for (int y = coverage.first_row / kSamples; y * kSamples < coverage.end_row; ++y) {
      const int first_row = std::max(y * kSamples, coverage.first_row);
      const int end_row = std::min((y + 1) * kSamples, coverage.end_row);
      const std::uint32_t from = *std::min_element(coverage.from + first_row, coverage.from + end_row);
      const std::uint32_t to = *std::max_element(coverage.to + first_row, coverage.to + end_row);
      for (auto x = static_cast<int>(from / kLanes * kLanes); x < static_cast<int>(to); x += kLanes) {
        FloatVector opacity = hn::Zero(Floats());
        for (int row = first_row; row < end_row; ++row) {
          const FloatVector nearness =
              hn::MulAdd(hn::Iota(Floats(), static_cast<float>(x)), per_x, every_float(coverage.nearness[row]));
          const auto shows = hn::And(between_samples(x, coverage.from[row], coverage.to[row]),
                                     hn::Gt(nearness, hn::Load(Floats(), &samples_[row].nearness[x])));
          opacity = hn::Add(opacity, hn::IfThenElseZero(shows, per_sample));
        }
        tint(x, y, polygon.paint, opacity);
      }
    }
  }

  void light(const ScreenGlow& glow) const {
    const double centre_x = glow.centre.x - left_;
    const double centre_y = glow.centre.y - top_;
    if (centre_y + glow.radius < 0.0 || centre_y - glow.radius > height_) return;
    if (centre_x + glow.radius < 0.0 || centre_x - glow.radius > width_) return;
    const auto from = static_cast<int>(std::max(centre_x - glow.radius, 0.0));
    const auto to = static_cast<int>(std::min<double>(centre_x + glow.radius + 1.0, width_));
    const FloatVector per_sample = every_float(glow.colour.alpha / kSamples);
    for (int y = 0; y < height_; ++y) {
      const double down = (y + 0.5 - centre_y) / glow.radius;
      if (std::abs(down) >= 1.0) continue;
      for (int x = from / kLanes * kLanes; x < to; x += kLanes) {
        const FloatVector across =
            hn::Mul(hn::Iota(Floats(), static_cast<float>(x + 0.5 - centre_x)), every_float(1.0 / glow.radius));
        const FloatVector inside = within_0_and_1(hn::NegMulAdd(across, across, every_float(1.0 - down * down)));
        FloatVector opacity = hn::Zero(Floats());
        for (int row = y * kSamples; row < (y + 1) * kSamples; ++row) {
          const auto shows = hn::Gt(every_float(glow.nearness), hn::Load(Floats(), &samples_[row].nearness[x]));
          opacity = hn::Add(opacity, hn::IfThenElseZero(shows, per_sample));
        }
        tint(x, y, glow.colour.rgb, hn::Mul(opacity, hn::Mul(inside, inside)));
      }
    }
  }

  void clear() {
    for (int y = 0; y < height_; ++y) {
      for (unsigned left = shaded_[y]; left != 0; left &= left - 1) {
        for (int row = y * kSamples; row < (y + 1) * kSamples; ++row) {
          float* first = &samples_[row].nearness[std::countr_zero(left) * kMostLanes];
          for (int x = 0; x < kMostLanes; x += kLanes) hn::Store(hn::Zero(Floats()), Floats(), first + x);
        }
      }
    }
  }

  const BinnedPicture& picture_;
  BinSamples& samples_;
  int column_;
  int row_;
  int left_;
  int top_;
  int width_;
  int height_;
  bool touched_ = false;
  std::array<float, kBinWidth / kMostLanes>
      furthest_{};  // of the samples in each block of columns, when last looked at
  int filled_since_look_ = 0;
  std::array<unsigned, kBinHeight> shaded_{};  // a bit for each kMostLanes pixels that hold any sample
};

void paint_bin(const BinnedPicture& picture, int column, int row) { BinPainter(picture, column, row).draw(); }

}  // namespace ortholap::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ortholap::render {

HWY_EXPORT(paint_bin);

void draw_bin(const BinnedPicture& picture, int column, int row) {
  HWY_DYNAMIC_DISPATCH(paint_bin)(picture, column, row);
}

}  // namespace ortholap::render
#endif
