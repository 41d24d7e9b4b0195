#include "view/ground/gpu_ground.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "view/ground/tile_choice.hpp"
#include "view/paint/sky.hpp"

namespace ortholap::view {
namespace {

constexpr std::uint64_t kKeepUploadFrames = 30;
// SDL maps textures with no perspective, so the chase view is cut into strips across which depth changes this little.
constexpr double kStripDepthShare = 0.004;
constexpr double kThinnestStripPx = 0.25;
constexpr double kBandOverlapPx = 1.0;  // hides the pinholes where corners of one band lie on edges of the next

struct Corner {
  geo::Vec2 ground_m;  // from the middle of the frame
  geo::Vec2 uv;
};
using Polygon = std::vector<Corner>;

constexpr std::array<geo::Vec2, 4> kUnitSquare{{{0.0, 0.0}, {1.0, 0.0}, {1.0, 1.0}, {0.0, 1.0}}};

geo::Vec2 uv_at(geo::TileId tile, int coarser, geo::Vec2 share) {
  const int within = (1 << coarser) - 1;
  const geo::Vec2 texel =
      (geo::Vec2{1.0 * (tile.x & within), 1.0 * (tile.y & within)} + share) * (geo::kTilePixels >> coarser);
  return (texel + geo::Vec2{1.0, 1.0}) / Texture::kSide;
}

SDL_Vertex vertex_at(const Lens& lens, draw::Point level, geo::Vec2 uv, SDL_Color colour) {
  const draw::Point pixel = lens.to_pixel(level);
  return {{static_cast<float>(pixel.x), static_cast<float>(pixel.y)},
          colour,
          {static_cast<float>(uv.x), static_cast<float>(uv.y)}};
}

void add_fan(std::span<const SDL_Vertex> outline, std::vector<SDL_Vertex>& triangles) {
  for (std::size_t i = 2; i < outline.size(); ++i)
    triangles.insert(triangles.end(), {outline[0], outline[i - 1], outline[i]});
}

// Round the middle: SDL's software renderer turns two triangles that make an upright rectangle into a copy, with seams.
void add_quad(const std::array<SDL_Vertex, 4>& quad, std::vector<SDL_Vertex>& triangles) {
  const auto mean = [](SDL_FPoint a, SDL_FPoint b) { return SDL_FPoint{(a.x + b.x) / 2.0F, (a.y + b.y) / 2.0F}; };
  const SDL_Vertex middle{mean(quad[0].position, quad[2].position), quad[0].color,
                          mean(quad[0].tex_coord, quad[2].tex_coord)};
  add_fan(std::array{middle, quad[0], quad[1], quad[2], quad[3], quad[0]}, triangles);
}

// The part that lies at least `limit_m` along `direction`.
void keep_beyond(const Polygon& polygon, geo::Vec2 direction, double limit_m, Polygon& part) {
  part.clear();
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Corner& a = polygon[i];
    const Corner& b = polygon[(i + 1) % polygon.size()];
    const double past_a = dot(a.ground_m, direction) - limit_m;
    const double past_b = dot(b.ground_m, direction) - limit_m;
    if (past_a >= 0.0) part.push_back(a);
    if ((past_a >= 0.0) == (past_b >= 0.0)) continue;
    const double share = past_a / (past_a - past_b);
    part.push_back({geo::mix(a.ground_m, b.ground_m, share), geo::mix(a.uv, b.uv, share)});
  }
}

// The level rows between strips, from the top down.
std::vector<double> strip_edges(const Lens& lens, double top, double bottom) {
  std::vector<double> edges{top};
  while (edges.back() < bottom) {
    edges.push_back(std::min(
        edges.back() + std::max((edges.back() - lens.horizon_row()) * kStripDepthShare, kThinnestStripPx), bottom));
  }
  return edges;
}

// The triangles of the cells of one band.
class Mesher {
 public:
  Mesher(const GroundPlane& plane, const Band& band) : plane_(plane), lens_(plane.projection.lens()), band_(band) {
    if (!plane.perspective || band.sky) return;
    ahead_ = unit(lens_.offset_at({0.0, -1.0}));
    for (const double row : strip_edges(lens_, band.rows.top, band.rows.bottom + kBandOverlapPx)) {
      edges_m_.push_back(dot(lens_.offset_at({0.0, row}), ahead_));
    }
  }

  std::vector<SDL_Vertex> triangles(int column, int row) const {
    const geo::TileId tile{band_.rows.zoom, band_.first_x + column, band_.first_y + row};
    const int coarser = band_.cell(column, row).coarser;
    Polygon square;
    std::array<SDL_Vertex, 4> quad{};
    for (const geo::Vec2 share : kUnitSquare) {
      const geo::Vec2 ground_m = plane_.projection.offset_at(geo::point_in(tile, share.x, share.y));
      const draw::Point level = band_.sky ? sky_level(tile, share) : lens_.level_of(ground_m);
      quad[square.size()] = vertex_at(lens_, level, uv_at(tile, coarser, share), kPlain);
      square.push_back({ground_m, uv_at(tile, coarser, share)});
    }
    std::vector<SDL_Vertex> found;
    if (edges_m_.empty()) add_quad(quad, found);
    Polygon far_part;
    Polygon piece;
    std::vector<SDL_Vertex> outline;
    for (std::size_t strip = 1; strip < edges_m_.size(); ++strip) {
      keep_beyond(square, ahead_, edges_m_[strip], far_part);
      keep_beyond(far_part, -ahead_, -edges_m_[strip - 1], piece);
      outline.clear();
      for (const Corner& corner : piece)
        outline.push_back(vertex_at(lens_, lens_.level_of(corner.ground_m), corner.uv, kPlain));
      add_fan(outline, found);
    }
    return found;
  }

 private:
  static constexpr SDL_Color kPlain{255, 255, 255, 255};

  draw::Point sky_level(geo::TileId tile, geo::Vec2 share) const {
    const geo::Vec2 level = ((geo::Vec2{1.0 * tile.x, 1.0 * tile.y} + share) * geo::kTilePixels - plane_.sky_texel) /
                            plane_.sky_texels_per_pixel;
    return {level.x, level.y};
  }

  const GroundPlane& plane_;
  const Lens& lens_;
  const Band& band_;
  geo::Vec2 ahead_;
  std::vector<double> edges_m_;  // between strips, from the farthest; none without perspective
};

}  // namespace

SDL_Texture* GpuGround::uploaded(const Texture& texture) {
  Upload& upload = uploads_[texture.serial];
  upload.used = frame_;
  if (!upload.texture) {
    upload.texture.reset(made_by_sdl(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                                       Texture::kSide, Texture::kSide),
                                     "a texture"));
    SDL_UpdateTexture(upload.texture.get(), nullptr, texture.row(0), Texture::kStride * sizeof(std::uint32_t));
    SDL_SetTextureScaleMode(upload.texture.get(), SDL_ScaleModeLinear);
  }
  return upload.texture.get();
}

void GpuGround::draw_band(const GroundPlane& plane, const Band& band) {
  const Mesher mesher(plane, band);
  std::vector<std::pair<SDL_Texture*, std::vector<SDL_Vertex>>> meshes;
  for (int index = 0; index < band.width * band.height; ++index) {
    const Texture* texture = band.cells[index].texture;
    if (texture) meshes.emplace_back(uploaded(*texture), mesher.triangles(index % band.width, index / band.width));
  }
  // Each tap is the band again, shifted by a part of a pixel and mixed in so that all weigh the same.
  for (int tap = 0; tap < band.rows.taps; ++tap) {
    const double shift = tap_offset(tap, band.rows.taps) - (tap > 0 ? tap_offset(tap - 1, band.rows.taps) : 0.0);
    for (auto& [texture, vertices] : meshes) {
      for (SDL_Vertex& vertex : vertices) {
        vertex.position.y -= static_cast<float>(shift);
        vertex.color.a = static_cast<Uint8>(255 / (tap + 1));
      }
      SDL_SetTextureBlendMode(texture, tap == 0 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
      if (!vertices.empty())
        SDL_RenderGeometry(renderer_, texture, vertices.data(), static_cast<int>(vertices.size()), nullptr, 0);
    }
  }
}

void GpuGround::draw_haze(const GroundPlane& plane) {
  const Lens& lens = plane.projection.lens();
  const double right = corners_of(plane.projection, {}, kBandOverlapPx)[1].x;
  const auto hazed = [&](double x, double row) {
    const auto alpha = static_cast<Uint8>(std::lround(255.0 * lens.haze_at(row)));
    return vertex_at(lens, {x, row}, {}, {kHazeRgb >> 16U, (kHazeRgb >> 8U) & 0xffU, kHazeRgb & 0xffU, alpha});
  };
  std::vector<SDL_Vertex> triangles;
  const std::vector<double> edges = strip_edges(lens, lens.far_row() - kBandOverlapPx, 0.0);
  for (std::size_t strip = 1; strip < edges.size() && lens.haze_at(edges[strip - 1]) > 0.0; ++strip) {
    add_fan(std::array{hazed(-right, edges[strip - 1]), hazed(right, edges[strip - 1]), hazed(right, edges[strip]),
                       hazed(-right, edges[strip])},
            triangles);
  }
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
  SDL_RenderGeometry(renderer_, nullptr, triangles.data(), static_cast<int>(triangles.size()), nullptr, 0);
}

void GpuGround::draw(const GroundPlane& plane) {
  ++frame_;
  // From the sky down, so that each band covers the overlap of the one before.
  for (auto band = plane.bands.rbegin(); band != plane.bands.rend(); ++band) draw_band(plane, *band);
  if (plane.perspective) draw_haze(plane);
  std::erase_if(uploads_, [this](const auto& upload) { return upload.second.used + kKeepUploadFrames < frame_; });
}

}  // namespace ortholap::view
