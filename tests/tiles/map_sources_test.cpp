// The map layer, from templates, TileJSON and folders.

#include <nlohmann/json.hpp>

#include "io/json.hpp"
#include "tiles/guide.hpp"
#include "tiles/layers_fixture.hpp"
#include "tiles/net/locator.hpp"
#include "tiles/source/choice.hpp"
#include "tiles/source/tilejson.hpp"
#include "tiles/source/url_template.hpp"

namespace ortholap::test {
namespace {

using MapSources = LayersTest;

TEST_F(MapSources, DefaultsComeOnlyWithThePhotosDefaultOrAnId) {
  const auto ids = [&](const std::string& photos, const std::string& map = "") {
    std::string text;
    for (const tiles::Layer layer : {tiles::Layer::map, tiles::Layer::terrain}) {
      for (const tiles::Source& source : tiles::choose_sources({.source = photos, .map = map}, layer))
        text += source.id + " ";
    }
    return text;
  };
  EXPECT_EQ(ids(""), "openfreemap mapterhorn ");
  EXPECT_EQ(ids("GSI"), "openfreemap mapterhorn ");
  EXPECT_EQ(ids("", "OFF"), "mapterhorn ");
  EXPECT_EQ(ids("paint"), "");
  EXPECT_EQ(ids(server.url_template()), "");
  EXPECT_EQ(ids(sandbox.dir()), "");
  EXPECT_EQ(ids("paint", "openfreemap"), "openfreemap ");
  EXPECT_THAT(refusal_of([&] { ids("paint", "gsi"); }), HasSubstr("for --tiles, and not for --map"));
  EXPECT_THAT(refusal_of([&] { ids("paint", "osm"); }), HasSubstr("openfreemap, off"));
}

TEST_F(MapSources, ThePhotosKeyNeverGoesToTheMapsServer) {
  setenv("ORTHOLAP_KEY", "photos", 1);
  options.map = server.url_template() + "?k={key}";
  EXPECT_THAT(refusal_of([&] { see({}); }), HasSubstr("ORTHOLAP_KEY_MAP"));
}

TEST_F(MapSources, TilesComePlainGzippedOrEmptyAndPlayOffline) {
  const std::vector<geo::TileId> row = row_of(4, kMapTile);
  server.set_script([row](const TileRequest& r) {
    TileReply reply = map_tile(r);
    if (r.tile != row[0]) reply.body = r.tile == row[3] ? "" : gzipped(reply.body);
    if (r.tile == row[2]) reply.headers["Content-Encoding"] = "gzip";
    return reply;
  });
  options.map = server.origin() + "/{z}/{x}/{y}.pbf";
  for (const bool offline : {false, true}) {
    options.offline = offline;
    const Seen seen = see(row);
    EXPECT_THAT(seen.buildings, ElementsAre(6, 7, 8, -1));
    EXPECT_EQ(offline ? seen.counts.from_cache : seen.counts.downloaded, 3);
    EXPECT_EQ(seen.counts.missing, 1);
    EXPECT_EQ(seen.credit, "© OpenStreetMap contributors");
    EXPECT_THAT(seen.notices, IsEmpty());
  }
  EXPECT_EQ(server.requests().size(), 4U);  // no ancestor of the missing one
  EXPECT_THAT(cached_files().at(0).string(), testing::EndsWith("/14/14405/6498.pbf"));
}

TEST_F(MapSources, AllLayersShareOneRequestAFrameAndNoneStarves) {
  std::array<TileServer, 3> hosts;
  for (TileServer& host : hosts) host.set_script([](const TileRequest&) { return TileReply{.fault = Fault::hang}; });
  options.source = hosts[0].url_template();
  options.map = hosts[1].url_template();
  options.terrain = hosts[2].url_template();
  land::Streams streams(options, kSuzuka);
  const std::vector<geo::TileId> row = row_of(20, kMapTile);
  for (int in_flight = 0; in_flight < 12; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    streams.update({row, row, row});
    const int now =
        streams.photos().counts().in_flight + streams.map().counts().in_flight + streams.terrain().counts().in_flight;
    ASSERT_LE(now, in_flight + 1);
    in_flight = now;
  }
  EXPECT_EQ(streams.map().counts().max_started_per_frame, 1);
}

TEST_F(MapSources, ATileJsonsDateStaysOutOfTheCacheWhichPlaysWithoutIt) {
  const auto of_week = [&](const std::string& date) {
    return R"({"tiles": [")" + server.origin() + "/planet/" + date + R"(/{z}/{x}/{y}.pbf?key=hunter2"], "maxzoom": 13,
               "attribution": "<a href=\"x\">Free</a> &copy; Map"})";
  };
  const std::vector<geo::TileId> row = row_of(3, kMapTile.parent());
  serve_tilejson(of_week("20260726"));
  EXPECT_EQ(see({row[0], row[1]}).counts.downloaded, 2);
  EXPECT_EQ(server.requests().size(), 3U);
  serve_tilejson(of_week("20260802"));
  EXPECT_EQ(see(row).counts.from_cache, 2);
  EXPECT_THAT(server.requests().back().target, HasSubstr("20260802"));
  for (const auto& file : std::filesystem::recursive_directory_iterator(options.cache_dir)) {
    const std::string text = file.path().string() + (file.is_regular_file() ? io::read_file(file, io::kMebibyte) : "");
    EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr("20260726"), HasSubstr("hunter2"))));
  }

  always({.status = 500});
  for (const bool offline : {false, true}) {
    options.offline = offline;
    const Seen seen = see(row);
    EXPECT_EQ(seen.buildings, buildings_of(row));
    EXPECT_EQ(seen.credit, "Free © Map");
    EXPECT_EQ(seen.max_zoom, 13);
  }
}

TEST_F(MapSources, ATileJsonMayBeRelativeFlippedAndBounded) {
  serve_tilejson(
      R"({"tiles": ["t/{z}/{x}/{y}.pbf"], "scheme": "tms", "minzoom": "0", "bounds": [136.5, 34.8, 136.535, 34.9]})");
  EXPECT_THAT(see(row_of(3, kMapTile)).buildings, ElementsAre(6, -1, -1));
  ASSERT_EQ(server.requests().size(), 2U);
  EXPECT_EQ(server.requests()[1].target, "/t/14/14405/9885.pbf");
}

TEST_F(MapSources, ABadTileJsonGetsOneMessageAndIsNotCached) {
  const std::string own =
      sandbox.write("own/14/14405/6498.pbf", tile_of_buildings(1)).parent_path().parent_path().parent_path();
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"tiles": ["file://)" + own + R"(/{z}/{x}/{y}.pbf"]})", "no local file"},
      {R"({"tiles": ["mbtiles://)" + own + R"("]})", "no local file"},
      {R"({"tiles": ["http://127)", "its TileJSON"},
      {R"({"tiles": []})", "no address"},
      {R"({"tiles": ["/one.pbf"]})", "names no tile"},
      {R"({"version": 8, "sources": {}})", "style"},
      {"{" + std::string(3 * io::kMebibyte, ' ') + "}", "more than 2 MiB"},
      {"<html>", "web page"}};
  for (const auto& [text, words] : cases) {
    serve_tilejson(text);
    const Seen seen = see(row_of(2, kMapTile));
    EXPECT_THAT(seen.buildings, ElementsAre(-1, -1));
    EXPECT_THAT(seen.notices, ElementsAre(HasSubstr(words)));
    EXPECT_FALSE(std::filesystem::exists(options.cache_dir));
  }
  always({.status = 404});
  EXPECT_THAT(see({kMapTile}).notices, ElementsAre(HasSubstr("no TileJSON at that address")));
}

TEST_F(MapSources, APathInAServersTileJsonIsAPathOnThatServer) {
  const std::string own =
      sandbox.write("own/14/14405/6498.pbf", tile_of_buildings(1)).parent_path().parent_path().parent_path();
  serve_tilejson(R"({"tiles": [")" + own + R"(/{z}/{x}/{y}.pbf"]})");
  EXPECT_THAT(see({kMapTile}).buildings, ElementsAre(6));
}

TEST_F(MapSources, ThePlayersOwnTileJsonMayNameAFolderOrAServer) {
  sandbox.write("own/14/14405/6498.mvt", gzipped(tile_of_buildings(2)));
  options.map = sandbox.write("own/tiles.json", R"({"tiles": ["{z}/{x}/{y}.mvt"], "attribution": "Mine"})");
  EXPECT_THAT(see({kMapTile}).buildings, ElementsAre(2));
  EXPECT_EQ(see({kMapTile}).credit, "Mine");
  server.set_script(map_tile);
  options.map = sandbox.write("far.json", R"({"tiles": [")" + server.url_template() + R"("]})");
  EXPECT_THAT(see({kMapTile}).buildings, ElementsAre(6));
}

TEST_F(MapSources, ATileJsonKeepsTheSubdomainsThatItsTemplateLists) {
  const std::string text = R"({"tiles": ["https://t{1-4}.example/{z}/{x}/{y}.pbf"]})";
  const geo::TileId tile{14, 1, 2};
  const std::string expected = "https://t4.example/14/1/2.pbf";

  options.map = sandbox.write("listed.json", text);
  EXPECT_EQ(tiles::tile_url(tiles::choose_sources(options, tiles::Layer::map).at(0), tile), expected);

  options.map = "https://t1.example/tiles.json";
  const auto locator = tiles::make_locator(tiles::choose_sources(options, tiles::Layer::map).at(0));
  locator->take_index(locator->next_hop(tile), {.body = text});
  EXPECT_EQ(locator->next_hop(tile).url, expected);
}

TEST_F(MapSources, ABadTileGetsOneMessageAndIsNotCached) {
  const std::string good = tile_of_buildings(30);
  const std::vector<std::pair<std::string, std::string>> cases{
      {good.substr(0, good.size() / 2), "vector tile"},
      {gzipped(good).substr(0, 40), "cut short"},
      {gzipped(std::string(33 * io::kMebibyte, '\0')), "more than 32 MiB"},
      {good + std::string(8 * io::kMebibyte, '\0'), "more than 8 MiB"},
      {generated_tile(kMapTile), "PNG picture"}};
  options.map = server.url_template();
  for (const auto& [body, words] : cases) {
    always({.body = body});
    const Seen seen = see(row_of(2, kMapTile));
    EXPECT_THAT(seen.buildings, ElementsAre(-1, -1));
    EXPECT_EQ(seen.counts.failed, 2);
    EXPECT_THAT(seen.notices, ElementsAre(HasSubstr(words)));
    EXPECT_FALSE(std::filesystem::exists(options.cache_dir));
  }
}

TEST_F(MapSources, ADamagedFileTurnsOnlyTheMapOff) {
  sandbox.write("photos/18/1/1.png", generated_tile(kMapTile));
  const std::vector<std::pair<std::string, std::string>> cases{
      {sandbox.write("a.mbtiles", std::string(500, 'x')), "a.mbtiles"},
      {sandbox.write("b.pmtiles", pmtiles_of(archive_of({kMapTile})).substr(0, 200)), "cut short"},
      {sandbox.write("c.json", "{\"tiles\""), "c.json"},
      {sandbox / "photos", "holds no vector tiles"}};
  for (const auto& [path, words] : cases) {
    options.map = path;
    const Seen seen = see({kMapTile});
    EXPECT_EQ(seen.max_zoom, -1);
    EXPECT_THAT(seen.notices, ElementsAre(HasSubstr(words)));
  }
}

TEST_F(MapSources, RealFilesOfEveryKindOpen) {
  const auto data = reference_data_dir();
  if (!data) GTEST_SKIP() << "no reference data";
  const geo::Wpos monaco{43.737, 7.425};
  for (const auto& [name, tile] :
       std::vector<std::pair<std::string, geo::TileId>>{{"monaco-openmaptiles-2025.mbtiles", geo::tile_at(monaco, 14)},
                                                        {"monaco-shortbread-2025.mbtiles", geo::tile_at(monaco, 14)},
                                                        {"monaco-protomaps-2024.pmtiles", geo::tile_at(monaco, 15)},
                                                        {"circuits/jeddah", {14, 9972, 7183}}}) {
    options.map = *data / "map" / name;
    const Seen seen = see({tile});
    EXPECT_GT(seen.buildings.at(0), 5) << name;
    EXPECT_EQ(seen.max_zoom, tile.z) << name;
    EXPECT_THAT(seen.credit, HasSubstr("OpenStreetMap")) << name;
  }
  const tiles::TileJson planet = tiles::parse_tilejson(
      io::read_file(*data / "map/openfreemap-planet.tilejson.json", io::kMebibyte), "planet", tiles::Layer::map);
  EXPECT_EQ(planet.description.credit, tiles::choose_sources({}, tiles::Layer::map).at(0).credit);
  EXPECT_EQ(planet.description.max_zoom, 14);
}

TEST_F(MapSources, PrefetchStoresWhatTheGameLoadsOfEachLayer) {
  server.set_script([](const TileRequest& r) {
    if (r.target.starts_with("/heights")) return TileReply{.body = flat_png(256, 0xff806400)};
    return r.tile ? map_tile(r) : TileReply{.body = R"({"tiles": ["/v/{z}/{x}/{y}"], "maxzoom": 15})"};
  });
  options.map = server.origin() + "/planet";
  const Outcome outcome =
      sandbox.run({"ortholap-prefetch", "suzuka", "--json", "--cache", options.cache_dir, "--tiles", "paint", "--map",
                   options.map, "--terrain", server.origin() + "/heights/{z}/{x}/{y}.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const io::Json json = io::Json::parse(outcome.out);
  EXPECT_EQ(json["total"], 0);
  EXPECT_GT(json["map"]["total"], 15);
  EXPECT_EQ(json["map"]["downloaded"], json["map"]["total"]);
  EXPECT_GE(json["terrain"]["downloaded"], 1);

  options.offline = true;
  EXPECT_EQ(see({kSuzukaTile.ancestor(15)}).counts.from_cache, 1);
  const tiles::ImageryStatus status = tiles::ImageryGuide(options).status({.path = {kSuzuka}, .margin_m = 500.0});
  EXPECT_EQ(status.map_source, "127.0.0.1");
  EXPECT_EQ(status.map_cached_share, 1.0);
}

TEST_F(MapSources, OnlyANamedLayersFailureFailsAPrefetch) {
  write_sources(entry("mine", R"("prefetch": true, "max_zoom": 13)") + "," +
                entry("ours", R"("layer": "map", "automatic": true, "prefetch": true)"));
  server.set_script(
      [](const TileRequest& r) { return r.target.starts_with("/ours") ? TileReply{401} : serve_generated(r); });
  std::vector<std::string> words{"ortholap-prefetch", "suzuka", "--cache", options.cache_dir, "--tiles", "mine"};
  const Outcome by_default = sandbox.run(words);
  EXPECT_EQ(by_default.status, 0);
  EXPECT_THAT(by_default.err, HasSubstr("ours refused access"));
  words.insert(words.end(), {"--map", "ours"});
  EXPECT_EQ(sandbox.run(words).status, 1);
}

// These name real sources, so they are dry runs.
TEST_F(MapSources, PrefetchKeepsToOpenFreeMapsTerms) {
  const auto dry_run = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"ortholap-prefetch", "--dry-run", "--json", "--cache", options.cache_dir});
    return sandbox.run(words);
  };
  EXPECT_THAT(io::Json::parse(dry_run({"silverstone"}).out)["map"]["total"].get<int>(),
              testing::AllOf(testing::Gt(8), testing::Lt(40)));
  for (std::vector<std::string> words : std::vector<std::vector<std::string>>{{"--all", "--tiles", "basemap-at"},
                                                                              {"--at", "34.84,136.53"},
                                                                              {"suzuka", "--margin", "100"},
                                                                              {"suzuka", "--export", "a.mbtiles"}}) {
    const Outcome left_out = dry_run(words);
    EXPECT_EQ(io::Json::parse(left_out.out)["map"]["total"], 0);
    EXPECT_THAT(left_out.err, HasSubstr("Left out the map"));
    words.insert(words.end(), {"--map", "https://tiles.openfreemap.org/planet/latest/{z}/{x}/{y}.pbf"});
    const Outcome refused = dry_run(words);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("download an extract"));
  }
}

TEST_F(MapSources, TryGoesThroughATileJsonAndStoresNothing) {
  serve_tilejson(R"({"tiles": ["/{z}/{x}/{y}"], "maxzoom": 12, "attribution": "Ours"})");
  const Outcome outcome = sandbox.run({"ortholap-prefetch", "--try", "map", "--map", options.map, "--at",
                                       "34.8446,136.5328", "--cache", options.cache_dir});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("12/3601/1624"), HasSubstr("2 buildings"), HasSubstr("Ours")));
  EXPECT_FALSE(std::filesystem::exists(options.cache_dir));
}

}  // namespace
}  // namespace ortholap::test
