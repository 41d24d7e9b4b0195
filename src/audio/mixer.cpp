#include "audio/mixer.hpp"

#include <algorithm>

#include "audio/effects.hpp"

namespace ortholap::audio {
namespace {

constexpr std::size_t kBlockFrames = 256;
constexpr std::size_t kMostPendingCues = 32;  // with no device, nobody takes them
// Above this the limiter turns everything down, and lets it back up over a fifth of a second.
constexpr double kCeiling = 0.9;
constexpr double kPeakKept = 1.0 - kSampleS / 0.2;

}  // namespace

Mixer::Mixer() {
  engines_.reserve(track::kGridSlots);
  for (std::uint32_t car = 0; car < track::kGridSlots; ++car) engines_.emplace_back(car + 1);
}

void Mixer::observe(const sim::World& world, std::span<const sim::Event> events, int followed,
                    std::optional<int> second) {
  const Soundscape sound = soundscape_of(world, followed, second);
  const std::scoped_lock lock(mutex_);
  pending_.sound = sound;
  if (pending_.cues.size() < kMostPendingCues) add_cues(world, events, followed, second, pending_.cues);
}

void Mixer::rest() {
  const std::scoped_lock lock(mutex_);
  for (EngineSound& engine : pending_.sound.engines) engine.gain = 0.0;
  pending_.sound.road = {};
}

void Mixer::set_volumes(Volumes volumes) {
  const std::scoped_lock lock(mutex_);
  pending_.volumes = volumes;
}

void Mixer::take_orders() {
  {
    const std::scoped_lock lock(mutex_);
    orders_ = pending_;
    pending_.cues.clear();
  }
  for (const Cue& cue : orders_.cues) {
    play_cue(cue, effects_);
    if (cue.kind == Cue::Kind::shift) engines_[cue.car].shift();
  }
}

void Mixer::render(std::span<float> samples) {
  take_orders();
  for (std::size_t done = 0; done < samples.size(); done += 2 * kBlockFrames) {
    render_block(samples.subspan(done, std::min(samples.size() - done, 2 * kBlockFrames)));
  }
}

void Mixer::render_block(std::span<float> samples) {
  const std::size_t frames = samples.size() / 2;
  const Volumes& volumes = orders_.volumes;
  std::array<Stereo, kBlockFrames> engines{};
  std::array<Stereo, kBlockFrames> effects{};
  std::array<Stereo, kBlockFrames> music{};
  for (std::size_t car = 0; car < engines_.size(); ++car) {
    engines_[car].add_to({engines.data(), frames}, orders_.sound.engines[car]);
  }
  road_.add_to({effects.data(), frames}, orders_.sound.road);
  rain_.add_to({effects.data(), frames}, orders_.sound.road);
  effects_.add_to({effects.data(), frames});
  if (std::max(volumes.music, music_volume_.value()) > kSilence) music_.add_to({music.data(), frames});

  for (std::size_t i = 0; i < frames; ++i) {
    const Stereo sum = engines[i] * engine_volume_.next(volumes.engine) +
                       effects[i] * effects_volume_.next(volumes.effects) +
                       music[i] * music_volume_.next(volumes.music);
    peak_ = std::max({peak_ * kPeakKept, std::abs(sum.left), std::abs(sum.right), kCeiling});
    samples[2 * i] = static_cast<float>(sum.left * kCeiling / peak_);
    samples[2 * i + 1] = static_cast<float>(sum.right * kCeiling / peak_);
  }
}

}  // namespace ortholap::audio
