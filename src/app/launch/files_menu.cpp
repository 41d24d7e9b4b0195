
#include <fstream>
#include <utility>

#include <fmt/format.h>
#include "app/launch/game.hpp"
#include "app/menu/waiting_screen.hpp"
#include "app/own_laps/pages.hpp"
#include "app/own_laps/work_screen.hpp"
#include "app/pages/course_search.hpp"
#include "app/pages/pages.hpp"
#include "app/play/free_file.hpp"
#include "app/play/saved_replays.hpp"
#include "app/transfer/transfer_pages.hpp"
#include "course/import/importer.hpp"
#include "course/user_courses.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"
#include "laps/replay/replay_file.hpp"
#include "laps/store/package.hpp"

namespace ortholap::app {
namespace {

std::string opening_of(const std::filesystem::path& file) {
  std::string bytes(32, '\0');
  bytes.resize(
      static_cast<std::size_t>(std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)).gcount()));
  return bytes;
}

struct OpenedExport {
  std::string bytes;
  std::vector<ExportedFile> files;
  ImportSurvey survey;
  Imported imported;
};

}  // namespace

void Game::open_file(const std::filesystem::path& file) {
  const std::string opening = opening_of(file);
  if (is_export(opening) || file.extension() == kExportExtension) {
    offer_import(file);
  } else if (laps::is_package(opening, laps::kReplayPackage)) {
    offer_replay(file);
  } else {
    open_log_or_course(file);
  }
}

void Game::choose_file(FileWanted wanted) {
  if (screens_.can_pick_file() && wanted == FileWanted::an_export) return screens_.pick_file();
  screens_.open(make_file_page(screens_, wanted, [this](const std::filesystem::path& file) { open_file(file); }));
}

// Only a file's content tells a logged track from a drawn one, so what is no log gets its turn as a course.
void Game::open_log_or_course(const std::filesystem::path& file) {
  const auto book = std::make_shared<std::shared_ptr<logbook::Logbook>>();
  const auto imported = std::make_shared<course::Course>();
  const auto read = [book, imported, file, courses = catalogue()](const logbook::Progress& progress) {
    try {
      *book = std::make_shared<logbook::Logbook>(logbook::open_logbook(file, courses, std::nullopt, progress));
    } catch (const io::InputError& as_a_log) {
      std::optional<course::Survey> survey;
      try {
        survey = course::read_survey_file(file);
      } catch (const io::InputError&) {
        if (is_any(io::ascii_lower(file.extension().string()), {".json", ".geojson", ".osm"})) throw;
        throw io::InputError(as_a_log.what());
      }
      *imported = course::import_survey(*survey, {}).course;
    }
  };
  screens_.open(make_work_screen(screens_, log_jobs_, io::printable(file.filename().string()), read,
                                 [this, book, imported] { *book ? show_logbook(*book) : offer_course(*imported); }));
}

void Game::offer_course(const course::Course& course) {
  const auto keep = [this, course] {
    course::Course kept = course;
    course::add_user_course(kept);
    reload_catalogue();
    settings_.course = kept.id;
    go_home();
    screens_.notify(fmt::format("{} is now among your courses", course.name));
  };
  const auto drive = [this, course] { start(time_trial_on(course)); };
  screens_.open(make_rows_page(screens_, "A course", course.name, [keep, drive] {
    return std::vector<Row>{{.label = "Keep the course", .help = "Add it to your courses.", .activate = keep},
                            {.label = "Drive it once", .activate = drive}};
  }));
}

void Game::offer_replay(const std::filesystem::path& file) {
  const auto keep = [this, file] {
    keep_replay(laps::load_replay(file));
    screens_.close_top();
    screens_.notify("It is now among your replays");
  };
  screens_.open(make_rows_page(screens_, "A replay", io::printable(file.filename().string()), [this, file, keep] {
    return std::vector<Row>{{.label = "Watch", .activate = [this, file] { watch_file(file.string()); }},
                            {.label = "Its laps",
                             .help = "Analyse them, or race one as a ghost.",
                             .activate = [this, file] { open_log_or_course(file); }},
                            {.label = "Keep the replay", .help = "Add it to your library.", .activate = keep}};
  }));
}

std::unique_ptr<Screen> Game::transfer_page() {
  return make_transfer_page(
      screens_, [this](bool with_tiles) { export_all(with_tiles); }, [this] { choose_file(FileWanted::an_export); });
}

void Game::export_all(bool with_tiles) {
  const auto made = std::make_shared<Export>();
  const std::filesystem::path file = free_file(io::downloads_dir(), "ortholap-" + local_date(), kExportExtension);
  const auto write = [made, file, with_tiles, imagery = sources_.imagery(), settings = store_.values(),
                      progress = progress_.values()](const logbook::Progress& tell) {
    tell(0.2, "Gathering your files");
    *made = export_belongings(player_folders(imagery), settings, progress,
                              with_tiles ? exportable_caches(imagery) : std::vector<std::string>{});
    tell(0.8, "Saving");
    io::write_atomically(file, std::exchange(made->bytes, {}));
    std::error_code ignored;
    using std::filesystem::perms;
    std::filesystem::permissions(file, perms::owner_read | perms::owner_write, ignored);  // it may hold imagery keys
  };
  screens_.open(make_work_screen(screens_, log_jobs_, "Export", write, [this, made, file] {
    screens_.hand_over(file);
    if (made->tiles_left_out > 0) {
      screens_.notify(fmt::format("{}. There was no room for the {} tiles that you used longest ago", screens_.notice(),
                                  made->tiles_left_out));
    }
  }));
}

void Game::offer_import(const std::filesystem::path& file) {
  const auto opened = std::make_shared<OpenedExport>();
  const PlayerFolders folders = player_folders(sources_.imagery());
  const std::string name = io::printable(file.filename().string());
  const auto read = [opened, file, name, folders](const logbook::Progress& tell) {
    tell(0.3, "Reading the file");
    opened->bytes = io::read_file(file, kMaxExportBytes);
    opened->files = parse_export(opened->bytes, name);
    opened->survey = survey_import(folders, opened->files);
  };
  const auto start_import = [this, opened, folders](bool replace) {
    const auto write = [opened, folders, replace] {
      opened->imported = import_belongings(folders, opened->files, replace);
    };
    screens_.open(make_waiting_screen(screens_, "Import", write, [this, opened, folders, replace] {
      finish_import(opened->imported, folders, replace);
    }));
  };
  screens_.open(make_work_screen(screens_, log_jobs_, name, read, [this, name, opened, start_import] {
    screens_.open(make_import_page(screens_, name, opened->survey, start_import));
  }));
}

void Game::finish_import(const Imported& imported, const PlayerFolders& folders, bool with_settings) {
  progress_.add(imported.progress);
  if (with_settings && imported.settings) {
    store_.values() = adopted_settings(*imported.settings, store_.values(), folders);
    settings_before_ = settings_ = with_flags(store_.values(), options_);
  }
  reload_catalogue();
  seasons_.reload();
  workshop_.reset();  // its drafts are read when the map is next opened
  go_home();
  screens_.notify("The import is done");
}

}  // namespace ortholap::app
