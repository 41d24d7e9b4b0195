#include "hardening/capped.hpp"

namespace ortholap::test {
namespace {

using BadNumbers = Capped;

// The game's own options are tried in e2e.
TEST_F(BadNumbers, InAToolsOptionsAreRefusedByName) {
  ASSERT_EQ(play("--at 10,20 --record run.olr").status, 0);
  const std::vector<std::pair<std::string, std::vector<std::string>>> commands{
      {"ortholap-course import track",
       {"--width @", "--layout @", "--length @", "--finish @,@", "--sector1 @,@", "--sector2 @,@"}},
      {"ortholap-lap compare a b --output c.png", {"--size @x800"}},
      {"ortholap-lap export run.olr --output run.csv", {"--lap @"}},
      {"ortholap-prefetch --dry-run", {"--at @,@", "--radius @", "--margin @", "--max-zoom @", "--jobs @"}}};
  for (const auto& [command, options] : commands) {
    for (const std::string& option : options) {
      for (const char* value : {"nan", "inf", "-200", "99999999999999999999"}) {
        std::string line = command;
        line.append(" ").append(option);
        while (line.find('@') != std::string::npos) line = replaced(line, "@", value);
        expect_refusal(run(line), option.substr(0, option.find(' ')) + ": ");
      }
    }
  }
}

TEST_F(BadNumbers, InAFileAreRefusedWithTheirPlace) {
  struct Form {
    std::string command;
    std::string text;
  };
  const std::string import = "ortholap-course import";
  const std::vector<Form> forms{
      {import, R"({"name": "A", "grid": {"lat": 1, "lng": 1, "heading": 0}, "width": @})"},
      {import, R"({"type": "LineString", "coordinates": [[1, 1], [1, @], [1, 1.01]]})"},
      {import, R"({"elements": [{"type": "node", "id": 1, "lat": @, "lon": 1}]})"},
      {import, R"(<gpx><rte><rtept lat="1" lon="1"/><rtept lat="@" lon="1"/><rtept lat="1.01" lon="1"/></rte></gpx>)"},
      {import, "<kml><LineString><coordinates>1,1 1,@ 1,1.01</coordinates></LineString></kml>"},
      {import, "lat,lng\n1,1\n@,1\n1.01,1\n"},
      {import, "[column names]\nlat long\n[data]\n60 60\n@ 60\n61 60\n"},
      {"ortholap-lap compare --output out.png given", "distance_m,speed_kmh\n0,100\n500,@\n1000,100\n"}};
  for (const Form& form : forms) {
    for (const char* value : {"NaN", "Infinity", "-99999", "1e300", "1e999"}) {
      SCOPED_TRACE(replaced(form.text, "@", value));
      const Outcome outcome =
          run(form.command + " " + sandbox.write("given", replaced(form.text, "@", value)).string());
      EXPECT_EQ(outcome.status, 2);
      EXPECT_THAT(outcome.err, testing::ContainsRegex("given: .*(line [0-9]|width|coordinates|lat|1e999)"));
    }
  }
}

}  // namespace
}  // namespace ortholap::test
