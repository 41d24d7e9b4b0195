#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/progress/progress.hpp"
#include "app/settings/settings.hpp"
#include "app/transfer/export_file.hpp"
#include "tiles/options.hpp"

// Carrying what a player has to another computer or browser.
namespace ortholap::app {

struct PlayerFolders {
  std::filesystem::path config;
  std::filesystem::path data;
  std::filesystem::path tiles;
};

PlayerFolders player_folders(const tiles::ImageryOptions& imagery);

struct Export {
  std::string bytes;
  int tiles = 0;
  int tiles_left_out = 0;  // for want of room: those used longest ago
};

// The folders of the cache whose sources' terms allow an export.
std::vector<std::string> exportable_caches(const tiles::ImageryOptions& imagery);
// The settings and the progress are given, since their files may be a moment behind. Throws io::InputError for a file
// that cannot be read, and io::WorkError when there is too much.
Export export_belongings(const PlayerFolders& folders, const Settings& settings, const Progress& progress,
                         std::span<const std::string> caches);

// What an import would do.
struct ImportSurvey {
  int records = 0;
  int replays = 0;
  int courses = 0;
  int tiles = 0;
  std::vector<std::string> clashes;  // files that are here too, differ, and cannot be merged
};

// Also throws io::InputError for whatever import_belongings would refuse.
ImportSurvey survey_import(const PlayerFolders& folders, std::span<const ExportedFile> files);

// These two belong to stores in the running game, so they are handed back and not written.
struct Imported {
  std::optional<Settings> settings;
  Progress progress;
};

// Of two records or practice bests, the better stays. With `replace`, a file that clashes is renamed to
// NAME.before-import. Throws io::InputError and io::WorkError.
Imported import_belongings(const PlayerFolders& folders, std::span<const ExportedFile> files, bool replace);

// Another computer's settings, but for what only makes sense on this one.
Settings adopted_settings(Settings theirs, const Settings& ours, const PlayerFolders& folders);

}  // namespace ortholap::app
