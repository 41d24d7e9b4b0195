#include "e2e/game.hpp"

namespace ortholap::test {
namespace {

TEST_F(Game, AnInstalledPrefixWorksAfterItIsMovedAndWithNoProjDb) {
  ASSERT_EQ(sandbox.run({ORTHOLAP_CMAKE, "--install", ORTHOLAP_BUILD_DIR, "--prefix", sandbox / "first"}).status, 0);
  std::filesystem::rename(sandbox / "first", sandbox / "moved here");
  sandbox.environment["PROJ_DATA"] = sandbox.environment["PROJ_LIB"] = sandbox / "nothing";
  const auto installed = [&](const std::string& line) {
    std::vector<std::string> command = words(line);
    command[0] = sandbox / ("moved here/bin/" + command[0]);
    return sandbox.run(command);
  };

  const Outcome game =
      installed("ortholap doken --headless --fast --seconds 1 --size 160x120 --tiles paint --report r.json");
  EXPECT_EQ(game.status, 0);
  EXPECT_EQ(game.err, "");
  EXPECT_THAT(installed("ortholap-prefetch --sources").out, HasSubstr("gsi"));
  EXPECT_THAT(sandbox.read("moved here/share/man/man1/ortholap-lap.1"), HasSubstr(".SS verify"));

  // It reads the prefix's own data, not the checkout's.
  EXPECT_EQ(installed("ortholap-course list").status, 0);
  std::filesystem::remove(sandbox / "moved here/share/ortholap/courses.json");
  EXPECT_THAT(installed("ortholap-course list").err, HasSubstr("courses.json: missing"));
}

TEST_F(Game, BashCompletesCoursesSubcommandsOptionsAndChoices) {
  const auto completed = [&](const std::string& line) {
    const std::string script = R"sh(
        source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _ortholap "$1" "${@: -1}" "${@: -2:1}"
        echo -n "${COMPREPLY[*]}")sh";
    std::vector<std::string> command = words(line);
    command[0] = program_path(command[0]);
    command.insert(command.begin(), {"bash", "-c", script, source_dir() / "packaging/ortholap.bash"});
    return sandbox.run(command).out;
  };
  for (const char* start : {"ortholap", "ortholap-prefetch", "ortholap-lap sim", "ortholap-course show"})
    EXPECT_EQ(completed(start + std::string(" suz")), "suzuka") << start;
  EXPECT_EQ(completed("ortholap-lap ver"), "verify");
  EXPECT_EQ(completed("ortholap --vi"), "--view");
  EXPECT_EQ(completed("ortholap --view ch"), "chase");
}

}  // namespace
}  // namespace ortholap::test
