#pragma once

#include <string>

#include "app/settings/settings.hpp"
#include "io/error.hpp"

namespace ortholap::app {

inline constexpr int kSettingsVersion = 1;

class NewerSettings : public io::InputError {
 public:
  using io::InputError::InputError;
};

// A field that is absent keeps its default. Throws io::InputError, or NewerSettings for a later version's file.
Settings parse_settings(std::string bytes, const std::string& file_name);
std::string settings_text(const Settings& settings);

// Only the fields, keys and bindings that differ between the two. That is how a setting that a flag overrides stays
// unsaved, and how two open games keep each other's changes.
void copy_changes(const Settings& before, const Settings& after, Settings& to);

}  // namespace ortholap::app
