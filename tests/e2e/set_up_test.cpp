// tools/play.sh on a system that has none of the packages, with stand-ins for apt and dpkg's database.
#include <fmt/format.h>

#include "e2e/game.hpp"

namespace ortholap::test {
namespace {

class SetUpScript : public Game {
 protected:
  void SetUp() override {
    if (run("dpkg --version").status != 0) GTEST_SKIP() << "this system has no dpkg";
  }

  // As on a fresh system, apt knows no version until it is updated. Its install fails, so that nothing is built.
  Outcome play_where_apt_offers(const std::string& compiler, const std::string& cmake, const std::string& curl) {
    stand_in("dpkg-query", "exit 1");
    stand_in("sudo", R"(exec "$@")");
    stand_in("apt-get", R"(echo "$1" >>"$HOME.apt"; [ "$1" = update ])");
    stand_in("apt-cache", fmt::format(R"(test -f "$HOME.apt" || exit 0
case $2 in g++) v={};; cmake) v={};; libcurl*) v={};; esac
printf '%s:\n  Installed: (none)\n  Candidate: %s\n' "$2" "$v")",
                                      compiler, cmake, curl));
    sandbox.environment["PATH"] = sandbox.dir().string() + ":" + sandbox.environment["PATH"];
    return sandbox.run({source_dir() / "tools/play.sh"});
  }

 private:
  void stand_in(const std::string& name, const std::string& script) {
    std::filesystem::permissions(sandbox.write(name, "#!/bin/sh\n" + script + "\n"), std::filesystem::perms::owner_all);
  }
};

TEST_F(SetUpScript, SaysThatUbuntu2204IsTooOldAndInstallsNothing) {
  const Outcome outcome = play_where_apt_offers("4:11.2.0-1ubuntu1", "3.22.1-1ubuntu1", "7.81.0-1ubuntu1");
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("g++ 12 or later, and this system has 11.2.0"));
  EXPECT_THAT(outcome.err, HasSubstr("cmake 3.25 or later, and this system has 3.22.1"));
  EXPECT_THAT(outcome.err, HasSubstr("7.87 or later, and this system has 7.81.0"));
  EXPECT_EQ(sandbox.read("home.apt"), "update\n");
}

TEST_F(SetUpScript, InstallsOnUbuntu2404) {
  play_where_apt_offers("4:13.2.0-7ubuntu1", "3.28.3-1build7", "8.5.0-2ubuntu10");
  EXPECT_EQ(sandbox.read("home.apt"), "update\ninstall\n");
}

}  // namespace
}  // namespace ortholap::test
