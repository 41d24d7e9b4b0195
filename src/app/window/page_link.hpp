#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/input/input.hpp"
#include "app/menu/screen_stack.hpp"
#include "app/settings/settings.hpp"

namespace ortholap::app {

// The game's end of the talk with the web page round it. web/site/messages.d.ts lists what either may say.
class PageLink {
 public:
  // Has the page copy, download and pick files for the screens.
  PageLink(ScreenStack& screens, Settings& settings);

  // What the page has sent since the last call. `touch` is set when it says that the screen is a touch screen.
  std::vector<Input> poll(bool& touch);
  // Tells the page of any change. The text field is in shares of the frame.
  void show_state(const std::optional<draw::Rect>& field);
  // `query` starts the same run again; it is empty in the menus. With nothing, only the title changes.
  static void show_address(const std::optional<std::string>& query, const std::string& title);
  static void show_licences();

 private:
  ScreenStack& screens_;
  Settings& settings_;
  std::string told_;
};

}  // namespace ortholap::app
