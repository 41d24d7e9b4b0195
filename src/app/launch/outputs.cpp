#include "app/launch/outputs.hpp"

#include <exception>
#include <functional>
#include <nlohmann/json.hpp>

#include "app/play/drive.hpp"
#include "app/play/map_contact.hpp"
#include "geo/units.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/warn.hpp"
#include "laps/files/export.hpp"
#include "laps/replay/replay_file.hpp"
#include "sim/race/road.hpp"

namespace ortholap::app {
namespace {

using Json = io::OrderedJson;

Json place_json(const geo::LocalFrame& frame, geo::Vec2 point, geo::Vec2 direction) {
  const geo::Wpos place = frame.to_wpos(point);
  return {{"lat", place.lat_deg}, {"lng", place.lng_deg}, {"heading_deg", frame.heading(point, direction).deg}};
}

const char* name_of(view::GroundKind kind) {
  return kind == view::GroundKind::photo ? "photo" : kind == view::GroundKind::map ? "map" : "invented";
}

// A roam's step knows no hills, but the car is seen on them.
double ground_height_m(const sim::Car& car, const track::Track& track, const Presenter& presenter) {
  const geo::MercatorPoint place = geo::to_mercator(presenter.frame().to_wpos(car.body.pose.position));
  const std::optional<double> terrain_m = track.has_road() ? std::nullopt : presenter.terrain().height_at(place);
  return terrain_m.value_or(sim::ground_height_m(car, track));
}

Json stints_json(const sim::Upkeep& upkeep) {
  Json stints = Json::array();
  for (const sim::Stint& stint : upkeep.stints) {
    stints.push_back({{"tyres", sim::kCompoundNames.at(static_cast<std::size_t>(stint.compound))},
                      {"first_lap", stint.from_lap + 1}});
  }
  return stints;
}

Json penalties_json(const sim::World& world, int car) {
  Json penalties = Json::array();
  for (const sim::Penalty& penalty : world.cars[car].penalties) {
    penalties.push_back({{"for", penalty.foul == sim::Foul::jump_start ? "jump_start" : "collision"},
                         {"seconds", penalty.seconds},
                         {"with", penalty.other < 0 ? Json() : Json(world.entrant(penalty.other).name)}});
  }
  return penalties;
}

void add_run(Json& report, const Run& run, const Presenter& presenter) {
  const sim::World& world = run.world();
  const sim::Car& car = world.cars[world.first_human()];
  if (!run.venue().id.empty()) report["course"] = run.venue().id;
  report["seconds"] = static_cast<double>(run.ticks_played()) / sim::kTicksPerSecond;
  report["car"] = place_json(presenter.frame(), car.body.pose.position, car.body.pose.forward);
  report["car"]["speed_kmh"] = geo::mps_to_kmh(car.body.speed_mps());
  report["car"]["height_m"] = ground_height_m(car, world.track(), presenter) + car.height_m;
  report["car"]["odometer_m"] = car.body.odometer_m;
  report["car"]["tyre_wear"] = car.upkeep.worn;
  report["car"]["fuel_kg"] = car.upkeep.fuel_kg;
  report["weather"] = {{"rain", world.sky.rain}, {"wetness", world.sky.wetness}};
  report["camera"] = place_json(presenter.frame(), presenter.camera().centre, presenter.camera().up);
  report["camera"]["metres_per_pixel"] = presenter.camera().metres_per_pixel;
  report["ground"] = name_of(presenter.ground_state().kind);
  for (const sim::Lap& lap : car.timing.laps) report["laps"].push_back(laps::lap_json(lap));
  for (const sim::Standing& standing : sim::standings(world)) {
    const sim::Identity& identity = world.entrant(standing.car).identity;
    report["results"].push_back({{"name", standing.name},
                                 {"tag", identity.tag},
                                 {"team", identity.team},
                                 {"number", identity.number},
                                 {"player", world.entrant(standing.car).driver == sim::Driver::human},
                                 {"position", standing.position},
                                 {"laps", standing.laps},
                                 {"time_s", standing.time_s},
                                 {"penalty_s", standing.penalty_s},
                                 {"penalties", penalties_json(world, standing.car)},
                                 {"damage", world.cars[standing.car].damage},
                                 {"crashes", world.cars[standing.car].crashes},
                                 {"stops", world.cars[standing.car].upkeep.stops()},
                                 {"finished", standing.finished},
                                 {"stints", stints_json(world.cars[standing.car].upkeep)}});
  }
  if (const std::optional<double> time_s = run.ghost_time_s()) report["ghost"] = {{"time_s", *time_s}};
  const std::string street =
      world.track().has_road() ? ""
                               : street_name_at(*presenter.place(), presenter.frame().to_wpos(car.body.pose.position));
  report["street"] = street.empty() ? Json() : Json(street);
  run.add_to_report(report);
}

Json frames_json(const FrameStats& frames) {
  return {
      {"count", frames.count()},
      {"first_ms", frames.first_ms()},
      {"work_ms", {{"p50", frames.percentile_ms(50.0)}, {"p99", frames.percentile_ms(99.0)}, {"max", frames.max_ms()}}},
      {"over_budget", frames.over_budget()},
      {"lowest_scale", frames.worst_cost().scale},
      {"most_draw_calls", frames.worst_cost().draw_calls},
      {"most_uploaded_bytes", frames.worst_cost().uploaded_bytes},
      {"blank", frames.blank()},
      {"blurred", frames.blurred()}};
}

Json tiles_json(const tiles::TileCounts& counts) {
  return {{"downloaded", counts.downloaded},
          {"from_cache", counts.from_cache},
          {"missing", counts.missing},
          {"failed", counts.failed}};
}

Json report_json(const Ending& ending) {
  Json report{{"course", nullptr}, {"seconds", 0.0},        {"car", nullptr},          {"camera", nullptr},
              {"ground", nullptr}, {"laps", Json::array()}, {"results", Json::array()}};
  report["ghost"] = nullptr;
  if (ending.run != nullptr) add_run(report, *ending.run, *ending.presenter);
  report["frames"] = frames_json(ending.frames);
  const land::Streams* streams = ending.presenter != nullptr ? &ending.presenter->streams() : nullptr;
  const tiles::TileCounts photos = streams != nullptr ? streams->photos().counts() : tiles::TileCounts{};
  report["tiles"] = tiles_json(photos);
  report["tiles"]["max_started_per_frame"] = photos.max_started_per_frame;
  report["map"] = tiles_json(streams != nullptr ? streams->map().counts() : tiles::TileCounts{});
  report["terrain"] = tiles_json(streams != nullptr ? streams->terrain().counts() : tiles::TileCounts{});
  return report;
}

void write_replay(const Drive* drive, const std::string& file) {
  if (drive == nullptr) throw io::WorkError(file + ": not written, since nothing was driven; name a course to drive");
  if (drive->replay_is_cut()) io::warn(file + " holds only the first three hours, the most that a replay can");
  laps::save_replay(drive->replay(), file);
}

}  // namespace

std::string report_text(const Ending& ending) { return io::json_text(report_json(ending)); }

void write_outputs(const Options& options, const Ending& ending) {
  auto* drive = dynamic_cast<Drive*>(ending.run);
  if (drive != nullptr) drive->save_records();

  std::exception_ptr failure;
  const auto write = [&](const std::optional<std::string>& file, const std::function<void(const std::string&)>& to) {
    try {
      if (file) to(*file);
    } catch (const io::WorkError&) {
      failure = std::current_exception();
    }
  };
  write(options.record_file, [&](const std::string& file) { write_replay(drive, file); });
  write(options.screenshot_file, [&](const std::string& file) { ending.last_frame->save_png(file); });
  write(options.report_file, [&](const std::string& file) { io::write_atomically(file, report_text(ending)); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ortholap::app
