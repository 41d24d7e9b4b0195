#include "tiles/fixture.hpp"

namespace ortholap::test {
namespace {

using Queue = TilesTest;

TEST_F(Queue, DownloadsOnceAndThenReadsTheCache) {
  const auto wanted = row_of(20);
  const tiles::TileCounts first = play(wanted);
  EXPECT_EQ(first.downloaded, 20);
  EXPECT_EQ(first.max_started_per_frame, 1);

  tiles::PhotoQueue queue(options, kSuzuka);
  settle(queue, wanted);
  for (const geo::TileId tile : wanted) EXPECT_EQ(shown(queue, tile), colour_of(tile));
  EXPECT_EQ(queue.counts().from_cache, 20);
  EXPECT_EQ(server.requests().size(), 20U);
  EXPECT_EQ(queue.status(), "");
}

}  // namespace
}  // namespace ortholap::test
