#include "app/window/speaker.hpp"

#include <SDL.h>

namespace ortholap::app {

Speaker::Speaker(audio::Mixer& mixer) {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  SDL_AudioSpec wanted{};
  wanted.freq = audio::kSampleRateHz;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = 1024;  // 21 ms: short enough to feel a shift, long enough to outlast a busy frame
  wanted.userdata = &mixer;
  wanted.callback = [](void* source, Uint8* bytes, int count) {
    static_cast<audio::Mixer*>(source)->render({reinterpret_cast<float*>(bytes), count / sizeof(float)});
  };
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
}

}  // namespace ortholap::app
