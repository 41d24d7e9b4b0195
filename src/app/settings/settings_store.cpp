#include "app/settings/settings_store.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/settings/settings_format.hpp"
#include "io/files.hpp"
#include "io/warn.hpp"

namespace ortholap::app {

SettingsStore::SettingsStore(std::filesystem::path file) : file_(std::move(file)) {
  try {
    values_ = load(messages_).value_or(Settings{});
    for (const std::string& message : messages_) io::warn(message);
  } catch (const std::exception& error) {
    may_write_ = false;
    report(fmt::format("{}. The default settings are in use, and are not saved", error.what()));
  }
  posted_ = saved_ = values_;
}

SettingsStore::~SettingsStore() {
  finish_saving();
  posted_ = saved_;  // a save that failed gets one more try
  save_changes();
  finish_saving();
}

std::optional<Settings> SettingsStore::load(std::vector<std::string>& messages) const {
  if (std::error_code ignored; !std::filesystem::exists(file_, ignored)) return std::nullopt;
  std::string bytes = io::read_file(file_, io::kMebibyte);
  try {
    return parse_settings(std::move(bytes), file_.string());
  } catch (const NewerSettings&) {
    throw;
  } catch (const io::InputError& error) {
    const std::filesystem::path aside = io::set_aside(file_);
    messages.push_back(
        fmt::format("Damaged settings were set aside as {}. {}", aside.filename().string(), error.what()));
    return std::nullopt;
  }
}

void SettingsStore::save_changes() {
  if (!saving_.idle()) return;
  finish_saving();
  if (!may_write_ || values_ == posted_) return;
  posted_ = values_;
  saving_.post([this] { merge_into_file(); });
}

// Another open game may have saved meanwhile, so only this one's changes go into what the file holds now.
void SettingsStore::merge_into_file() {
  namespace fs = std::filesystem;
  const io::FileLock lock(file_.string() + ".lock");
  Settings merged = load(saving_messages_).value_or(saved_);
  copy_changes(saved_, posted_, merged);
  io::write_atomically(file_, settings_text(merged));
  std::error_code ignored;
  fs::permissions(file_, fs::perms::owner_read | fs::perms::owner_write, ignored);  // it may hold imagery keys
  saved_ = posted_;
}

void SettingsStore::finish_saving() {
  try {
    saving_.wait();
  } catch (const std::exception& error) {
    report(error.what());
  }
  for (const std::string& message : std::exchange(saving_messages_, {})) report(message);
}

void SettingsStore::report(const std::string& message) {
  io::warn(message);
  messages_.push_back(message);
}

std::vector<std::string> SettingsStore::take_messages() { return std::exchange(messages_, {}); }

}  // namespace ortholap::app
