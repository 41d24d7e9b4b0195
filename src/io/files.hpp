#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace ortholap::io {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

// Throws InputError when the file cannot be read or is larger than `max_bytes`.
std::string read_file(const std::filesystem::path& file, std::size_t max_bytes);

enum class Durability {
  power_cut,  // synced to the disk before it replaces the old file
  kill,       // whole after a killed process, and much faster: for what can be fetched again
};

// Readers see the old file or the new one, never a part. Makes missing folders, and keeps an old file's permissions.
// Throws WorkError. A killed process may leave a hidden file that ends in kTemporarySuffix: beside the file, or in
// `staging_dir`, which must exist on the same disk.
void write_atomically(const std::filesystem::path& file, std::string_view bytes,
                      Durability durability = Durability::power_cut, const std::filesystem::path& staging_dir = {});
inline constexpr std::string_view kTemporarySuffix = ".part";

// Renames a damaged file to a free name beside it, and returns that name. Throws WorkError.
std::filesystem::path set_aside(const std::filesystem::path& file);

// Waits for, then holds, a lock between processes. The system drops it when its holder dies. Throws WorkError.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& lock_file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace ortholap::io
