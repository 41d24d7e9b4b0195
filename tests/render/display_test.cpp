#include <SDL.h>
#include <gmock/gmock.h>

#include "platform/desktop/render/back_ends.hpp"
#include "platform/desktop/render/sdl_handles.hpp"
#include "render/pinhole.hpp"

namespace ortholap::test {
namespace {

using render::Renderer;

render::DrawList red_panel() {
  render::DrawList list = looking_north();
  const auto mesh = panel({0, 0, 100, 100}, 10.0, render::plain(0xff0000));
  mesh->seal();
  list.batches = {{mesh}};
  return list;
}

TEST(Display, KnowsThatLlvmpipeIsNoGraphicsCard) {
  EXPECT_TRUE(render::is_software_device("llvmpipe (LLVM 15.0.6, 256 bits)"));
  EXPECT_TRUE(render::is_software_device("Apple Software Renderer"));
  EXPECT_FALSE(render::is_software_device("AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)"));
  EXPECT_FALSE(render::is_software_device("Mesa Intel(R) UHD Graphics 620 (KBL GT2)"));
}

TEST(Display, OutlivesALostContextAndGivesUpOnADriverThatKeepsLosingIt) {
  const auto display = render::open_memory_display(kOddFrame, Renderer::gpu);
  if (display->renderer() != Renderer::gpu) GTEST_SKIP() << "no OpenGL driver";
  ASSERT_EQ(SDL_InitSubSystem(SDL_INIT_EVENTS), 0);
  const render::DrawList list = red_panel();
  for (int losses = 0; losses <= 3; ++losses) {
    EXPECT_EQ(picture_of(list, *display).row(50)[50], 0xffff0000U) << losses;
    EXPECT_EQ(display->renderer(), losses < 3 ? Renderer::gpu : Renderer::cpu);
    EXPECT_EQ(display->take_notice().find("context was lost") != std::string::npos, losses == 3);
    SDL_Event lost{.type = SDL_RENDER_DEVICE_RESET};
    SDL_PushEvent(&lost);
  }
}

TEST(Display, OpenGlTakesNewTilesAFewAtATimeAndShowsTheCoarserMeanwhile) {
  const auto display = render::open_memory_display(kOddFrame, Renderer::gpu);
  if (display->renderer() != Renderer::gpu) GTEST_SKIP() << "no OpenGL driver";
  std::vector<std::unique_ptr<render::Texture>> textures;
  const auto cell_of = [&](std::uint32_t argb) {
    textures.emplace_back(std::make_unique<render::Texture>())->texels.fill(argb);
    return render::Cell{textures.back().get()};
  };
  render::DrawList list = looking_north();
  list.backdrop.texel_at = [](draw::Point pixel) { return geo::Vec2{pixel.x, pixel.y} * 6.8; };
  list.backdrop.mosaic.layers = {{13, 0, 0, 8, 6, std::vector<render::Cell>(48)},
                                 {10, 0, 0, 1, 1, {cell_of(0xffff0000)}}};
  picture_of(list, *display);
  for (render::Cell& cell : list.backdrop.mosaic.layers.front().cells) cell = cell_of(0xff00ff00);
  int frames = 0;
  for (double coarse = 1.0; coarse > 0.0 && frames < 10; ++frames) {
    const draw::Canvas picture = picture_of(list, *display);
    coarse = sum_over(picture, [](std::uint32_t p, int, int) { return p == 0xffff0000U; });
    EXPECT_EQ(coarse + sum_over(picture, [](std::uint32_t p, int, int) { return p == 0xff00ff00U; }), 301 * 203);
    EXPECT_LT(display->cost().uploaded_bytes, 3'500'000U);
  }
  EXPECT_EQ(frames, 4);
}

TEST(Display, WhatIsDrawnOverThePictureShowsAndIsGoneInTheNextFrame) {
  for (const Renderer renderer : {Renderer::cpu, Renderer::gpu}) {
    const auto display = render::open_memory_display(kOddFrame, renderer);
    const render::DrawList list = red_panel();
    display->begin_frame(std::array{&list}).fill({40.0, 40.0, 250.0, 30.0}, {0x0000ff, 0.5});
    const draw::Canvas picture = display->capture();
    EXPECT_LE(difference(picture.row(50)[50], 0x7f0080), 1);
    EXPECT_LE(difference(picture.row(65)[280], 0x000080), 1);
    EXPECT_EQ(picture_of(list, *display).row(65)[280], 0xff000000U);
  }
}

// SDL's dummy driver has no OpenGL.
TEST(Display, WithoutOpenGlAWindowIsDrawnOnTheProcessorAndOnlyOneWhoAskedIsTold) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
  ASSERT_EQ(SDL_VideoInit(nullptr), 0) << SDL_GetError();
  for (const Renderer asked : {Renderer::automatic, Renderer::gpu}) {
    render::SdlHandle<SDL_Window> window;
    const auto make_window = [&window](std::uint32_t flags) {
      window.reset(SDL_CreateWindow("", 0, 0, 200, 100, SDL_WINDOW_RESIZABLE | flags));
      return window.get();
    };
    const auto display = render::open_display(make_window, asked);
    EXPECT_EQ(display->renderer(), Renderer::cpu);
    EXPECT_EQ(display->take_notice().starts_with("Drawing on the processor"), asked == Renderer::gpu);
    EXPECT_EQ(picture_of(red_panel(), *display).row(50)[50], 0xff0d1117U);  // made for a larger window
    display->present();
    SDL_SetWindowSize(window.get(), kOddFrame.width, kOddFrame.height);
    ASSERT_EQ(display->size(), kOddFrame);
    EXPECT_EQ(picture_of(red_panel(), *display).row(50)[50] & 0xffffffU, 0xff0000U);
  }
  SDL_VideoQuit();
}

}  // namespace
}  // namespace ortholap::test
