#include <algorithm>
#include <vector>

#include "render/cpu/bin_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/enlarge_simd.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ortholap::render::HWY_NAMESPACE {

// Where the middle of a large pixel lies among the small ones, in fixed point.
HWY_INLINE std::uint32_t source_of(int index, int large, int small) {
  return static_cast<std::uint32_t>(std::clamp((index + 0.5) * small / large - 0.5, 0.0, small - 1.0) * kFixedOne);
}

// A vector of large pixels spans no more than a vector of small ones, so two shuffles fetch all that it needs.
HWY_INLINE void widen_row(const std::uint32_t* from, const std::vector<std::uint32_t>& sources, std::uint32_t* to) {
  for (std::size_t x = 0; x < sources.size(); x += kLanes) {
    const PixelVector source = hn::LoadU(Lanes(), &sources[x]);
    const std::uint32_t first = sources[x] >> kFixedBits;
    const auto lanes = hn::IndicesFromVec(Lanes(), hn::Sub(hn::ShiftRight<kFixedBits>(source), every(first)));
    const PixelVector left = hn::TableLookupLanes(hn::LoadU(Lanes(), from + first), lanes);
    const PixelVector right = hn::TableLookupLanes(hn::LoadU(Lanes(), from + first + 1), lanes);
    hn::StoreU(join(between(split(left), split(right), fractions(source))), Lanes(), to + x);
  }
}

void enlarge(const Pixels& from, const Pixels& to, int first_row, int end_row) {
  const int width = to.size.width;
  std::vector<std::uint32_t> sources((width + kLanes - 1) / kLanes * kLanes);
  for (std::size_t x = 0; x < sources.size(); ++x) sources[x] = source_of(static_cast<int>(x), width, from.size.width);
  std::vector<std::uint32_t> upper(sources.size());
  std::vector<std::uint32_t> lower(sources.size());
  int upper_row = -2;
  for (int y = first_row; y < end_row; ++y) {
    const std::uint32_t source = source_of(y, to.size.height, from.size.height);
    if (const auto row = static_cast<int>(source >> kFixedBits); row != upper_row) {
      if (row == upper_row + 1) {
        upper.swap(lower);
      } else {
        widen_row(from.row(row), sources, upper.data());
      }
      widen_row(from.row(std::min(row + 1, from.size.height - 1)), sources, lower.data());
      upper_row = row;
    }
    const Share down = fractions(every(source));
    for (int x = 0; x < width; x += kLanes) {
      const PixelVector mixed =
          join(between(split(hn::LoadU(Lanes(), &upper[x])), split(hn::LoadU(Lanes(), &lower[x])), down));
      store_pixels(mixed, to.row(y) + x, width - x);
    }
  }
}

}  // namespace ortholap::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ortholap::render {

HWY_EXPORT(enlarge);

void enlarge_rows(const Pixels& from, const Pixels& to, int first_row, int end_row) {
  HWY_DYNAMIC_DISPATCH(enlarge)(from, to, first_row, end_row);
}

}  // namespace ortholap::render
#endif
