#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <cstdlib>
#include <functional>
#include <thread>

#include "support/sandbox.hpp"
#include "tile_server/tile_server.hpp"
#include "tiles/photo_queue.hpp"

namespace ortholap::test {

inline constexpr geo::Wpos kSuzuka{34.8446, 136.5328};
inline constexpr geo::TileId kSuzukaTile{18, 230492, 103972};

// A server, a cache and a config folder of the test's own.
class TilesTest : public testing::Test {
 protected:
  TilesTest() {
    setenv("XDG_CONFIG_HOME", (sandbox / "config").c_str(), 1);
    sandbox.environment["XDG_CONFIG_HOME"] = (sandbox / "config").string();
    for (const char* name : {"http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", "no_proxy",
                             "NO_PROXY", "ORTHOLAP_KEY", "ORTHOLAP_KEY_ESRI", "ORTHOLAP_KEY_MINE"}) {
      unsetenv(name);
    }
  }

  void write_sources(const std::string& entries) const {
    std::filesystem::create_directories(sandbox / "config/ortholap");
    sandbox.write("config/ortholap/sources.json", R"({"version": 1, "sources": [)" + entries + "]}");
  }

  // Calls update() as the game does, until the condition holds. The limit only keeps a broken queue from hanging.
  static bool run_until(tiles::PhotoQueue& queue, const std::vector<geo::TileId>& wanted,
                        const std::function<bool()>& condition) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    do {
      queue.update(wanted);
      if (condition()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (std::chrono::steady_clock::now() < limit);
    return false;
  }

  static void settle(tiles::PhotoQueue& queue, const std::vector<geo::TileId>& wanted) {
    ASSERT_TRUE(run_until(queue, wanted, [&] { return queue.settled(); }));
  }

  // One run of the game that wants these tiles.
  tiles::TileCounts play(const std::vector<geo::TileId>& wanted) const {
    tiles::PhotoQueue queue(options, kSuzuka);
    settle(queue, wanted);
    return queue.counts();
  }

  static std::vector<geo::TileId> row_of(int count, geo::TileId first = kSuzukaTile) {
    std::vector<geo::TileId> row;
    for (int i = 0; i < count; ++i) row.push_back({first.z, first.x + i, first.y});
    return row;
  }

  // The colour of the tile's own photo; 0 when it has none.
  static std::uint32_t shown(const tiles::PhotoQueue& queue, geo::TileId tile) {
    const std::optional<tiles::Photo> photo = queue.best(tile);
    return photo && photo->id == tile ? photo->image->pixels[0] : 0;
  }

  int requests_for(geo::TileId tile) const {
    const std::vector<TileRequest> log = server.requests();
    return static_cast<int>(
        std::count_if(log.begin(), log.end(), [&](const TileRequest& r) { return r.tile == tile; }));
  }

  // Every file in the cache's z/x/y trees.
  std::vector<std::filesystem::path> cached_files() const {
    std::vector<std::filesystem::path> files;
    if (!std::filesystem::is_directory(options.cache_dir)) return files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(options.cache_dir)) {
      if (entry.is_regular_file() && entry.path().parent_path().filename() != ".records") files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
  }

  Sandbox sandbox;
  TileServer server;
  tiles::ImageryOptions options{.source = server.url_template(),
                                .cache_dir = sandbox / "cache",
                                .patience = {.first_backoff_s = 0.005, .max_backoff_s = 0.3, .default_pause_s = 0.05}};
};

}  // namespace ortholap::test
