#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/menu/page.hpp"
#include "app/settings/settings.hpp"

namespace ortholap::app {

// What a place is wanted for.
struct PlacePurpose {
  std::string title;
  std::string subtitle;
  std::string verb;
  std::string note;  // a paragraph of the panel; may be empty
  RowMaker choices;  // may be empty
  std::function<void(const NamedPlace&)> go;
  bool at_once = false;  // what is typed already is looked for
};

// A place by its name or its coordinates, or one of the recent ones.
std::unique_ptr<Screen> make_place_page(ScreenStack& screens, Settings& settings, PlacePurpose purpose);

std::string coordinates_text(geo::Wpos place);

}  // namespace ortholap::app
