#include <random>
#include <utility>

#include "app/atlas/screens.hpp"
#include "app/editor/editor_screen.hpp"
#include "app/launch/game.hpp"
#include "app/launch/workshop.hpp"
#include "app/roam/roam_page.hpp"
#include "cars/garage.hpp"
#include "io/error.hpp"

namespace ortholap::app {
namespace {

constexpr double kFirstMapZoom = 15.0;

// Leads from a drive back to the map or the editor that started it.
class WayBack final : public DriveAddOn {
 public:
  WayBack(Workshop::Away away, std::function<void()> go) : away_(away), go_(std::move(go)) {}

  bool take(const Input& input) override {
    const bool asked = away_ == Workshop::Away::testing && input.pressed &&
                       (input.name == std::string("key:") + kTestDriveKey || input.name == "pad:leftstick");
    if (asked) go_();
    return asked || buttons_.take(input);
  }

  void draw(MenuCanvas& menu) override {
    if (away_ != Workshop::Away::testing) return;
    const Button back{kTestDriveKey, "Back to the editor", {}, go_};
    const double width = button_width(menu, back);
    buttons_.clear();
    buttons_.draw(menu, {14.0, menu.height() * 0.42, width, menu.target_height(34.0)}, back);
  }

  void add_rows(std::vector<Row>& rows) override {
    rows.push_back(
        {.label = away_ == Workshop::Away::from_map ? "Back to the map" : "Back to the editor", .activate = go_});
  }

 private:
  Workshop::Away away_;
  std::function<void()> go_;
  Buttons buttons_;
};

// As for a drive, a source from the settings that cannot be used gives painted ground and a message.
std::unique_ptr<view::FlatMap> open_flat_map(const GroundSources& sources, geo::Wpos place, ScreenStack& screens) {
  try {
    return std::make_unique<view::FlatMap>(sources.imagery(), place);
  } catch (const io::InputError& error) {
    if (!sources.from_settings()) throw;
    screens.notify(error.what());
    return std::make_unique<view::FlatMap>(tiles::ImageryOptions{.source = "paint"}, place);
  }
}

}  // namespace

void Game::open_map() {
  if (!workshop_) workshop_ = std::make_shared<Workshop>();
  if (!workshop_->view) {
    const auto& drafts = workshop_->drafts.drafts();
    const geo::Wpos place = !drafts.empty() ? drafts.begin()->second.place() : course_choice().selected().grid;
    workshop_->view = {{place, kFirstMapZoom, kDefaultSize}};
  }
  catalogue();  // opens it. The map closes the pages that refer to it, so it may then change in place
  const auto desk = std::make_shared<Desk>(DeskParts{screens_, settings_, workshop_->drafts, *workshop_->view,
                                                     [this]() -> course::Catalogue& { return catalogues_.back(); },
                                                     [this] { catalogues_.back() = open_catalogue(); }, desk_exits()},
                                           open_flat_map(sources_, workshop_->view->window.centre_place(), screens_));
  workshop_->desk = desk;
  screens_.replace_all(make_browse_screen(desk));
}

DeskExits Game::desk_exits() {
  const auto leave_for = [this](const Request& request) {
    const bool editing = workshop_->session.use_count() > 1;  // by its screen too
    workshop_->away = editing ? Workshop::Away::from_editor : Workshop::Away::from_map;
    start(request);
  };
  const auto race = [this, leave_for](const course::Course& course) {
    Request request = draft();
    request.course = course;
    request.start = sim::Start::grid;
    request.rivals = sim::kMaxRivals;
    request.laps = settings_.race_laps;
    request.difficulty = settings_.difficulty;
    if (!request.seed) request.seed = std::random_device{}();
    leave_for(request);
  };
  const auto edit_draft = [this](DraftKey key) {
    open_editor(std::make_shared<EditSession>(workshop_->drafts, key), true);
  };
  const auto edit = [this, edit_draft](const course::Course& course) {
    for (const auto& [key, kept] : workshop_->drafts.drafts()) {
      if (kept.course && kept.replaces == course.id) return edit_draft(key);
    }
    open_editor(std::make_shared<EditSession>(workshop_->drafts, course, is_users(catalogue(), course.id)), true);
  };
  return {.leave = [this] { go_home(); },
          .roam = [this, leave_for](geo::Wpos place) { leave_for(roam_request(*this, settings_, place)); },
          .time_trial = [this, leave_for](const course::Course& course) { leave_for(time_trial_on(course)); },
          .race = race,
          .edit = edit,
          .edit_draft = edit_draft};
}

void Game::open_editor(std::shared_ptr<EditSession> session, bool shows_all) {
  const auto test_drive = [this](const course::Course& course, std::optional<geo::Wpos> from) {
    Request request = draft();
    request.course = course;
    request.course->id = "draft";  // so that it touches no course's records
    request.at = from;
    request.start = from ? sim::Start::grid : sim::Start::flying;
    workshop_->away = Workshop::Away::testing;
    start(request);
  };
  workshop_->session = session;
  const sim::CarPtr car = draft().car;
  screens_.open(make_editor_screen(
      workshop_->desk.lock(),
      {std::move(session), car ? car : cars::shipped_car(cars::kDefaultCar), test_drive, shows_all}));
}

void Game::make_course_of(const course::StreetRoute& route) {
  if (route.problem) throw io::InputError(route.problem->words);
  open_map();
  screens_.open(make_building_screen(workshop_->desk.lock(), route, "", workshop_->drafts.new_key()));
}

void Game::add_way_back(DriveAddOns& add_ons, const ShownDrive& shown) {
  if (!workshop_ || workshop_->away == Workshop::Away::no) return;
  add_ons.insert(add_ons.begin(),
                 std::make_shared<WayBack>(workshop_->away, [this, drive = shown.drive, away = workshop_->away] {
                   drive->save_records();
                   open_map();
                   if (away != Workshop::Away::from_map) open_editor(workshop_->session, false);
                 }));
}

}  // namespace ortholap::app
