#include "app/window/speaker.hpp"

#include <emscripten/bind.h>

#include <vector>

#include "platform/browser/script.hpp"

namespace ortholap::app {
namespace {

audio::Mixer* playing = nullptr;

// Interleaved stereo, which holds until the next call.
emscripten::val render_sound(int frames) {
  static std::vector<float> samples;
  samples.assign(2 * frames, 0.0F);
  if (playing != nullptr) playing->render(samples);
  return emscripten::val(emscripten::typed_memory_view(samples.size(), samples.data()));
}

EMSCRIPTEN_BINDINGS(speaker) {
  emscripten::function("renderSound", &render_sound);
  emscripten::constant("sampleRateHz", audio::kSampleRateHz);
}

}  // namespace

Speaker::Speaker(audio::Mixer& mixer) { playing = &mixer; }

Speaker::~Speaker() { playing = nullptr; }

}  // namespace ortholap::app
