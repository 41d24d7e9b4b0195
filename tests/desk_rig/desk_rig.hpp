#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/atlas/desk.hpp"
#include "app/editor/session.hpp"
#include "render/display.hpp"
#include "support/sandbox.hpp"

namespace ortholap::test {

// The map's screens with no window: inputs go in, and frames are drawn into memory on the CPU. While it lives, the
// user's data folder is in the sandbox.
class DeskRig {
 public:
  DeskRig(const Sandbox& sandbox, const tiles::ImageryOptions& imagery, const view::MapWindow& window);
  DeskRig(const DeskRig&) = delete;
  DeskRig& operator=(const DeskRig&) = delete;
  ~DeskRig();

  void frame();
  // Runs frames, ever more seldom, until that holds. Throws std::runtime_error after two minutes.
  void until(const std::function<bool()>& holds);
  void until_streets_are_known();

  // Each is followed by a frame.
  void press(const std::string& input);  // and release
  void shortcut(char letter);
  void type(const std::string& text);
  void hold(const std::string& input, bool down);
  void point_at(draw::Point pixel);
  void click(geo::Wpos place);
  void drag(geo::Wpos from, geo::Wpos to);

  void edit(const course::Course& course);
  view::MapWindow& window() { return view_.window; }
  draw::Canvas picture() { return display_->capture(); }

  app::Settings settings;
  course::Catalogue catalogue;
  course::DraftStore drafts;
  std::shared_ptr<app::EditSession> session;
  // Where the screens last asked to go.
  std::optional<geo::Wpos> roamed_at;
  std::optional<geo::Wpos> tested_from;
  std::optional<course::Course> raced;

 private:
  void open_editor();

  app::MapBookmark view_;
  std::unique_ptr<render::Display> display_;
  draw::Point pointer_;
  std::optional<std::string> data_home_before_;

 public:
  app::ScreenStack screens;
  app::DeskPtr desk;
};

}  // namespace ortholap::test
