#include "view/scene/livery.hpp"

#include <array>

#include "draw/theme.hpp"
#include "track/track.hpp"

namespace ortholap::view {

const Livery& livery(int car) {
  // No body is dark, since it must show on asphalt and on the instruments' panels.
  static constexpr std::array<Livery, track::kGridSlots> kLiveries{{
      {draw::theme::kAccent, {0xffffff}, {0x2fe0ff}}, {{0x5a9bff}, {0xffd83a}, {0xffffff}},
      {{0xff6b64}, {0x1b1d22}, {0xffe14a}},           {{0x17d1bd}, {0x14303a}, {0xffffff}},
      {{0xf1f3f5}, {0xd81b3c}, {0x2458d6}},           {{0xffe22e}, {0x1b1d22}, {0xe0263a}},
      {{0xff6fc0}, {0x233a8f}, {0xffffff}},           {{0x23b454}, {0xf4f6f8}, {0xffd83a}},
      {{0xb488ff}, {0xc8ff3d}, {0xffffff}},           {{0x8fd4ff}, {0x12306b}, {0xff5470}},
      {{0xb4f02a}, {0x23262d}, {0xffffff}},           {{0xb9c1cc}, {0x0a9e96}, {0xffe14a}},
      {{0xe8809a}, {0xf3d9a0}, {0xffffff}},           {{0x8f9aff}, {0xff4d6a}, {0xffe14a}},
      {{0xcdb06a}, {0x16181c}, {0xffffff}},           {{0x3db3a0}, {0xe6ff4a}, {0xff8fb0}},
      {{0xec63f7}, {0xf4f6f8}, {0x23262d}},           {{0x00aeef}, {0xf4f6f8}, {0xe0263a}},
      {{0xcbb8ff}, {0x47208f}, {0x7dffb0}},           {{0xa8f5cf}, {0xb3123f}, {0x23262d}},
  }};
  return kLiveries[static_cast<std::size_t>(car) % kLiveries.size()];
}

Livery livery(const sim::Entrant& entrant, int car) {
  const std::optional<sim::Paintwork>& paint = entrant.identity.paintwork;
  return paint ? Livery{{paint->body_rgb}, {paint->trim_rgb}, {paint->helmet_rgb}} : livery(car);
}

}  // namespace ortholap::view
