#include "e2e/game.hpp"

namespace ortholap::test {
namespace {

TEST_F(Game, EveryProgramHasHelpAndAVersion) {
  for (const std::string program : {"ortholap", "ortholap-course", "ortholap-lap", "ortholap-prefetch"}) {
    EXPECT_THAT(run(program + " --help").out, HasSubstr("Usage: "));
    EXPECT_THAT(run(program + " --version").out, testing::MatchesRegex(program + " [0-9.]+\n"));
  }
}

TEST_F(Game, ACourseIsChosenByNameAliasOrQuery) {
  EXPECT_EQ(report("--seconds 0")["course"], "suzuka");
  EXPECT_EQ(report("--seconds 0 --course Singapore")["course"], "marina_bay");
  EXPECT_EQ(report("--seconds 0 ?course=marinabay")["course"], "marina_bay");
  EXPECT_EQ(report("--seconds 0 ?at=10,20")["course"], nullptr);
}

TEST_F(Game, AnUnknownCourseGetsTheNearestNames) {
  const Outcome outcome = run("ortholap silverston --offline");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("silverstone"));
}

TEST_F(Game, AQueryCannotOpenAFileThatAnArgumentCan) {
  sandbox.write("mine.json", R"({"name": "Mine", "grid": {"lat": 10, "lng": 20, "heading": 90}})");
  EXPECT_NEAR(report("--seconds 0 mine.json")["car"]["heading_deg"].get<double>(), 90.0, 1e-4);
  EXPECT_EQ(run("ortholap ?course=mine.json --headless --fast --tiles paint").status, 2);
}

TEST_F(Game, BadNumbersGetStatus2AndALineThatNamesTheOption) {
  for (const std::string option : {"--heading", "--laps", "--seconds", "--cruise", "--rivals", "--seed", "--max-zoom",
                                   "--scale", "--size", "--at", "--fps", "--wear", "--weather", "--tyres"}) {
    for (const char* value : {"nan", "inf", "-1", "1e300"}) {
      const Outcome outcome = sandbox.run({"ortholap", "--headless", "--fast", "--tiles", "paint", option, value});
      EXPECT_EQ(outcome.status, 2) << option << " " << value;
      EXPECT_THAT(outcome.err, testing::MatchesRegex("ortholap: " + option + ": [^\n]*\n"));
    }
  }
}

TEST_F(Game, ARunThatCouldNeverEndIsRefused) {
  EXPECT_EQ(run("ortholap suzuka --headless --fast --laps 1 --tiles paint").status, 2);
}

TEST_F(Game, WithNoDisplayItSaysWhatToDo) {
  const Outcome outcome = run("ortholap --tiles paint");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("--headless"));
}

TEST_F(Game, AFileThatCannotBeWrittenDoesNotLoseTheOthers) {
  sandbox.write("plain", "");
  EXPECT_EQ(
      run("ortholap --headless --fast --tiles paint --size 160x120 --screenshot plain/x.png --report r.json").status,
      1);
  EXPECT_EQ(Json::parse(sandbox.read("r.json"))["course"], "suzuka");
}

}  // namespace
}  // namespace ortholap::test
