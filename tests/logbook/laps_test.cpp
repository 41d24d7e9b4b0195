#include <fmt/format.h>

#include <numeric>
#include <random>

#include "logbook/made_logs.hpp"

namespace ortholap::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::vector<double> complete_times_s(const json& laps) {
  std::vector<double> times_s;
  for (const json& lap : laps) {
    if (lap["complete"]) times_s.push_back(lap["time_s"]);
  }
  return times_s;
}

auto are_times(const std::vector<double>& paces, double within_s) {
  std::vector<double> times_s;
  times_s.reserve(paces.size());
  for (const double pace : paces) times_s.push_back(loop_time_s(pace));
  return testing::Pointwise(testing::DoubleNear(within_s), times_s);
}

TEST_F(OwnLaps, ALogFindsItsCourseAndMarksWhatIsNoWholeLap) {
  import_loop();
  const std::vector<double> paces{0.95, 1.0, 0.98};
  std::vector<MadeRow> rows = made_rows({.from_laps = -0.6, .to_laps = 3.5, .paces = paces, .rate_hz = 10.0});
  const MadeRow first = rows.front();
  rows.insert(rows.begin(), 30, {.at = first.at});  // it stands in the pits for 3 s
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].time_s = static_cast<double>(i) / 10.0;
  std::mt19937 random(1);
  std::normal_distribution<double> jitter_m(0.0, 0.3);
  for (MadeRow& row : rows) row.at += {jitter_m(random), jitter_m(random)};
  box.write("day.csv", gps_csv(rows));

  const json laps = json_of("ortholap-lap laps day.csv");
  EXPECT_THAT(notes, testing::AllOf(HasSubstr("Loop, "), testing::Not(HasSubstr("not an installed"))));
  ASSERT_EQ(laps.size(), 5U);
  EXPECT_EQ(laps[0]["kind"], "out");
  EXPECT_EQ(laps[4]["kind"], "part");
  EXPECT_THAT(complete_times_s(laps), are_times(paces, 0.05));
  const std::vector<double> sectors_s = laps[2]["sectors_s"];
  ASSERT_EQ(sectors_s.size(), 3U);
  EXPECT_NEAR(std::accumulate(sectors_s.begin(), sectors_s.end(), 0.0), laps[2]["time_s"], 1e-6);
  EXPECT_NEAR(sectors_s[0], made_rows({.to_laps = 1.0 / 3.0}).back().time_s, 0.1);
  EXPECT_THAT(run("ortholap-lap laps day.csv").out, testing::AllOf(HasSubstr("out lap"), HasSubstr("best")));
  expect_refusal("ortholap-lap laps day.csv --course monza", "not a lap of this course");
}

TEST_F(OwnLaps, ABrokenCourseOfTheSameLengthDoesNotStopTheSearchForALogsCourse) {
  import_loop();
  ASSERT_EQ(run("ortholap-course copy loop --output cliff.json").status, 0);
  json cliff = json::parse(box.read("cliff.json"));
  cliff.update({{"id", "cliff"}, {"name", "Cliff"}, {"heights", {{0, 0}, {10, 100}, {20, 0}}}});
  box.write(std::filesystem::path(box.environment.at("XDG_DATA_HOME")) / "ortholap/courses/cliff.json", cliff.dump());
  ASSERT_EQ(run("ortholap-course check cliff").status, 2);
  box.write("lap.csv", xy_csv(made_rows({})));
  EXPECT_EQ(json_of("ortholap-lap laps lap.csv").size(), 1U);
  EXPECT_THAT(notes, HasSubstr("Loop, "));
}

TEST_F(OwnLaps, ALogOfATrackThatIsNotInstalledStillHasLapsAndCorners) {
  box.write("day.csv", gps_csv(made_rows({.from_laps = -0.3, .to_laps = 4.2, .rate_hz = 10.0})));
  const json laps = json_of("ortholap-lap laps day.csv");
  EXPECT_THAT(notes, HasSubstr("not an installed course"));
  EXPECT_THAT(complete_times_s(laps), testing::AllOf(testing::SizeIs(testing::Ge(3U)),
                                                     testing::Each(testing::DoubleNear(loop_time_s(), 0.01))));
  EXPECT_EQ(laps[2]["sectors_s"].size(), 3U);
  EXPECT_GE(json_of("ortholap-lap compare day.csv day.csv --lap-a 2 --lap-b 3")["corners"].size(), 3U);
}

TEST_F(OwnLaps, CompareTakesAnyTwoLapsAndItsCornersAddUpToTheGap) {
  import_loop();
  box.write("day.csv",
            gps_csv(made_rows({.from_laps = -0.5, .to_laps = 3.4, .paces = {0.95, 1.0, 0.98}, .rate_hz = 10.0})));
  box.write("xy.csv", xy_csv(made_rows({.paces = {1.02}})));
  const json best = json_of("ortholap-lap compare day.csv xy.csv");
  EXPECT_NEAR(best["a"]["time_s"], loop_time_s(), 0.005);
  EXPECT_NEAR(best["b"]["time_s"], loop_time_s(1.02), 0.005);

  const json chosen = json_of("ortholap-lap compare day.csv day.csv --lap-a 2 --lap-b 4");
  EXPECT_NEAR(chosen["gap_s"], loop_time_s(0.95) - loop_time_s(0.98), 0.005);
  double loss_s = 0.0;
  for (const json& corner : chosen["corners"]) loss_s += corner["loss_s"].get<double>();
  EXPECT_NEAR(loss_s, chosen["gap_s"], 0.02);
  EXPECT_EQ(chosen["corners"][0]["number"], "1");

  const json part = json_of("ortholap-lap compare day.csv day.csv --lap-a 1 --lap-b 2");
  EXPECT_EQ(part["a"]["complete"], false);
  EXPECT_NEAR(part["gap_s"], 0.0, 0.02);
  expect_refusal("ortholap-lap compare day.csv xy.csv --json --lap-a 6", "no lap 6 among its 5");
}

// Each kind of file must give the same answer with and without a course to go by.
class DirtyTelemetry : public OwnLaps, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    if (GetParam()) import_loop();
    box.write("ref.csv", xy_csv(made_rows({.paces = {1.02}})));
  }

  json compared(const std::string& csv) {
    box.write("lap.csv", csv);
    return json_of("ortholap-lap compare lap.csv ref.csv");
  }
  void expect_the_lap(const std::string& csv, double within_s = 0.02) {
    const json result = compared(csv);
    EXPECT_EQ(result["a"]["complete"], true) << notes;
    EXPECT_NEAR(result["a"]["time_s"], loop_time_s(), within_s);
    // It is 2% slower all the way round, so no corner gains, or loses a large part of the gap more than its share.
    for (const json& corner : result["corners"])
      EXPECT_THAT(corner["loss_s"].get<double>(), testing::AllOf(testing::Gt(-0.1), testing::Lt(0.9)));
  }
  // The positions of `rows` rows later.
  static std::vector<MadeRow> with_places_ahead(std::vector<MadeRow> lap, std::size_t rows) {
    const std::vector<MadeRow> longer = made_rows({.to_laps = 2.0});
    for (std::size_t i = 0; i + 1 < lap.size(); ++i) lap[i].at = longer[i + rows].at;
    lap.back().at = lap.front().at;
    return lap;
  }
};

TEST_P(DirtyTelemetry, PositionsOutOfStepAreSaidToBe) {
  expect_the_lap(xy_csv(with_places_ahead(made_rows({}), 14)));
  EXPECT_THAT(notes, HasSubstr("out of step"));
}

TEST_P(DirtyTelemetry, PositionsThatComeSeldomOrFreezeAreOutvoted) {
  std::vector<MadeRow> rows = made_rows({});
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].at = rows[i - i % 24].at;
  expect_the_lap(xy_csv(rows));
  expect_the_lap(gps_csv(rows));
}

TEST_P(DirtyTelemetry, ASpeedThatFreezesIsMendedAndSaidToBe) {
  std::vector<MadeRow> rows = made_rows({});
  for (std::size_t i = 100; i < 150; ++i) rows[i].speed_kmh = rows[100].speed_kmh;
  expect_the_lap(xy_csv(rows));
  EXPECT_THAT(notes, HasSubstr("lap.csv: "));
}

TEST_P(DirtyTelemetry, SpeedAloneIsEnough) { expect_the_lap(speed_csv(made_rows({}))); }

TEST_P(DirtyTelemetry, ManyLapsAreNeverOne) {
  const std::vector<MadeRow> rows = made_rows({.to_laps = 3.0, .paces = {0.97, 1.0, 0.99}});
  expect_the_lap(xy_csv(rows));
  expect_the_lap(speed_csv(rows), 0.1);  // with nothing to mark the line, the time is an estimate
}

TEST_P(DirtyTelemetry, ASessionThatStartsAnywhereIsLinedUp) {
  const std::vector<MadeRow> rows = made_rows({.from_laps = 0.4, .to_laps = 3.1});
  expect_the_lap(xy_csv(rows));
  expect_the_lap(gps_csv(rows));
}

TEST_P(DirtyTelemetry, PartOfALapIsNeverALap) {
  const std::vector<MadeRow> rows = made_rows({.to_laps = 0.95});
  for (const std::string& csv : {xy_csv(rows), gps_csv(rows), speed_csv(rows)}) {
    const json result = compared(csv);
    EXPECT_EQ(result["a"]["complete"], false);
    EXPECT_NEAR(result["gap_s"], rows.back().time_s * (1.0 - 1.0 / 1.02), 0.9);
  }
}

TEST_P(DirtyTelemetry, ALapOfAnotherCircuitOfTheSameLengthIsRefused) {
  const std::vector<MadeRow> rows = made_rows({.lobes = 4.0});
  for (const std::string& csv : {xy_csv(rows), gps_csv(rows)}) {
    box.write("lap.csv", csv);
    expect_refusal("ortholap-lap compare lap.csv ref.csv --json", "course");
  }
}

INSTANTIATE_TEST_SUITE_P(Course, DirtyTelemetry, testing::Bool(),
                         [](const auto& known) { return known.param ? "known" : "unknown"; });

TEST_F(OwnLaps, ALoggersOwnLineTimesTheLapsAndTheGhostStillStartsAtTheCourses) {
  import_loop();
  const std::vector<MadeRow> rows =
      made_rows({.from_laps = -0.2, .to_laps = 2.8, .paces = {0.9, 1.0}, .rate_hz = 10.0});
  box.write("day.csv", csv_of(rows, "Time (s),Latitude,Longitude,Speed (km/h),Lap", [](const MadeRow& row) {
              const geo::Wpos place = place_of(row.at);
              return fmt::format("{:.3f},{:.7f},{:.7f},{:.2f},{}", row.time_s, place.lat_deg, place.lng_deg,
                                 row.speed_kmh, static_cast<int>(row.distance_m / kLoopM + 0.3));
            }));
  const double across_s = made_rows({.from_laps = 0.5, .to_laps = 1.5, .paces = {0.9, 1.0}}).back().time_s;
  EXPECT_THAT(complete_times_s(json_of("ortholap-lap laps day.csv")),
              testing::Pointwise(testing::DoubleNear(0.05), {across_s, loop_time_s()}));
  box.write("xy.csv", xy_csv(made_rows({})));
  const json compared = json_of("ortholap-lap compare day.csv xy.csv");
  for (const json& corner : compared["corners"]) EXPECT_NEAR(corner["loss_s"], 0.0, 0.25);
  EXPECT_THAT(notes, HasSubstr("another line"));
}

TEST_F(OwnLaps, EveryFormatThatGpsBabelWritesServesAsAGhostButAPartOfALapDoesNot) {
  import_loop();
  box.write("day.csv", csv_of(made_rows({.from_laps = -0.3, .to_laps = 2.3, .rate_hz = 1.0}), "lat,lon,utc_d,utc_t,fix",
                              [](const MadeRow& row) {
                                const int second = static_cast<int>(std::ceil(row.time_s - 0.001));
                                return fmt::format("{:.7f},{:.7f},2024/05/01,10:{:02}:{:02},3d",
                                                   place_of(row.at).lat_deg, place_of(row.at).lng_deg, second / 60,
                                                   second % 60);
                              }));
  const std::string game = "ortholap loop --headless --fast --tiles paint --size 160x120 --seconds 0 --ghost ";
  for (const std::string format : {"gpx", "gtrnctr", "nmea", "garmin_fit"}) {
    ASSERT_EQ(run(fmt::format("gpsbabel -t -i unicsv -f day.csv -o {0} -F day.{0}", format)).status, 0) << notes;
    EXPECT_NEAR(json_of(fmt::format("ortholap-lap compare day.{0} day.{0}", format))["a"]["time_s"], loop_time_s(),
                0.15)
        << format;
    EXPECT_EQ(run(fmt::format("{}day.{}", game, format)).status, 0) << notes;
  }
  box.write("short.csv", gps_csv(made_rows({.to_laps = 0.97})));
  expect_refusal(game + "short.csv", "only part of a lap");
}

TEST_F(OwnLaps, ALapThatEndsSlowlyBesideTheRoadIsMarkedAsInThePitLane) {
  import_loop();
  std::vector<MadeRow> rows = made_rows({.from_laps = -0.2, .to_laps = 3.3, .rate_hz = 10.0});
  double lost_s = 0.0;
  for (MadeRow& row : rows) {
    const double in_lane = geo::ramp(std::abs(row.distance_m - 2.2 * kLoopM), 200.0, 100.0);
    row.at.y += 14.0 * in_lane;
    row.speed_kmh /= 1.0 + 2.0 * in_lane;
    row.time_s += lost_s += 0.2 * in_lane;
  }
  box.write("day.csv", gps_csv(rows));
  std::vector<bool> marked;
  for (const json& lap : json_of("ortholap-lap laps day.csv")) marked.push_back(lap["through_pits"]);
  EXPECT_THAT(marked, testing::ElementsAre(false, false, true, true, false));
}

TEST_F(OwnLaps, TheGameDrivesALogsTrackInAKartIfItIsAKartTrackAgainstItsBestLap) {
  std::vector<MadeRow> rows = made_rows({.from_laps = -0.2, .to_laps = 2.3, .rate_hz = 10.0});
  for (MadeRow& row : rows) row = {row.time_s, row.distance_m * 0.4, row.speed_kmh * 0.4, row.at * 0.4};
  box.write("sunday.csv", gps_csv(rows));
  const std::string game =
      "ortholap sunday.csv --headless --fast --tiles paint --size 160x120 --seconds 1 --record run.olr --report r.json";
  ASSERT_EQ(run(game).status, 0) << notes;
  EXPECT_NEAR(json::parse(box.read("r.json"))["ghost"]["time_s"], loop_time_s(), 0.01);
  EXPECT_EQ(json_of("ortholap-lap verify run.olr")["setup"]["car"], "kart");
  ASSERT_EQ(run(game + " --car road").status, 0) << notes;
  EXPECT_EQ(json_of("ortholap-lap verify run.olr")["setup"]["car"], "road");
}

TEST_F(OwnLaps, AReplaysLapsAreListedAndCompared) {
  std::filesystem::copy(source_dir() / "tests/fixtures/release-1/replays/race.olr", box.dir());
  EXPECT_THAT(complete_times_s(json_of("ortholap-lap laps race.olr")), testing::ElementsAre(29.419, 24.197));
  EXPECT_EQ(json_of("ortholap-lap compare race.olr race.olr --lap-a 1")["gap_s"], 5.222);
}

}  // namespace
}  // namespace ortholap::test
