#pragma once

#include <functional>
#include <memory>

#include "app/screens/drive_screen.hpp"

// Every page of the menus. Each has a file of its name.
namespace ortholap::app {

std::unique_ptr<Screen> make_home_page(Game& game);
std::unique_ptr<Screen> make_courses_page(Game& game);
std::unique_ptr<Screen> make_race_page(Game& game);
std::unique_ptr<Screen> make_roam_page(Game& game);
std::unique_ptr<Screen> make_replays_page(Game& game);
std::unique_ptr<Screen> make_settings_page(Game& game);
std::unique_ptr<Screen> make_imagery_page(Game& game);
std::unique_ptr<Screen> make_bindings_page(Game& game);

// With `drive`, it is an offer before the start, and that starts the drive. Without, it begins to load at once.
std::unique_ptr<Screen> make_download_page(Game& game, const course::Course& course, std::function<void()> drive);

std::unique_ptr<Screen> make_pause_page(Game& game, Outing outing);
std::unique_ptr<Screen> make_results_page(Game& game, Outing outing);

}  // namespace ortholap::app
