#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "app/progress/progress_format.hpp"
#include "app/settings/settings_format.hpp"
#include "app/transfer/belongings.hpp"
#include "io/folders.hpp"
#include "tiles/source/choice.hpp"
#include "tiles/source/source_list.hpp"
#include "tiles/store/cache.hpp"

namespace ortholap::app {
namespace {

namespace fs = std::filesystem;

// Locks, half-written files, what was set aside, and what the caller gives afresh.
bool stays_behind(const std::string& path) {
  const std::string name = fs::path(path).filename().string();
  return name == "lock" || name.ends_with(".lock") || name.ends_with(io::kTemporarySuffix) ||
         name.find(".before-import") != std::string::npos || path.starts_with("config/settings.json") ||
         path.starts_with("data/progress.json");
}

void add_file(ExportWriter& writer, const std::string& path, const fs::path& file) {
  if (!is_exportable_path(path)) throw io::InputError(file.string() + ": this name cannot be exported; rename it");
  writer.add({path, io::read_file(file, kMaxExportBytes)});
}

void add_folder(ExportWriter& writer, const std::string& root, const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, no_folder)) {
    if (entry.is_regular_file()) files.insert(entry.path());
  }
  for (const fs::path& file : files) {
    const std::string path = root + file.lexically_relative(folder).generic_string();
    if (!stays_behind(path)) add_file(writer, path, file);
  }
}

void add_tiles(ExportWriter& writer, const fs::path& folder, std::span<const std::string> caches, Export& made) {
  std::vector<tiles::StoredFiles> stored;
  for (const std::string& name : caches) {
    const std::vector<tiles::StoredFiles> more = tiles::Cache(folder / name).stored_files();
    stored.insert(stored.end(), more.begin(), more.end());
  }
  std::sort(stored.begin(), stored.end(), [](const auto& a, const auto& b) { return a.used_at > b.used_at; });
  for (const tiles::StoredFiles& tile : stored) {
    const int count = tile.files.size() > 1 ? 1 : 0;
    if (!writer.has_room_for(tile.files.size(), tile.bytes)) {
      made.tiles_left_out += count;
      continue;
    }
    try {
      for (const fs::path& file : tile.files)
        add_file(writer, "tiles/" + file.lexically_relative(folder).generic_string(), file);
      made.tiles += count;
    } catch (const io::InputError&) {
      continue;  // the cache was trimmed meanwhile
    }
  }
}

}  // namespace

PlayerFolders player_folders(const tiles::ImageryOptions& imagery) {
  return {io::config_dir(), io::data_dir(),
          imagery.cache_dir.empty() ? io::default_tile_cache_dir() : imagery.cache_dir};
}

std::vector<std::string> exportable_caches(const tiles::ImageryOptions& imagery) {
  std::vector<tiles::Source> sources = tiles::load_source_list().sources;
  for (const tiles::Layer layer : {tiles::Layer::photo, tiles::Layer::map, tiles::Layer::terrain}) {
    const std::vector<tiles::Source> chosen = tiles::choose_sources(imagery, layer);
    sources.insert(sources.end(), chosen.begin(), chosen.end());
  }
  std::set<std::string> names;
  for (const tiles::Source& source : sources) {
    if (source.terms.prefetch && !source.terms.as_played_only && !source.is_local()) names.insert(source.cache_name);
  }
  return {names.begin(), names.end()};
}

Export export_belongings(const PlayerFolders& folders, const Settings& settings, const Progress& progress,
                         std::span<const std::string> caches) {
  ExportWriter writer;
  writer.add({"config/settings.json", settings_text(settings)});
  writer.add({"data/progress.json", progress_text(progress)});
  add_folder(writer, "config/", folders.config);
  add_folder(writer, "data/", folders.data);
  Export made;
  add_tiles(writer, folders.tiles, caches, made);
  made.bytes = std::move(writer).finish();
  return made;
}

}  // namespace ortholap::app
