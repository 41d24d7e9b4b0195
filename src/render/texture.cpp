#include "render/texture.hpp"

#include <mutex>
#include <new>
#include <vector>

#include "platform/memory_guards.hpp"
#include "platform/system.hpp"

namespace ortholap::render {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;
constexpr std::size_t kSlabBytes = 4 * kHugePageBytes;
constexpr std::size_t kSlotBytes = (sizeof(Texture) / 64 + 2) * 64;  // whole cache lines, and one as a guard

// Slots for textures. They are used again but never given back, since their owners keep a limited number.
class TextureSlots {
 public:
  void* take() {
    const std::lock_guard lock(mutex_);
    if (free_.empty()) add_slab();
    void* slot = free_.back();
    free_.pop_back();
    ASAN_UNPOISON_MEMORY_REGION(slot, sizeof(Texture));
    return slot;
  }

  void give_back(void* slot) {
    ASAN_POISON_MEMORY_REGION(slot, sizeof(Texture));
    const std::lock_guard lock(mutex_);
    free_.push_back(slot);
  }

 private:
  void add_slab() {
    auto* slab =
        static_cast<std::byte*>(slabs_.emplace_back(::operator new (kSlabBytes, std::align_val_t{kHugePageBytes})));
    platform::ask_for_huge_pages(slab, kSlabBytes);
    ASAN_POISON_MEMORY_REGION(slab, kSlabBytes);
    free_.reserve(slabs_.size() * (kSlabBytes / kSlotBytes));  // so that giving back cannot throw
    for (std::size_t slot = kSlabBytes / kSlotBytes; slot-- > 0;) free_.push_back(slab + slot * kSlotBytes);
  }

  std::mutex mutex_;
  std::vector<void*> slabs_;
  std::vector<void*> free_;
};

// Never destroyed: a texture may outlive other statics.
TextureSlots& texture_slots() {
  static auto* const slots = new TextureSlots;
  return *slots;
}

}  // namespace

void* Texture::operator new(std::size_t /*bytes*/) { return texture_slots().take(); }
void Texture::operator delete(void* memory) noexcept { texture_slots().give_back(memory); }

}  // namespace ortholap::render
