#include "view/scene/rasteriser.hpp"

#include <algorithm>

namespace ortholap::view {
namespace {

// From the north-west, as in the painted ground, and about 55 degrees up.
constexpr Vec3 kToSun{-0.41, 0.41, 0.8147};
constexpr double kShadowAlpha = 0.42;
constexpr double kDetailFromPx = 48.0;  // below this size the details would be thinner than half a pixel

constexpr std::int32_t kIndexMask = 0x7ff;  // no model has this many faces
constexpr std::int32_t kClearIndex = 0;
constexpr std::int32_t kShadowIndex = 1;
constexpr float kBodyFarthest = 1 << 24;  // shadows lie at 0
constexpr float kBodyDepth = 1 << 29;
constexpr float kCoverNearness = 1 << 30;

// The camera near one point, as a projective map. (x, y, 1) / pixels_per_metre is linear in the world, in any view.
std::optional<Placement> lens_at(const Camera& camera, geo::Vec2 ground) {
  constexpr std::array<Vec3, 4> kProbes{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  std::array<Vec3, 4> seen;
  for (std::size_t i = 0; i < kProbes.size(); ++i) {
    const auto probe = camera.project(ground + geo::Vec2{kProbes[i].x, kProbes[i].y}, kProbes[i].z);
    if (!probe) return std::nullopt;
    seen[i] = Vec3{probe->at.x, probe->at.y, 1.0} * (1.0 / probe->pixels_per_metre);
  }
  return Placement{seen[0], seen[1] - seen[0], seen[2] - seen[0], seen[3] - seen[0]};
}

Placement jointed(const Part& part, const Figure& figure) {
  switch (part.joint) {
    case Part::Joint::steered: return figure.placement.turned(part.pivot, {0, 0, 1}, figure.steer_rad);
    case Part::Joint::flap: return figure.placement.turned(part.pivot, {0, -1, 0}, figure.flap_rad);
    case Part::Joint::fixed: break;
  }
  return figure.placement;
}

struct Material {
  std::uint32_t rgb = 0;
  double gloss = 0.0;
};

Material material_of(Finish finish, const Figure& figure) {
  switch (finish) {
    case Finish::body: return {figure.livery.body.rgb, 0.22};
    case Finish::trim: return {figure.livery.trim.rgb, 0.22};
    case Finish::helmet: return {figure.livery.helmet.rgb, 0.3};
    case Finish::lamp: return {figure.lamps_lit ? 0xff3a2aU : 0x701418U, 0.0};
    case Finish::carbon: return {0x202329, 0.08};
    case Finish::tyre: return {0x1b1b1d, 0.1};
    case Finish::metal: return {0xb8bec6, 0.3};
    case Finish::glass: return {0x1d3044, 0.4};
    case Finish::white: break;
  }
  return {0xf4f4f0, 0.0};
}

std::uint64_t summable(std::uint32_t rgb, double light, double glint, double alpha) {
  const auto channel = [&](int shift) {
    return static_cast<std::uint64_t>(
        static_cast<int>(std::min(255.0, (rgb >> shift & 0xff) * light + 255.0 * glint) * alpha));
  };
  return static_cast<std::uint64_t>(255.0 * alpha) << 48 | channel(8) << 32 | channel(16) << 16 | channel(0);
}

// The channels of a summable colour lie in the order alpha, green, red, blue, so one shift folds them into a pixel.
std::uint32_t as_pixel(std::uint64_t colour) { return static_cast<std::uint32_t>(colour | colour >> 24); }

// The first sample whose middle lies at or after `coordinate`.
int sample_from(float coordinate, int limit) {
  return static_cast<int>(std::min(std::max(coordinate + 0.5F, 0.0F), static_cast<float>(limit)));
}

}  // namespace

void Rasteriser::draw(draw::Canvas& canvas, const Camera& camera, const Figure& figure, std::span<const Quad> covers) {
  const Vec3 origin = figure.placement.origin;
  const auto seen = camera.project({origin.x, origin.y});
  if (!seen) return;
  const double size_px = figure.size_m * seen->pixels_per_metre;
  if (!canvas.bounds().inset(-size_px - origin.z * seen->pixels_per_metre).contains(seen->at)) return;
  if (!project(camera, figure, size_px) || !open_window(canvas.size(), size_px)) return;

  colours_ = {0, summable(0, 0.0, 0.0, kShadowAlpha * figure.opacity)};
  const Vec3 to_eye = camera.view == View::chase ? unit({-camera.up.x, -camera.up.y, 0.5}) : Vec3{0, 0, 1};
  for (const PlacedPart& placed : parts_) fill_part(placed, figure, to_eye);
  for (const Quad& cover : covers) {
    corners_.clear();
    for (const draw::Point corner : cover) {
      corners_.push_back(in_samples({static_cast<float>(corner.x), static_cast<float>(corner.y)}));
      corners_.back().nearness = kCoverNearness;
    }
    fill(corners_, kClearIndex);
  }
  switch (per_pixel_) {
    case 4: resolve<4>(canvas); break;
    case 2: resolve<2>(canvas); break;
    default: resolve<1>(canvas);
  }
}

bool Rasteriser::project(const Camera& camera, const Figure& figure, double size_px) {
  const Vec3 foot{figure.placement.origin.x, figure.placement.origin.y, 0.0};
  const auto lens = lens_at(camera, {foot.x, foot.y});
  if (!lens) return false;
  const double nearest_depth = 0.1 * lens->origin.z;  // nearer than this, the figure reaches the eye
  bool in_front = true;
  const auto add_vertex = [&](Vec3 from_foot) {
    const Vec3 seen = lens->point(from_foot);
    in_front = in_front && seen.z > nearest_depth;
    const double per_depth = 1.0 / std::max(seen.z, nearest_depth);
    vertices_.push_back(
        {static_cast<float>(seen.x * per_depth), static_cast<float>(seen.y * per_depth),
         static_cast<float>(camera.view == View::chase ? per_depth - 1.0 / lens->origin.z : from_foot.z)});
  };

  parts_.clear();
  vertices_.clear();
  for (const Part& part : *figure.mesh) {
    if (part.detail && size_px < kDetailFromPx) continue;
    Placement placement = jointed(part, figure);
    placement.origin = placement.origin - foot;
    parts_.push_back({&part, placement, vertices_.size()});
    for (const Vec3 point : part.points) add_vertex(placement.point(point));
    if (part.detail || !figure.shadow) continue;
    for (const Vec3 point : part.points) {
      const Vec3 lit = placement.point(point);
      add_vertex(lit - kToSun * (lit.z / kToSun.z));
    }
  }
  return in_front;
}

bool Rasteriser::open_window(draw::Size screen, double size_px) {
  Vertex low = vertices_.front();
  Vertex high = low;
  for (const Vertex& v : vertices_) {
    low = {std::min(low.x, v.x), std::min(low.y, v.y), std::min(low.nearness, v.nearness)};
    high = {std::max(high.x, v.x), std::max(high.y, v.y), std::max(high.nearness, v.nearness)};
  }
  // The smaller the figure, the more its edges matter and the less its samples cost.
  per_pixel_ = size_px < 100.0 ? 4 : size_px < 1400.0 ? 2 : 1;
  left_px_ = sample_from(low.x - 0.5F, screen.width);
  top_px_ = sample_from(low.y - 0.5F, screen.height);
  columns_ = (sample_from(high.x + 0.5F, screen.width) - left_px_) * per_pixel_;
  rows_ = (sample_from(high.y + 0.5F, screen.height) - top_px_) * per_pixel_;
  if (columns_ == 0 || rows_ == 0) return false;

  farthest_ = low.nearness;
  nearness_gain_ = kBodyDepth / std::max(high.nearness - low.nearness, 1e-6F);
  for (Vertex& vertex : vertices_) vertex = in_samples(vertex);
  samples_.resize(std::max(samples_.size(), static_cast<std::size_t>(columns_) * rows_));
  face_rows_.resize(rows_);
  used_rows_.assign(rows_, {columns_, 0});
  return true;
}

Rasteriser::Vertex Rasteriser::in_samples(Vertex vertex) const {
  return {(vertex.x - left_px_) * per_pixel_, (vertex.y - top_px_) * per_pixel_,
          kBodyFarthest + (vertex.nearness - farthest_) * nearness_gain_};
}

void Rasteriser::fill_part(const PlacedPart& placed, const Figure& figure, Vec3 to_eye) {
  const Part& part = *placed.part;
  const auto in_model = [&](Vec3 a) {
    return Vec3{dot(a, unit(placed.placement.forward)), dot(a, unit(placed.placement.left)),
                dot(a, unit(placed.placement.up))};
  };
  const Vec3 sun = in_model(kToSun);
  const Vec3 eye = in_model(to_eye);
  const Vec3 halfway = unit(sun + eye);
  const Vertex* own = &vertices_[placed.first_vertex];
  for (const Face& face : part.faces) {
    const double sunlight = dot(face.normal, sun);
    if (sunlight > 0.0 && figure.shadow && !part.detail) {
      corners_.clear();
      for (const int i : face.corners)
        corners_.push_back({own[part.points.size() + i].x, own[part.points.size() + i].y, 0.0F});
      fill(corners_, kShadowIndex);
    }
    const Vertex a = own[face.corners[0]];
    const Vertex b = own[face.corners[1]];
    const Vertex c = own[face.corners[2]];
    const Vertex d = own[face.corners.back()];
    if ((c.x - a.x) * (d.y - b.y) >= (c.y - a.y) * (d.x - b.x)) continue;  // it faces away

    // Sunlight, a weaker light from the eye so that no side is ever black, and Blinn's highlight.
    const Material material = material_of(face.finish, figure);
    const bool glows = face.finish == Finish::lamp && figure.lamps_lit;
    const double light =
        glows ? 1.0 : 0.52 + 0.38 * std::max(sunlight, 0.0) + 0.24 * std::max(dot(face.normal, eye), 0.0);
    double glint = std::max(dot(face.normal, halfway), 0.0);
    for (int squarings = 0; squarings < 5; ++squarings) glint *= glint;
    colours_.push_back(summable(material.rgb, light, glint * material.gloss, figure.opacity));
    corners_.clear();
    for (const int i : face.corners) corners_.push_back(own[i]);
    fill(corners_, static_cast<std::int32_t>(colours_.size() - 1));
  }
}

void Rasteriser::fill(std::span<const Vertex> corners, std::int32_t colour_index) {
  int top = rows_;
  int bottom = 0;
  float farthest = corners[0].nearness;
  float nearest = farthest;
  Vertex normal;  // Newell's, of the plane through the corners
  Vertex before = corners.back();
  for (const Vertex corner : corners) {
    top = std::min(top, sample_from(corner.y, rows_));
    bottom = std::max(bottom, sample_from(corner.y, rows_));
    farthest = std::min(farthest, corner.nearness);
    nearest = std::max(nearest, corner.nearness);
    normal.x -= (before.nearness - corner.nearness) * (before.y + corner.y - 2.0F * corners[0].y);
    normal.y += (before.nearness - corner.nearness) * (before.x + corner.x - 2.0F * corners[0].x);
    normal.nearness += (before.x - corner.x) * (before.y + corner.y - 2.0F * corners[0].y);
    before = corner;
  }
  if (top >= bottom || std::abs(normal.nearness) < 1e-3F) return;

  std::fill(face_rows_.begin() + top, face_rows_.begin() + bottom, Run{columns_, 0});
  for (const Vertex corner : corners) {
    // Always walked downwards, so that the two faces along an edge agree on its samples.
    const Vertex upper = before.y < corner.y ? before : corner;
    const Vertex lower = before.y < corner.y ? corner : before;
    before = corner;
    const int from = sample_from(upper.y, rows_);
    const int to = sample_from(lower.y, rows_);
    if (from == to) continue;
    const float slope = (lower.x - upper.x) / (lower.y - upper.y);
    for (int y = from; y < to; ++y) {
      const int x = sample_from(upper.x + (y + 0.5F - upper.y) * slope, columns_);
      face_rows_[y] = {std::min(face_rows_[y].from, x), std::max(face_rows_[y].to, x)};
    }
  }

  const float per_x = -normal.x / normal.nearness;
  const float per_y = -normal.y / normal.nearness;
  for (int y = top; y < bottom; ++y) {
    const auto [from, to] = face_rows_[y];
    if (from >= to) continue;
    used_rows_[y] = {std::min(used_rows_[y].from, from), std::max(used_rows_[y].to, to)};
    // Clamped, because the plane of a face that is nearly edge-on is not to be trusted.
    const float at_row = corners[0].nearness + per_y * (y + 0.5F - corners[0].y) + per_x * (0.5F - corners[0].x);
    const float first = std::clamp(at_row + per_x * from, farthest, nearest);
    const float last = std::clamp(at_row + per_x * to, farthest, nearest);
    const auto step = static_cast<std::int32_t>((last - first) / (to - from));
    auto nearness = static_cast<std::int32_t>(first);
    std::int32_t* row = &samples_[static_cast<std::size_t>(y) * columns_];
    for (int x = from; x < to; ++x, nearness += step)
      row[x] = std::max(row[x], (nearness & ~kIndexMask) | colour_index);
  }
}

template <int kSamples>
void Rasteriser::resolve(draw::Canvas& canvas) {
  constexpr std::uint64_t kChannels = 0x00ff00ff00ff00ffULL;
  const std::uint64_t* colours = colours_.data();
  const int columns = columns_;
  const PixelRows rows(canvas);
  for (int y = 0; y < rows_; y += kSamples) {
    Run used{columns, 0};
    for (int i = y; i < y + kSamples; ++i)
      used = {std::min(used.from, used_rows_[i].from), std::max(used.to, used_rows_[i].to)};
    if (used.from >= used.to) continue;
    std::int32_t* samples = &samples_[static_cast<std::size_t>(y) * columns];
    std::uint32_t* pixels = rows[top_px_ + y / kSamples] + left_px_;
    for (int x = used.from / kSamples; x * kSamples < used.to; ++x) {
      std::uint64_t sum = 0;
      for (int down = 0; down < kSamples; ++down) {
        for (int i = 0; i < kSamples; ++i) sum += colours[samples[down * columns + x * kSamples + i] & kIndexMask];
      }
      if (sum != 0) pixels[x] = pixel_over(as_pixel(sum / (kSamples * kSamples) & kChannels), pixels[x]);
    }
    for (int down = 0; down < kSamples; ++down)
      std::fill_n(samples + down * columns + used.from, used.to - used.from, 0);
  }
}

}  // namespace ortholap::view
