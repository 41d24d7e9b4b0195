#include "tiles/queue/slots.hpp"

#include <algorithm>

namespace ortholap::tiles {
namespace {

// Photos that are no longer wanted stay while all fit in this. Reading one again costs only a millisecond.
constexpr std::size_t kComfortableBytes = std::size_t{32} << 20U;
constexpr std::size_t kComfortableSlots = 4096;
// Giving a photo's memory back to the system takes tens of microseconds of the frame.
constexpr int kMaxPhotosFreed = 40;

}  // namespace

const Slot* Slots::find(geo::TileId tile) const {
  const auto found = slots_.find(tile);
  return found == slots_.end() ? nullptr : &found->second;
}

std::pair<Slot&, bool> Slots::open(geo::TileId tile) {
  const auto [entry, is_new] = slots_.try_emplace(tile);
  return {entry->second, is_new};
}

void Slots::set_image(Slot& slot, std::shared_ptr<const Image> image, std::size_t source) {
  if (slot.image) {
    memory_bytes_ -= bytes_of(*slot.image);
    --photo_counts_[slot.image_source];
  }
  if (image) {
    memory_bytes_ += bytes_of(*image);
    photo_counts_.resize(std::max(photo_counts_.size(), source + 1));
    ++photo_counts_[source];
  }
  slot.image = std::move(image);
  slot.image_source = source;
}

void Slots::evict(std::uint64_t frame) {
  const bool crowded = slots_.size() > kComfortableSlots;
  if (memory_bytes_ <= kComfortableBytes && !crowded) return;
  std::vector<std::pair<std::uint64_t, geo::TileId>> unused;
  for (const auto& [tile, slot] : slots_) {
    // The view asks for its photos after an update, so those of the frame before are in use too.
    if (slot.used_frame + 1 < frame && !slot.busy() && (slot.image || crowded))
      unused.emplace_back(slot.used_frame, tile);
  }
  std::sort(unused.begin(), unused.end());
  const std::size_t slot_goal = crowded ? kComfortableSlots * 3 / 4 : kComfortableSlots;
  int freed = 0;
  for (const auto& [used_frame, tile] : unused) {
    Slot& slot = slots_.at(tile);
    if (slot.image ? memory_bytes_ <= kComfortableBytes || freed++ >= kMaxPhotosFreed : slots_.size() <= slot_goal) {
      continue;
    }
    set_image(slot, nullptr, 0);
    slots_.erase(tile);
  }
}

}  // namespace ortholap::tiles
