#include "course/edit/draft_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <random>
#include <utility>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"
#include "io/warn.hpp"

namespace ortholap::course {
namespace {

constexpr std::size_t kMaxDraftBytes = 16 * io::kMebibyte;
constexpr auto kDraftRetry = std::chrono::seconds(2);

// Names sort by age.
std::string fresh_draft_name() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return fmt::format("{:016}-{:08x}.json", std::chrono::duration_cast<std::chrono::microseconds>(now).count(),
                     std::random_device{}());
}

void remove_if_unchanged(const std::filesystem::path& file, std::size_t hash) {
  if (std::filesystem::exists(file) && std::hash<std::string>{}(io::read_file(file, kMaxDraftBytes)) == hash)
    std::filesystem::remove(file);
}

}  // namespace

std::filesystem::path default_drafts_dir() { return io::data_dir() / "drafts"; }

DraftStore::DraftStore(std::filesystem::path folder) : folder_(std::move(folder)) { read_folder(); }

DraftStore::~DraftStore() {
  flush();
  if (!trouble_.empty()) io::warn("the last changes to a draft were not kept: " + trouble_);
}

void DraftStore::read_folder() {
  std::vector<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, no_folder)) {
    if (entry.path().extension() == ".json") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  for (const std::filesystem::path& file : files) {
    try {
      const std::string bytes = io::read_file(file, kMaxDraftBytes);
      Draft draft = parse_draft(bytes, file.string());
      const Key key = new_key();
      drafts_[key] = std::move(draft);
      files_[key] = {.inherited = file, .inherited_hash = std::hash<std::string>{}(bytes)};
    } catch (const io::InputError& error) {
      messages_.emplace_back(error.what());
    }
  }
}

void DraftStore::keep(Key key, Draft draft) {
  drafts_[key] = std::move(draft);
  if (files_[key].own.empty()) files_[key].own = folder_ / fresh_draft_name();
  behind_.insert(key);
}

void DraftStore::drop(Key key) {
  if (drafts_.erase(key) > 0) behind_.insert(key);
}

void DraftStore::carry_out(const Change& change) {
  if (change.draft) {
    io::write_atomically(change.files.own, draft_text(*change.draft));
  } else if (!change.files.own.empty()) {
    std::filesystem::remove(change.files.own);
  }
  if (!change.files.inherited.empty()) remove_if_unchanged(change.files.inherited, change.files.inherited_hash);
}

void DraftStore::start_writing() {
  std::vector<Change> changes;
  for (const Key key : std::exchange(behind_, {})) {
    const auto draft = drafts_.find(key);
    changes.push_back({key, draft == drafts_.end() ? std::nullopt : std::optional(draft->second), files_[key]});
  }
  if (changes.empty()) return;
  writing_.post([this, changes = std::move(changes)] {
    std::vector<Failure> failures;
    for (const Change& change : changes) {
      try {
        carry_out(change);
      } catch (const std::exception& error) {
        failures.push_back({change.key, error.what()});
      }
    }
    outcomes_.put(std::move(failures));
  });
}

void DraftStore::take_outcome() {
  for (const std::vector<Failure>& failures : outcomes_.take()) {
    trouble_ = failures.empty() ? "" : failures.front().cause;
    if (!failures.empty()) next_try_ = std::chrono::steady_clock::now() + kDraftRetry;
    for (const Failure& failure : failures) behind_.insert(failure.key);
  }
}

void DraftStore::update() {
  if (!writing_.idle()) return;
  take_outcome();
  if (std::chrono::steady_clock::now() >= next_try_) start_writing();
}

void DraftStore::flush() {
  writing_.finish();
  take_outcome();
  start_writing();
  writing_.finish();
  take_outcome();
}

std::vector<std::string> DraftStore::take_messages() { return std::exchange(messages_, {}); }

}  // namespace ortholap::course
