#include <fmt/format.h>

#include <memory>
#include <optional>

#include "challenge/link.hpp"
#include "commands.hpp"
#include "io/error.hpp"
#include "io/warn.hpp"
#include "laps/replay/replay_file.hpp"

namespace ortholap::lap_tool {
namespace {

constexpr int kMostLinkLapNumber = 100'000;

struct LinkOptions {
  std::optional<std::string> replay;
  std::optional<int> lap;
};

int run_link(const LinkOptions& options) {
  const laps::Replay replay = laps::load_replay(*options.replay);
  if (options.lap && *options.lap > std::ssize(replay.laps())) {
    throw io::InputError(fmt::format("--lap: {} has {} whole laps; choose one of them, or leave it out for the best",
                                     *options.replay, replay.laps().size()));
  }
  const laps::Trace lap = options.lap ? laps::lap_trace(replay, *options.lap - 1) : laps::best_trace(replay);
  const course::Catalogue catalogue = course::load_catalogue();
  try {
    const challenge::Link link = challenge::link_of(lap, replay.venue, replay.setup, catalogue);
    if (link.within_m > challenge::kPromisedWithinM)
      io::warn(fmt::format("that lap wanders so much that its link keeps the path only within {} m", link.within_m));
    fmt::print("{}\n", link.query);
  } catch (const io::InputError& error) {
    throw io::InputError(fmt::format("{}: {}", *options.replay, error.what()));
  }
  return 0;
}

}  // namespace

void add_link_command(cli::Command& program) {
  const auto options = std::make_shared<LinkOptions>();
  program
      .subcommand("link", "Print a query that races a replay's lap as a ghost",
                  [options] { return run_link(*options); })
      .text("REPLAY", "", "A file saved by ortholap --record, on a shipped course", options->replay)
      .required()
      .integer("--lap", "N", "Which lap (default: the best)", 1, kMostLinkLapNumber, options->lap);
}

}  // namespace ortholap::lap_tool
