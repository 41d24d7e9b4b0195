#include "io/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "io/error.hpp"
#include "platform/system.hpp"

namespace ortholap::io {
namespace fs = std::filesystem;
namespace {

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_stream(const fs::path& file, const char* mode, std::string_view bytes, Durability durability) {
  Stream stream(std::fopen(file.string().c_str(), mode));
  const bool written = stream && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream.get()) == 1) &&
                       std::fflush(stream.get()) == 0 &&
                       (durability == Durability::kill || platform::sync_to_disk(stream.get()));
  return written && std::fclose(stream.release()) == 0 ? std::error_code{} : last_error();
}

std::error_code replace_file(const fs::path& file, std::string_view bytes, Durability durability,
                             const fs::path& staging_dir) {
  thread_local std::mt19937_64 random{std::random_device{}()};
  std::error_code error;
  std::error_code ignored;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (error) return error;

  const fs::path temporary =
      (staging_dir.empty() ? file.parent_path() : staging_dir) / fmt::format(".{:016x}{}", random(), kTemporarySuffix);
  error = write_stream(temporary, "wbx", bytes, durability);
  if (const fs::file_status old = fs::status(file, ignored); !error && fs::exists(old)) {
    fs::permissions(temporary, old.permissions(), ignored);
  }
  if (!error) fs::rename(temporary, file, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

// Even where it leads to a plain file, the shell has opened that, and may have written to it.
bool names_descriptor(const fs::path& file) {
  return file == "/dev/stdout" || file == "/dev/stderr" || file.parent_path() == "/dev/fd";
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t max_bytes) {
  const auto unreadable = [&] {
    return InputError(fmt::format("{}: cannot be read: {}; check the path", file.string(), last_error().message()));
  };
  const auto too_large = [&] {
    return InputError(fmt::format("{}: larger than the limit of {:g} MB; check that it is the right file",
                                  file.string(), static_cast<double>(max_bytes) / kMebibyte));
  };

  std::string bytes;
  std::error_code no_size;  // a pipe has none, and is measured as it is read
  if (const auto size = fs::file_size(file, no_size); !no_size) {
    if (size > max_bytes) throw too_large();
    bytes.reserve(size);
  }
  const Stream stream(std::fopen(file.string().c_str(), "rb"));
  if (!stream) throw unreadable();
  std::array<char, 65536> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
    if (bytes.size() + count > max_bytes) throw too_large();
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream.get()) != 0) throw unreadable();
  return bytes;
}

void write_atomically(const fs::path& file, std::string_view bytes, Durability durability,
                      const fs::path& staging_dir) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  std::error_code error;
  if (fs::is_other(status) || names_descriptor(file)) {
    error = write_stream(file, "ab", bytes, Durability::kill);  // a device or a pipe must not be replaced
  } else if (fs::exists(status) && fs::is_symlink(file, ignored)) {
    error = replace_file(fs::canonical(file, ignored), bytes, durability, {});  // the link stays a link
  } else {
    error = replace_file(file, bytes, durability, staging_dir);
  }
  if (error) {
    throw WorkError(
        fmt::format("{}: cannot be written: {}; check the folder and its free space", file.string(), error.message()));
  }
}

fs::path set_aside(const fs::path& file) {
  std::error_code error;
  fs::path aside = fs::path(file) += ".damaged";
  for (int copy = 2; fs::exists(aside, error); ++copy) aside = fs::path(file) += fmt::format(".damaged-{}", copy);
  fs::rename(file, aside, error);
  if (error) throw WorkError(fmt::format("{}: cannot be set aside: {}; move it away", file.string(), error.message()));
  return aside;
}

FileLock::FileLock(const fs::path& lock_file) {
  std::error_code ignored;
  fs::create_directories(lock_file.parent_path(), ignored);
  descriptor_ = platform::lock_file(lock_file);
  if (descriptor_ < 0) {
    throw WorkError(fmt::format("{}: cannot be locked: {}; check the folder and its free space", lock_file.string(),
                                last_error().message()));
  }
}

FileLock::~FileLock() { platform::unlock_file(descriptor_); }

}  // namespace ortholap::io
