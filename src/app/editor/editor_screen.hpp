#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/atlas/desk.hpp"
#include "app/editor/session.hpp"
#include "sim/car/car_spec.hpp"

namespace ortholap::app {

inline constexpr const char* kTestDriveKey = "G";

struct EditorSetup {
  std::shared_ptr<EditSession> session;
  sim::CarPtr car;  // of the ideal lap
  // From that place on the road, or with none a flying lap.
  std::function<void(const course::Course&, std::optional<geo::Wpos>)> test_drive;
  bool shows_all = true;  // at first, in place of what the map last showed
};

std::unique_ptr<Screen> make_editor_screen(const DeskPtr& desk, EditorSetup setup);

}  // namespace ortholap::app
