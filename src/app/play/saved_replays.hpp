#pragma once

#include <ctime>
#include <filesystem>
#include <string>
#include <vector>

#include "laps/replay/replay.hpp"

// The replays that the player saves from the menus.
namespace ortholap::app {

struct SavedReplay {
  std::filesystem::path file;
  std::string title;  // the name that the player gave it, if any
  std::time_t saved = 0;
};

// What a replay holds, in words.
struct ReplaySummary {
  std::string course_id;  // empty for a free roam
  std::string course;
  std::string kind;  // "Time trial", "Race of 9 cars" or "Free roam"
  sim::CarPtr car;
  bool wet = false;
  std::string time;  // its best lap, or else how long it lasts
};

std::filesystem::path replays_dir();
// Under a new name made of the course and the time, which it returns.
std::filesystem::path keep_replay(const laps::Replay& replay);
std::vector<SavedReplay> saved_replays();  // the newest first
ReplaySummary summarise(const laps::Replay& replay);

// The title becomes the file's name. It never replaces another replay. Both throw, with the cause.
void rename_replay(SavedReplay& replay, const std::string& title);
void delete_replay(const SavedReplay& replay);

}  // namespace ortholap::app
