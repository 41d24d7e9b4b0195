#pragma once

#include "audio/soundscape.hpp"
#include "audio/voices.hpp"

namespace ortholap::audio {

void play_cue(const Cue& cue, Voices& voices);

}  // namespace ortholap::audio
