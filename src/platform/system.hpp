#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string_view>

// The small things that each system does in its own way.
namespace ortholap::platform {

bool has_threads();
int core_count();
// The calling thread then runs mainly when the frame's threads do not.
void give_way_to_the_frame();

void ask_for_huge_pages(void* memory, std::size_t bytes);

std::filesystem::path program_dir();
// What the player's cap on the tile cache comes to: a page holds its files in memory.
int tile_cache_mib(int wished_mib);
bool sync_to_disk(std::FILE* stream);
// Makes the file, and waits for its lock. Returns a handle, or a negative number with the cause in errno.
int lock_file(const std::filesystem::path& file);
void unlock_file(int handle);
// Past a limit on the size of files, a write then fails as on a full disk.
void survive_file_size_limit();

// The whole text as a decimal number, whatever the locale.
std::optional<double> read_double(std::string_view text);

}  // namespace ortholap::platform
