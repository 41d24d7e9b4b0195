#include "land/photo/photo_decoder.hpp"
#include "tiles/fixture.hpp"
#include "tiles/store/store.hpp"

namespace ortholap::test {
namespace {

namespace fs = std::filesystem;
using DiskCache = TilesTest;

bool decodes(const std::string& bytes) { return static_cast<bool>(land::photo_decoder().decode(bytes, {}).content); }

TEST_F(DiskCache, TwoSourcesNeverMix) {
  play({kSuzukaTile});
  options.source = server.origin() + "/other/{z}/{x}/{y}.png";
  EXPECT_EQ(play({kSuzukaTile}).downloaded, 1);
  EXPECT_EQ(cached_files().size(), 2U);
}

TEST_F(DiskCache, ADamagedFileIsFetchedAgainWhole) {
  serve_with({{"ETag", "\"one\""}});
  play({kSuzukaTile});
  const std::string good = generated_tile(kSuzukaTile);
  for (const std::string& damaged :
       {std::string(), good.substr(0, 60), std::string("junk"), generated_tile({3, 2, 1})}) {
    io::write_atomically(cached_files().at(0), damaged, io::Durability::kill);
    EXPECT_EQ(play({kSuzukaTile}).downloaded, 1);
    EXPECT_FALSE(server.requests().back().headers.contains("if-none-match"));
    EXPECT_TRUE(cache_is_sound());
  }
}

TEST_F(DiskCache, TilesWithNoRecordOrADamagedOneAreUsed) {
  options.source = "gsi";
  options.offline = true;
  for (const char* x : {"230492", "230493"}) {
    sandbox.write("cache/gsi/18/" + std::string(x) + "/103972.jpg", jpeg_of(256, speckled));
  }
  sandbox.write("cache/gsi/.records/18_230493_103972", "{\"version\": 1, \"si");
  EXPECT_EQ(play(row_of(2)).from_cache, 2);
}

TEST_F(DiskCache, OneThatCannotBeWrittenStillPlays) {
  // A file in the way stops even root, which a folder's permissions would not.
  options.cache_dir = sandbox.write("in-the-way", "") / "cache";
  PhotoQueue queue(options, kSuzuka);
  settle(queue, row_of(5));
  EXPECT_EQ(shown(queue, kSuzukaTile), colour_of(kSuzukaTile));
  EXPECT_THAT(queue.take_notices(), ElementsAre(HasSubstr("not being kept")));
}

TEST_F(DiskCache, TheLeastRecentlyUsedGoFirstAndPrefetchedOnesStay) {
  const auto row = row_of(10);
  play(row);
  const tiles::Store store(options);
  store.find(row[0], tiles::Purpose::keep);
  const fs::path records = options.cache_dir / store.sources()[0].cache_name / ".records";
  for (int i = 0; i < 10; ++i) {
    fs::last_write_time(records / ("18_" + std::to_string(row[i].x) + "_103972"),
                        fs::file_time_type::clock::now() - std::chrono::hours(20 - i));
  }
  play({row[1]});
  const fs::path stranger = sandbox.write("cache/holiday/1/2/3.jpg", "not ours");

  // Room for three tiles, each with a block for itself, its entry and its column, and for the folder of their zoom.
  for (tiles::CacheTrim trim(options.cache_dir, (3 * 3 + 1) * 4096 + 500); trim.step();) continue;
  for (int i = 0; i < 10; ++i) EXPECT_EQ(store.cache(0).knows(row[i]), i <= 1 || i >= 8) << i;
  EXPECT_TRUE(fs::exists(stranger));
}

TEST_F(DiskCache, PlayingKeepsToTheCap) {
  always({.body = generated_tile(kSuzukaTile) + std::string(100'000, ' ')});
  options.cache_cap_mib = 1;
  PhotoQueue queue(options, kSuzuka);
  const auto row = row_of(40);
  settle(queue, row);
  const auto tiles_on_disk = [&] {
    const tiles::Cache cache = tiles::Store(options).cache(0);
    return std::count_if(row.begin(), row.end(), [&](geo::TileId tile) { return cache.knows(tile); });
  };
  EXPECT_TRUE(run_until(queue, row, [&] { return tiles_on_disk() <= 12; }));
  EXPECT_GE(tiles_on_disk(), 5);
}

TEST_F(DiskCache, WhatTheTermsForbidKeepingIsDiscarded) {
  const tiles::Cache cache(options.cache_dir / "mine");
  for (const geo::TileId tile : row_of(2))
    cache.write(tile, generated_tile(tile), ".png", {.discard_at = tiles::unix_now() - 1});
  EXPECT_FALSE(cache.read(kSuzukaTile));
  EXPECT_EQ(cached_files().size(), 1U);
  for (tiles::CacheTrim trim(options.cache_dir, io::kMebibyte); trim.step();) continue;
  EXPECT_THAT(cached_files(), IsEmpty());
}

TEST_F(DiskCache, TheFirstReleasesRecordStillOpens) {
  const auto record = tiles::parse_entry(io::read_file(source_dir() / "tests/fixtures/tile-record-v1.json", 4096));
  ASSERT_TRUE(record);
  EXPECT_TRUE(record->kept);
  EXPECT_GT(record->size, 0);
  EXPECT_THAT(record->validators.last_modified, testing::EndsWith("GMT"));
}

TEST_F(DiskCache, TheFirstVersionOfADescriptionStillOpens) {
  sandbox.write("cache/mine/.records/description.json",
                io::read_file(source_dir() / "tests/fixtures/tile-description-v1.json", 4096));
  EXPECT_THAT(tiles::Cache(options.cache_dir / "mine").read_description().value(),
              testing::FieldsAre(2, 13, "© Club & town", "mapbox"));
}

TEST(Decoding, NoPartOfAPictureDecodes) {
  for (const std::string& whole : {jpeg_of(256, speckled), png_of(256, speckled)}) {
    EXPECT_TRUE(decodes(whole));
    EXPECT_TRUE(decodes(whole + "padding"));
    for (std::size_t cut = 1; cut <= whole.size(); cut += 1 + cut / 4) {
      EXPECT_FALSE(decodes(whole.substr(0, whole.size() - cut))) << cut;
    }
  }
}

TEST(Decoding, APngThatInflatesPastItsStatedSizeIsRefused) {
  EXPECT_FALSE(decodes(flat_png(256, 0xff000000, 8 * io::kMebibyte)));
}

}  // namespace
}  // namespace ortholap::test
