#include <future>
#include <set>

#include "tiles/fixture.hpp"

namespace ortholap::test {
namespace {

using Queue = TilesTest;

TEST_F(Queue, DownloadsOnceAndThenReadsTheCache) {
  const auto wanted = row_of(20);
  EXPECT_EQ(play(wanted).downloaded, 20);

  PhotoQueue queue(options, kSuzuka);
  settle(queue, wanted);
  for (const geo::TileId tile : wanted) EXPECT_EQ(shown(queue, tile), colour_of(tile));
  EXPECT_EQ(queue.counts().from_cache, 20);
  EXPECT_EQ(server.requests().size(), 20U);
  EXPECT_EQ(queue.status(), "");
}

TEST_F(Queue, StartsOneRequestAFrameAndFourAtOnce) {
  always({.fault = Fault::hang});
  PhotoQueue queue(options, kSuzuka);
  int in_flight = 0;
  ASSERT_TRUE(run_until(queue, row_of(20), [&] {
    EXPECT_LE(queue.counts().in_flight, in_flight + 1);
    in_flight = queue.counts().in_flight;
    return server.requests().size() == 4 && queue.counts().waiting == 16;  // the cache is searched on other threads
  }));
  for (int frame = 0; frame < 50; ++frame) queue.update(row_of(20));
  EXPECT_EQ(queue.counts().in_flight, 4);
  EXPECT_EQ(queue.counts().waiting, 16);
  EXPECT_EQ(queue.counts().max_started_per_frame, 1);
}

TEST_F(Queue, AsksForTheMostUrgentAndDropsWhatWasPassed) {
  std::promise<void> release;
  server.set_script([gate = release.get_future().share()](const TileRequest& request) {
    gate.wait();
    return serve_generated(request);
  });
  write_sources(entry("mine", R"("connections": 1)"));
  options.source = "mine";
  PhotoQueue queue(options, kSuzuka);
  const auto row = row_of(30);
  EXPECT_TRUE(run_until(queue, row, [&] { return server.requests().size() == 1 && queue.counts().waiting == 29; }));
  release.set_value();
  const std::vector<geo::TileId> ahead{row[29], row[27], row[28]};
  settle(queue, ahead);
  std::vector<geo::TileId> asked;
  for (const TileRequest& request : server.requests()) asked.push_back(*request.tile);
  // A queue that was kept waiting for seconds may also want the coarser tiles.
  std::erase_if(asked, [](geo::TileId tile) { return tile.z != kSuzukaTile.z; });
  EXPECT_THAT(asked, ElementsAre(testing::_, row[29], row[27], row[28]));
}

TEST_F(Queue, ReusesConnectionsAndSaysWhoItIs) {
  play(row_of(40));
  std::set<int> connections;
  for (const TileRequest& request : server.requests()) connections.insert(request.client_port);
  EXPECT_LE(connections.size(), 4U);
  EXPECT_THAT(server.requests()[0].headers.at("user-agent"), testing::StartsWith("Ortholap/"));
}

TEST_F(Queue, ATileDeeperThanTheSourceStandsForItsAncestor) {
  options.max_zoom = 17;
  PhotoQueue queue(options, kSuzuka);
  const geo::TileId deep{21, 230492 * 8 + 3, 103972 * 8 + 5};
  EXPECT_TRUE(queue.pending(deep));
  settle(queue, {deep});
  EXPECT_EQ(queue.max_zoom(), 17);
  EXPECT_EQ(queue.best(deep)->id, (geo::TileId{17, 115246, 51986}));
  EXPECT_FALSE(queue.pending(deep));
  EXPECT_EQ(server.requests().size(), 1U);
}

TEST_F(Queue, WrapsAcrossTheAntimeridian) {
  PhotoQueue queue(options, {0.0, 180.0});
  settle(queue, {{4, 16, 8}, {4, -1, 8}, {4, 3, -1}});
  EXPECT_EQ(shown(queue, {4, 16, 8}), colour_of({4, 0, 8}));
  EXPECT_EQ(shown(queue, {4, -1, 8}), colour_of({4, 15, 8}));
  EXPECT_EQ(server.requests().size(), 2U);
}

TEST_F(Queue, PaintHasNoPhotos) {
  options.source = "paint";
  PhotoQueue queue(options, kSuzuka);
  queue.update(row_of(3));
  EXPECT_TRUE(queue.settled());
  EXPECT_FALSE(queue.pending(kSuzukaTile));
  EXPECT_FALSE(queue.best(kSuzukaTile));
  EXPECT_EQ(queue.max_zoom(), -1);
  EXPECT_EQ(queue.status(), "");
}

TEST_F(Queue, OfflineUsesOnlyTheCacheAndEvenItsExpiredTiles) {
  serve_with({{"Cache-Control", "max-age=0"}});
  play(row_of(2));
  options.offline = true;
  const tiles::TileCounts counts = play(row_of(3));
  EXPECT_EQ(counts.from_cache, 2);
  EXPECT_GE(counts.missing, 1);
  EXPECT_EQ(server.requests().size(), 2U);
}

TEST_F(Queue, AHungServerHoldsUpNeitherAFrameNorQuitting) {
  // The server answers only when it goes, which is after the queue has gone. So any wait here would never end.
  always({.fault = Fault::hang});
  options.patience.silence_s = 1e5;
  PhotoQueue queue(options, kSuzuka);
  ASSERT_TRUE(run_until(queue, row_of(8), [&] { return server.requests().size() == 4; }));
  EXPECT_FALSE(queue.best(kSuzukaTile));
}

TEST_F(Queue, RecoversWhenTheNetworkReturns) {
  const int port = TileServer().port();
  options.source = "http://127.0.0.1:" + std::to_string(port) + "/{z}/{x}/{y}.png";
  std::optional<TileServer> returned;
  PhotoQueue queue(options, kSuzuka);
  const auto wanted = row_of(10);
  ASSERT_TRUE(
      run_until(queue, wanted, [&] { return queue.status() == "No network: painted ground" && queue.settled(); }));
  EXPECT_FALSE(queue.pending(wanted.back()));

  returned.emplace(TileServerOptions{.port = port});
  ASSERT_TRUE(run_until(queue, wanted, [&] {
    return std::all_of(wanted.begin(), wanted.end(), [&](geo::TileId tile) { return shown(queue, tile) != 0; });
  }));
  EXPECT_THAT(queue.status(), Not(HasSubstr("No network")));
}

TEST_F(Queue, UsesTheProxyOfTheEnvironment) {
  setenv("http_proxy", server.origin().c_str(), 1);
  options.source = "http://127.0.0.1:" + std::to_string(TileServer().port()) + "/{z}/{x}/{y}.png";
  EXPECT_EQ(play({kSuzukaTile}).downloaded, 1);
  EXPECT_THAT(server.requests().at(0).target, testing::StartsWith("http://127.0.0.1:"));
}

TEST_F(Queue, MemoryStaysBoundedOnALongDrive) {
  always({.body = flat_png(512, 0xff336699)});
  PhotoQueue queue(options, kSuzuka);
  std::size_t most_bytes = 0;
  for (int step = 0; step < 20; ++step) {
    settle(queue, row_of(4, {18, 230492 + 4 * step, 103972}));
    most_bytes = std::max(most_bytes, queue.counts().memory_bytes);
  }
  EXPECT_GE(queue.counts().downloaded, 80);  // of a mebibyte each
  EXPECT_LE(most_bytes, 40 * io::kMebibyte);

  EXPECT_FALSE(shown(queue, kSuzukaTile));
  settle(queue, {kSuzukaTile});
  EXPECT_EQ(shown(queue, kSuzukaTile), 0xff336699);
  EXPECT_EQ(requests_for(kSuzukaTile), 1);
  EXPECT_EQ(queue.counts().from_cache, 0);  // it has been counted as downloaded
}

TEST_F(Queue, ASourceWithNoDataYieldsToTheNext) {
  write_sources(entry("sharp", R"("automatic": true, "min_zoom": 14, "max_zoom": 16, "credit": "国土地理院")") + "," +
                entry("coarse", R"("automatic": true, "max_zoom": 14, "credit": "Coarse")") +
                R"(, {"id": "gsi", "automatic": false}, {"id": "eox", "automatic": false})");
  server.set_script([](const TileRequest& request) {
    return request.target.starts_with("/sharp") && request.tile->x >> (request.tile->z - 14) == 14405
               ? TileReply{.status = 404}
               : serve_generated(request);
  });
  options.source = "";
  const geo::TileId covered{18, 230492 + 32, 103972};
  for (const bool offline : {false, true}) {
    options.offline = offline;
    PhotoQueue queue(options, kSuzuka);
    settle(queue, {covered});
    EXPECT_EQ(queue.best(covered)->id.z, 16);
    ASSERT_EQ(queue.credits().size(), 1U);
    EXPECT_EQ(queue.credits()[0].text, "国土地理院");
    settle(queue, {covered, kSuzukaTile});
    EXPECT_EQ(queue.best(kSuzukaTile)->id.z, 14);
    EXPECT_EQ(queue.credits().size(), 2U);
    EXPECT_EQ(queue.counts().missing, 0);
  }
}

TEST_F(Queue, ACreditMayHaveALogo) {
  sandbox.write("config/ortholap/logo.png", flat_png(40, 0xffff0000));
  write_sources(entry("mine", R"("credit": "Me", "logo": "logo.png")"));
  options.source = "mine";
  PhotoQueue queue(options, kSuzuka);
  settle(queue, {kSuzukaTile});
  EXPECT_EQ(queue.credits().at(0).logo->width, 40);
}

TEST_F(Queue, TellsOfAFreeKeyWhereThereIsOnlyABackdrop) {
  options.source = "";
  options.offline = true;
  PhotoQueue silverstone(options, {52.0718, -1.0164});
  EXPECT_EQ(silverstone.max_zoom(), 14);
  EXPECT_THAT(silverstone.take_notices(), ElementsAre(HasSubstr("free key")));
  EXPECT_THAT(PhotoQueue(options, kSuzuka).take_notices(), IsEmpty());
}

}  // namespace
}  // namespace ortholap::test
