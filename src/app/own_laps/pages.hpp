#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

#include "app/learn/analysis_screen.hpp"
#include "app/menu/screen_stack.hpp"
#include "logbook/car_fit.hpp"

// The pages for a driver's own laps: choosing the file, what it holds, and the car that was fitted to it.
namespace ortholap::app {

enum class FileWanted : std::uint8_t { laps, an_export };

// Walks the folders from the player's downloads, or takes a typed path. A browser has its own picker.
std::unique_ptr<Screen> make_file_page(ScreenStack& screens, FileWanted wanted,
                                       std::function<void(const std::filesystem::path&)> open);

// What can be done with a file's laps, each given by its index. They may throw, and the player is told.
struct LogbookExits {
  std::function<void(std::size_t lap, std::size_t reference)> analyse;
  std::function<void(std::size_t lap)> watch;
  std::function<void(std::size_t lap)> race;
  std::function<void()> keep_course;
  std::function<void()> fit_car;
  std::function<void()> leave;
};

// The track on its ground, and the table of laps. `ground` is asked for a picture when the track has a place on Earth.
std::unique_ptr<Screen> make_logbook_screen(std::shared_ptr<const logbook::Logbook> book, bool mph,
                                            const std::function<std::shared_ptr<Presenter>(const Run&)>& ground,
                                            LogbookExits exits);

// `race` may be empty.
std::unique_ptr<Screen> make_fitted_car_page(ScreenStack& screens, logbook::CarFit fit,
                                             const std::filesystem::path& saved_as, std::function<void()> race);

}  // namespace ortholap::app
