#pragma once

#include <functional>
#include <memory>

#include "app/play/drive.hpp"
#include "app/screens/drive_add_on.hpp"
#include "season/qualifying.hpp"

namespace ortholap::app {

// The clock and the times so far. It calls `end` a moment after the players' last lap that could count.
std::shared_ptr<DriveAddOn> make_qualifying_board(season::Field field,
                                                  std::shared_ptr<const season::QualifyingSession> session,
                                                  std::shared_ptr<const Drive> drive, std::function<void()> end);

}  // namespace ortholap::app
