#pragma once

#include <memory>
#include <optional>

#include "app/launch/options.hpp"
#include "app/play/drive.hpp"
#include "app/play/presenter.hpp"
#include "app/play/replay_run.hpp"
#include "app/settings/settings.hpp"
#include "course/catalogue.hpp"

// What to play and how to show it, from the options first and the settings second. All throw io::InputError.
namespace ortholap::app {

// Warns of each user course that is broken.
course::Catalogue open_catalogue();

// The course that the options name; else none if they name a place to roam; else the first.
std::optional<course::Course> chosen_course(const Options& options, const course::Catalogue& catalogue);

DriveRequest drive_request(const std::optional<course::Course>& course, const Options& options,
                           const Settings& settings);
// The part of a request that the player may change between restarts.
void apply_preferences(DriveRequest& request, const Options& options, const Settings& settings);
std::shared_ptr<ReplayRun> open_replay(const Options& options);

tiles::ImageryOptions imagery_options(const Options& options, const Settings& settings);
// A source from the settings that cannot be used gives painted ground and a message; one from --tiles is an error.
std::shared_ptr<Presenter> make_presenter(const Run& run, const Options& options, const Settings& settings);
Look look_for(const Options& options, const Settings& settings, draw::Size size);

}  // namespace ortholap::app
