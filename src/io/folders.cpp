#include "io/folders.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "io/error.hpp"
#include "io/files.hpp"
#include "platform/system.hpp"

namespace ortholap::io {
namespace fs = std::filesystem;
namespace {

using platform::program_dir;

// The checkout that this program was built in, unless it has been installed.
std::optional<fs::path> checkout_dir() {
  std::error_code ignored;
  const fs::path note = program_dir() / "checkout.txt";
  if (!fs::exists(note, ignored)) return std::nullopt;
  // A checkout that was moved or copied with its build folder has a note that is out of date.
  const fs::path above = program_dir().parent_path().parent_path();
  return fs::exists(above / "tiles_cache", ignored) ? above : fs::path(read_file(note, kMebibyte));
}

fs::path xdg_dir(const std::string& variable, const char* under_home) {
  // The XDG specification says to ignore a relative path.
  if (const fs::path set = environment_variable(variable).value_or(""); set.is_absolute()) return set / "ortholap";
  return home_dir() / under_home / "ortholap";
}

}  // namespace

std::string_view program_version() { return ORTHOLAP_VERSION; }

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

fs::path home_dir() { return environment_variable("HOME").value_or(environment_variable("USERPROFILE").value_or(".")); }

fs::path downloads_dir() {
  std::error_code ignored;
  return fs::is_directory(home_dir() / "Downloads", ignored) ? home_dir() / "Downloads" : home_dir();
}

fs::path config_dir() { return xdg_dir("XDG_CONFIG_HOME", ".config"); }

fs::path data_dir() { return xdg_dir("XDG_DATA_HOME", ".local/share"); }

fs::path default_tile_cache_dir() {
  const std::optional<fs::path> checkout = checkout_dir();
  return checkout ? *checkout / "tiles_cache" : xdg_dir("XDG_CACHE_HOME", ".cache") / "tiles";
}

fs::path shipped_file(std::string_view name) {
  fs::path file = (checkout_dir().value_or(program_dir() / ORTHOLAP_BIN_TO_DATA) / name).lexically_normal();
  if (std::error_code ignored; !fs::exists(file, ignored)) {
    throw WorkError(fmt::format("{}: missing; build or install Ortholap again", file.string()));
  }
  return file;
}

}  // namespace ortholap::io
