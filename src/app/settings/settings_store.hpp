#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/settings/settings.hpp"
#include "jobs/executor.hpp"

namespace ortholap::app {

// The settings and their file. Trouble with the file never stops the game: it is a warning and a message.
class SettingsStore {
 public:
  // A damaged file is set aside. One that cannot be moved, or that a later version wrote, is never written over.
  explicit SettingsStore(std::filesystem::path file);
  SettingsStore(const SettingsStore&) = delete;
  SettingsStore& operator=(const SettingsStore&) = delete;
  ~SettingsStore();  // saves what is left

  Settings& values() { return values_; }

  // Starts a save in the background if anything has changed. Cheap enough for every frame.
  void save_changes();
  std::vector<std::string> take_messages();

 private:
  std::optional<Settings> load(std::vector<std::string>& messages) const;
  void merge_into_file();
  void finish_saving();
  void report(const std::string& message);

  std::filesystem::path file_;
  Settings values_;
  // These three belong to the save while one is under way.
  Settings posted_;
  Settings saved_;
  std::vector<std::string> saving_messages_;
  bool may_write_ = true;
  std::vector<std::string> messages_;
  jobs::Group saving_{jobs::Priority::waiting};
};

}  // namespace ortholap::app
