#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "app/atlas/desk.hpp"
#include "app/editor/session.hpp"

namespace ortholap::app {

// What the map and the editor leave behind while a drive has the screen.
struct Workshop {
  enum class Away : std::uint8_t { no, from_map, from_editor, testing };

  course::DraftStore drafts{course::default_drafts_dir()};
  std::optional<MapBookmark> view;
  std::weak_ptr<Desk> desk;  // its screens own it
  std::shared_ptr<EditSession> session;
  Away away = Away::no;
};

}  // namespace ortholap::app
