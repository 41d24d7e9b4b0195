#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <system_error>
#include <utility>

#include "app/progress/progress_format.hpp"
#include "app/settings/settings_format.hpp"
#include "app/transfer/belongings.hpp"
#include "laps/records/record_file.hpp"
#include "laps/replay/replay_file.hpp"
#include "learn/bests.hpp"

namespace ortholap::app {
namespace {

enum class Belonging : std::uint8_t { settings, progress, record, practice_best, tile, other };

Belonging kind_of(std::string_view path) {
  if (path == "config/settings.json") return Belonging::settings;
  if (path == "data/progress.json") return Belonging::progress;
  if (path.starts_with("data/records/") && path.ends_with(".record")) return Belonging::record;
  if (path.starts_with("data/practice/") && path.ends_with(".json")) return Belonging::practice_best;
  return path.starts_with("tiles/") ? Belonging::tile : Belonging::other;
}

std::filesystem::path place_of(const PlayerFolders& folders, std::string_view path) {
  const std::string_view within = path.substr(path.find('/') + 1);
  return (path.starts_with("config/") ? folders.config
          : path.starts_with("data/") ? folders.data
                                      : folders.tiles) /
         within;
}

bool is_here(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::exists(file, ignored);
}

bool clashes(const std::filesystem::path& file, std::string_view bytes) {
  return is_here(file) && io::read_file(file, kMaxExportBytes) != bytes;
}

// Nothing when there is none, or it is damaged or a later release's: then it is handled as any other file.
template <class Decode>
auto decoded(Decode decode, std::string_view bytes) -> std::optional<decltype(decode(bytes, ""))> {
  try {
    return decode(bytes, "");
  } catch (const io::InputError&) {
    return std::nullopt;
  }
}

// What should stand in the place of both, if they can be compared.
std::optional<std::string> merged(Belonging kind, const std::string& ours, std::string_view theirs) {
  if (kind == Belonging::practice_best) {
    const auto own = decoded(learn::decode_best, ours);
    const auto other = decoded(learn::decode_best, theirs);
    if (own && other) return other->time_ms < own->time_ms ? std::string(theirs) : ours;
  } else if (kind == Belonging::record) {
    auto best = decoded(laps::decode_record, ours);
    auto other = decoded(laps::decode_record, theirs);
    if (!best || !other) return std::nullopt;
    if (other->record.lap_ms < best->record.lap_ms) std::swap(best, other);
    std::vector<std::int64_t>& sectors_ms = best->record.sectors_ms;
    for (std::size_t i = 0; sectors_ms.size() == other->record.sectors_ms.size() && i < sectors_ms.size(); ++i)
      sectors_ms[i] = std::min(sectors_ms[i], other->record.sectors_ms[i]);
    return laps::encode_record(*best);
  }
  return std::nullopt;
}

// A copy first, so that the file is never missing.
void keep_before_import(const std::filesystem::path& file, const std::string& bytes) {
  std::filesystem::path kept = file.string() + ".before-import";
  for (int number = 2; is_here(kept); ++number) kept = fmt::format("{}.before-import-{}", file.string(), number);
  io::write_atomically(kept, bytes);
}

void import_file(const std::filesystem::path& file, const ExportedFile& theirs, bool replace) {
  std::optional<io::FileLock> lock;
  if (kind_of(theirs.path) == Belonging::record) lock.emplace(file.parent_path() / "lock");
  if (!is_here(file)) return io::write_atomically(file, theirs.bytes);
  const std::string ours = io::read_file(file, kMaxExportBytes);
  if (ours == theirs.bytes) return;
  if (const std::optional<std::string> best = merged(kind_of(theirs.path), ours, theirs.bytes)) {
    io::write_atomically(file, *best);
  } else if (replace) {
    keep_before_import(file, ours);
    io::write_atomically(file, theirs.bytes);
  }
}

Imported read_stores(std::span<const ExportedFile> files) {
  Imported stores;
  for (const ExportedFile& file : files) {
    const std::string name = fmt::format("the export's {}", file.path);
    if (kind_of(file.path) == Belonging::settings) stores.settings = parse_settings(std::string(file.bytes), name);
    if (kind_of(file.path) == Belonging::progress) stores.progress = parse_progress(std::string(file.bytes), name);
  }
  return stores;
}

}  // namespace

ImportSurvey survey_import(const PlayerFolders& folders, std::span<const ExportedFile> files) {
  read_stores(files);
  ImportSurvey survey;
  for (const ExportedFile& file : files) {
    const Belonging kind = kind_of(file.path);
    survey.records += kind == Belonging::record ? 1 : 0;
    survey.replays += file.path.ends_with(laps::kReplayExtension) ? 1 : 0;
    survey.courses += file.path.starts_with("data/courses/") && file.path.ends_with(".json") ? 1 : 0;
    survey.tiles += kind == Belonging::tile && file.path.find("/.") == std::string_view::npos ? 1 : 0;
    if (kind == Belonging::other && clashes(place_of(folders, file.path), file.bytes))
      survey.clashes.emplace_back(file.path.substr(file.path.find('/') + 1));
  }
  return survey;
}

Imported import_belongings(const PlayerFolders& folders, std::span<const ExportedFile> files, bool replace) {
  Imported stores = read_stores(files);
  for (const ExportedFile& file : files) {
    const Belonging kind = kind_of(file.path);
    const std::filesystem::path place = place_of(folders, file.path);
    if (kind == Belonging::tile) {
      if (!is_here(place)) io::write_atomically(place, file.bytes, io::Durability::kill);
    } else if (kind != Belonging::settings && kind != Belonging::progress) {
      import_file(place, file, replace);
    }
  }
  return stores;
}

Settings adopted_settings(Settings theirs, const Settings& ours, const PlayerFolders& folders) {
  theirs.full_screen = ours.full_screen;
  theirs.size_percent = ours.size_percent;
  theirs.tilt_steering = ours.tilt_steering;
  theirs.cache_mb = ours.cache_mb;
  theirs.keys.insert(ours.keys.begin(), ours.keys.end());
  if (!ours.site.empty()) theirs.site = ours.site;
  const auto is_missing_file = [](const std::string& value) { return value.starts_with('/') && !is_here(value); };
  for (std::string Settings::*car : {&Settings::car, &Settings::roam_car}) {
    if (is_missing_file(theirs.*car))
      theirs.*car = (folders.data / "cars" / std::filesystem::path(theirs.*car).filename()).string();
  }
  for (std::string Settings::*choice :
       {&Settings::car, &Settings::roam_car, &Settings::tiles, &Settings::map, &Settings::terrain}) {
    if (is_missing_file(theirs.*choice)) theirs.*choice = ours.*choice;
  }
  return theirs;
}

}  // namespace ortholap::app
