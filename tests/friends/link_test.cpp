#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "app/request/query.hpp"
#include "app/request/sharing.hpp"
#include "challenge/curve.hpp"
#include "challenge/seal.hpp"
#include "friends/linked_laps.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "support/sandbox.hpp"

namespace ortholap::test {
namespace {

using testing::HasSubstr;

auto refusal(const std::string& words) { return testing::ThrowsMessage<io::InputError>(HasSubstr(words)); }

const course::Catalogue& all_courses() {
  static const course::Catalogue catalogue = course::load_catalogue();
  return catalogue;
}

const CourseLap& kart_lap() {
  static const CourseLap lap = lap_by(Hands::autopilot, course::find_course(all_courses(), "doken"), "kart");
  return lap;
}

std::string query_for(const CourseLap& lap) {
  return challenge::link_of(lap.trace, lap.venue, lap.setup, all_courses()).query;
}

TEST(Curve, AnyCurveComesBackWithinItsTolerance) {
  std::mt19937 random(19);
  const auto wobble = [&random](double most) { return (static_cast<double>(random() % 2001) / 1000.0 - 1.0) * most; };
  for (const std::size_t count : {2, 3, 4, 129, 130, 700}) {
    challenge::Curve curve{{wobble(5000.0), wobble(5000.0)}};
    for (geo::Vec2 step; curve.size() < count; curve.push_back(curve.back() + step)) {
      step =
          random() % 60 == 0 ? geo::Vec2{wobble(90.0), wobble(90.0)} : step * 0.9 + geo::Vec2{wobble(0.2), wobble(0.2)};
    }
    challenge::BitCoder writer;
    challenge::code_curve(writer, curve, 0.3);
    challenge::BitCoder reader(writer.finished());
    const challenge::Curve read = challenge::code_curve(reader, challenge::Curve(count), 0.3);
    ASSERT_EQ(read.size(), count);
    for (std::size_t i = 0; i < count; ++i) ASSERT_LE(geo::distance(read[i], curve[i]), 0.3) << i << " of " << count;
  }
}

TEST(Link, KeepsTheTimeExactlyAndThePathWithinHalfAMetre) {
  struct Case {
    const char* course;
    const char* car;
    Hands hands;
    sim::Start start;
  };
  for (const Case& each : {Case{"doken", "kart", Hands::clumsy, sim::Start::grid},
                           Case{"monaco", "f1", Hands::assisted, sim::Start::flying},
                           Case{"nordschleife", "road", Hands::clumsy, sim::Start::flying}}) {
    SCOPED_TRACE(each.course);
    const CourseLap lap = lap_by(each.hands, course::find_course(all_courses(), each.course), each.car, each.start);
    const std::string query = query_for(lap);
    EXPECT_LE(query.size(), 2000U);
    const challenge::Challenge read = challenge::read_challenge(word_of(query));
    const laps::Trace ghost = challenge::ghost_of(read, lap.venue);
    EXPECT_EQ(read.car, each.car);
    EXPECT_EQ(ghost.name, "Unverified");
    EXPECT_EQ(ghost.lap.time_ms, lap.trace.lap.time_ms);
    EXPECT_EQ(ghost.time_s(), lap.trace.time_s());
    EXPECT_EQ(ghost.lap.sectors_ms, lap.trace.lap.sectors_ms);
    EXPECT_EQ(ghost.lap.valid(), lap.trace.lap.valid());
    EXPECT_EQ(ghost.lap.from_rest, each.start == sim::Start::grid);
    EXPECT_LE(furthest_apart_m(lap.trace, ghost), 0.5);
    const auto points_astray = [&ghost](const laps::Sample& sample) {
      return dot(sample.pose.forward, laps::sample_at(ghost.samples, sample.time_s).pose.forward) < std::cos(0.8);
    };
    EXPECT_EQ(std::count_if(lap.trace.samples.begin(), lap.trace.samples.end(), points_astray), 0);
  }
}

TEST(Link, EveryCutAndEveryChangedCharacterIsNamed) {
  const std::string word = word_of(query_for(kart_lap()));
  for (std::size_t i = 0; i < word.size(); ++i) {
    EXPECT_THAT([&] { challenge::read_challenge(word.substr(0, i)); }, refusal("cut short")) << i;
    std::string changed = word;
    changed[i] = changed[i] == '0' ? 'x' : '0';
    EXPECT_THAT([&] { challenge::read_challenge(changed); }, refusal(i > 3 ? "altered" : "challenge link")) << i;
  }
  EXPECT_EQ(challenge::read_challenge(word.substr(0, 60) + "\r\n " + word.substr(60)).course, "doken");
  EXPECT_THAT([&] { challenge::read_challenge(word + ")"); }, refusal("altered"));
  EXPECT_THAT([&] { challenge::read_challenge(std::string(8000, 'A')); }, refusal("altered"));
}

TEST(Link, ForgedBytesUnderAGoodSealAreRefused) {
  EXPECT_THAT([] { challenge::read_challenge(challenge::sealed(std::string(900, '\xff'))); }, refusal("holds no lap"));
  EXPECT_THAT([] { challenge::read_challenge(challenge::sealed("")); }, refusal("holds no lap"));
}

TEST(Link, OnlyAShippedCourseHasLinks) {
  CourseLap lap = kart_lap();
  lap.venue.id = "my_club";
  EXPECT_THAT([&] { query_for(lap); }, refusal("not a shipped course"));
  lap.venue.id = "monza";  // a file that borrows the id
  EXPECT_THAT([&] { query_for(lap); }, refusal("not a shipped course"));
}

TEST(Link, ALapTooLongForItsTimeToBeExactIsRefused) {
  CourseLap lap = kart_lap();
  lap.trace.lap.time_ms += std::int64_t{1} << 24U;  // the bits that a link has for a time are the same
  EXPECT_THAT([&] { query_for(lap); }, refusal("3 hours"));
}

TEST(Link, FollowsACourseWhoseOriginHasMoved) {
  const CourseLap& lap = kart_lap();
  laps::Venue moved = lap.venue;
  const geo::Vec2 shift{30.0, -40.0};
  moved.origin = geo::LocalFrame(lap.venue.origin).to_wpos(shift);
  const laps::Trace ghost = challenge::ghost_of(challenge::read_challenge(word_of(query_for(lap))), moved);
  EXPECT_LT(geo::distance(ghost.samples.front().pose.position + shift, lap.trace.samples.front().pose.position), 0.5);
}

TEST(Link, SetsTheCourseCarAndStartUnlessTheyAreGiven) {
  const std::string query = query_for(kart_lap());
  const app::Request request = app::linked_request("https://example.org/play/" + query + "#top", {}, all_courses());
  EXPECT_EQ(request.course->id, "doken");
  EXPECT_EQ(request.car->id, "kart");
  EXPECT_EQ(request.start, sim::Start::flying);
  EXPECT_EQ(app::query_of(request), query);
  EXPECT_EQ(app::linked_request(query + "&car=road", {}, all_courses()).car->id, "road");
}

TEST(Link, TheFirstVersionStillOpens) {
  const std::string text = io::read_file(source_dir() / "tests/fixtures/link-v1.txt", 4096);
  const app::Request request = app::linked_request(text, {}, all_courses());
  const laps::Trace ghost = challenge::ghost_of(*request.challenge, kart_lap().venue);
  EXPECT_EQ(ghost.lap.time_ms, 152'084);
  const track::Track& track = *kart_lap().venue.track;
  for (const laps::Sample& sample : ghost.samples) {
    const track::Place place = track.locate_anywhere(sample.pose.position);
    ASSERT_LT(std::abs(place.offset_m), track.station(place.station).side(place.offset_m).edge_m + track::kKerbWidthM);
  }
}

TEST(Link, GoesFromAReplayToAGhostThroughTheRealPrograms) {
  Sandbox sandbox;
  const auto play = [&sandbox](const std::string& what) {
    return sandbox.run({"ortholap", what, "--headless", "--fast", "--tiles", "paint", "--size", "64x64", "--autopilot",
                        "--laps", "1", "--record", "run.olr", "--report", "report.json"});
  };
  ASSERT_EQ(play("?course=doken&car=kart&start=flying").status, 0);
  const auto driven = nlohmann::json::parse(sandbox.read("report.json"));
  const Outcome linked = sandbox.run({"ortholap-lap", "link", "run.olr"});
  ASSERT_EQ(linked.status, 0) << linked.err;
  ASSERT_EQ(linked.out.find('\n'), linked.out.size() - 1);
  const std::string query(io::trimmed(linked.out));

  ASSERT_EQ(play(query).status, 0);
  const auto raced = nlohmann::json::parse(sandbox.read("report.json"));
  EXPECT_EQ(raced["ghost"]["time_s"], driven["laps"][0]["time_s"]);
  EXPECT_EQ(raced["ghost"]["verified"], false);

  const Outcome cut = play(query.substr(0, query.size() - 20));
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.err, HasSubstr("cut short"));
  const Outcome elsewhere = play("?course=brands_hatch&lap=" + word_of(query));
  EXPECT_EQ(elsewhere.status, 2);
  EXPECT_THAT(elsewhere.err, HasSubstr("lap of doken does not fit"));
}

TEST(Sharing, AQueryStartsTheSameDrive) {
  for (const char* query :
       {"?course=spa_francorchamps&car=gt3&laps=2&rivals=5&seed=9", "?daily=2026-03-08",
        "?course=spa_francorchamps&practice=eau%20rouge", "?at=-33.500000,151.250000&heading=90.0"}) {
    EXPECT_TRUE(app::is_link(query));
    EXPECT_EQ(app::query_of(app::linked_request(query, {}, all_courses())), query);
  }
  EXPECT_FALSE(app::is_link("that=1"));
}

TEST(Sharing, ASiteMakesAWholeAddress) {
  EXPECT_EQ(app::full_link({}, "?course=doken"), "?course=doken");
  EXPECT_EQ(app::full_link({.site = " example.org/lap/ "}, "?course=doken"), "https://example.org/lap/?course=doken");
  EXPECT_EQ(app::full_link({.site = "http://localhost:80/?course=monza#x"}, "?course=doken"),
            "http://localhost:80/?course=doken");
}

}  // namespace
}  // namespace ortholap::test
