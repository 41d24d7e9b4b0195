#include "app/play/prepare.hpp"

#include <fmt/format.h>

#include <span>
#include <vector>

#include "app/play/players.hpp"
#include "app/play/surroundings.hpp"
#include "cars/garage.hpp"
#include "challenge/link.hpp"
#include "course/site.hpp"
#include "geo/units.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "io/warn.hpp"
#include "laps/files/lap_file.hpp"
#include "laps/replay/replay_file.hpp"
#include "season/field.hpp"
#include "sim/upkeep/upkeep_step.hpp"

namespace ortholap::app {
namespace {

constexpr double kMaxStartAwayM = 100'000.0;
constexpr double kOnRoadM = 30.0;

course::Course open_ground(const Request& request) {
  return {.name = "Free roam", .grid = *request.at, .grid_heading = {request.heading_deg.value_or(0.0)}};
}

// As a replay stores it.
geo::Pose rounded_pose(geo::Vec2 position, geo::Vec2 forward) {
  constexpr double kPointerM = 10'000.0;  // a direction is rounded as a point this far away
  return {geo::rounded_to_mm(position), geo::rounded_to_mm(forward * kPointerM) / kPointerM};
}

// With no heading given, the car faces along the road if it stands on it, and else as on the grid.
geo::Pose start_pose(const course::Course& course, const course::Site& site, const Request& request) {
  const geo::Vec2 position = site.frame.to_local(request.at.value_or(course.grid));
  if (!(geo::length(position) <= kMaxStartAwayM)) {
    throw io::InputError(fmt::format("--at is more than 100 km from {}; leave out the course to roam there",
                                     io::printable(course.name)));
  }
  geo::Vec2 forward = site.frame.direction(position, {request.heading_deg.value_or(course.grid_heading.deg)});
  if (!request.heading_deg && site.track->has_road()) {
    const geo::Pose road = site.track->pose_at(site.track->locate_anywhere(position).s_m);
    if (geo::distance(road.position, position) < kOnRoadM) forward = road.forward;
  }
  return rounded_pose(position, forward);
}

// Two players practise and qualify together, against the clock.
bool races(const Request& request) { return request.part ? request.part >= season::Part::sprint : request.is_race(); }

std::vector<sim::Entrant> entrants_of(const Request& request, std::uint64_t seed) {
  season::Field field = request.entrants;
  if (field.empty()) {
    field = season::make_field(season::shipped_teams(), std::span(request.people).first(request.players),
                               request.rivals, seed);
    season::draw_grid(field, seed, request.grid_slot);
  }
  for (sim::Entrant& entrant : field) {
    if (request.tyres && entrant.driver == sim::Driver::human) entrant.tyres = request.tyres;
    if (!entrant.car) entrant.car = request.car ? request.car : cars::shipped_car(cars::kDefaultCar);
  }
  if (request.cruise_kmh) field.front().cruise_mps = geo::kmh_to_mps(*request.cruise_kmh);
  return field;
}

sim::Setup make_setup(const course::Site& site, const Request& request) {
  if (request.rivals > 0 && !site.track->has_road()) {
    throw io::InputError("rivals need a course with a centreline; choose one, or leave out --rivals");
  }
  if (request.players > 1 &&
      (!site.track->has_road() || request.at || request.heading_deg || !request.practice.empty())) {
    throw io::InputError(
        "two players race from the grid of a course with a centreline; choose one, with no --at, --heading or "
        "--practice, or leave out --players");
  }
  sim::Setup setup{.track = site.track,
                   .kind = races(request) ? sim::RunKind::race : sim::RunKind::time_trial,
                   .start = request.start,
                   .laps = request.laps,
                   .weather = request.weather,
                   .wear = request.wear};
  setup.seed = request.seed.value_or(setup.seed);
  setup.difficulty = request.difficulty.value_or(setup.difficulty);
  setup.entrants = entrants_of(request, setup.seed);
  setup.damage = request.damage;
  if (request.grand_prix_laps > 0) setup.wear = sim::wear_for_distance(*site.track, request.grand_prix_laps);
  return setup;
}

void apply_preferences(PreparedDrive& prepared, const Request& request) {
  const bool player_drives = !request.autopilot && !request.cruise_kmh;
  prepared.setup.limits = request.limits;
  const auto seat = [player_drives](sim::Entrant& entrant, sim::Assists assists, Gears gears) {
    entrant.assists = player_drives ? assists : sim::Assists::off;
    entrant.gearbox = player_drives && gears != Gears::automatic ? sim::Gearbox::manual : sim::Gearbox::automatic;
  };
  seat(prepared.player(), request.assists, request.gears);
  if (const std::optional<int> second = second_human(prepared.setup))
    seat(prepared.setup.entrants[*second], request.second_assists, request.second_gears);
  prepared.racing_line = request.assists != sim::Assists::off;
  prepared.ghost = request.is_race() ? GhostChoice::none : request.ghost;
  // The coach knows only the lap of a new tyre on a dry road.
  prepared.coached = player_drives && !request.is_race() && !request.lesson && request.weather == sim::Weather::dry &&
                     prepared.setup.wear == 0.0;
}

void choose_drill(PreparedDrive& prepared, const Request& request) {
  if (prepared.drill && prepared.drill->id == request.practice) return;
  prepared.drill.reset();
  if (request.practice.empty()) return;
  if (request.rivals > 0) throw io::InputError("practice is driven alone; leave out --rivals, or --practice");
  if (request.at || request.heading_deg) {
    throw io::InputError("practice starts before its corner, on a course; leave out --at and --heading, or --practice");
  }
  const sim::World world = sim::make_world(prepared.setup, prepared.plan);
  const learn::Guide guide = learn::make_guide(world.context(world.first_human()));
  prepared.drill = learn::find_drill(world.track(), *prepared.plan, guide, request.practice);
}

}  // namespace

PreparedDrive prepare_drive(const Request& request) {
  const course::Course& ground = request.course ? *request.course : open_ground(request);
  const course::Site site = course::make_site(ground);
  PreparedDrive prepared{.venue = {ground.id, ground.name, site.frame.origin(), site.track},
                         .setup = make_setup(site, request),
                         .autopilot = request.autopilot};
  prepared.pole = ground.pole_of_year(prepared.player().car->season);
  prepared.venue.ground_rgb = ground.ground_rgb;
  prepared.venue.night = ground.night;
  if (!request.course) borrow_surroundings(prepared.venue);
  apply_preferences(prepared, request);
  if (request.course && (request.at || request.heading_deg))
    prepared.player().start_pose = start_pose(ground, site, request);
  prepared.plan = std::make_shared<const sim::Plan>(sim::make_plan(*site.track, *prepared.player().car));
  if (request.weather == sim::Weather::wet && site.track->has_road()) {
    prepared.wet_plan =
        std::make_shared<const sim::Plan>(sim::wet_plan(*site.track, *prepared.player().car, *prepared.plan));
  }
  if (request.ghost_lap) prepared.ghost_lap = *request.ghost_lap;
  if (request.ghost_file) prepared.ghost_lap = laps::open_lap(*request.ghost_file, prepared.venue, *prepared.plan);
  prepared.ghost_unverified = request.challenge && !request.ghost_file;
  if (prepared.ghost_unverified) prepared.ghost_lap = challenge::ghost_of(*request.challenge, prepared.venue);
  choose_drill(prepared, request);
  return prepared;
}

PreparedDrive prepare_restart(PreparedDrive before, const Request& request) {
  // Practice leaves the other cars, their wear, a number of laps and a chosen place behind.
  if (!request.is_race() && before.setup.entrants.size() > 1) {
    before.setup.entrants = sim::behind_rivals(before.player(), 0);
    before.setup.kind = sim::RunKind::time_trial;
    before.setup.wear = 0.0;
    before.setup.damage = false;
  }
  if (request.laps == 0) before.setup.laps = 0;
  if (request.course && !request.at && !request.heading_deg) before.player().start_pose.reset();
  before.setup.start = before.setup.track->has_road() && !before.player().start_pose ? request.start : sim::Start::grid;
  apply_preferences(before, request);
  if (!request.course && request.at) {
    const geo::LocalFrame frame(before.venue.origin);
    const geo::Vec2 position = frame.to_local(*request.at);
    before.player().start_pose = rounded_pose(position, frame.direction(position, {request.heading_deg.value_or(0.0)}));
  }
  choose_drill(before, request);
  return before;
}

std::shared_ptr<ReplayRun> open_replay(const std::string& file, const std::optional<std::string>& ghost_file) {
  laps::Replay replay = laps::load_replay(file);
  borrow_surroundings(replay.venue);
  auto run = std::make_shared<ReplayRun>(std::move(replay));
  if (ghost_file) run->set_ghost(laps::open_lap(*ghost_file, run->venue(), run->world().plan(run->followed)));
  return run;
}

std::shared_ptr<Presenter> make_presenter(const Run& run, const GroundSources& sources) {
  try {
    return std::make_shared<Presenter>(run, sources.imagery(), sources.paints_track(), sources.shows_night());
  } catch (const io::InputError& error) {
    if (!sources.from_settings()) throw;
    auto painted = std::make_shared<Presenter>(run, tiles::ImageryOptions{.source = "paint"}, sources.paints_track(),
                                               sources.shows_night());
    io::warn(error.what());
    painted->hud().toast(error.what());
    return painted;
  }
}

PictureOptions picture_options(const Options& options, const Settings& settings, draw::Size size) {
  PictureOptions picture{.camera = {.view = settings.view,
                                    .size = size,
                                    .zoom = settings.zoom_percent / 100.0,
                                    .fixed_metres_per_pixel = options.metres_per_pixel,
                                    .steady = settings.reduce_motion},
                         .hud = options.hud,
                         .mph = settings.mph,
                         .recover_key = settings.bindings.hint(Action::recover),
                         .pit_key = settings.bindings.hint(Action::pit_call),
                         .keys = {settings.bindings.hint(Action::restart), settings.bindings.hint(Action::practise),
                                  settings.bindings.hint(Action::slow_motion)},
                         .coach = settings.coach,
                         .line_in_braking_only = settings.line_in_braking_only,
                         .viewing = {.size = settings.size_percent / 100.0}};
  picture.seats = {{{settings.view, picture.camera.zoom, settings.first_keys.hint(Action::recover),
                     settings.first_keys.hint(Action::pit_call)},
                    {settings.second_view, settings.second_zoom_percent / 100.0,
                     settings.second_keys.hint(Action::recover), settings.second_keys.hint(Action::pit_call)}}};
  return picture;
}

}  // namespace ortholap::app
