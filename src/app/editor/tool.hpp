#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/atlas/map_screen.hpp"
#include "app/editor/course_figure.hpp"
#include "app/editor/session.hpp"

namespace ortholap::app {

// What the editor's tools work on.
struct Workbench {
  Desk& desk;
  EditSession& session;
  std::shared_ptr<const CourseFigure> figure;  // of the session's course; never null
  double reach_px = 12.0;                      // within which a click takes a mark
  std::optional<geo::Wpos> cursor;

  const view::MapWindow& window() const { return desk.view.window; }
  double reach_m() const { return reach_px * window().metres_per_pixel(); }
  double pixels_between(geo::Wpos a, geo::Wpos b) const {
    return view::pixels_between(window().pixel_of(a), window().pixel_of(b));
  }
  bool is_on_road(geo::Wpos place) const { return figure->is_on_road(place, reach_m()); }

  void follow_session() {
    if (!figure || figure->shared() != session.shared())
      figure = std::make_shared<const CourseFigure>(session.shared());
  }
  void change(course::Course course) {
    session.change(std::move(course));
    follow_session();
  }
};

// One way of working on a course. Its edits may throw io::InputError, in words for the player.
class EditTool {
 public:
  virtual ~EditTool() = default;

  virtual std::string hint() const = 0;
  virtual CommandGroup commands() = 0;
  virtual void click(geo::Wpos at, bool shift) = 0;
  virtual bool grab(geo::Wpos /*at*/) { return false; }
  // The session's course after that drag, or nothing for a drag that only selects.
  virtual std::optional<course::Course> dragged(geo::Wpos /*from*/, geo::Wpos /*to*/) { return std::nullopt; }
  virtual void drop() {}
  // `shown` is the bench's figure, or what a drag would make of it.
  virtual void draw(MapPen& pen, const CourseFigure& shown) const = 0;
};

// Each has a file of its name. The bench must outlive it.
std::unique_ptr<EditTool> make_point_tool(Workbench& bench);
std::unique_ptr<EditTool> make_width_tool(Workbench& bench);
std::unique_ptr<EditTool> make_line_tool(Workbench& bench);
std::unique_ptr<EditTool> make_corner_tool(Workbench& bench);
std::unique_ptr<EditTool> make_nudge_tool(Workbench& bench);

inline MapCommand repeating(MapCommand command) {
  command.repeats = true;
  return command;
}

inline MapCommand erase_command(std::string label, std::function<void()> act) {
  return {{"Del", std::move(label), {"key:Delete", "pad:x"}, std::move(act)}};
}

}  // namespace ortholap::app
