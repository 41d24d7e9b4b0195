#include "challenge/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "cars/garage.hpp"
#include "challenge/curve.hpp"
#include "challenge/seal.hpp"
#include "course/site.hpp"
#include "geo/local_frame.hpp"
#include "geo/mercator.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "laps/replay/replay.hpp"
#include "sim/upkeep/weather.hpp"

namespace ortholap::challenge {
namespace {

// A trace has its samples at these steps of the world's clock, so the error between them is no greater than at them.
constexpr std::int64_t kStepMs = 1000 * laps::kTicksPerSample / sim::kTicksPerSecond;
constexpr std::int64_t kLongestLapMs = laps::kMaxReplayTicks * 1000 / sim::kTicksPerSecond;
constexpr double kFurthestM = 100'000.0;
constexpr double kUnitsPerDeg = 1e7;
constexpr std::string_view kIdLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_";

// A link takes the first that fits. The third leaves a centimetre of the promise for rounding the origin.
constexpr int kGradeBits = 3;
constexpr std::array<double, 1U << kGradeBits> kTolerancesM{0.15, 0.3, 0.49, 0.7, 1.0, 2.0, 5.0, 50.0};
constexpr double kNoseTolerancePerM = 2.0;  // of a unit vector: 17 degrees at best, which shows a spin

void require_sense(bool holds) {
  if (!holds) throw io::InputError("the challenge link holds no lap that a car could drive; ask for it again");
}

std::string code_id(BitCoder& coder, std::string id) {
  id.resize(coder.bits(6, static_cast<std::uint32_t>(id.size())));
  for (char& letter : id) {
    const std::uint32_t index = coder.bits(6, static_cast<std::uint32_t>(kIdLetters.find(letter)));
    require_sense(index < kIdLetters.size());
    letter = kIdLetters[index];
  }
  return id;
}

std::int64_t code_count(BitCoder& coder, int bits, std::int64_t value) {
  return coder.bits(bits, static_cast<std::uint32_t>(value));
}

double code_degrees(BitCoder& coder, double deg) {
  constexpr double kLeastDeg = -180.0;
  return static_cast<double>(code_count(coder, 32, std::llround((deg - kLeastDeg) * kUnitsPerDeg))) / kUnitsPerDeg +
         kLeastDeg;
}

void code_lap(BitCoder& coder, sim::Lap& lap) {
  constexpr int kTimeBits = 24;
  lap.start_ms = code_count(coder, 6, lap.start_ms);
  lap.time_ms = code_count(coder, kTimeBits, lap.time_ms);
  lap.sectors_ms.resize(code_count(coder, 4, std::ssize(lap.sectors_ms)));
  for (std::int64_t& sector_ms : lap.sectors_ms) sector_ms = code_count(coder, kTimeBits, sector_ms);
  const std::int64_t reason = code_count(coder, 3, static_cast<std::int64_t>(lap.void_reason));
  lap.void_reason = static_cast<sim::VoidReason>(reason);
  for (bool* mark : {&lap.from_rest, &lap.rewound, &lap.through_pits}) *mark = code_count(coder, 1, *mark ? 1 : 0) != 0;
  require_sense(lap.time_ms >= kStepMs && lap.time_ms <= kLongestLapMs && lap.start_ms < kStepMs &&
                lap.void_reason <= sim::VoidReason::missed_line &&
                std::accumulate(lap.sectors_ms.begin(), lap.sectors_ms.end(), std::int64_t{0}) <= lap.time_ms);
}

std::size_t sample_count(const sim::Lap& lap) {
  return static_cast<std::size_t>((lap.start_ms + lap.time_ms + kStepMs - 1) / kStepMs + 1);
}

// Over a third of a second, which hides the rounding.
geo::Vec2 velocity_at(const Curve& path, std::size_t index) {
  constexpr std::size_t kReach = 3;
  const std::size_t from = index - std::min(index, kReach);
  const std::size_t to = std::min(index + kReach, path.size() - 1);
  return (path[to] - path[from]) / laps::to_seconds(static_cast<std::int64_t>(to - from) * kStepMs);
}

// The way that the car goes. While it crawls, the way that it last went, or first will.
Curve ways_along(const Curve& path) {
  constexpr double kCrawlMps = 2.5;
  Curve ways;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (const geo::Vec2 velocity = velocity_at(path, i); geo::length(velocity) > kCrawlMps) {
      ways.resize(i + 1, geo::unit(velocity));
    } else if (!ways.empty()) {
      ways.push_back(ways.back());
    }
  }
  ways.resize(path.size(), {1.0, 0.0});
  return ways;
}

// The path, and then where the nose points against the way that the path goes, which is nearly always straight on.
void code_samples(BitCoder& coder, std::vector<laps::Sample>& samples, double tolerance_m) {
  Curve path;
  for (const laps::Sample& sample : samples) path.push_back(sample.pose.position);
  path = code_curve(coder, path, tolerance_m);
  require_sense(std::all_of(path.begin(), path.end(), [](geo::Vec2 point) { return geo::length(point) < kFurthestM; }));

  const Curve ways = ways_along(path);
  const geo::Vec2 straight_on{1.0, 0.0};
  Curve noses;
  for (std::size_t i = 0; i < samples.size(); ++i)
    noses.push_back(geo::rotated(samples[i].pose.forward, {ways[i].x, -ways[i].y}) - straight_on);
  noses = code_curve(coder, noses, kNoseTolerancePerM * tolerance_m);

  for (std::size_t i = 0; i < samples.size(); ++i) {
    const geo::Vec2 nose = geo::rotated(noses[i] + straight_on, ways[i]);
    samples[i] = {.time_s = laps::to_seconds(static_cast<std::int64_t>(i) * kStepMs),
                  .distance_m = i == 0 ? 0.0 : samples[i - 1].distance_m + geo::distance(path[i - 1], path[i]),
                  .pose = {path[i], geo::length(nose) > 0.0 ? geo::unit(nose) : ways[i]},
                  .speed_mps = geo::length(velocity_at(path, i))};
  }
}

// The whole format.
Challenge code_challenge(BitCoder& coder, Challenge challenge, std::uint32_t grade) {
  challenge.course = code_id(coder, challenge.course);
  challenge.car = code_id(coder, challenge.car);
  const bool wet = code_count(coder, 1, challenge.weather == sim::Weather::dry ? 0 : 1) != 0;
  challenge.weather = wet ? sim::Weather::wet : sim::Weather::dry;
  challenge.origin.lat_deg = code_degrees(coder, challenge.origin.lat_deg);
  challenge.origin.lng_deg = code_degrees(coder, challenge.origin.lng_deg);
  require_sense(!challenge.course.empty() && geo::is_on_map(challenge.origin));
  code_lap(coder, challenge.lap);
  challenge.link.within_m = kTolerancesM[coder.bits(kGradeBits, grade)];
  challenge.samples.resize(sample_count(challenge.lap));
  code_samples(coder, challenge.samples, challenge.link.within_m);
  return challenge;
}

// The first and the last step reach past the lap's ends, so there the trace runs straight on.
laps::Sample sample_beyond(const std::vector<laps::Sample>& samples, double time_s) {
  if (time_s >= 0.0 && time_s <= samples.back().time_s) return laps::sample_at(samples, time_s);
  const laps::Sample& end = time_s < 0.0 ? samples.front() : samples.back();
  const laps::Sample& inner = time_s < 0.0 ? samples[1] : samples[samples.size() - 2];
  const double share = (time_s - end.time_s) / (inner.time_s - end.time_s);
  return {.pose = {geo::mix(end.pose.position, inner.pose.position, share), end.pose.forward}};
}

// A course file may borrow a shipped course's id.
bool is_shipped(const laps::Venue& venue, const course::Catalogue& catalogue) {
  constexpr double kFurthestGridM = 2000.0;
  constexpr double kLengthShare = 0.02;
  const auto end = catalogue.courses.begin() + static_cast<std::ptrdiff_t>(catalogue.shipped_count);
  return std::any_of(catalogue.courses.begin(), end, [&](const course::Course& each) {
    return each.id == venue.id && geo::rough_distance_m(each.grid, venue.origin) < kFurthestGridM &&
           std::abs(venue.track->timed().length_m() / course::quick_length_m(each) - 1.0) < kLengthShare;
  });
}

std::string query_with(const std::string& course, std::string_view word) {
  return fmt::format("?course={}&lap={}", course, word);
}

}  // namespace

Link link_of(const laps::Trace& lap, const laps::Venue& venue, const sim::Setup& setup,
             const course::Catalogue& catalogue) {
  if (!is_shipped(venue, catalogue)) {
    throw io::InputError(fmt::format("{} is not a shipped course, so a link cannot name it; send the replay instead",
                                     io::printable(venue.name)));
  }
  if (!lap.finished()) throw io::InputError("a challenge link needs a whole lap; drive one to the line");
  if (lap.lap.time_ms > kLongestLapMs)
    throw io::InputError("a challenge link holds a lap of 3 hours at most; drive another");
  const sim::CarSpec& car = *setup.entrants[setup.first_human()].car;
  const bool wet = sim::sky_at(setup, laps::to_seconds(lap.lap.start_ms + lap.lap.time_ms / 2)).wetness > 0.5;
  Challenge challenge{.course = venue.id,
                      .car = cars::is_shipped(car) ? car.id : "",
                      .weather = wet ? sim::Weather::wet : sim::Weather::dry,
                      .origin = venue.origin,
                      .lap = lap.lap};
  challenge.lap.start_ms = (lap.lap.start_ms % kStepMs + kStepMs) % kStepMs;
  for (std::int64_t i = 0; challenge.samples.size() < sample_count(challenge.lap); ++i)
    challenge.samples.push_back(sample_beyond(lap.samples, laps::to_seconds(i * kStepMs - challenge.lap.start_ms)));

  for (std::uint32_t grade = 0; grade < kTolerancesM.size(); ++grade) {
    BitCoder writer;
    code_challenge(writer, challenge, grade);
    Link link{query_with(venue.id, sealed(writer.finished())), kTolerancesM[grade]};
    if (link.query.size() <= kMaxLinkChars) return link;
  }
  throw io::InputError("that lap wanders too far to fit a link; send the replay instead");
}

Challenge read_challenge(std::string_view sent) {
  std::string word(sent);
  std::erase_if(word,
                [](char letter) { return letter == ' ' || letter == '\r' || letter == '\n'; });  // mail wraps lines
  BitCoder reader(unsealed(word));
  Challenge challenge = code_challenge(reader, {}, 0);
  challenge.link.query = query_with(challenge.course, word);
  return challenge;
}

laps::Trace ghost_of(const Challenge& challenge, const laps::Venue& venue) {
  constexpr double kSameOriginM = 0.01;
  constexpr double kFurthestFromLineM = 200.0;  // a line reaches across the pit lane
  const auto refuse_unless = [&](bool belongs) {
    if (belongs) return;
    throw io::InputError(fmt::format("the challenge link's lap of {} does not fit {}; open the link as it was sent",
                                     challenge.course, io::printable(venue.name)));
  };
  const double apart_m = geo::rough_distance_m(challenge.origin, venue.origin);
  refuse_unless(challenge.course == venue.id && apart_m < kFurthestM && !venue.track->gates().empty());
  std::vector<laps::Sample> samples = challenge.samples;
  if (apart_m > kSameOriginM) {
    const geo::LocalFrame from(challenge.origin);
    const geo::LocalFrame to(venue.origin);
    for (laps::Sample& sample : samples) sample.pose.position = to.to_local(from.to_wpos(sample.pose.position));
  }
  const track::Gate& finish = venue.track->gates().back();
  refuse_unless(geo::distance(samples.back().pose.position, geo::mix(finish.left, finish.right, 0.5)) <
                kFurthestFromLineM);
  laps::Trace trace = laps::cut_lap(samples, challenge.lap, *venue.track);
  trace.name = "Unverified";
  return trace;
}

}  // namespace ortholap::challenge
