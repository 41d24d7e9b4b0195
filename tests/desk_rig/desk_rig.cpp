#include "desk_rig/desk_rig.hpp"

#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "app/atlas/screens.hpp"
#include "app/editor/editor_screen.hpp"
#include "cars/garage.hpp"
#include "io/folders.hpp"

namespace ortholap::test {
namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): no job runs while a rig is made or dropped
void set_data_home(const std::optional<std::string>& folder) {
  folder ? setenv("XDG_DATA_HOME", folder->c_str(), 1) : unsetenv("XDG_DATA_HOME");
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace

using Kind = app::Input::Kind;

DeskRig::DeskRig(const Sandbox& sandbox, const tiles::ImageryOptions& imagery, const view::MapWindow& window)
    : drafts(sandbox / "data/ortholap/drafts"),
      view_{window},
      display_(render::open_memory_display(window.size(), render::Renderer::cpu)),
      data_home_before_(io::environment_variable("XDG_DATA_HOME")) {
  set_data_home((sandbox / "data").string());
  catalogue = course::load_catalogue();
  settings.offline = imagery.offline;
  const app::DeskExits exits{.roam = [this](geo::Wpos place) { roamed_at = place; },
                             .race = [this](const course::Course& course) { raced = course; },
                             .edit = [this](const course::Course& course) { edit(course); },
                             .edit_draft =
                                 [this](app::DraftKey key) {
                                   session = std::make_shared<app::EditSession>(drafts, key);
                                   open_editor();
                                 }};
  desk = std::make_shared<app::Desk>(
      app::DeskParts{screens, settings, drafts, view_, [this]() -> course::Catalogue& { return catalogue; },
                     [this] { catalogue = course::load_catalogue(); }, exits},
      std::make_unique<view::FlatMap>(imagery, window.centre_place()));
  screens.open(app::make_browse_screen(desk));
  frame();
}

DeskRig::~DeskRig() { set_data_home(data_home_before_); }

void DeskRig::edit(const course::Course& course) {
  session = std::make_shared<app::EditSession>(drafts, course, app::is_users(catalogue, course.id));
  open_editor();
}

void DeskRig::open_editor() {
  const auto test_drive = [this](const course::Course& /*course*/, std::optional<geo::Wpos> from) {
    tested_from = from;
  };
  screens.open(app::make_editor_screen(desk, {session, cars::shipped_car(cars::kDefaultCar), test_drive}));
}

void DeskRig::frame() {
  jobs::Executor::current().run_ready(0.004);
  screens.update(1.0 / 60.0);
  drafts.update();
  const render::DrawList* backdrop = screens.top().backdrop(display_->size());
  screens.top().draw(display_->begin_frame({&backdrop, backdrop != nullptr ? 1U : 0U}));
}

void DeskRig::until(const std::function<bool()>& holds) {
  const auto start = std::chrono::steady_clock::now();
  for (frame(); !holds(); frame()) {
    if (std::chrono::steady_clock::now() > start + std::chrono::minutes(2))
      throw std::runtime_error("it did not come to pass. " + screens.notice());
    std::this_thread::sleep_for(std::chrono::milliseconds(15) + (std::chrono::steady_clock::now() - start) / 10);
  }
}

void DeskRig::until_streets_are_known() {
  frame();
  until([this] { return !desk->streets.busy(); });
}

void DeskRig::hold(const std::string& input, bool down) {
  screens.take({.kind = Kind::change, .name = input, .level = down ? 1.0 : 0.0, .pressed = down, .at = pointer_});
  frame();
}

void DeskRig::press(const std::string& input) {
  hold(input, true);
  hold(input, false);
}

void DeskRig::shortcut(char letter) {
  screens.take(
      {.kind = Kind::change, .name = "key:?", .level = 1.0, .pressed = true, .command = true, .letter = letter});
  frame();
}

void DeskRig::type(const std::string& text) {
  screens.take({.kind = Kind::text, .name = text});
  frame();
}

void DeskRig::point_at(draw::Point pixel) {
  screens.take({.kind = Kind::pointer, .at = pointer_ = pixel});
  frame();
}

void DeskRig::click(geo::Wpos place) {
  point_at(window().pixel_of(place));
  press("mouse:left");
}

void DeskRig::drag(geo::Wpos from, geo::Wpos to) {
  point_at(window().pixel_of(from));
  hold("mouse:left", true);
  point_at(window().pixel_of(to));
  hold("mouse:left", false);
}

}  // namespace ortholap::test
