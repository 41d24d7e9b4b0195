#include "app/play/presenter.hpp"

#include <fmt/format.h>

#include <array>

#include "app/play/forecast.hpp"
#include "app/play/map_contact.hpp"
#include "io/warn.hpp"

namespace ortholap::app {
namespace {

constexpr double kSurroundingsSpanM = 2400.0;
constexpr int kFramesPerSurroundings = 10;  // in which a car moves about a pixel of that map

view::Camera looking_at(const Framing& framing, draw::Size size) {
  return {.view = view::View::north,
          .size = size,
          .centre = framing.centre,
          .metres_per_pixel = framing.metres_per_pixel,
          .motion = {.target = {.pose = {framing.centre}},
                     .options = {view::View::north, size, 1.0, framing.metres_per_pixel}}};
}

std::vector<double> line_offsets_m(const sim::Plan& plan) {
  std::vector<double> offsets_m;
  offsets_m.reserve(plan.points.size());
  for (const sim::PlanPoint& point : plan.points) offsets_m.push_back(point.offset_m);
  return offsets_m;
}

}  // namespace

Presenter::Presenter(const Run& run, const tiles::ImageryOptions& imagery, bool paint, bool night)
    : paint_(paint),
      streams_(imagery, run.venue().origin),
      view_({geo::LocalFrame(run.venue().origin), run.venue().track, paint,
             line_offsets_m(run.world().plan(run.followed)), run.venue().ground_rgb, night && run.venue().night},
            streams_) {}

void Presenter::observe(const sim::World& world, std::span<const sim::Event> events) {
  view_.observe(world, events);
  hud_.observe(world, events);
}

void Presenter::cut() {
  view_.cut();
  hud_.clear();
  frames_to_surroundings_ = 0;
}

void Presenter::aim(Run& run, const PictureOptions& picture, double elapsed_s, bool seen) {
  const std::optional<Framing> framing = run.framing(picture.camera.size);
  if (run.take_jump() || framing || (aimed_at_ != nullptr && aimed_at_ != &run)) cut();
  aimed_at_ = &run;
  const view::Moment moment = run.moment();
  view::CameraOptions options = picture.camera;
  if (run.seen_from_trackside) options.view = view::View::trackside;
  view_.aim(framing ? looking_at(*framing, options.size) : view_.follow(moment, options, elapsed_s),
            forecast_path(moment.world, moment.followed, moment.pose()), seen);
  if (picture.hud && !surroundings_ && !run.venue().track->has_road()) {
    const int side_px = view::minimap_pixels(options.size, picture.viewing);
    view_.ground().want_overview({side_px, side_px}, frame(), moment.pose().position, kSurroundingsSpanM / side_px);
  }
  show_messages(run);
}

void Presenter::show_messages(Run& run) {
  for (std::string& message : run.take_messages()) hud_.toast(std::move(message));
  for (std::string& notice : streams_.take_notices()) {
    io::warn(notice);
    hud_.toast(std::move(notice));
  }
}

// Nobody should take invented scenery for the real place.
std::string Presenter::ground_status() const {
  std::string status = streams_.status();
  const view::GroundState ground = view_.state();
  if (ground.kind != view::GroundKind::invented || ground.map_pending || status.find("invented") != std::string::npos)
    return status;
  return status.empty() ? "Invented scenery" : status + ". The scenery is invented";
}

draw::Canvas& Presenter::draw(render::Display& display, Run& run, const PictureOptions& picture) {
  view::Moment moment = run.moment();
  const render::DrawList list = view_.picture(moment, {.racing_line = run.shows_racing_line() && paint_,
                                                       .line_in_braking_only = picture.line_in_braking_only,
                                                       .cars_only = !paint_});
  draw::Canvas& canvas = display.begin_frame(std::array{&list});
  canvas.viewing = picture.viewing;
  const view::SceneGround ground = view_.ground_seen_by(camera().view);
  moment.ground_m = [&](geo::Vec2 point, int car) {
    return ground.height_m(point, moment.world.cars[car].place.station);
  };
  const double credits_px = view::draw_credits(canvas, streams_.credits(), picture.hud ? ground_status() : "");
  shows_hud_ = picture.hud && !run.framing(picture.camera.size);
  if (shows_hud_) {
    view::HudInfo info = hud_info(run, picture, moment);
    info.credits_height_px = credits_px;
    hud_.draw(canvas, camera(), moment, info);
  }
  return canvas;
}

view::HudInfo Presenter::hud_info(const Run& run, const PictureOptions& picture, const view::Moment& moment) {
  view::HudInfo info{.course_name = run.venue().name,
                     .mph = picture.mph,
                     .north = view_.north(),
                     .recover_key = picture.recover_key,
                     .pit_key = run.takes_calls() ? picture.pit_key : "",
                     .keys = picture.keys};
  run.describe(info);
  if (!picture.coach && !info.practice) info.coach.reset();
  if (run.ghost()) {
    info.gap_s = run.ghost()->gap_s(moment.world, moment.followed);
    info.gap_name = run.ghost()->trace().name;
  }
  if (!run.venue().track->has_road())
    describe_surroundings(info, picture.viewing, moment.poses[moment.followed].position);
  return info;
}

void Presenter::describe_surroundings(view::HudInfo& info, const draw::Viewing& viewing, geo::Vec2 car) {
  const int side_px = view::minimap_pixels(camera().size, viewing);
  if (!surroundings_ || surroundings_->size().width != side_px) {
    surroundings_.emplace(draw::Size{side_px, side_px});
    frames_to_surroundings_ = 0;
  }
  info.surroundings = &*surroundings_;
  info.surroundings_metres_per_pixel = kSurroundingsSpanM / surroundings_->size().width;
  if (--frames_to_surroundings_ < 0) {
    view_.ground().draw_overview(*surroundings_, frame(), car, info.surroundings_metres_per_pixel);
    frames_to_surroundings_ = kFramesPerSurroundings;
  }
  const geo::Wpos place = frame().to_wpos(car);
  info.place_text = fmt::format("{:.4f}, {:.4f}", place.lat_deg, place.lng_deg);
  info.street = street_name_at(*view_.ground().place(), place);
}

}  // namespace ortholap::app
