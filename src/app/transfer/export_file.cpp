#include "app/transfer/export_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

constexpr std::string_view kExportOpening = "ORTHOLAP EXPORT ";
constexpr std::string_view kExportClosing = "end ";
constexpr std::size_t kMaxExportPathBytes = 500;
constexpr std::size_t kMostBytesOfFraming = kMaxExportPathBytes + 32;

std::uint32_t checksum_of(const ExportedFile& file) {
  uLong sum = 0;
  for (const std::string_view part : {file.path, file.bytes})
    sum = part.empty() ? sum : crc32_z(sum, reinterpret_cast<const Bytef*>(part.data()), part.size());
  return static_cast<std::uint32_t>(sum);
}

// Takes it, and the character that ends it, from the front of the text.
std::optional<std::uint32_t> take_number(std::string_view& text, char ending, int base = 10) {
  std::uint32_t number = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number, base);
  if (error != std::errc{} || end == last || *end != ending) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()) + 1);
  return number;
}

std::optional<ExportedFile> take_file(std::string_view& text) {
  const std::optional<std::uint32_t> size = take_number(text, ' ');
  const std::optional<std::uint32_t> checksum = take_number(text, ' ', 16);
  const std::size_t path_end = text.substr(0, kMaxExportPathBytes + 1).find('\n');
  if (!size || !checksum || path_end == std::string_view::npos || text.size() - path_end - 1 <= *size)
    return std::nullopt;
  const ExportedFile file{text.substr(0, path_end), text.substr(path_end + 1, *size)};
  text.remove_prefix(path_end + *size + 2);
  return checksum_of(file) == *checksum ? std::optional(file) : std::nullopt;
}

}  // namespace

bool is_export(std::string_view first_bytes) { return first_bytes.starts_with(kExportOpening); }

bool is_exportable_path(std::string_view path) {
  const bool rooted = path.starts_with("config/") || path.starts_with("data/") || path.starts_with("tiles/");
  const std::string closed = fmt::format("{}/", path);
  const auto holds = [&](std::string_view part) { return closed.find(part) != std::string::npos; };
  return rooted && path == io::printable(path, kMaxExportPathBytes) && !holds("//") && !holds("/./") &&
         !holds("/../") && !holds("\\");
}

ExportWriter::ExportWriter() : bytes_(fmt::format("{}{}\n", kExportOpening, kExportVersion)) {}

bool ExportWriter::has_room_for(std::size_t files, std::size_t bytes) const {
  const std::size_t used = bytes_.size() + (files + 1) * kMostBytesOfFraming;
  return count_ + files <= kMaxExportedFiles && used <= kMaxExportBytes && bytes <= kMaxExportBytes - used;
}

void ExportWriter::add(const ExportedFile& file) {
  if (!has_room_for(1, file.bytes.size())) {
    throw io::WorkError(fmt::format("{}: an export holds at most {} MiB in {} files; delete some replays", file.path,
                                    kMaxExportBytes / io::kMebibyte, kMaxExportedFiles));
  }
  bytes_ += fmt::format("{} {:08x} {}\n", file.bytes.size(), checksum_of(file), file.path);
  bytes_ += file.bytes;
  bytes_ += '\n';
  ++count_;
}

std::string ExportWriter::finish() && {
  bytes_ += fmt::format("{}{}\n", kExportClosing, count_);
  return std::move(bytes_);
}

std::vector<ExportedFile> parse_export(std::string_view bytes, const std::string& file_name) {
  if (!is_export(bytes))
    throw io::InputError(fmt::format("{}: not an Ortholap export; use a file that Export made", file_name));
  std::string_view rest = bytes.substr(kExportOpening.size());
  std::size_t at = 0;
  const auto damaged = [&](std::string_view cause) {
    return io::InputError(fmt::format("{}: byte {}: {}; copy or export it again", file_name, at, cause));
  };
  const std::uint32_t version = take_number(rest, '\n').value_or(0);
  if (version == 0) throw damaged("the first line was changed, perhaps by a text editor");
  if (version > kExportVersion)
    throw io::InputError(
        fmt::format("{}: version {} is newer than this program; upgrade Ortholap", file_name, version));

  std::vector<ExportedFile> files;
  std::set<std::string_view> paths;
  for (at = bytes.size() - rest.size(); !rest.starts_with(kExportClosing); at = bytes.size() - rest.size()) {
    const std::optional<ExportedFile> file = take_file(rest);
    if (!file) throw damaged("the export is cut off or damaged");
    if (!is_exportable_path(file->path) || !paths.insert(file->path).second)
      throw damaged(fmt::format("\"{}\" is no place for a file of the game's", io::printable(file->path, 80)));
    if (files.size() == kMaxExportedFiles) throw damaged(fmt::format("it holds over {} files", kMaxExportedFiles));
    files.push_back(*file);
  }
  if (rest != fmt::format("{}{}\n", kExportClosing, files.size())) throw damaged("the export is cut off or damaged");
  return files;
}

}  // namespace ortholap::app
