#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/files.hpp"

// One file that holds all of a player's; docs/web.md describes it.
namespace ortholap::app {

inline constexpr int kExportVersion = 1;
inline constexpr std::string_view kExportExtension = ".ortholap";
inline constexpr std::size_t kMaxExportBytes = 128 * io::kMebibyte;
inline constexpr std::size_t kMaxExportedFiles = 100'000;

struct ExportedFile {
  std::string_view path;  // begins with config/, data/ or tiles/, and never leads out of that
  std::string_view bytes;
};

bool is_export(std::string_view first_bytes);
bool is_exportable_path(std::string_view path);

class ExportWriter {
 public:
  ExportWriter();

  bool has_room_for(std::size_t files, std::size_t bytes) const;
  // Throws io::WorkError when there is no room.
  void add(const ExportedFile& file);
  std::size_t count() const { return count_; }
  std::string finish() &&;

 private:
  std::string bytes_;
  std::size_t count_ = 0;
};

// The files refer to `bytes`. Throws io::InputError for a foreign, cut-off, changed or newer file.
std::vector<ExportedFile> parse_export(std::string_view bytes, const std::string& file_name);

}  // namespace ortholap::app
