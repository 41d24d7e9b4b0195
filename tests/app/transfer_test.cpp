#include <gmock/gmock.h>

#include "app/transfer/belongings.hpp"
#include "io/error.hpp"
#include "laps/records/record_file.hpp"
#include "support/sandbox.hpp"
#include "tiles/store/cache.hpp"

namespace ortholap::app {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string fixture_bytes(const std::string& name) {
  return io::read_file(test::source_dir() / "tests/fixtures" / name, io::kMebibyte);
}

class Transfer : public testing::Test {
 protected:
  PlayerFolders folders(const std::string& machine) const {
    return {box / (machine + "/config"), box / (machine + "/data"), box / (machine + "/tiles")};
  }
  void put(const std::string& path, const std::string& bytes) const { io::write_atomically(box / path, bytes); }
  Imported carry(bool replace, const Settings& settings = {}) const {
    const std::vector<std::string> caches{"open"};
    const Export made = export_belongings(folders("old"), settings, {.lesson_done = true}, caches);
    return import_belongings(folders("new"), parse_export(made.bytes, "x"), replace);
  }
  static std::string record(std::int64_t lap_ms, std::vector<std::int64_t> best_sectors_ms) {
    laps::StoredRecord stored = laps::decode_record(fixture_bytes("record_v2.record"), "");
    stored.trace.lap.time_ms = lap_ms;
    stored.trace.lap.sectors_ms = {lap_ms - 40'000, 20'000, 20'000};
    stored.record.sectors_ms = std::move(best_sectors_ms);
    return laps::encode_record(stored);
  }

  test::Sandbox box;
};

TEST_F(Transfer, VersionOneOpens) {
  const std::string bytes = fixture_bytes("export-v1.ortholap");
  const std::vector<ExportedFile> files = parse_export(bytes, "x");
  EXPECT_EQ(survey_import(folders("new"), files).courses, 1);
  const Imported imported = import_belongings(folders("new"), files, true);
  EXPECT_EQ(imported.settings.value().car, "kart");
  EXPECT_FALSE(imported.progress.courses.empty());
  EXPECT_EQ(box.read("new/data/courses/mine.json"), fixture_bytes("course-v1.json"));
}

TEST_F(Transfer, EverythingArrivesButLocksAndClosedSources) {
  const std::string binary("a\0\r\n\xff\nend 1\n", 12);
  put("old/data/replays/\u9234\u9e7f lap.olr", binary);
  put("old/data/records/spa/lock", "");
  put("old/config/sources.json", "{}");
  tiles::Cache(box / "old/tiles/open").write({3, 1, 2}, "photo", ".jpg", {});
  tiles::Cache(box / "old/tiles/closed").write({3, 1, 2}, "photo", ".jpg", {});
  const Imported imported = carry(true, {.mph = true});
  EXPECT_TRUE(imported.settings.value().mph);
  EXPECT_TRUE(imported.progress.lesson_done);
  EXPECT_EQ(box.read("new/data/replays/\u9234\u9e7f lap.olr"), binary);
  EXPECT_EQ(box.read("new/config/sources.json"), "{}");
  EXPECT_TRUE(tiles::Cache(box / "new/tiles/open").read({3, 1, 2}).value().verified);
  EXPECT_FALSE(std::filesystem::exists(box / "new/tiles/closed"));
  EXPECT_FALSE(std::filesystem::exists(box / "new/data/records"));
}

TEST_F(Transfer, TheBetterOfTwoRecordsStaysWithTheBestSectorsOfBoth) {
  put("old/data/records/a/f1.record", record(61'000, {19'000, 20'000, 20'000}));
  put("new/data/records/a/f1.record", record(60'000, {20'000, 20'000, 18'000}));
  put("old/data/records/b/f1.record", record(59'000, {19'000, 20'000, 20'000}));
  put("new/data/records/b/f1.record", record(60'000, {20'000, 20'000, 20'000}));
  carry(true);
  const laps::Record kept = laps::decode_record(box.read("new/data/records/a/f1.record"), "").record;
  EXPECT_EQ(kept.lap_ms, 60'000);
  EXPECT_THAT(kept.sectors_ms, testing::ElementsAre(19'000, 20'000, 18'000));
  EXPECT_EQ(laps::decode_record(box.read("new/data/records/b/f1.record"), "").record.lap_ms, 59'000);
}

TEST_F(Transfer, AFileThatClashesIsNeverLost) {
  put("old/data/courses/town.json", "theirs");
  put("new/data/courses/town.json", "ours");
  carry(false);
  EXPECT_EQ(box.read("new/data/courses/town.json"), "ours");
  carry(true);
  EXPECT_EQ(box.read("new/data/courses/town.json"), "theirs");
  EXPECT_EQ(box.read("new/data/courses/town.json.before-import"), "ours");
}

TEST_F(Transfer, SettingsThatNameAnotherMachinesFilesAreMended) {
  put("new/data/cars/mine.json", "{}");
  const Settings theirs{
      .car = "/elsewhere/cars/mine.json", .mph = true, .full_screen = true, .tiles = "/elsewhere/a.mbtiles"};
  const Settings adopted = adopted_settings(theirs, {.tiles = "gsi"}, folders("new"));
  EXPECT_EQ(adopted.car, (box / "new/data/cars/mine.json").string());
  EXPECT_EQ(adopted.tiles, "gsi");
  EXPECT_TRUE(adopted.mph);
  EXPECT_FALSE(adopted.full_screen);
}

TEST(ExportFile, EveryCutAndEveryChangedByteIsRefusedOrHarmless) {
  ExportWriter writer;
  writer.add({"data/a", "one"});
  writer.add({"config/b", ""});
  const std::string whole = std::move(writer).finish();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_THROW(parse_export(whole.substr(0, at), "x"), io::InputError) << at;
    std::string changed = whole;
    changed[at] ^= 1;
    try {
      const std::vector<ExportedFile> files = parse_export(changed, "x");
      EXPECT_TRUE(files.size() == 2 && files[0].path == "data/a" && files[0].bytes == "one") << at;
    } catch (const io::InputError& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("x: "));
    }
  }
}

TEST(ExportFile, HoldsNoMoreThanItsLimits) {
  ExportWriter writer;
  EXPECT_TRUE(writer.has_room_for(100'000, 0));
  EXPECT_FALSE(writer.has_room_for(100'001, 0));
  EXPECT_FALSE(writer.has_room_for(1, 128 * io::kMebibyte));
  EXPECT_TRUE(is_exportable_path("data/" + std::string(495, 'a')));
  EXPECT_FALSE(is_exportable_path("data/" + std::string(496, 'a')));
}

TEST(ExportFile, NoPathLeadsOutAndANewerVersionSaysSo) {
  for (const char* path : {"data/../../.bashrc", "/etc/x", "data//x", "other/x", "data/..", "data/", "data/a\\..\\b"}) {
    ExportWriter writer;
    writer.add({path, "x"});
    const std::string bytes = std::move(writer).finish();
    EXPECT_THAT([&] { parse_export(bytes, "x"); }, ThrowsMessage<io::InputError>(HasSubstr("no place"))) << path;
  }
  EXPECT_THAT([] { parse_export("ORTHOLAP EXPORT 2\nend 0\n", "x"); },
              ThrowsMessage<io::InputError>(HasSubstr("upgrade")));
}

}  // namespace
}  // namespace ortholap::app
