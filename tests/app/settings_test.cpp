#include <gmock/gmock.h>

#include "app/settings/settings_format.hpp"
#include "app/settings/settings_store.hpp"
#include "io/files.hpp"
#include "support/sandbox.hpp"

namespace ortholap::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Settings, ChangesOutliveTheGame) {
  const test::Sandbox sandbox;
  Settings changed{.course = "鈴鹿", .gears = Gears::three_button, .mph = true, .keys = {{"esri", "secret"}}};
  changed.bindings.replace(Action::throttle, "key:Space");
  SettingsStore(sandbox / "settings.json").values() = changed;
  EXPECT_EQ(SettingsStore(sandbox / "settings.json").values(), changed);
  EXPECT_EQ(std::filesystem::status(sandbox / "settings.json").permissions() & std::filesystem::perms::others_read,
            std::filesystem::perms::none);
}

TEST(Settings, TwoOpenGamesKeepEachOthersChanges) {
  const test::Sandbox sandbox;
  const auto file = sandbox.write("settings.json", R"({"version": 1, "keys": {"old": "gone", "kept": "same"}})");
  {
    SettingsStore first(file);
    SettingsStore second(file);
    first.values().mph = true;
    first.values().keys = {{"esri", "one"}, {"kept", "same"}};
    first.values().bindings.replace(Action::brake, "key:B");
    remember_place(first.values(), {"Lyon", {45.76, 4.84}});
    second.values().rivals = 3;
    second.values().keys["maptiler"] = "two";
    second.values().bindings.replace(Action::throttle, "key:N");
    remember_place(second.values(), {"Oslo", {59.91, 10.75}});
  }
  const Settings merged = SettingsStore(file).values();
  EXPECT_TRUE(merged.mph);
  EXPECT_EQ(merged.rivals, 3);
  EXPECT_EQ(merged.keys, (std::map<std::string, std::string>{{"esri", "one"}, {"kept", "same"}, {"maptiler", "two"}}));
  EXPECT_THAT(merged.bindings.inputs(Action::brake), testing::Contains("key:B"));
  EXPECT_THAT(merged.bindings.inputs(Action::throttle), testing::Contains("key:N"));
  EXPECT_EQ(merged.recent_places.size(), 2U);
}

TEST(Settings, AFileThatALaterVersionSavedMeanwhileIsLeftAlone) {
  const test::Sandbox sandbox;
  {
    SettingsStore store(sandbox / "settings.json");
    store.values().mph = true;
    sandbox.write("settings.json", R"({"version": 99})");
  }
  EXPECT_EQ(sandbox.read("settings.json"), R"({"version": 99})");
}

TEST(Settings, ADamagedFileIsSetAsideWithAMessage) {
  for (const char* damaged : {"{\"version\": 1, \"mph\": tr", "", "[]", R"({"version": 1, "rivals": 99})",
                              R"({"version": 1, "car": "bus"})"}) {
    const test::Sandbox sandbox;
    SettingsStore store(sandbox.write("settings.json", damaged));
    EXPECT_EQ(store.values(), Settings{});
    EXPECT_THAT(store.take_messages(), ElementsAre(HasSubstr("settings.json.damaged")));
    EXPECT_EQ(sandbox.read("settings.json.damaged"), damaged);
  }
}

TEST(Settings, ALaterVersionsFileIsLeftAlone) {
  const test::Sandbox sandbox;
  SettingsStore(sandbox.write("settings.json", R"({"version": 2})")).values().mph = true;
  EXPECT_EQ(sandbox.read("settings.json"), R"({"version": 2})");
}

TEST(Settings, Version1OpensWhole) {
  const Settings settings =
      parse_settings(io::read_file(test::source_dir() / "tests/fixtures/settings-v1.json", io::kMebibyte), "f");
  EXPECT_EQ(settings.course, "silverstone");
  EXPECT_EQ(settings.view, view::View::chase);
  EXPECT_EQ(settings.keys.at("esri"), "sample");
  EXPECT_TRUE(settings.controls_seen);
  EXPECT_THAT(settings.bindings.inputs(Action::steer_left), ElementsAre("pad:leftx-", "key:J"));
}

TEST(Settings, ANewActionDoesNotTakeAKeyThatThePlayerHasBound) {
  const Settings settings = parse_settings(R"({"version": 1, "bindings": {"throttle": ["key:Space"]}})", "f");
  EXPECT_THAT(settings.bindings.inputs(Action::throttle), ElementsAre("key:Space"));
  EXPECT_THAT(settings.bindings.inputs(Action::rewind), ElementsAre("pad:a", "mouse:middle"));
}

TEST(Bindings, AnInputServesOneAction) {
  Bindings bindings = default_bindings();
  bindings.replace(Action::brake, "key:Z");
  EXPECT_THAT(bindings.labels(Action::brake, "key"), ElementsAre("Z"));
  EXPECT_THAT(bindings.labels(Action::brake, "pad"), ElementsAre("LT"));
  EXPECT_THAT(bindings.labels(Action::throttle, "key"), ElementsAre("Up", "W"));
}

}  // namespace
}  // namespace ortholap::app
