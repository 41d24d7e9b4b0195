#include <algorithm>

#include "render/cpu/plane_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/plane_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "render/cpu/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ortholap::render::HWY_NAMESPACE {

const char* instruction_set() { return hwy::TargetName(HWY_TARGET); }

HWY_INLINE const std::uint32_t* corner_of(const PixelRun& run, int pixel) {
  const auto u = static_cast<std::uint32_t>(run.u + pixel * run.du);
  const auto v = static_cast<std::uint32_t>(run.v + pixel * run.dv);
  return run.texture->row(0) + std::min((v >> kFixedBits) * Texture::kStride + (u >> kFixedBits), kLastCorner);
}

// At a steep heading each pixel of a row lies on another cache line, which no processor foresees. Each row asks for
// one pixel in eight, and not the same one as the row before, since neighbouring rows share their lines.
HWY_INLINE void prefetch(const PixelRun& run, std::size_t row) {
  constexpr int kEvery = 8;
  constexpr int kPixelsPerLine = 16;
  for (int pixel = static_cast<int>(row * 3 % kEvery); pixel < run.count; pixel += kEvery) {
    hwy::Prefetch(corner_of(run, pixel));
    hwy::Prefetch(corner_of(run, pixel) + Texture::kStride);
  }
  for (int pixel = 0; pixel < run.count; pixel += kPixelsPerLine) hwy::Prefetch(run.out + pixel);
}

HWY_INLINE PixelVector ramp(std::int32_t first, std::int32_t step) {
  return hn::Add(every(first), hn::Mul(hn::Iota(Lanes(), 0), every(step)));
}

// Steps along a run, a vector of pixels at a time.
struct Walk {
  explicit Walk(const PixelRun& run)
      : u(ramp(run.u, run.du)), v(ramp(run.v, run.dv)), du(every(run.du * kLanes)), dv(every(run.dv * kLanes)) {}
  HWY_INLINE void step() {
    u = hn::Add(u, du);
    v = hn::Add(v, dv);
  }

  PixelVector u;
  PixelVector v;
  PixelVector du;
  PixelVector dv;
};

HWY_INLINE void sample_run(const PixelRun& run) {
  HWY_ALIGN std::uint32_t corners[kLongestRun];
  const Walk start(run);
  const int count = run.count;
  Walk at = start;
  for (int i = 0; i < count; i += kLanes, at.step()) hn::Store(corners_at(at.u, at.v), Lanes(), corners + i);

  const std::uint32_t* texels = run.texture->row(0);
  std::uint32_t* out = run.out;
  int i = 0;
  for (at = start; i + kLanes <= count; i += kLanes, at.step()) {
    hn::StoreU(join(sample_vector(texels, corners + i, at.u, at.v)), Lanes(), out + i);
  }
  if (i == count) return;
  HWY_ALIGN std::uint32_t rest[kLanes];
  hn::Store(join(sample_vector(texels, corners + i, at.u, at.v)), Lanes(), rest);
  for (int lane = 0; i + lane < count; ++lane) out[i + lane] = rest[lane];
}

void sample(std::span<const PixelRun> runs, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    if (i + kRunsAhead < runs.size()) prefetch(runs[i + kRunsAhead], i);
    sample_run(runs[i]);
  }
}

}  // namespace ortholap::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ortholap::render {

HWY_EXPORT(sample);
HWY_EXPORT(instruction_set);

void sample_runs(std::span<const PixelRun> runs, std::size_t count) { HWY_DYNAMIC_DISPATCH(sample)(runs, count); }

const char* kernel_instruction_set() { return HWY_DYNAMIC_DISPATCH(instruction_set)(); }

}  // namespace ortholap::render
#endif
