#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>

#include "app/play/run.hpp"
#include "render/display.hpp"
#include "view/world_view.hpp"

namespace ortholap::app {

// What differs between the two halves of a split screen.
struct SeatPicture {
  view::View view = view::View::heading;
  double zoom = 1.0;
  std::string recover_key;
  std::string pit_key;
};

// How a run is shown. It may change from frame to frame.
struct PictureOptions {
  view::CameraOptions camera;
  bool hud = true;
  bool mph = false;
  std::string recover_key;
  std::string pit_key;
  view::PracticeKeys keys;
  bool coach = true;
  bool line_in_braking_only = false;
  draw::Viewing viewing;
  std::array<SeatPicture, 2> seats;
};

// The picture of the runs at one venue: camera, ground, cars and instruments. Restarts and replays share it, so that
// they find their tiles ready. Two players have a pane each, and the accessors tell of the first's.
class Presenter {
 public:
  // Throws io::InputError for a source that cannot be used.
  Presenter(const Run& run, const tiles::ImageryOptions& imagery, bool paint, bool night = false);

  // After every tick.
  void observe(const sim::World& world, std::span<const sim::Event> events);
  // After a restart or a seek.
  void cut();

  // Moves the camera, and asks for the ground under and ahead of it. A frame that will not be `seen` costs less.
  void aim(Run& run, const PictureOptions& picture, double elapsed_s, bool seen = true);
  // Starts the display's frame with what was last aimed at.
  draw::Canvas& draw(render::Display& display, Run& run, const PictureOptions& picture);

  bool shows_hud() const { return shows_hud_; }  // as last drawn
  view::Hud& hud(int player = 0) { return panes_[player].hud; }
  const view::Camera& camera() const { return first_view().camera(); }
  const geo::LocalFrame& frame() const { return first_view().frame(); }
  view::GroundState ground_state() const;
  std::shared_ptr<const land::Place> place() const { return first_view().ground().place(); }
  const land::Terrain& terrain() const { return first_view().ground().terrain(); }
  const land::Streams& streams() const { return streams_; }

 private:
  struct Pane {
    Pane(const view::GroundOptions& ground, land::Streams& streams) : view(ground, streams) {}

    view::WorldView view;
    view::Hud hud;
    draw::Rect area;  // of the frame
  };

  const view::WorldView& first_view() const { return panes_.front().view; }
  void draw_hud(draw::Canvas& canvas, int player, Run& run, const PictureOptions& picture, int credits_px);
  void show_messages(Run& run);
  std::string ground_status() const;
  view::HudInfo hud_info(int player, const Run& run, const PictureOptions& picture, const view::Moment& moment);
  void describe_surroundings(view::HudInfo& info, const draw::Viewing& viewing, geo::Vec2 car);

  bool paint_;
  land::Streams streams_;
  std::deque<Pane> panes_;
  int panes_shown_ = 1;  // the replay of a race for two has one

  std::optional<draw::Canvas> surroundings_;
  int frames_to_surroundings_ = 0;
  bool shows_hud_ = false;
  const Run* aimed_at_ = nullptr;  // only compared
};

}  // namespace ortholap::app
