#include <sqlite3.h>

#include "tiles/fixture.hpp"
#include "tiles/source/html_text.hpp"

namespace ortholap::test {
namespace {

class Archives : public TilesTest {
 protected:
  void use_database(const std::string& sql) {
    options.source = sandbox / ("tiles-" + std::to_string(++count_) + ".mbtiles");
    sqlite3* database = nullptr;
    sqlite3_open(options.source.c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, ("PRAGMA synchronous = OFF;" + sql).c_str(), nullptr, nullptr, nullptr),
              SQLITE_OK);
    sqlite3_close(database);
  }

  static std::string blob(const std::string& bytes) {
    std::string literal = "x'";
    for (const unsigned char byte : bytes) literal += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    return literal + "'";
  }

  std::string refusal() {
    return refusal_of([&] { PhotoQueue(options, kSuzuka).settled(); });
  }

 private:
  int count_ = 0;
};

TEST_F(Archives, AFolderIsReadInPlace) {
  sandbox.write("photos/18/230492/103972.png", generated_tile(kSuzukaTile));
  sandbox.write("photos/16/57623/25993.jpeg", jpeg_of(512, speckled));
  sandbox.write("photos/18/230494/103972.png", "junk");
  options.source = sandbox / "photos";
  PhotoQueue queue(options, kSuzuka);
  const auto row = row_of(3);
  settle(queue, row);
  EXPECT_EQ(queue.max_zoom(), 18);
  EXPECT_EQ(shown(queue, row[0]), colour_of(kSuzukaTile));
  EXPECT_EQ(queue.best(row[1].ancestor(16))->content->width, 512);
  EXPECT_THAT(queue.take_notices(), ElementsAre(HasSubstr("18/230494/103972")));
  EXPECT_THAT(cached_files(), IsEmpty());
}

TEST_F(Archives, AFolderFromGdalCountsRowsFromTheSouth) {
  sandbox.write("photos/18/230492/158171.png", generated_tile(kSuzukaTile));
  sandbox.write("photos/tilemapresource.xml", "<TileMap/>");
  options.source = sandbox / "photos";
  EXPECT_EQ(play({kSuzukaTile}).from_cache, 1);
}

TEST_F(Archives, MbtilesMayBeAViewWithNoFormatAndAnHtmlCredit) {
  use_database("CREATE VIEW tiles AS SELECT 18 zoom_level, 230492 tile_column, 158171 tile_row, " +
               blob(generated_tile(kSuzukaTile)) +
               " tile_data; CREATE TABLE metadata AS SELECT 'attribution' name, "
               "'<a href=\"x\">&copy; Town</a>\n &amp; 町' value");
  PhotoQueue queue(options, kSuzuka);
  settle(queue, {kSuzukaTile});
  EXPECT_EQ(shown(queue, kSuzukaTile), colour_of(kSuzukaTile));
  EXPECT_EQ(queue.credits().at(0).text, "© Town & 町");
}

TEST_F(Archives, WhatHoldsNoPhotosIsRefusedWithTheCause) {
  options.source = sandbox.write("notes.mbtiles", std::string(200, 'x'));
  EXPECT_THAT(refusal(), testing::AllOf(HasSubstr("notes.mbtiles"), HasSubstr("not a database")));
  options.source = sandbox.dir();
  EXPECT_THAT(refusal(), HasSubstr("holds no tiles"));
  use_database("CREATE TABLE tiles AS SELECT 1 zoom_level, 0 tile_column, 0 tile_row, x'1f8b0800' tile_data");
  EXPECT_THAT(refusal(), HasSubstr("vector"));
  use_database(
      "CREATE VIEW tiles AS WITH RECURSIVE n(i) AS (SELECT 99 UNION ALL SELECT i + 1 FROM n) "
      "SELECT i zoom_level, 0 tile_column, 0 tile_row, '' tile_data FROM n");
  EXPECT_THAT(refusal(), HasSubstr("interrupted"));
}

TEST_F(Archives, RealOnesOpen) {
  const auto data = reference_data_dir();
  if (!data) GTEST_SKIP() << "no reference data";
  const geo::Wpos namie{37.49229, 140.99442};
  const std::vector<std::pair<std::string, int>> cases{
      {"namie-jpg", 19}, {"namie-png", 19}, {"geography-class-jpg.mbtiles", 1}, {"geography-class-png.mbtiles", 1}};
  for (const auto& [name, zoom] : cases) {
    options.source = *data / "tiles" / name;
    PhotoQueue queue(options, namie);
    settle(queue, {geo::tile_at(namie, 20)});
    EXPECT_EQ(queue.best(geo::tile_at(namie, 20)).value().id.z, zoom) << name;
  }
}

TEST(Attribution, BecomesOneLineOfTextAndBack) {
  EXPECT_EQ(tiles::text_of_html("<a href='x'>&#xA9; A</a><br>&#233;t&amp;\n &#9999999;"), "© A ét& &#9999999;");
  EXPECT_EQ(tiles::text_of_html("Jo&apos;s Maps&reg; &trade;"), "Jo's Maps® ™");
  EXPECT_EQ(tiles::html_of_text("<b>A & B"), "&lt;b&gt;A &amp; B");
}

}  // namespace
}  // namespace ortholap::test
