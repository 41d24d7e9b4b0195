#pragma once

#include <optional>
#include <string>

#include "app/play/run.hpp"
#include "render/display.hpp"
#include "view/world_view.hpp"

namespace ortholap::app {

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
};

// The picture of the runs at one venue: camera, ground, cars and instruments. Restarts and replays share it, so that
// they find their tiles ready.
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
  view::Hud& hud() { return hud_; }
  const view::Camera& camera() const { return view_.camera(); }
  const geo::LocalFrame& frame() const { return view_.frame(); }
  view::GroundState ground_state() const { return view_.state(); }
  std::shared_ptr<const land::Place> place() const { return view_.ground().place(); }
  const land::Terrain& terrain() const { return view_.ground().terrain(); }
  const land::Streams& streams() const { return streams_; }

 private:
  void show_messages(Run& run);
  std::string ground_status() const;
  view::HudInfo hud_info(const Run& run, const PictureOptions& picture, const view::Moment& moment);
  void describe_surroundings(view::HudInfo& info, const draw::Viewing& viewing, geo::Vec2 car);

  bool paint_;
  land::Streams streams_;
  view::WorldView view_;
  view::Hud hud_;

  std::optional<draw::Canvas> surroundings_;
  int frames_to_surroundings_ = 0;
  bool shows_hud_ = false;
  const Run* aimed_at_ = nullptr;  // only compared
};

}  // namespace ortholap::app
