#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "io/csv.hpp"
#include "laps/replay/replay_file.hpp"
#include "runs.hpp"
#include "support/sandbox.hpp"

namespace ortholap::test {
namespace {

class LapTool : public testing::Test {
 protected:
  LapTool() { save("run.olr", oval_run().replay); }

  void save(const std::string& name, const laps::Replay& replay) { box.write(name, laps::encode_replay(replay)); }
  Outcome run(std::vector<std::string> words) {
    words.insert(words.begin(), "ortholap-lap");
    return box.run(words);
  }
  void expect_refusal(const std::vector<std::string>& words, int status, const std::string& cause) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
  }
  nlohmann::json verdict(const std::string& name, int status) {
    const Outcome outcome = run({"verify", name, "--json"});
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  Sandbox box;
};

TEST_F(LapTool, VerifiesAReplayAndListsItsLaps) {
  const nlohmann::json json = verdict("run.olr", 0);
  EXPECT_EQ(json["verified"], true);
  EXPECT_EQ(json["geometry"], "not_installed");
  ASSERT_EQ(json["laps"].size(), 2U);
  EXPECT_EQ(json["laps"][1]["time_s"], oval_run().replay.laps()[1].time_ms / 1000.0);
  EXPECT_EQ(json["laps"][1]["sectors_s"].size(), 3U);
  EXPECT_EQ(json["laps"][1]["valid"], true);
}

TEST_F(LapTool, SaysThatALapWasRewoundAndThatACarIsNotAShippedOne) {
  const TestDriver steady = driver_at_pace(0.9);
  laps::Replay replay = drive(oval_venue(), {.laps = 2}, [&](const sim::World& world) {
                          sim::Command command = *steady(world);
                          if (world.tick == 100) command.buttons |= sim::Command::rewound;
                          return command;
                        }).replay;
  save("rewound.olr", replay);
  const nlohmann::json json = verdict("rewound.olr", 0);
  EXPECT_EQ(json["rewound"], true);
  EXPECT_EQ(json["laps"][0]["rewound"], true);
  EXPECT_FALSE(json["laps"][1].contains("rewound"));
  EXPECT_EQ(verdict("run.olr", 0)["rewound"], false);
  EXPECT_EQ(json["setup"]["own_car"], false);

  sim::CarSpec tuned = shipped_spec("f1");
  tuned.power_kw += 50.0;
  replay.setup.entrants[0].car = std::make_shared<sim::CarSpec>(tuned);
  save("tuned.olr", replay);
  EXPECT_EQ(verdict("tuned.olr", 1)["setup"]["own_car"], true);
}

TEST_F(LapTool, SaysInWhatConditionsALapWasDriven) {
  EXPECT_EQ(verdict("run.olr", 0)["setup"]["weather"], "dry");
  EXPECT_THAT(run({"verify", "run.olr"}).out, testing::Not(testing::HasSubstr("weather")));
  sim::Setup setup = Solo{.track = oval_venue().track};
  setup.weather = sim::Weather::wet;
  setup.wear = 2.5;
  const sim::Simulation simulation(setup);
  save("wet.olr", laps::Recorder(oval_venue(), simulation.world()).replay(simulation.world()));
  const nlohmann::json rules = verdict("wet.olr", 0)["setup"];
  EXPECT_EQ(rules["weather"], "wet");
  EXPECT_EQ(rules["wear"], 2.5);
  EXPECT_EQ(rules["damage"], false);
  EXPECT_THAT(run({"verify", "wet.olr"}).out, testing::HasSubstr("weather wet, wear 2.5 times"));
}

TEST_F(LapTool, TellsChangedFromOldFromBroken) {
  std::string bytes = box.read("run.olr");
  box.write("cut.olr", bytes.substr(0, bytes.size() / 2));
  bytes[bytes.size() / 2] ^= 1;
  box.write("changed.olr", bytes);
  laps::Replay replay = oval_run().replay;
  replay.cars[0].timing.laps[1].time_ms -= 1000;
  save("forged.olr", replay);
  --replay.physics_version;
  save("old.olr", replay);
  box.write("foreign.olr", "hello");

  EXPECT_EQ(verdict("changed.olr", 1)["verified"], false);
  EXPECT_EQ(verdict("forged.olr", 1)["verdict"], "rejected");
  EXPECT_EQ(verdict("old.olr", 1)["verdict"], "cannot_judge");
  expect_refusal({"verify", "old.olr"}, 1, "cannot judge");
  expect_refusal({"verify", "cut.olr"}, 2, "cut off");
  expect_refusal({"verify", "foreign.olr"}, 2, "not an Ortholap replay");
  expect_refusal({"verify", "absent.olr"}, 2, "absent.olr");
}

TEST_F(LapTool, SaysWhetherTheGeometryIsThatOfTheInstalledCourse) {
  const course::Course course = course::load_catalogue().courses.front();
  const course::Site site = course::make_site(course);
  save("real.olr", drive({course.id, course.name, site.frame.origin(), site.track}, {}, {}, 1.0).replay);
  EXPECT_EQ(verdict("real.olr", 0)["geometry"], "same");

  laps::Replay short_cut = oval_run().replay;
  short_cut.venue.id = course.id;
  save("short.olr", short_cut);
  EXPECT_EQ(verdict("short.olr", 0)["geometry"], "differs");
  EXPECT_THAT(run({"verify", "short.olr"}).err, testing::HasSubstr("not that of the installed course"));
}

TEST_F(LapTool, ExportsTheChosenLapAsCsv) {
  const std::vector<sim::Lap>& driven = oval_run().replay.laps();
  for (const auto& [choice, time_ms] : {std::pair("best", driven[1].time_ms), std::pair("1", driven[0].time_ms),
                                        std::pair("all", driven[0].time_ms + driven[1].time_ms)}) {
    ASSERT_EQ(run({"export", "run.olr", "--output", "lap.CSV", "--lap", choice}).status, 0);
    const std::string csv = box.read("lap.CSV");
    EXPECT_THAT(csv, testing::StartsWith("distance_m,time_s,speed_kmh,throttle,brake,gear,lat,lng\n0.00,0.000,"));
    const io::CsvTable table(csv, "lap.CSV", {{{"time_s"}}, {{"lng"}}});
    EXPECT_NEAR(*table.number(table.row_count() - 1, 0), time_ms / 1000.0, 0.01);
    EXPECT_NEAR(*table.number(table.row_count() - 1, 1), kLapsOrigin.lng_deg, 1e-5);
  }
  expect_refusal({"export", "run.olr", "--output", "lap.csv", "--lap", "3"}, 2, "no lap \"3\"");
  expect_refusal({"export", "run.olr", "--output", "lap.kml"}, 2, ".csv or .gpx");
}

TEST_F(LapTool, ExportsGpxInWhichANameStaysText) {
  laps::Replay replay = oval_run().replay;
  replay.venue.name = "<b>&\"鈴鹿\x01";
  save("odd.olr", replay);
  ASSERT_EQ(run({"export", "odd.olr", "--output", "lap.gpx"}).status, 0);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(box.read("lap.gpx").c_str()));
  const pugi::xml_node path = document.child("gpx").child("trk");
  EXPECT_THAT(path.child_value("name"), testing::StartsWith("<b>&\"鈴鹿"));
  const pugi::xml_node second = path.child("trkseg").child("trkpt").next_sibling();
  EXPECT_NEAR(second.attribute("lat").as_double(), kLapsOrigin.lat_deg, 1e-4);
  EXPECT_THAT(second.child_value("time"), testing::MatchesRegex("2000-01-01T00:00:00\\.0[0-9]{2}Z"));
}

TEST_F(LapTool, GdalReadsBothExportsAtTheRightPlace) {
  for (const std::string file : {"lap.gpx", "lap.csv"}) {
    ASSERT_EQ(run({"export", "run.olr", "--output", file}).status, 0);
    const std::vector<std::string> points =
        file == "lap.gpx" ? std::vector<std::string>{"track_points"}
                          : std::vector<std::string>{"-oo", "X_POSSIBLE_NAMES=lng", "-oo", "Y_POSSIBLE_NAMES=lat"};
    std::vector<std::string> command{"ogr2ogr", "-f", "GeoJSON", "/vsistdout/", file};
    command.insert(command.end(), points.begin(), points.end());
    const nlohmann::json fixes = nlohmann::json::parse(box.run(command).out)["features"];
    ASSERT_GT(fixes.size(), 100U) << file;
    EXPECT_NEAR(fixes[0]["geometry"]["coordinates"][0].get<double>(), kLapsOrigin.lng_deg, 1e-4);
    EXPECT_NEAR(fixes[0]["geometry"]["coordinates"][1].get<double>(), kLapsOrigin.lat_deg, 1e-4);
  }
}

TEST_F(LapTool, ComparesReplaysAndCsvsInAnyPairing) {
  save("slow.olr", drive(oval_venue(), {.laps = 2}, driver_at_pace(0.9)).replay);
  ASSERT_EQ(run({"export", "run.olr", "--output", "run.csv"}).status, 0);
  ASSERT_EQ(run({"export", "slow.olr", "--output", "slow.csv"}).status, 0);
  std::string first_line;
  for (const auto& [a, b] :
       {std::pair("slow.olr", "run.olr"), std::pair("slow.csv", "run.olr"), std::pair("slow.csv", "run.csv")}) {
    const Outcome outcome = run({"compare", a, b, "--output", "out.png", "--size", "800x500"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    if (first_line.empty()) first_line = outcome.out.substr(0, outcome.out.find('\n'));
    EXPECT_THAT(outcome.out, testing::AllOf(testing::StartsWith(first_line), testing::HasSubstr("slower at the apex")));
    EXPECT_THAT(box.read("out.png"), testing::StartsWith("\x89PNG"));
  }
  expect_refusal({"compare", "run.olr", "slow.olr", "--output", "out.png", "--course", "monza"}, 2,
                 "not a lap of this course");
  expect_refusal({"compare", "run.olr", "slow.olr", "--output", "run.olr"}, 2, ".png");
}

}  // namespace
}  // namespace ortholap::test
