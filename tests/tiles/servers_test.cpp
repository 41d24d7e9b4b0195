// Servers as they really are.

#include <atomic>

#include "tiles/download.hpp"
#include "tiles/fixture.hpp"
#include "tiles/net/host_gate.hpp"
#include "tiles/store/store.hpp"

namespace ortholap::test {
namespace {

class Servers : public TilesTest {
 protected:
  void use_source(const std::string& fields) {
    write_sources(entry("mine", fields));
    options.source = "mine";
  }

  void at_zoom(int zoom, const TileReply& reply) {
    server.set_script([=](const TileRequest& r) { return r.tile->z == zoom ? reply : serve_generated(r); });
  }

  tiles::DownloadProgress prefetched(double margin_m = 200.0) const {
    const tiles::CourseDownload running(options, {.name = "Here", .path = {kSuzuka}, .margin_m = margin_m},
                                        land::decoders());
    while (!running.progress().finished) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return running.progress();
  }

  // The zoom of the photo that stands for the tile, once all has settled.
  int zoom_shown(const std::vector<geo::TileId>& wanted) const {
    PhotoQueue queue(options, kSuzuka);
    settle(queue, wanted);
    int deepest = -1;
    for (const geo::TileId tile : wanted) deepest = std::max(deepest, queue.best(tile).value().id.z);
    return deepest;
  }
};

TEST_F(Servers, ABucketsDenialOfSomeTilesMeansThatTheyAreMissing) {
  server.set_script([](const TileRequest& r) { return r.tile->x % 2 == 0 ? TileReply{403} : serve_generated(r); });
  use_source(R"("min_zoom": 18, "max_zoom": 18)");
  for (int run = 0; run < 2; ++run) {
    PhotoQueue queue(options, kSuzuka);
    settle(queue, row_of(80));
    EXPECT_EQ(queue.counts().downloaded + queue.counts().from_cache, 40);
    EXPECT_EQ(queue.counts().missing, 40);
    EXPECT_EQ(queue.counts().failed, 0);
    EXPECT_THAT(queue.take_notices(), IsEmpty());
  }
  EXPECT_EQ(server.requests().size(), 80U);
}

TEST_F(Servers, ABucketWithOneZoomIsFoundBehindManyDenials) {
  server.set_script([](const TileRequest& r) { return r.tile->z == 18 ? serve_generated(r) : TileReply{403}; });
  std::vector<geo::TileId> wanted = row_of(50, kSuzukaTile.ancestor(16));
  wanted.push_back(kSuzukaTile);
  PhotoQueue queue(options, kSuzuka);
  settle(queue, wanted);
  EXPECT_EQ(shown(queue, kSuzukaTile), colour_of(kSuzukaTile));
  EXPECT_THAT(queue.take_notices(), IsEmpty());
}

TEST_F(Servers, ADenialNeverCostsACachedTile) {
  serve_with({{"Cache-Control", "max-age=0"}});
  play(row_of(2));
  server.set_script([](const TileRequest& r) { return r.tile == kSuzukaTile ? TileReply{403} : serve_generated(r); });
  EXPECT_EQ(zoom_shown({kSuzukaTile, row_of(2)[1]}), 18);
  EXPECT_EQ(cached_files().size(), 2U);
}

TEST_F(Servers, ZoomsOutOfRangeDoNotEndAPrefetch) {
  for (const int status : {400, 403}) {
    std::filesystem::remove_all(options.cache_dir);
    server.set_script([=](const TileRequest& r) { return r.tile->z < 19 ? TileReply{status} : serve_generated(r); });
    const tiles::DownloadProgress first = prefetched(300.0);
    EXPECT_EQ(first.problem, "");
    EXPECT_GT(first.tally.missing, 32);  // as many as, with no tile among them, are a refusal
    EXPECT_GT(first.tally.downloaded, 50);
    const std::size_t requests = server.requests().size();
    EXPECT_EQ(prefetched(300.0).tally.missing, first.tally.missing);
    EXPECT_EQ(server.requests().size(), requests);
  }
}

TEST_F(Servers, AFewTilesThatAreAllDeniedAreARefusalToo) {
  always({.status = 403});
  const tiles::DownloadProgress result = prefetched(0.0);
  EXPECT_EQ(result.tally.failed, 7);
  EXPECT_THAT(result.problem, HasSubstr("check the key"));
  PhotoQueue queue(options, kSuzuka);
  settle(queue, {kSuzukaTile});
  EXPECT_THAT(queue.take_notices(), ElementsAre(HasSubstr("403")));
}

TEST_F(Servers, ArcGisRefusesAKeyWithStatus200) {
  use_source(R"("no_data": ["json"])");
  for (const std::string code : {"498", "499"}) {
    const std::size_t before = server.requests().size();
    always({.body = R"({"error": {"code": )" + code + R"(, "message": "Invalid token.", "details": []}})"});
    PhotoQueue queue(options, kSuzuka);
    int frames = 0;
    run_until(queue, row_of(50), [&] { return queue.settled() && ++frames > 50; });
    EXPECT_THAT(queue.take_notices(), ElementsAre(testing::AllOf(HasSubstr(code), HasSubstr("check the key"))));
    EXPECT_LE(server.requests().size() - before, 20U);
    EXPECT_FALSE(std::filesystem::exists(options.cache_dir));
  }
}

TEST_F(Servers, APassingArcGisErrorIsNeverNoData) {
  use_source(R"("no_data": ["json"], "min_zoom": 18)");
  server.set_script([](const TileRequest& r) {
    return r.attempt == 0 ? TileReply{.body = R"({"error": {"code": 500}})"} : serve_generated(r);
  });
  PhotoQueue queue(options, kSuzuka);
  ASSERT_TRUE(run_until(queue, {kSuzukaTile}, [&] { return shown(queue, kSuzukaTile) != 0; }));
  EXPECT_EQ(queue.counts().missing, 0);
}

TEST(HostPause, LastsASecondHoweverLittleIsAsked) {
  tiles::HostGate gate;
  const tiles::HostGate::Pass pass = gate.enter(4, 10.0);
  gate.report(pass, {.kind = tiles::AnswerKind::throttled, .retry_after_s = 0.0}, 0.0, {}, 10.0);
  gate.leave();
  EXPECT_EQ(gate.enter(4, 10.99), tiles::HostGate::Pass::none);
  EXPECT_EQ(gate.enter(4, 11.01), tiles::HostGate::Pass::request);
}

TEST(HostProbes, FindAServerThatIsUpTwoSecondsAndDownTwoWheneverTheyBegin) {
  for (const tiles::AnswerKind failure : {tiles::AnswerKind::failed, tiles::AnswerKind::unreachable}) {
    for (int start = 0; start < 200; ++start) {
      tiles::HostGate gate;
      double now_s = start / 100.0;
      for (; now_s < 2.0; now_s += 0.001) {
        const tiles::HostGate::Pass pass = gate.enter(4, now_s);
        if (pass == tiles::HostGate::Pass::none) continue;
        gate.report(pass, {failure}, 0.0, {}, now_s);
        gate.leave();
      }
      ASSERT_LT(now_s + gate.health(now_s).wait_s, 4.0) << start;
    }
  }
}

TEST_F(Servers, PrefetchOutlastsAServerThatComesAndGoes) {
  options.patience = {.first_backoff_s = 0.05};
  // It answers twenty requests, and is then away for two back-offs.
  server.set_script(
      [state = std::make_shared<std::pair<std::atomic<int>, std::atomic<double>>>()](const TileRequest& r) {
        if (r.at_s < state->second) return TileReply{503};
        if (++state->first % 20 == 0) state->second = r.at_s + 0.1;
        return serve_generated(r);
      });
  const tiles::DownloadProgress result = prefetched(300.0);
  EXPECT_EQ(result.problem, "");
  EXPECT_EQ(result.tally.downloaded, result.tally.total);
}

TEST_F(Servers, FillsNearBordersYieldToCoarserTiles) {
  at_zoom(18, {.body = jpeg_of(256, [](int, int) { return 0xffffffffU; })});
  EXPECT_EQ(zoom_shown({kSuzukaTile}), 17);

  use_source(R"("no_data": ["blank"], "min_zoom": 17)");
  const auto zoom_with = [&](const PixelColour& colour) {
    std::filesystem::remove_all(options.cache_dir);
    server.set_script([fill = jpeg_of(256, colour), photo = jpeg_of(256, speckled)](const TileRequest& r) {
      return TileReply{.body = r.tile->z == 18 ? fill : photo};
    });
    return zoom_shown({kSuzukaTile});
  };
  EXPECT_EQ(zoom_with([](int x, int y) { return x + y / 3 < 150 ? 0xff20304aU : 0xff101820U; }), 17);
  EXPECT_EQ(zoom_with([](int x, int y) { return x < 200 ? 0xff20304aU : speckled(x, y); }), 18);
}

TEST_F(Servers, TheWhitePartOfABorderTileIsSeenThrough) {
  use_source(R"("no_data": ["white"])");
  at_zoom(18, {.body = png_of(256, [](int x, int y) {
                 const bool roof = x > 200 && x < 220 && y < 20;
                 return x < 100 || roof ? 0xffffffffU : 0xff406030U;
               })});
  PhotoQueue queue(options, kSuzuka);
  settle(queue, {kSuzukaTile});
  const land::Image& image = *queue.exact(kSuzukaTile);
  EXPECT_THAT((std::array{image.pixels[50], image.pixels[150], image.pixels[210]}),
              ElementsAre(0U, 0xff406030U, 0xffffffffU));
  EXPECT_TRUE(queue.exact(kSuzukaTile.parent()));
}

TEST_F(Servers, ARepeatedPlaceholderYieldsToTheZoomBelowAndStaysOutOfTheCache) {
  const std::string placeholder =
      jpeg_of(256, [](int x, int y) { return y / 16 == 7 && x % 8 < 4 ? 0xffffffffU : 0xffccccccU; });
  // The real tiles all have the same bytes too.
  server.set_script([=](const TileRequest& r) {
    return TileReply{.body = r.tile->z > 18 ? placeholder : flat_png(256, 0xffff00ff)};
  });
  const std::vector<geo::TileId> wanted = row_of(8, {19, 460984, 207944});
  PhotoQueue queue(options, kSuzuka);
  ASSERT_TRUE(run_until(queue, {wanted[0]}, [&] {
    EXPECT_FALSE(queue.exact(wanted[0]));  // not even for a frame, and with no other tile to compare
    return queue.settled();
  }));
  EXPECT_EQ(zoom_shown(wanted), 18);
  options.offline = true;
  for (const geo::TileId tile : wanted) EXPECT_EQ(zoom_shown({tile}), 18);
}

TEST_F(Servers, OneGreyPhotoIsNoPlaceholder) {
  server.set_script([](const TileRequest& r) {
    return TileReply{
        .body = png_of(256, [&](int x, int y) { return y == 0 && x == r.tile->x % 256 ? 0xff000000U : 0xffccccccU; })};
  });
  EXPECT_EQ(zoom_shown(row_of(3)), 18);
  EXPECT_EQ(cached_files().size(), 4U);
}

TEST_F(Servers, NotModifiedRenewsByTheStoredHeaders) {
  serve_with({{"Cache-Control", "max-age=5000"}, {"Age", "5000"}, {"ETag", "\"one\""}});
  play({kSuzukaTile});
  always({.status = 304});
  play({kSuzukaTile});
  EXPECT_EQ(server.requests().size(), 2U);
  EXPECT_NEAR(tiles::Store(options).cache(0).read(kSuzukaTile).value().entry.expires_at - tiles::unix_now(), 5000, 600);
}

TEST_F(Servers, MustRevalidateHoldsAnExpiredTileBackOnlyOnline) {
  use_source(R"("min_zoom": 18)");
  serve_with({{"Cache-Control", "max-age=0, must-revalidate"}, {"ETag", "\"one\""}});
  play({kSuzukaTile});
  always({.status = 500});
  PhotoQueue queue(options, kSuzuka);
  settle(queue, {kSuzukaTile});
  EXPECT_FALSE(queue.best(kSuzukaTile));
  always({.status = 304});
  ASSERT_TRUE(run_until(queue, {kSuzukaTile}, [&] { return shown(queue, kSuzukaTile) == colour_of(kSuzukaTile); }));
  EXPECT_TRUE(tiles::Store(options).cache(0).read(kSuzukaTile).value().entry.must_revalidate);
  options.offline = true;
  EXPECT_EQ(play({kSuzukaTile}).from_cache, 1);
}

TEST_F(Servers, ASourceThatGivesNothingSaysWhyOnce) {
  const std::vector<std::pair<TileReply, std::string>> cases{{{.status = 404}, "order of {z}, {x} and {y}"},
                                                             {{.status = 400}, "check the address"},
                                                             {{.body = "<html>"}, "web page"},
                                                             {{.status = 502}, "502"}};
  for (const auto& [reply, words] : cases) {
    std::filesystem::remove_all(options.cache_dir);
    always(reply);
    PhotoQueue queue(options, kSuzuka);
    int frames = 0;
    run_until(queue, row_of(2), [&] { return queue.settled() && ++frames > 20; });
    EXPECT_THAT(queue.take_notices(), ElementsAre(HasSubstr(words)));
  }
  use_source(R"("boxes": [[0, 0, 1, 1]])");
  EXPECT_THAT(PhotoQueue(options, kSuzuka).take_notices(), ElementsAre(HasSubstr("does not cover")));
}

TEST_F(Servers, ARedirectCannotLeadPrefetchToAHostThatItRefuses) {
  const TileServer barred;
  sandbox.write("config/ortholap/sources.json", R"({"version": 1, "sources": [], "no_prefetch_hosts": ["localhost"]})");
  server.set_script([port = std::to_string(barred.port())](const TileRequest& r) {
    return TileReply{.status = 302, .headers = {{"Location", "http://localhost:" + port + r.target}}};
  });
  EXPECT_THAT(prefetched().problem, HasSubstr("leads to localhost, whose terms forbid prefetch"));
  EXPECT_THAT(barred.requests(), IsEmpty());
  EXPECT_EQ(play({kSuzukaTile}).downloaded, 1);  // playing is allowed
}

TEST_F(Servers, TheCapHoldsOnTheDiskForSmallTiles) {
  play(row_of(150));
  for (tiles::CacheTrim trim(options.cache_dir, io::kMebibyte); trim.step();) continue;
  const int kibibytes = std::stoi(sandbox.run({"du", "-sk", options.cache_dir}).out);
  EXPECT_LE(kibibytes, 1024 + 16);  // the top folders take a block each
  EXPECT_GT(cached_files().size(), 70U);
}

}  // namespace
}  // namespace ortholap::test
