#include "laps/replay/replay_file.hpp"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "io/text.hpp"
#include "laps/replay/stored_setup.hpp"
#include "laps/replay/stored_track.hpp"

namespace ortholap::laps {
namespace {

constexpr std::size_t kMaxStoredLaps = 20'000;  // a 50 m circuit for three hours at 330 km/h

// All that enters the step from outside. A later input is one more optional_column.
template <class Package, class Commands>
void command_columns(Package& package, const std::string& owner, Commands& commands) {
  package.column(owner + ".steer", commands, Guess::same_value, &sim::Command::steer);
  package.column(owner + ".throttle", commands, Guess::same_value, &sim::Command::throttle);
  package.column(owner + ".brake", commands, Guess::same_value, &sim::Command::brake);
  package.column(owner + ".buttons", commands, Guess::same_value, &sim::Command::buttons);
  package.optional_column(owner + ".call", commands, Guess::same_value, &sim::Command::call);
}

std::string inputs_of(std::size_t car) { return "input" + std::to_string(car); }
std::string poses_of(std::size_t car) { return "pose" + std::to_string(car); }

io::OrderedJson stint_json(const sim::Stint& stint) {
  return {{"tyres", sim::kCompoundNames.at(static_cast<std::size_t>(stint.compound))},
          {"from_lap", stint.from_lap},
          {"from_tick", stint.from_tick}};
}

std::vector<sim::Stint> read_stints(const io::JsonField& field) {
  std::vector<sim::Stint> stints;
  for (const io::JsonField& item : field.items(kMaxStoredLaps)) {
    stints.push_back({sim::kCompounds[read_choice(item["tyres"], sim::kCompoundNames)],
                      static_cast<int>(item["from_lap"].integer(0, kMaxStoredLaps)),
                      item["from_tick"].integer(0, kMaxReplayTicks)});
  }
  if (stints.empty()) field.fail("a car has no tyres; use the original file");
  return stints;
}

io::OrderedJson car_log_json(const CarLog& log) {
  io::OrderedJson laps = io::OrderedJson::array();
  for (const sim::Lap& lap : log.timing.laps) laps.push_back(stored_lap_json(lap));
  io::OrderedJson json{{"ticks_per_pose", log.ticks_per_pose},
                       {"laps", laps},
                       {"running", log.timing.running},
                       {"current", stored_lap_json(log.timing.current)},
                       {"crashes", log.crashes}};
  if (log.stints != CarLog{}.stints) {
    for (const sim::Stint& stint : log.stints) json["stints"].push_back(stint_json(stint));
  }
  if (log.finish_ms) json["finish_ms"] = *log.finish_ms;
  return json;
}

CarLog read_car_log(const io::JsonField& field) {
  CarLog log;
  log.ticks_per_pose = static_cast<int>(field["ticks_per_pose"].integer(kTicksPerSample, sim::kTicksPerSecond));
  for (const io::JsonField& lap : field["laps"].items(kMaxStoredLaps))
    log.timing.laps.push_back(read_finished_lap(lap));
  log.timing.running = field["running"].boolean();
  log.timing.current = read_lap(field["current"]);
  if (const auto crashes = field.find("crashes")) log.crashes = static_cast<int>(crashes->integer(0, kMaxReplayTicks));
  if (const auto stints = field.find("stints")) log.stints = read_stints(*stints);
  if (const auto finish = field.find("finish_ms")) log.finish_ms = finish->integer(0, kMaxStoredMs);
  return log;
}

std::shared_ptr<const track::Track> read_track(const io::JsonField& field, bool only_shown, PackageReader& reader) {
  const track::TrackDef def = read_track_def(field, reader);
  try {
    return only_shown ? track_to_show(def) : std::make_shared<const track::Track>(def);
  } catch (const std::invalid_argument& error) {
    field.fail(error.what());
  }
}

// In the order of format 1, where the only human came first.
void read_columns(Replay& replay, PackageReader& reader) {
  for (std::size_t car = 0; car < replay.cars.size(); ++car) {
    CarLog& log = replay.cars[car];
    if (replay.setup.entrants[car].driver == sim::Driver::human) {
      reader.expect_numbers(replay.tick_count);
      log.commands.resize(replay.tick_count);
      command_columns(reader, inputs_of(car), log.commands);
    }
    log.poses = read_poses(reader, poses_of(car), log.index_at(replay.tick_count) + 1);
  }
  reader.expect_end();
}

}  // namespace

std::string encode_replay(const Replay& replay) {
  const Venue& venue = replay.venue;
  io::OrderedJson logs = io::OrderedJson::array();
  for (const CarLog& log : replay.cars) logs.push_back(car_log_json(log));
  PackageWriter writer(compact_json({{"physics", replay.physics_version},
                                     {"course", io::printable(venue.id)},
                                     {"name", io::printable(venue.name)},
                                     {"origin", place_json(venue.origin)},
                                     {"track", track_json(venue.track->def())},
                                     {"track_hash", hex_text(replay.track_hash)},
                                     {"setup", setup_json(replay.setup)},
                                     {"ticks", replay.ticks()},
                                     {"cars", logs},
                                     {"final_hash", hex_text(replay.final_hash)}}));
  write_road(writer, venue.track->def());
  for (std::size_t car = 0; car < replay.cars.size(); ++car) {
    const CarLog& log = replay.cars[car];
    if (replay.setup.entrants[car].driver == sim::Driver::human) command_columns(writer, inputs_of(car), log.commands);
    write_poses(writer, poses_of(car), log.poses);
  }
  return writer.bytes(kReplayPackage);
}

Replay decode_replay(std::string_view bytes, const std::string& file_name) {
  PackageReader reader(bytes, kReplayPackage, file_name);
  const io::Json json = io::parse_json(reader.json_text(), file_name);
  const io::JsonField root(json, file_name);

  Replay replay;
  replay.physics_version = static_cast<int>(root["physics"].integer(0, std::numeric_limits<int>::max()));
  replay.venue.id = io::printable(root["course"].text());
  replay.venue.name = io::printable(root["name"].text());
  replay.venue.origin = read_place(root["origin"]);
  replay.venue.track = read_track(root["track"], replay.physics_version != kPhysicsVersion, reader);
  replay.track_hash = read_hex(root["track_hash"]);
  replay.setup = reader.version() > 1 ? read_setup(root["setup"]) : read_setup_v1(root["setup"]);
  replay.setup.track = replay.venue.track;
  replay.final_hash = read_hex(root["final_hash"]);
  replay.tick_count = root["ticks"].integer(0, kMaxReplayTicks);

  for (const io::JsonField& car : root["cars"].items(track::kGridSlots)) replay.cars.push_back(read_car_log(car));
  if (replay.cars.empty() || replay.cars.size() != replay.setup.entrants.size()) {
    reader.fail("it has no cars, or not one for each driver");
  }
  read_columns(replay, reader);
  return replay;
}

void save_replay(const Replay& replay, const std::filesystem::path& file) {
  io::write_atomically(file, encode_replay(replay));
}

Replay load_replay(const std::filesystem::path& file) {
  return decode_replay(io::read_file(file, kMaxPackageBytes), file.string());
}

}  // namespace ortholap::laps
