#include "app/play/presenter.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <vector>

#include "app/play/forecast.hpp"
#include "app/play/map_contact.hpp"
#include "draw/theme.hpp"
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

// Side by side, which leaves each the whole height to look ahead in; on an upright screen, one above the other.
draw::Rect pane_area(draw::Size frame, int player, int players) {
  const bool upright = frame.height > frame.width;
  const int whole = upright ? frame.height : frame.width;
  const int from = whole * player / players;
  const int span = whole * (player + 1) / players - from;
  return upright ? draw::Rect{0.0, 1.0 * from, 1.0 * frame.width, 1.0 * span}
                 : draw::Rect{1.0 * from, 0.0, 1.0 * span, 1.0 * frame.height};
}

draw::Size size_of(draw::Rect area) { return {static_cast<int>(area.width), static_cast<int>(area.height)}; }

view::Moment moment_of(Run& run, int player) {
  view::Moment moment = run.moment();
  if (player > 0) moment.followed = run.second_followed().value_or(run.followed);
  return moment;
}

void draw_divider(draw::Canvas& canvas, draw::Rect second) {
  const double half_px = std::ceil(2.0 * view::screen_scale(canvas.size()));
  canvas.fill(second.x > 0.0 ? draw::Rect{second.x - half_px, 0.0, 2.0 * half_px, second.height}
                             : draw::Rect{0.0, second.y - half_px, second.width, 2.0 * half_px},
              draw::theme::kBackground);
}

}  // namespace

Presenter::Presenter(const Run& run, const tiles::ImageryOptions& imagery, bool paint, bool night)
    : paint_(paint), streams_(imagery, run.venue().origin) {
  const view::GroundOptions ground{geo::LocalFrame(run.venue().origin),
                                   run.venue().track,
                                   paint,
                                   line_offsets_m(run.world().plan(run.followed)),
                                   run.venue().ground_rgb,
                                   night && run.venue().night};
  panes_.emplace_back(ground, streams_);
  if (run.second_followed()) panes_.emplace_back(ground, streams_);
}

void Presenter::observe(const sim::World& world, std::span<const sim::Event> events) {
  for (Pane& pane : panes_) {
    pane.view.observe(world, events);
    pane.hud.observe(world, events);
  }
}

void Presenter::cut() {
  for (Pane& pane : panes_) {
    pane.view.cut();
    pane.hud.clear();
  }
  frames_to_surroundings_ = 0;
}

void Presenter::aim(Run& run, const PictureOptions& picture, double elapsed_s, bool seen) {
  const std::optional<Framing> framing = run.framing(picture.camera.size);
  if (run.take_jump() || framing || (aimed_at_ != nullptr && aimed_at_ != &run)) cut();
  aimed_at_ = &run;
  panes_shown_ = run.second_followed() ? static_cast<int>(panes_.size()) : 1;
  streams_.share_between(panes_shown_);
  for (int player = 0; player < panes_shown_; ++player) {
    Pane& pane = panes_[player];
    pane.area = pane_area(picture.camera.size, player, panes_shown_);
    const view::Moment moment = moment_of(run, player);
    view::CameraOptions options = picture.camera;
    options.size = size_of(pane.area);
    if (panes_shown_ > 1) {
      options.view = picture.seats[player].view;
      options.zoom = picture.seats[player].zoom;
    }
    if (run.seen_from_trackside) options.view = view::View::trackside;
    pane.view.aim(framing ? looking_at(*framing, options.size) : pane.view.follow(moment, options, elapsed_s),
                  forecast_path(moment.world, moment.followed, moment.pose()), seen);
  }
  if (picture.hud && !surroundings_ && !run.venue().track->has_road()) {
    const int side_px = view::minimap_pixels(picture.camera.size, picture.viewing);
    panes_.front().view.ground().want_overview({side_px, side_px}, frame(), run.moment().pose().position,
                                               kSurroundingsSpanM / side_px);
  }
  show_messages(run);
}

view::GroundState Presenter::ground_state() const {
  view::GroundState all = first_view().state();
  for (int player = 1; player < panes_shown_; ++player) {
    const view::GroundState other = panes_[player].view.state();
    all.blank = all.blank || other.blank;
    all.blurred = all.blurred || other.blurred;
    all.settled = all.settled && other.settled;
    all.tiles_held += other.tiles_held;
    all.tiles_to_paint += other.tiles_to_paint;
  }
  return all;
}

void Presenter::show_messages(Run& run) {
  for (std::string& message : run.take_messages()) hud().toast(std::move(message));
  for (std::string& notice : streams_.take_notices()) {
    io::warn(notice);
    hud().toast(std::move(notice));
  }
}

// Nobody should take invented scenery for the real place.
std::string Presenter::ground_status() const {
  std::string status = streams_.status();
  const view::GroundState ground = first_view().state();
  if (ground.kind != view::GroundKind::invented || ground.map_pending || status.find("invented") != std::string::npos)
    return status;
  return status.empty() ? "Invented scenery" : status + ". The scenery is invented";
}

draw::Canvas& Presenter::draw(render::Display& display, Run& run, const PictureOptions& picture) {
  std::array<render::DrawList, 2> lists;
  std::vector<const render::DrawList*> pictures;
  for (int player = 0; player < panes_shown_; ++player) {
    const view::Moment moment = moment_of(run, player);
    const bool line =
        player == 0 ? run.shows_racing_line() : moment.world.entrant(moment.followed).assists != sim::Assists::off;
    lists[player] = panes_[player].view.picture(
        moment,
        {.racing_line = line && paint_, .line_in_braking_only = picture.line_in_braking_only, .cars_only = !paint_});
    lists[player].viewport = panes_[player].area;
    pictures.push_back(&lists[player]);
  }
  draw::Canvas& canvas = display.begin_frame(pictures);
  canvas.viewing = picture.viewing;
  if (panes_shown_ > 1) draw_divider(canvas, panes_.back().area);
  const int credits_px = view::draw_credits(canvas, streams_.credits(), picture.hud ? ground_status() : "");
  shows_hud_ = picture.hud && !run.framing(picture.camera.size);
  for (int player = 0; shows_hud_ && player < panes_shown_; ++player) {
    const draw::Rect area = panes_[player].area;
    draw::Canvas part = canvas.part(area);
    draw_hud(part, player, run, picture, area.bottom() < canvas.size().height ? 0 : credits_px);
  }
  return canvas;
}

void Presenter::draw_hud(draw::Canvas& canvas, int player, Run& run, const PictureOptions& picture, int credits_px) {
  Pane& pane = panes_[player];
  view::Moment moment = moment_of(run, player);
  const view::SceneGround ground = pane.view.ground_seen_by(pane.view.camera().view);
  moment.ground_m = [&](geo::Vec2 point, int car) {
    return ground.height_m(point, moment.world.cars[car].place.station);
  };
  view::HudInfo info = hud_info(player, run, picture, moment);
  info.credits_height_px = credits_px;
  pane.hud.draw(canvas, pane.view.camera(), moment, info);
}

view::HudInfo Presenter::hud_info(int player, const Run& run, const PictureOptions& picture,
                                  const view::Moment& moment) {
  view::HudInfo info{.course_name = run.venue().name,
                     .mph = picture.mph,
                     .north = panes_[player].view.north(),
                     .recover_key = picture.recover_key,
                     .pit_key = !run.takes_calls()      ? ""
                                : picture.viewing.touch ? "Pit"
                                                        : picture.pit_key,
                     .keys = picture.keys};
  run.describe(info);
  if (panes_shown_ > 1) {
    info.course_name = moment.world.entrant(moment.followed).name;
    info.recover_key = picture.seats[player].recover_key;
    if (run.takes_calls()) info.pit_key = picture.seats[player].pit_key;
    info.sets_records = info.sets_records && player == 0;
  }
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
    panes_.front().view.ground().draw_overview(*surroundings_, frame(), car, info.surroundings_metres_per_pixel);
    frames_to_surroundings_ = kFramesPerSurroundings;
  }
  const geo::Wpos place = frame().to_wpos(car);
  info.place_text = fmt::format("{:.4f}, {:.4f}", place.lat_deg, place.lng_deg);
  info.street = street_name_at(*first_view().ground().place(), place);
}

}  // namespace ortholap::app
