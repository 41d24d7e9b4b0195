#include "e2e/game.hpp"

namespace ortholap::test {
namespace {

class FirstCourses : public Game, public testing::WithParamInterface<std::string> {};

TEST_P(FirstCourses, At100KmhTheCarAndTheGroundMoveAKilometreIn36Seconds) {
  const std::string cruise = GetParam() + " --cruise 100 --scale 2 --seconds ";
  const Json start = report(cruise + "0");
  const Json end = report(cruise + "36");
  EXPECT_EQ(end["seconds"], 36.0);
  EXPECT_NEAR(metres_between(start["car"], end["car"]), 1000.0, 0.01);
  EXPECT_NEAR(end["car"]["odometer_m"].get<double>(), 1000.0, 0.01);
  EXPECT_NEAR(metres_between(start["camera"], end["camera"]), 1000.0, 0.5);
}

TEST_P(FirstCourses, TheAutopilotLapsValidlyAndSectorsAddUp) {
  const Json laps = report(GetParam() + " --autopilot --laps 2 --scale 8")["laps"];
  ASSERT_EQ(laps.size(), 2U);
  for (const Json& lap : laps) {
    EXPECT_EQ(lap["valid"], true);
    ASSERT_EQ(lap["sectors_s"].size(), 3U);
    EXPECT_NEAR(
        lap["sectors_s"][0].get<double>() + lap["sectors_s"][1].get<double>() + lap["sectors_s"][2].get<double>(),
        lap["time_s"].get<double>(), 1e-9);
  }
}

INSTANTIATE_TEST_SUITE_P(Five, FirstCourses, testing::Values("suzuka", "silverstone", "marina_bay", "miami", "doken"),
                         [](const auto& course) { return course.param; });

TEST_F(Game, RoamingStaysTrueAfter100KilometresAcrossTheAntimeridian) {
  Json expected{{"lat", 0.0}, {"lng", 0.0}};
  GeographicLib::Geodesic::WGS84().Direct(65.0, 179.5, 80.0, 100'000.0, expected["lat"].get_ref<double&>(),
                                          expected["lng"].get_ref<double&>());
  EXPECT_LT(metres_between(report("--at 65,179.5 --heading 80 --cruise 1000 --seconds 360 --fps 10 --scale 20")["car"],
                           expected),
            0.5);
}

TEST_F(Game, ARaceOf20IsRecordedVerifiedAndWatched) {
  const Json race = report("monaco --autopilot --rivals 19 --laps 1 --seed 7 --fps 10 --record race.olr");
  ASSERT_EQ(race["results"].size(), 20U);
  for (const Json& result : race["results"]) EXPECT_EQ(result["laps"], 1);
  EXPECT_EQ(run("ortholap-lap verify race.olr").status, 0);
  EXPECT_EQ(report("--replay race.olr --fps 10")["results"], race["results"]);
}

TEST_F(Game, ARaceWithWearAndRainReportsItsStopsAndVerifies) {
  const Json race = report(
      "?course=spielberg&wear=30&weather=wet --tyres intermediate --autopilot --rivals 1 --laps 3 --fps 10 --record "
      "race.olr");
  EXPECT_EQ(race["weather"]["wetness"], 1.0);
  for (const Json& result : race["results"]) {
    EXPECT_EQ(result["finished"], true);
    EXPECT_EQ(result["stints"].size(), result["stops"].get<std::size_t>() + 1);
    EXPECT_EQ(result["stints"][0]["tyres"], result["player"] ? "intermediate" : "wet");
  }
  EXPECT_EQ(run("ortholap-lap verify race.olr").status, 0);
}

TEST_F(Game, TheWetIdealLapCanBeDriven) {
  const Json dry = Json::parse(run("ortholap-lap sim spielberg --json").out);
  const Json wet = Json::parse(run("ortholap-lap sim spielberg --json --weather wet").out);
  EXPECT_NEAR(wet["driven"]["time_s"].get<double>() / dry["driven"]["time_s"].get<double>(), 1.16, 0.04);
  EXPECT_NEAR(wet["driven"]["time_s"].get<double>() / wet["ideal"]["time_s"].get<double>(), 1.0, 0.005);
}

}  // namespace
}  // namespace ortholap::test
