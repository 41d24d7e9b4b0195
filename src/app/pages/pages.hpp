#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/menu/page.hpp"
#include "app/pages/course_choice.hpp"
#include "app/request/ground_sources.hpp"
#include "app/request/launcher.hpp"

// The pages of the menus. Each has a file of its name.
namespace ortholap::app {

std::unique_ptr<Screen> make_home_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                       RowMaker rows);
// A page like the home page, with a title and a way back.
std::unique_ptr<Screen> make_course_menu(ScreenStack& screens, const std::string& title, CourseChoice choice,
                                         const GroundSources& sources, RowMaker rows);
// With `take`, the course that is picked goes there, and does not become the chosen one.
std::unique_ptr<Screen> make_courses_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                          std::function<void(const course::Course&)> take = {});
std::unique_ptr<Screen> make_driver_page(ScreenStack& screens, Settings& settings);
std::unique_ptr<Screen> make_race_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                       const Launcher& launcher, std::function<void(const Request&)> start);
std::unique_ptr<Screen> make_replays_page(ScreenStack& screens, const course::Catalogue& catalogue, Launcher& launcher,
                                          std::function<void(const std::string& file)> watch);
std::unique_ptr<Screen> make_settings_page(ScreenStack& screens, Settings& settings);
std::unique_ptr<Screen> make_imagery_page(ScreenStack& screens, Settings& settings);
std::unique_ptr<Screen> make_bindings_page(ScreenStack& screens, Settings& settings);

// With `drive`, it is an offer before the start, and that starts the drive. Without, it begins to load at once.
std::unique_ptr<Screen> make_download_page(ScreenStack& screens, const GroundSources& sources,
                                           const course::Course& course, std::function<void()> drive);

}  // namespace ortholap::app
