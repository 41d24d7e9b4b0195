#include "view/ground/kernel.hpp"

#include <algorithm>

#include "view/paint/pixel.hpp"

// The kernel is bound by loads, not by arithmetic, so it stops at 256 bits. It needs vectors of a known size.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/ground/kernel_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ortholap::view::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::uint32_t kLastCorner = Texture::kStride * (Texture::kSide - 1) - 2;  // of a square of four texels

const char* instruction_set() { return hwy::TargetName(HWY_TARGET); }

// For the few pixels that do not fill a vector, and for a machine with none.
HWY_INLINE void average_singly(const std::uint32_t* a, const std::uint32_t* b, std::uint32_t* out, int first,
                               int count) {
  for (int i = first; i < count; ++i) out[i] = blend(a[i], b[i], 128);
}

HWY_INLINE void fade_singly(std::uint32_t* pixels, int first, int count, std::uint32_t colour, int share, int step) {
  for (int i = first; i < count; ++i) pixels[i] = blend(pixels[i], colour, (share + i * step + 128) >> 8);
}

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

void sample(const Run* runs, std::size_t count) {
  for (const Run& run : std::span(runs, count)) {
    for (int i = 0; i < run.count; ++i) {
      const auto u = static_cast<std::uint32_t>(run.u + i * run.du);
      const auto v = static_cast<std::uint32_t>(run.v + i * run.dv);
      const std::uint32_t* at =
          run.texture->row(0) + std::min((v >> kFixedBits) * Texture::kStride + (u >> kFixedBits), kLastCorner);
      const std::uint32_t right = (u >> 8U) & 0xffU;
      run.out[i] = blend(blend(at[0], at[1], right), blend(at[Texture::kStride], at[Texture::kStride + 1], right),
                         (v >> 8U) & 0xffU);
    }
  }
}

void average(const std::uint32_t* a, const std::uint32_t* b, std::uint32_t* out, int count) {
  average_singly(a, b, out, 0, count);
}

void fade(std::uint32_t* pixels, int count, std::uint32_t colour, int share, int step) {
  fade_singly(pixels, 0, count, colour, share, step);
}

#else

using Pixels = hn::CappedTag<std::uint32_t, 8>;
using Words = hn::Repartition<std::int16_t, Pixels>;
using PixelVector = hn::Vec<Pixels>;
using WordVector = hn::Vec<Words>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Pixels()));

// Pixels with each channel widened to 16 bits.
struct Channels {
  WordVector even;
  WordVector odd;
};

HWY_INLINE Channels split(PixelVector pixels) {
  const auto words = hn::BitCast(hn::RebindToUnsigned<Words>(), pixels);
  return {hn::And(hn::BitCast(Words(), words), hn::Set(Words(), 0xff)), hn::BitCast(Words(), hn::ShiftRight<8>(words))};
}

HWY_INLINE PixelVector join(Channels channels) {
  return hn::BitCast(Pixels(), hn::Or(channels.even, hn::ShiftLeft<8>(channels.odd)));
}

HWY_INLINE Channels between(Channels from, Channels to, WordVector share) {
  return {hn::Add(from.even, hn::MulFixedPoint15(hn::Sub(to.even, from.even), share)),
          hn::Add(from.odd, hn::MulFixedPoint15(hn::Sub(to.odd, from.odd), share))};
}

// The fraction of each fixed-point number, in 15 bits, in both of its pixel's words.
HWY_INLINE WordVector fractions(PixelVector fixed) {
  alignas(16) static constexpr std::uint8_t kLowWords[16] = {0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13};
  const hn::Repartition<std::uint8_t, Pixels> bytes;
  const auto doubled = hn::TableLookupBytes(hn::BitCast(bytes, fixed), hn::LoadDup128(bytes, kLowWords));
  return hn::BitCast(Words(), hn::ShiftRight<1>(hn::BitCast(hn::RebindToUnsigned<Words>(), doubled)));
}

// The texel at each of two places, and then the texel to the right of each. With 256 bits the upper half holds the
// same for the two places four further on. Plain loads are faster than a gather on most machines.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_pairs(Tag tag, const std::uint32_t* texels, const std::uint32_t* places) {
  const hn::Half<Tag> half;
  if constexpr (hn::MaxLanes(Tag()) > 4) {
    return hn::Combine(tag, load_pairs(half, texels, places + 4), load_pairs(half, texels, places));
  } else {
    return hn::InterleaveLower(hn::LoadU(tag, texels + places[0]), hn::LoadU(tag, texels + places[1]));
  }
}

HWY_INLINE Channels sample_across(const std::uint32_t* texels, const std::uint32_t* places, WordVector share) {
  const hn::Repartition<std::uint64_t, Pixels> pairs;
  const auto first = hn::BitCast(pairs, load_pairs(Pixels(), texels, places));
  const auto second = hn::BitCast(pairs, load_pairs(Pixels(), texels, places + 2));
  return between(split(hn::BitCast(Pixels(), hn::InterleaveLower(pairs, first, second))),
                 split(hn::BitCast(Pixels(), hn::InterleaveUpper(pairs, first, second))), share);
}

HWY_INLINE PixelVector sample_vector(const std::uint32_t* texels, PixelVector u, PixelVector v) {
  const PixelVector place = hn::Add(hn::Mul(hn::ShiftRight<kFixedBits>(v), hn::Set(Pixels(), Texture::kStride)),
                                    hn::ShiftRight<kFixedBits>(u));
  HWY_ALIGN std::uint32_t places[kLanes];
  hn::Store(hn::Min(place, hn::Set(Pixels(), kLastCorner)), Pixels(), places);
  const WordVector right = fractions(u);
  return join(between(sample_across(texels, places, right), sample_across(texels + Texture::kStride, places, right),
                      fractions(v)));
}

HWY_INLINE PixelVector ramp(std::int32_t first, std::int32_t step) {
  return hn::Add(hn::Set(Pixels(), first), hn::Mul(hn::Iota(Pixels(), 0), hn::Set(Pixels(), step)));
}

void sample(const Run* runs, std::size_t count) {
  for (const Run run : std::span(runs, count)) {
    const std::uint32_t* texels = run.texture->row(0);
    PixelVector u = ramp(run.u, run.du);
    PixelVector v = ramp(run.v, run.dv);
    int i = 0;
    for (; i + kLanes <= run.count; i += kLanes) {
      hn::StoreU(sample_vector(texels, u, v), Pixels(), run.out + i);
      u = hn::Add(u, hn::Set(Pixels(), run.du * kLanes));
      v = hn::Add(v, hn::Set(Pixels(), run.dv * kLanes));
    }
    if (i < run.count)
      hn::BlendedStore(sample_vector(texels, u, v), hn::FirstN(Pixels(), run.count - i), Pixels(), run.out + i);
  }
}

void average(const std::uint32_t* a, const std::uint32_t* b, std::uint32_t* out, int count) {
  const hn::Repartition<std::uint8_t, Pixels> bytes;
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const auto mean = hn::AverageRound(hn::BitCast(bytes, hn::LoadU(Pixels(), a + i)),
                                       hn::BitCast(bytes, hn::LoadU(Pixels(), b + i)));
    hn::StoreU(hn::BitCast(Pixels(), mean), Pixels(), out + i);
  }
  average_singly(a, b, out, i, count);
}

void fade(std::uint32_t* pixels, int count, std::uint32_t colour, int share, int step) {
  const Channels target = split(hn::Set(Pixels(), colour));
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const WordVector shares = fractions(ramp(share + i * step, step));
    hn::StoreU(join(between(split(hn::LoadU(Pixels(), pixels + i)), target, shares)), Pixels(), pixels + i);
  }
  fade_singly(pixels, i, count, colour, share, step);
}

#endif

}  // namespace ortholap::view::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ortholap::view {

HWY_EXPORT(sample);
HWY_EXPORT(average);
HWY_EXPORT(fade);
HWY_EXPORT(instruction_set);

void sample_runs(std::span<const Run> runs) { HWY_DYNAMIC_DISPATCH(sample)(runs.data(), runs.size()); }

void average_pixels(const std::uint32_t* a, const std::uint32_t* b, std::uint32_t* out, int count) {
  HWY_DYNAMIC_DISPATCH(average)(a, b, out, count);
}

void fade_pixels(std::uint32_t* pixels, int count, std::uint32_t colour, double first, double last) {
  const auto fixed = [](double share) { return static_cast<int>(share * (kFixedOne - 1)); };
  HWY_DYNAMIC_DISPATCH(fade)(pixels, count, colour, fixed(first), (fixed(last) - fixed(first)) / count);
}

const char* kernel_instruction_set() { return HWY_DYNAMIC_DISPATCH(instruction_set)(); }

}  // namespace ortholap::view
#endif
