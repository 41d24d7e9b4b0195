#include "app/transfer/transfer_pages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "app/menu/page.hpp"
#include "app/play/wording.hpp"

namespace ortholap::app {
namespace {

class TransferPage final : public Page {
 public:
  TransferPage(ScreenStack& screens, std::function<void(bool)> start_export, std::function<void()> choose_file)
      : Page(screens, "Export and import"),
        start_export_(std::move(start_export)),
        choose_file_(std::move(choose_file)) {}

 private:
  std::vector<Row> rows() override {
    return {{.label = "Export",
             .help = "Save all that is yours as one file.",
             .activate = [this] { start_export_(with_tiles_); }},
            switch_row("With the ground", "The stored photos and map, where their terms allow it.", with_tiles_),
            {.label = "Import", .help = "Choose such a file, or drop it on the window.", .activate = choose_file_}};
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    draw_notes(menu, area, "Take it all with you",
               {"An export holds your settings, records, progress, seasons, replays, courses and cars. Import it in "
                "another browser, or in the desktop game.",
                "It also holds any keys that you entered for photos, so keep it to yourself."});
  }

  std::function<void(bool)> start_export_;
  std::function<void()> choose_file_;
  bool with_tiles_ = true;
};

class ImportPage final : public Page {
 public:
  ImportPage(ScreenStack& screens, const std::string& file_name, ImportSurvey survey,
             std::function<void(bool)> start_import)
      : Page(screens, "Import", file_name), survey_(std::move(survey)), start_import_(std::move(start_import)) {}

 private:
  std::vector<Row> rows() override {
    return {{.label = "Import all",
             .help = "Its settings and files take the place of yours.",
             .activate = [this] { start_import_(true); }},
            {.label = "Only add what is new",
             .help = "Your settings and files stay as they are.",
             .activate = [this] { start_import_(false); }},
            {.label = "Cancel", .activate = [this] { screens_.close_top(); }}};
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    constexpr std::size_t kMostNamed = 4;
    std::vector<std::string> notes{fmt::format("Settings and progress, {}, {}, {} and {}.",
                                               counted(survey_.records, "record"), counted(survey_.replays, "replay"),
                                               counted(survey_.courses, "course"), counted(survey_.tiles, "tile")),
                                   "Either way, the better of two records stays, and no medal is lost."};
    if (const std::span<const std::string> clashes = survey_.clashes; !clashes.empty()) {
      notes.push_back(fmt::format(
          "You have another version of {}{}.", fmt::join(clashes.first(std::min(clashes.size(), kMostNamed)), ", "),
          clashes.size() > kMostNamed ? fmt::format(" and {} more", clashes.size() - kMostNamed) : ""));
    }
    draw_notes(menu, area, "What it holds", notes);
  }

  ImportSurvey survey_;
  std::function<void(bool)> start_import_;
};

}  // namespace

std::unique_ptr<Screen> make_transfer_page(ScreenStack& screens, std::function<void(bool with_tiles)> start_export,
                                           std::function<void()> choose_file) {
  return std::make_unique<TransferPage>(screens, std::move(start_export), std::move(choose_file));
}

std::unique_ptr<Screen> make_import_page(ScreenStack& screens, const std::string& file_name, ImportSurvey survey,
                                         std::function<void(bool replace)> start_import) {
  return std::make_unique<ImportPage>(screens, file_name, std::move(survey), std::move(start_import));
}

}  // namespace ortholap::app
