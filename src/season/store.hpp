#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/executor.hpp"
#include "jobs/inbox.hpp"
#include "laps/replay/replay.hpp"
#include "season/season.hpp"

namespace ortholap::season {

// One season and its files: NAME.json, its twin NAME.json.backup, and NAME.race for a race that was left unfinished.
// A season that another game saved in the meantime goes to NAME.json.other, and is not written over.
// Each is replaced whole or not at all. Trouble never stops the game: it is a warning and a message.
class Store {
 public:
  // A damaged file is set aside, and its twin is used. One that a later version wrote is never written over.
  explicit Store(std::filesystem::path file);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();  // waits for the saves, and tries a failed one once more

  const std::optional<Season>& season() const { return season_; }
  // Takes up what another game has saved meanwhile, unless this one has something unsaved.
  void reload();

  // These save off this thread. A race is forgotten once its session is no longer the next.
  void keep(Season season);
  void keep_race(laps::Replay so_far);
  void forget_race();

  bool has_race() const { return has_race_; }
  // The next session as far as it was driven. Null with none, and with a message when its file is of no use.
  // It may read the disk, so a job may call it while the owner leaves the store alone.
  std::shared_ptr<const laps::Replay> read_race();

  std::vector<std::string> take_messages() { return messages_.take(); }

 private:
  std::optional<std::uint64_t> next_seed() const;
  void load();
  void save_race();
  void keep_other_games_season();
  void write_pending();
  void report(const std::string& message);

  std::filesystem::path file_;
  std::filesystem::path backup_;
  std::filesystem::path race_file_;
  std::optional<Season> season_;
  bool has_race_ = false;
  std::shared_ptr<const laps::Replay> race_;  // if this game kept it

  // While a save is under way, only its job touches these.
  std::string refusal_;     // why the files must be left alone
  std::string known_text_;  // what the file held when this game last read or wrote it
  std::optional<std::string> pending_text_;
  std::optional<std::shared_ptr<const laps::Replay>> pending_race_;  // null: its file is to go

  jobs::Inbox<std::string> messages_;
  jobs::Group saving_{jobs::Priority::waiting};
};

}  // namespace ortholap::season
