#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "app/input/seats.hpp"
#include "app/launch/outputs.hpp"
#include "app/learn/study_exits.hpp"
#include "app/own_laps/pages.hpp"
#include "app/pages/course_choice.hpp"
#include "app/play/prepare.hpp"
#include "app/progress/progress_store.hpp"
#include "app/request/launcher.hpp"
#include "app/screens/drive_screen.hpp"
#include "app/season/season_flow.hpp"
#include "app/settings/settings_store.hpp"
#include "app/transfer/belongings.hpp"
#include "app/window/frame_loop.hpp"
#include "jobs/executor.hpp"
#include "logbook/logbook.hpp"

namespace ortholap::course {
struct StreetRoute;
}

namespace ortholap::app {

class EditSession;
struct DeskExits;
struct Workshop;

// The game in a window. It owns the parts and joins them, handing each screen what that one uses; no screen knows it.
// game.cpp starts runs, home_menu.cpp lists what the home page offers, and drive_menu.cpp what goes with a drive.
class Game final : public Launcher {
 public:
  // Opens what the options name, or else the menu, and then the window. Throws io::InputError and io::WorkError.
  Game(const Options& options, SettingsStore& store, FrameStats& frames);

  // Call it once a frame; it waits for nothing. Returns the frames a second that it would like.
  double frame();
  bool over() const { return screens_.quitting(); }
  const Screen& top_screen() const { return screens_.top(); }
  draw::Canvas capture() { return loop_->capture(); }
  // Writes the files that the options name.
  void finish();
  std::string report() const { return report_text({reported_.run.get(), reported_.presenter.get(), frames_}); }

  Request draft() const override { return menu_request(options_, settings_); }
  void start(const Request& request) override;
  void go_home() override;

 private:
  void open_first_screen();
  void note_new_top();
  void save_changes();
  const course::Catalogue& catalogue();
  void reload_catalogue() { catalogues_.push_back(open_catalogue()); }
  const std::vector<course::Calendar>& calendars();
  CourseChoice course_choice() { return {catalogue(), calendars(), progress_.values(), settings_}; }

  void begin(const Request& request, const std::shared_ptr<Drive>& drive);
  void show_drive(const ShownDrive& shown);
  void restart(ShownDrive shown, sim::Start start);
  // These open over the present screen. A presenter is made when none is given.
  void watch_file(const std::string& file);
  void watch(std::shared_ptr<ReplayRun> run, std::shared_ptr<Presenter> presenter = nullptr);

  std::vector<Row> home_rows();
  Row race_row();
  std::vector<Row> learning_rows();
  std::vector<Row> library_rows();
  Request time_trial_on(const course::Course& course) const;
  void start_after_photo_offer(const Request& request);
  std::unique_ptr<Screen> settings_page();

  // These are in ladder_menu.cpp.
  std::unique_ptr<Screen> ladder_page();
  void add_next_grand_prix_row(std::vector<Row>& rows);
  void take_step(const course::Course& course, LadderStep step);
  std::string progress_key(const course::Course& course, const track::Track& track);
  void take_lesson();
  void add_ladder_add_ons(DriveAddOns& add_ons, const ShownDrive& shown);

  DriveAddOns add_ons_for(const ShownDrive& shown);
  DriveExits exits_for(const ShownDrive& shown, const DriveAddOns& add_ons);
  std::unique_ptr<Screen> results_screen(const ShownDrive& shown, const DriveMenu& menu);
  SeasonHost season_host();
  void add_restart_rows(std::vector<Row>& rows, const ShownDrive& shown);
  void add_review_rows(std::vector<Row>& rows, const ShownDrive& shown);
  void add_leaving_rows(std::vector<Row>& rows, const ShownDrive& shown);
  std::vector<Row> with_quit_row(std::vector<Row> rows);

  // These are in friends_menu.cpp.
  Row for_players(int players, Row row);
  Row two_players_row();
  Row daily_row();
  void add_friends_add_ons(DriveAddOns& add_ons, const ShownDrive& shown);
  void add_friends_rows(std::vector<Row>& rows, const ShownDrive& shown);
  bool take_link_input(const Input& input);
  bool can_link(const Drive& drive);                           // it is a roam, or on a shipped course
  std::string query_for(Request request, const Drive& drive);  // empty for a drive that no link can start
  void copy_link(const std::string& query);
  void copy_challenge(const Run& run, const laps::Trace& lap);

  // These are in learning_menu.cpp.
  void add_learning_add_ons(DriveAddOns& add_ons, const ShownDrive& shown);
  StudyExits study_exits(const ShownDrive& shown);
  StudyExits study_exits(const std::optional<Request>& request);  // with no request, nothing can be practised
  void open_guide(const course::Course& course);
  std::unique_ptr<Screen> analysis_screen(const ShownDrive& shown);

  // These are in files_menu.cpp.
  void choose_file(FileWanted wanted);
  void open_file(const std::filesystem::path& file);  // of any kind that the game reads
  void open_log_or_course(const std::filesystem::path& file);
  void offer_course(const course::Course& course);
  void offer_replay(const std::filesystem::path& file);
  std::unique_ptr<Screen> transfer_page();
  void export_all(bool with_tiles);
  void offer_import(const std::filesystem::path& file);
  void finish_import(const Imported& imported, const PlayerFolders& folders, bool with_settings);

  // These are in atlas_menu.cpp. The map closes every other screen.
  void open_map();
  DeskExits desk_exits();
  void open_editor(std::shared_ptr<EditSession> session, bool shows_all);
  void make_course_of(const course::StreetRoute& route);
  void add_way_back(DriveAddOns& add_ons, const ShownDrive& shown);

  // These are in own_laps_menu.cpp.
  void show_logbook(const std::shared_ptr<logbook::Logbook>& book);
  std::optional<Request> drive_on(const logbook::Logbook& book) const;
  void race_logged_lap(const logbook::Logbook& book, std::size_t lap);
  void fit_car_to(const std::shared_ptr<logbook::Logbook>& book);

  const Options& options_;
  SettingsStore& store_;
  FrameStats& frames_;
  Settings settings_;  // in force: the store's under the flags. What the player changes here is saved
  Settings settings_before_;
  GroundSources sources_;
  Seats seats_;
  Feedback feedback_;
  std::list<course::Catalogue> catalogues_;           // the last is in force; open pages may still refer to the others
  jobs::Group log_jobs_{jobs::Priority::waiting, 4};  // outlives the screens, so that a cancel waits for nothing
  std::optional<std::vector<course::Calendar>> calendars_;
  ProgressStore progress_{default_progress_file()};
  std::shared_ptr<Workshop> workshop_;  // null until the map is first opened
  ShownRun reported_;                   // the last drive; with none, the first replay
  SeasonFlow seasons_{season_host()};
  std::string drive_query_;  // that starts the last drive again
  ScreenStack screens_;
  std::optional<FrameLoop> loop_;
};

}  // namespace ortholap::app
