#include "bench_ground/peers.hpp"

#include <pixman.h>

#include <algorithm>
#include <cmath>

#include "geo/tile_frame.hpp"
#include "geo/units.hpp"
#include "platform/desktop/render/sdl_handles.hpp"

namespace ortholap::bench {
namespace {

using render::SdlHandle;
using render::Texture;
constexpr int kTile = Texture::kInnerSide;

using SdlRenderer = std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)>;
using SdlTexture = std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)>;

// From pixels to texels.
geo::Affine texels_of(const render::DrawList& plane) {
  const geo::Vec2 origin = plane.backdrop.texel_at({0.0, 0.0});
  return {origin, plane.backdrop.texel_at({1.0, 0.0}) - origin, plane.backdrop.texel_at({0.0, 1.0}) - origin};
}

// A tile for SDL, with its corners on the screen, clockwise from the north-west.
struct Sprite {
  SdlTexture texture;
  std::array<SDL_FPoint, 4> corners;
};

std::vector<Sprite> sprites_of(const render::DrawList& plane, SDL_Renderer* renderer) {
  const render::Layer& band = plane.backdrop.mosaic.layers.front();
  const geo::Affine to_pixels = texels_of(plane).inverse();
  std::vector<Sprite> sprites;
  for (int index = 0; index < band.width * band.height; ++index) {
    const Texture* source = band.cells[index].texture;
    if (!source) continue;
    const int row = index / band.width;
    const auto corner = [&](double east, double south) {
      const geo::Vec2 at = to_pixels.at(geo::Vec2{index % band.width + east, row + south} * kTile);
      return SDL_FPoint{static_cast<float>(at.x), static_cast<float>(at.y)};
    };
    SdlTexture texture(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, kTile, kTile),
                       SDL_DestroyTexture);
    SDL_UpdateTexture(texture.get(), nullptr, source->row(1) + 1, Texture::kStride * 4);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
    sprites.push_back({std::move(texture), {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}});
  }
  return sprites;
}

void copy_turned(SDL_Renderer* renderer, const Sprite& sprite) {
  const auto& [first, second, third, fourth] = sprite.corners;
  const SDL_FRect upright{first.x, first.y, std::hypot(second.x - first.x, second.y - first.y),
                          std::hypot(fourth.x - first.x, fourth.y - first.y)};
  const SDL_FPoint pivot{0.0F, 0.0F};
  const double angle_deg = geo::rad_to_deg(std::atan2(second.y - first.y, second.x - first.x));
  SDL_RenderCopyExF(renderer, sprite.texture.get(), nullptr, &upright, angle_deg, &pivot, SDL_FLIP_NONE);
}

void draw_triangles(SDL_Renderer* renderer, const Sprite& sprite) {
  constexpr SDL_Color kWhite{255, 255, 255, 255};
  const std::array<SDL_Vertex, 4> vertices{{{sprite.corners[0], kWhite, {0, 0}},
                                            {sprite.corners[1], kWhite, {1, 0}},
                                            {sprite.corners[2], kWhite, {1, 1}},
                                            {sprite.corners[3], kWhite, {0, 1}}}};
  constexpr std::array kIndices{0, 1, 2, 0, 2, 3};
  SDL_RenderGeometry(renderer, sprite.texture.get(), vertices.data(), vertices.size(), kIndices.data(),
                     kIndices.size());
}

struct SoftwareRenderer {
  explicit SoftwareRenderer(draw::Size size)
      : surface(SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, SDL_PIXELFORMAT_ARGB8888)) {}
  SDL_Renderer* renderer() const { return handle.get(); }

  SdlHandle<SDL_Surface> surface;
  SdlRenderer handle{SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer};
};

struct OpenGlRenderer {
  explicit OpenGlRenderer(draw::Size size)
      : window(SDL_CreateWindow("", 0, 0, size.width, size.height, SDL_WINDOW_HIDDEN)) {}
  SDL_Renderer* renderer() const { return handle.get(); }

  SdlHandle<SDL_Window> window;
  SdlRenderer handle{SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_ACCELERATED), SDL_DestroyRenderer};
};

template <typename Target>
Contender through_sdl(const std::string& name, std::shared_ptr<Target> target,
                      void (*draw_one)(SDL_Renderer*, const Sprite&)) {
  struct State {
    std::shared_ptr<Target> target;
    std::vector<Sprite> sprites;
  };
  const auto state = std::make_shared<State>(State{std::move(target), {}});
  return {name,
          [state](const render::DrawList& plane) { state->sprites = sprites_of(plane, state->target->renderer()); },
          [state, draw_one](const render::DrawList& /*plane*/) {
            for (const Sprite& sprite : state->sprites) draw_one(state->target->renderer(), sprite);
            // Reading one pixel waits for the drawing to finish.
            const SDL_Rect one{0, 0, 1, 1};
            std::uint32_t pixel = 0;
            SDL_RenderReadPixels(state->target->renderer(), &one, SDL_PIXELFORMAT_ARGB8888, &pixel, sizeof pixel);
          }};
}

// Pixman is given the tiles joined into one picture, which lets it take its fastest path.
class PixmanPeer {
 public:
  explicit PixmanPeer(draw::Size size) : size_(size), frame_(picture({size.width, size.height})) {}

  void prepare(const render::DrawList& plane) {
    const render::Layer& band = plane.backdrop.mosaic.layers.front();
    joined_ = picture({band.width * kTile, band.height * kTile});
    std::uint32_t* out = pixman_image_get_data(joined_.get());
    for (int y = 0; y < band.height * kTile; ++y) {
      for (int column = 0; column < band.width; ++column, out += kTile) {
        if (const Texture* texture = band.cell(column, y / kTile).texture)
          std::copy_n(texture->row(y % kTile + 1) + 1, kTile, out);
      }
    }
    const auto [origin, across, down] = texels_of(plane);
    const pixman_f_transform exact{{{across.x, down.x, origin.x}, {across.y, down.y, origin.y}, {0.0, 0.0, 1.0}}};
    pixman_transform fixed{};
    pixman_transform_from_pixman_f_transform(&fixed, &exact);
    pixman_image_set_transform(joined_.get(), &fixed);
    pixman_image_set_filter(joined_.get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
  }

  void draw() {
    pixman_image_composite32(PIXMAN_OP_SRC, joined_.get(), nullptr, frame_.get(), 0, 0, 0, 0, 0, 0, size_.width,
                             size_.height);
  }

 private:
  using Picture = std::shared_ptr<pixman_image_t>;
  static Picture picture(draw::Size size) {
    return {pixman_image_create_bits(PIXMAN_a8r8g8b8, size.width, size.height, nullptr, 0), pixman_image_unref};
  }

  draw::Size size_;
  Picture frame_;
  Picture joined_;
};

}  // namespace

std::vector<Contender> peers(draw::Size size) {
  const auto pixman = std::make_shared<PixmanPeer>(size);
  std::vector<Contender> found{
      through_sdl("SDL_RenderCopyExF, software", std::make_shared<SoftwareRenderer>(size), copy_turned),
      {"pixman, bilinear", [pixman](const render::DrawList& plane) { pixman->prepare(plane); },
       [pixman](const render::DrawList& /*plane*/) { pixman->draw(); }},
      through_sdl("SDL_RenderGeometry, software", std::make_shared<SoftwareRenderer>(size), draw_triangles)};
  if (SDL_VideoInit("offscreen") != 0) return found;
  const auto opengl = std::make_shared<OpenGlRenderer>(size);
  if (opengl->renderer()) found.push_back(through_sdl("SDL_RenderGeometry, OpenGL", opengl, draw_triangles));
  return found;
}

}  // namespace ortholap::bench
