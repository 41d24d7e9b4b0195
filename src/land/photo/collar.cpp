#include "land/photo/collar.hpp"

#include <algorithm>
#include <set>

#include "land/photo/fills.hpp"

namespace ortholap::land {
namespace {

constexpr int kCollarTolerance = 4;
constexpr int kFringePixels = 3;  // where the picture's edge has bled into it
constexpr std::size_t kCollarSamples = 400;

class Collar {
 public:
  Collar(const Image& image, int corner) : image_(image), within_(image.pixels.size()) {
    const std::uint32_t colour = image.pixels[corner];
    std::vector<int> open{corner};
    while (!open.empty()) {
      const int at = open.back();
      open.pop_back();
      if (within_[at] || !is_near_colour(image.pixels[at], colour, kCollarTolerance)) continue;
      within_[at] = true;
      ++size_;
      exact_ += image.pixels[at] == colour ? 1 : 0;
      each_neighbour(at, [&open](int next) { open.push_back(next); });
    }
  }

  bool is_real() const {
    if (size_ < within_.size() / 256 || exact_ < size_ / 2) return false;
    std::vector<int> rest;
    for (int at = 0; at < static_cast<int>(within_.size()); ++at) {
      if (!within_[at]) rest.push_back(at);
    }
    if (rest.size() < kCollarSamples / 4) return false;
    const std::size_t samples = std::min(rest.size(), kCollarSamples);
    std::set<std::uint32_t> colours;
    std::size_t dents = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const int one = rest[sample * rest.size() / samples];
      const int other = rest[sample * 7919 % rest.size()];
      colours.insert(image_.pixels[one]);
      dents += within_[(one / side() + other / side()) / 2 * side() + (one % side() + other % side()) / 2] ? 1 : 0;
    }
    return colours.size() > samples / 4 && dents <= samples / 12 && cut_by_an_edge();
  }

  void clear(Image& image) {
    for (int step = 0; step < kFringePixels; ++step) {
      const std::vector<bool> before = within_;
      for (int at = 0; at < static_cast<int>(before.size()); ++at) {
        if (!before[at]) each_neighbour(at, [&](int next) { within_[at] = within_[at] || before[next]; });
      }
    }
    for (std::size_t at = 0; at < within_.size(); ++at) image.pixels[at] = within_[at] ? 0 : image.pixels[at];
    image.opaque = false;
  }

 private:
  int side() const { return image_.width; }

  template <typename Visit>
  void each_neighbour(int at, const Visit& visit) const {
    if (at % side() > 0) visit(at - 1);
    if (at % side() + 1 < side()) visit(at + 1);
    if (at >= side()) visit(at - side());
    if (at / side() + 1 < side()) visit(at + side());
  }

  // A picture goes on into the next tile, and a mark on a plain ground does not.
  bool cut_by_an_edge() const {
    int outside = 0;
    for (int along = 0; along < side(); ++along) {
      for (const int edge : {0, side() - 1})
        outside += !within_[edge * side() + along] + !within_[along * side() + edge];
    }
    return outside >= side() / 8;
  }

  const Image& image_;
  std::vector<bool> within_;
  std::size_t size_ = 0;
  std::size_t exact_ = 0;
};

}  // namespace

void clear_collar(Image& image) {
  const int last = image.width - 1;
  for (const int corner : {0, last, last * image.width, last * image.width + last}) {
    if (image.pixels[corner] == 0) continue;
    if (Collar collar(image, corner); collar.is_real()) collar.clear(image);
  }
}

}  // namespace ortholap::land
