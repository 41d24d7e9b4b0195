#include "app/pages/page.hpp"
#include "app/pages/pages.hpp"
#include "app/play/saved_replays.hpp"
#include "app/screens/replay_screen.hpp"
#include "laps/replay_file.hpp"

namespace ortholap::app {
namespace {

class ReplaysPage final : public Page {
 public:
  explicit ReplaysPage(Game& game) : Page(game, "Replays") {}

 private:
  std::vector<Row> rows() override {
    std::vector<Row> made;
    for (const std::filesystem::path& file : files_) {
      std::string name = file.stem().string();
      std::replace(name.begin(), name.end(), '_', ' ');
      made.push_back(link_row(name, "", [file](Game& game) {
        return make_replay_screen(game, std::make_shared<ReplayRun>(laps::load_replay(file)), nullptr,
                                  ReplayExit::back);
      }));
    }
    if (made.empty()) made.push_back({.label = "None saved yet", .activate = [this] { game_.close_top(); }});
    return made;
  }

  void draw_panel(Sheet& sheet, draw::Rect area) override {
    draw_notes(
        sheet, area, "Keep a run",
        {"Pause a drive, or finish a race, and choose Save the replay. The files are in " + replays_dir().string(),
         "To race a friend's lap, start the game with --ghost and their file."});
  }

  std::vector<std::filesystem::path> files_ = saved_replays();
};

}  // namespace

std::unique_ptr<Screen> make_replays_page(Game& game) { return std::make_unique<ReplaysPage>(game); }

}  // namespace ortholap::app
