#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "app/menu/page.hpp"
#include "app/own_laps/pages.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFolderEntries = 2000;

struct FolderEntry {
  fs::path path;
  bool is_folder = false;
  fs::file_time_type changed;
  std::uintmax_t bytes = 0;
};

// A file of any other name can still be dropped or typed, since its content decides.
bool may_be(FileWanted wanted, const fs::path& file) {
  if (wanted == FileWanted::an_export) return file.extension() == ".ortholap";
  return is_any(io::ascii_lower(file.extension().string()),
                {".csv", ".tsv", ".txt", ".vbo", ".gpx", ".tcx", ".fit", ".nmea", ".log", ".zip", ".gz", ".kml", ".kmz",
                 ".json", ".geojson", ".osm", ".olr", ".record"});
}

// The files, newest first, and then the folders by name.
std::vector<FolderEntry> entries_of(const fs::path& folder, FileWanted wanted) {
  std::vector<FolderEntry> entries;
  std::error_code ignored;
  for (fs::directory_iterator each(folder, ignored);
       each != fs::directory_iterator() && entries.size() < kMaxFolderEntries; each.increment(ignored)) {
    const fs::path& path = each->path();
    if (path.filename().string().starts_with('.')) continue;
    if (each->is_directory(ignored)) {
      entries.push_back({path, true});
    } else if (may_be(wanted, path) && each->is_regular_file(ignored)) {
      entries.push_back({path, false, each->last_write_time(ignored), each->file_size(ignored)});
    }
  }
  std::sort(entries.begin(), entries.end(), [](const FolderEntry& a, const FolderEntry& b) {
    return std::tie(a.is_folder, b.changed, a.path) < std::tie(b.is_folder, a.changed, b.path);
  });
  return entries;
}

class FilePage final : public Page {
 public:
  FilePage(ScreenStack& screens, FileWanted wanted, std::function<void(const fs::path&)> open)
      : Page(screens, wanted == FileWanted::laps ? "Your own laps" : "Import",
             "Drop the file on the window, or choose it here"),
        wanted_(wanted),
        open_(std::move(open)) {
    if (!screens.can_pick_file()) enter(fs::absolute(io::downloads_dir()));
  }

 private:
  static constexpr int kFixedRows = 2;

  void enter(const fs::path& folder) {
    folder_ = folder.lexically_normal();
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    entries_ = entries_of(folder_, wanted_);
    list_.selected = entries_.empty() ? kFixedRows - 1 : kFixedRows;
  }

  void choose(const fs::path& path) {
    std::error_code ignored;
    fs::is_directory(path, ignored) ? enter(path) : open_(path);
  }

  void choose_typed() {
    const std::string text(io::trimmed(typed_));
    if (!text.empty()) choose(text.starts_with("~/") ? io::home_dir() / text.substr(2) : folder_ / text);
  }

  std::vector<Row> rows() override {
    if (screens_.can_pick_file()) return {{.label = "Choose a file", .activate = [this] { screens_.pick_file(); }}};
    std::vector<Row> made{{.label = "Path",
                           .value = "Type or paste a file or folder",
                           .activate = [this] { choose_typed(); },
                           .typed = &typed_},
                          {.label = "Up a folder", .value = io::printable(folder_.string()), .activate = [this] {
                             enter(folder_.parent_path());
                           }}};
    for (const FolderEntry& entry : entries_) {
      made.push_back({.label = io::printable(entry.path.filename().string()),
                      .value = entry.is_folder
                                   ? "Folder"
                                   : fmt::format("{:.1f} MB", std::max(0.1, static_cast<double>(entry.bytes) / 1e6)),
                      .activate = [this, path = entry.path] { choose(path); }});
    }
    return made;
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    if (wanted_ != FileWanted::laps) return Page::draw_panel(menu, area);
    draw_notes(menu, area, "From the track to the screen",
               {"See every lap of a day, learn where the time went, and practise against your own best in a car fitted "
                "to yours.",
                "CSV from RaceChrono, AiM, RaceBox, TrackAddict, Harry's LapTimer, MoTeC, Garage61, GoPro, FastF1 and "
                "OpenF1; VBO, GPX, TCX, NMEA and FIT; and this game's replays and courses.",
                "The file stays on this device."});
  }

  FileWanted wanted_;
  std::function<void(const fs::path&)> open_;
  fs::path folder_;
  std::vector<FolderEntry> entries_;
  std::string typed_;
};

}  // namespace

std::unique_ptr<Screen> make_file_page(ScreenStack& screens, FileWanted wanted,
                                       std::function<void(const fs::path&)> open) {
  return std::make_unique<FilePage>(screens, wanted, std::move(open));
}

}  // namespace ortholap::app
