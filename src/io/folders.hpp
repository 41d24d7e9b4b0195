#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace ortholap::io {

std::string_view program_version();

// Nothing when the variable is unset or empty.
std::optional<std::string> environment_variable(const std::string& name);

std::filesystem::path config_dir();  // $XDG_CONFIG_HOME/ortholap: settings and the user's sources
std::filesystem::path data_dir();    // $XDG_DATA_HOME/ortholap: the user's courses, records and replays
std::filesystem::path home_dir();
std::filesystem::path downloads_dir();  // ~/Downloads, or else the home folder
inline std::filesystem::path settings_file() { return config_dir() / "settings.json"; }

// tiles_cache/ for a program built in a checkout; $XDG_CACHE_HOME/ortholap/tiles once installed.
std::filesystem::path default_tile_cache_dir();

// A file that comes with the game, such as "courses.json": at the top of a checkout, or in share/ortholap.
// Throws WorkError when it is in neither.
std::filesystem::path shipped_file(std::string_view name);

}  // namespace ortholap::io
