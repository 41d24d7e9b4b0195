#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "course/edit/draft.hpp"
#include "jobs/executor.hpp"
#include "jobs/inbox.hpp"

namespace ortholap::course {

std::filesystem::path default_drafts_dir();

// The drafts, each in a file that follows it within moments. A file is replaced whole or not at all, and a write that
// fails is tried until it succeeds. No two programs write one file, so neither can lose the other's work.
class DraftStore {
 public:
  using Key = int;

  // Reads the drafts that are there. One that is damaged stays where it is.
  explicit DraftStore(std::filesystem::path folder);
  DraftStore(const DraftStore&) = delete;
  DraftStore& operator=(const DraftStore&) = delete;
  ~DraftStore();

  const std::map<Key, Draft, std::greater<>>& drafts() const { return drafts_; }  // the newest first
  Key new_key() { return next_key_++; }
  void keep(Key key, Draft draft);
  void drop(Key key);

  // Once a frame.
  void update();
  // Waits for the files to follow, or to fail once more.
  void flush();
  const std::string& trouble() const { return trouble_; }  // why a draft is not on the disk; empty when all are
  std::vector<std::string> take_messages();                // one for each damaged file

 private:
  struct Files {
    std::filesystem::path own;
    std::filesystem::path inherited;  // from another run; it goes once `own` is written
    std::size_t inherited_hash = 0;   // as it was read: if that run has written it since, it stays
  };
  struct Change {
    Key key = 0;
    std::optional<Draft> draft;
    Files files;
  };
  struct Failure {
    Key key = 0;
    std::string cause;
  };

  void read_folder();
  void start_writing();
  void take_outcome();
  static void carry_out(const Change& change);

  std::filesystem::path folder_;
  std::map<Key, Draft, std::greater<>> drafts_;
  std::map<Key, Files> files_;
  std::set<Key> behind_;  // those whose files have yet to follow
  Key next_key_ = 1;
  std::chrono::steady_clock::time_point next_try_;
  std::string trouble_;
  std::vector<std::string> messages_;
  jobs::Inbox<std::vector<Failure>> outcomes_;
  jobs::Group writing_{jobs::Priority::waiting};
};

}  // namespace ortholap::course
