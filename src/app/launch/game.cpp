#include "app/launch/game.hpp"

#include <utility>

#include "app/launch/workshop.hpp"
#include "app/menu/waiting_screen.hpp"
#include "app/play/map_contact.hpp"
#include "app/request/sharing.hpp"
#include "app/screens/controls_card.hpp"
#include "app/screens/replay_screen.hpp"
#include "app/settings/settings_format.hpp"

namespace ortholap::app {

Game::Game(const Options& options, SettingsStore& store, FrameStats& frames)
    : options_(options),
      store_(store),
      frames_(frames),
      settings_(with_flags(store.values(), options)),
      settings_before_(settings_),
      sources_(options, settings_),
      seats_(settings_) {
  screens_.on_new_top = [this] { note_new_top(); };
  screens_.on_file_dropped = [this](const std::string& file) { open_file(file); };
  screens_.on_any_screen = [this](const Input& input) { return take_link_input(input); };
  open_first_screen();
  loop_.emplace(options_, settings_, screens_, seats_, feedback_, frames_);
}

void Game::open_first_screen() {
  if (options_.replay_file) {
    const std::shared_ptr<ReplayRun> run = open_replay(*options_.replay_file, options_.ghost_file);
    if (options_.seconds) run->stop_after(*options_.seconds);
    ReplayExits exits{.leave = [this] { go_home(); }};
    if (is_scripted(options_)) exits.at_end = [this] { screens_.quit(); };
    screens_.open(make_replay_screen(screens_, settings_, feedback_, run, make_presenter(*run, sources_), exits));
  } else if (names_a_log(options_, catalogue()) && !is_scripted(options_)) {
    go_home();
    open_file(*options_.course);
  } else if (names_a_run(options_)) {
    const Request request = command_line_request(options_, settings_, catalogue());
    begin(request, std::make_shared<Drive>(prepare_drive(request)));
  } else {
    go_home();
  }
}

double Game::frame() {
  const double frames_per_second = loop_->frame();
  save_changes();
  return frames_per_second;
}

void Game::save_changes() {
  if (settings_ != settings_before_) {
    copy_changes(settings_before_, settings_, store_.values());
    settings_before_ = settings_;
  }
  store_.save_changes();
  if (workshop_) workshop_->drafts.update();
  for (std::string& message : store_.take_messages()) screens_.notify(std::move(message));
  for (std::string& message : progress_.take_messages()) screens_.notify(std::move(message));
  for (std::string& message : seasons_.take_messages()) screens_.notify(std::move(message));
}

void Game::finish() {
  seasons_.save_race();
  feedback_.mixer.rest();
  const std::optional<draw::Canvas> last_frame = options_.screenshot_file ? std::optional(capture()) : std::nullopt;
  write_outputs(options_,
                {reported_.run.get(), reported_.presenter.get(), frames_, last_frame ? &*last_frame : nullptr});
}

void Game::note_new_top() {
  feedback_.mixer.rest();
  seats_.note_new_screen();
  seasons_.save_race();
  const ShownRun* shown = screens_.top().shown_run();
  if (shown != nullptr && (!reported_.run || dynamic_cast<Drive*>(shown->run.get()) != nullptr)) reported_ = *shown;
}

const course::Catalogue& Game::catalogue() {
  if (catalogues_.empty()) catalogues_.push_back(open_catalogue());
  return catalogues_.back();
}

const std::vector<course::Calendar>& Game::calendars() {
  if (!calendars_) calendars_ = course::load_calendars();
  return *calendars_;
}

void Game::start(const Request& request) {
  const auto drive = std::make_shared<std::shared_ptr<Drive>>();
  screens_.open(make_waiting_screen(
      screens_, request.course ? request.course->name : "Free roam",
      [drive, request] { *drive = std::make_shared<Drive>(prepare_drive(request)); },
      [this, drive, request] { begin(request, *drive); }));
}

void Game::begin(const Request& request, const std::shared_ptr<Drive>& drive) {
  // The address that opened the page stays as it is.
  PageLink::show_address(loop_ ? std::optional(query_for(request, *drive)) : std::nullopt,
                         request.course ? request.course->name : "Free roam");
  show_drive({drive, make_presenter(*drive, sources_), request});
  if (!settings_.controls_seen && !request.scripted && request.players == 1)
    screens_.open(make_controls_card(screens_, settings_, [this] { take_lesson(); }));
}

void Game::restart(ShownDrive shown, sim::Start start) {
  shown.request = with_preferences(std::move(shown.request), settings_);
  shown.request.start = start;
  shown.drive = std::make_shared<Drive>(prepare_restart(shown.drive->prepared(), shown.request), shown.drive.get());
  shown.presenter->cut();
  show_drive(shown);
}

void Game::show_drive(const ShownDrive& shown) {
  drive_query_ = query_for(shown.request, *shown.drive);
  const DriveAddOns add_ons = add_ons_for(shown);
  screens_.replace_all(
      std::make_unique<DriveScreen>(screens_, settings_, seats_, feedback_, shown, add_ons, exits_for(shown, add_ons)));
  connect_to_map(*shown.drive, *shown.presenter);
}

void Game::watch_file(const std::string& file) {
  const auto run = std::make_shared<std::shared_ptr<ReplayRun>>();
  screens_.open(make_waiting_screen(
      screens_, "Replay", [run, file] { *run = open_replay(file); }, [this, run] { watch(*run); }));
}

void Game::watch(std::shared_ptr<ReplayRun> run, std::shared_ptr<Presenter> presenter) {
  if (!presenter) presenter = make_presenter(*run, sources_);
  screens_.open(make_replay_screen(screens_, settings_, feedback_, std::move(run), std::move(presenter),
                                   {.leave = [this] { screens_.close_top(); }}));
}

}  // namespace ortholap::app
