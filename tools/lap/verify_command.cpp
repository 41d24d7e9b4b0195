#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cars/garage.hpp"
#include "commands.hpp"
#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "geo/units.hpp"
#include "io/text.hpp"
#include "io/warn.hpp"
#include "laps/files/export.hpp"
#include "laps/replay/replay_file.hpp"
#include "laps/replay/verify.hpp"
#include "laps/store/stored_parts.hpp"
#include "sim/upkeep/upkeep_step.hpp"

namespace ortholap::lap_tool {
namespace {

struct VerifyOptions {
  std::optional<std::string> replay;
  bool json = false;
};

// In the order of laps::Verdict::Kind.
constexpr std::array<std::string_view, 3> kVerdictNames{"verified", "rejected", "cannot_judge"};

// A replay brings its own course, so anyone can record a lap of a shortened one under a famous id.
std::string_view geometry_beside_installed(const laps::Venue& venue) {
  const course::Catalogue catalogue = course::load_catalogue();
  const auto installed = std::find_if(catalogue.courses.begin(), catalogue.courses.end(),
                                      [&](const course::Course& course) { return course.id == venue.id; });
  if (installed == catalogue.courses.end()) return "not_installed";
  return course::make_site(*installed).track->hash() == venue.track->hash() ? "same" : "differs";
}

template <class Names, class Enum>
std::string_view name_in(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

// A replay brings its own car too. An old one's was the shipped car of its day.
bool has_own_car(const laps::Replay& replay) {
  return replay.physics_version == laps::kPhysicsVersion && !cars::is_shipped(*replay.entrant().car);
}

// The rules of the run, for the first human.
io::OrderedJson rules_json(const laps::Replay& replay) {
  const sim::Setup& setup = replay.setup;
  const sim::Entrant& human = replay.entrant();
  io::OrderedJson json{{"car", human.car->id},
                       {"own_car", has_own_car(replay)},
                       {"start", name_in(sim::kStartNames, setup.start)},
                       {"limits", name_in(sim::kLimitsNames, setup.limits)},
                       {"laps", setup.laps},
                       {"rivals", setup.entrants.size() - 1},
                       {"seed", laps::hex_text(setup.seed)},
                       {"difficulty", setup.difficulty},
                       {"weather", name_in(sim::kWeatherNames, setup.weather)},
                       {"wear", setup.wear},
                       {"damage", setup.damage},
                       {"assists", name_in(sim::kAssistsNames, human.assists)},
                       {"gearbox", name_in(sim::kGearboxNames, human.gearbox)}};
  if (human.cruise_mps) json["cruise_mps"] = *human.cruise_mps;
  if (human.start_pose) json["start_pose"] = laps::pose_json(*human.start_pose);
  if (human.start_s_m) json["start_s_m"] = *human.start_s_m;
  return json;
}

void print_run(const laps::Replay& replay, std::string_view geometry) {
  const sim::Setup& setup = replay.setup;
  fmt::print("{}{}\n", replay.venue.id.empty() ? "Free roam" : replay.venue.name,
             !replay.venue.id.empty() && geometry == "not_installed" ? " (not an installed course)" : "");
  fmt::print("car {}, assists {}, limits {}, start {}, {} rivals, {:.1f} s\n", replay.entrant().car->id,
             name_in(sim::kAssistsNames, replay.entrant().assists), name_in(sim::kLimitsNames, setup.limits),
             name_in(sim::kStartNames, setup.start), setup.entrants.size() - 1,
             static_cast<double>(replay.ticks()) * sim::kTickS);
  if (sim::has_upkeep(setup)) {
    fmt::print("weather {}, wear {:.3g} times the real rate, damage {}\n", name_in(sim::kWeatherNames, setup.weather),
               setup.wear, setup.damage ? "on" : "off");
  }
  if (replay.entrant().cruise_mps)
    fmt::print("cruise control at {:.0f} km/h\n", geo::mps_to_kmh(*replay.entrant().cruise_mps));
}

void print_laps(const std::vector<sim::Lap>& laps) {
  for (std::size_t i = 0; i < laps.size(); ++i) {
    fmt::print("lap {:<3}{:>10} ", i + 1, io::format_lap_time(laps::to_seconds(laps[i].time_ms)));
    for (const std::int64_t sector_ms : laps[i].sectors_ms) fmt::print("{:>9.3f}", laps::to_seconds(sector_ms));
    fmt::print("{}{}{}{}\n", laps[i].valid() ? "" : "  void", laps[i].from_rest ? "  from the grid" : "",
               laps[i].through_pits ? "  through the pits" : "", laps[i].rewound ? "  rewound" : "");
  }
}

io::OrderedJson verdict_json(const laps::Verdict& verdict) {
  io::OrderedJson laps = io::OrderedJson::array();
  for (const sim::Lap& lap : verdict.laps) laps.push_back(laps::lap_json(lap));
  io::OrderedJson json{{"verified", verdict.kind == laps::Verdict::Kind::verified},
                       {"laps", laps},
                       {"verdict", kVerdictNames.at(static_cast<std::size_t>(verdict.kind))}};
  if (!verdict.reason.empty()) json["reason"] = io::printable(verdict.reason, 1000);
  return json;
}

int report_verdict(const VerifyOptions& options, const laps::Replay& replay) {
  const laps::Verdict verdict = laps::verify(replay);
  const std::string_view geometry = geometry_beside_installed(replay.venue);
  const bool verified = verdict.kind == laps::Verdict::Kind::verified;
  if (options.json) {
    io::OrderedJson json = verdict_json(verdict);
    json["course"] = replay.venue.id.empty() ? io::OrderedJson() : io::OrderedJson(replay.venue.id);
    json["rewound"] = replay.was_rewound();
    json["geometry"] = geometry;
    json["setup"] = rules_json(replay);
    fmt::print("{}", io::json_text(json));
  } else if (verified) {
    print_run(replay, geometry);
    print_laps(verdict.laps);
    if (replay.was_rewound()) fmt::print("rewound: time was run backwards during this run\n");
    fmt::print("verified: the inputs give the recorded result\n");
  }
  if (geometry == "differs" && replay.physics_version == laps::kPhysicsVersion) {
    fmt::print(stderr,
               "warning: {}: its geometry is not that of the installed course \"{}\", so its times do not compare with "
               "yours\n",
               *options.replay, replay.venue.id);
  }
  if (has_own_car(replay)) {
    io::warn(fmt::format("{}: its car \"{}\" is not a shipped one, so its times do not compare with theirs",
                         *options.replay, replay.entrant().car->id));
  }
  if (verdict.kind == laps::Verdict::Kind::cannot_judge) {
    throw io::WorkError(fmt::format("{}: cannot judge: {}", *options.replay, verdict.reason));
  }
  if (!verified)
    throw io::WorkError(fmt::format("{}: rejected: {}; use the original file", *options.replay, verdict.reason));
  return 0;
}

int run_verify(const VerifyOptions& options) {
  try {
    return report_verdict(options, laps::load_replay(*options.replay));
  } catch (const laps::ChangedFileError& error) {
    // Elsewhere this is bad input. Here it is the answer.
    if (options.json) fmt::print("{}", io::json_text(verdict_json({.reason = error.what()})));
    throw io::WorkError(error.what());
  }
}

}  // namespace

void add_verify_command(cli::Command& program) {
  const auto options = std::make_shared<VerifyOptions>();
  program
      .subcommand("verify", "Simulate a replay's inputs again, and check its result",
                  [options] { return run_verify(*options); })
      .text("REPLAY", "", "A file saved by ortholap --record", options->replay)
      .required()
      .flag("--json", "Print the verdict and the laps as JSON", options->json)
      .footer("Exit status: 0 verified; 1 changed, or of another physics version; 2 cut off, or not a replay.");
}

}  // namespace ortholap::lap_tool
