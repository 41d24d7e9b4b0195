#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tiles/download.hpp"
#include "tiles/net/fetcher.hpp"
#include "tiles/source/source_list.hpp"
#include "tiles/store/store.hpp"

namespace ortholap::tiles {

struct PrefetchOptions {
  bool dry_run = false;            // send no request and write nothing
  bool exporting = false;          // the tiles are for export_mbtiles
  std::optional<int> connections;  // a wish, within each source's terms
  const std::atomic<bool>* stop = nullptr;
  bool may_wait = true;  // for a TileJSON or an archive to tell its zooms; a page hears answers only between frames
};

// Brings one layer's tiles of some areas into the cache, to stay. Call survey(), then advance() until it is finished.
class Prefetch {
 public:
  // Makes the plan, and throws io::InputError to refuse it. A TileJSON or a PMTiles address that was typed is first
  // asked for its zooms.
  Prefetch(const ImageryOptions& imagery, Layer layer, const Decoder& decoder, std::span<const Area> areas,
           const PrefetchOptions& options);

  // Counts what the disk has, with no request.
  void survey();
  // Starts what it may, and takes in what comes within `wait_s`.
  void advance(double wait_s);
  bool finished() const { return tally_.done() >= tally_.total; }
  // Returns how many tiles the file holds. Throws io::WorkError.
  int export_mbtiles(const std::filesystem::path& file, std::string_view name) const;

  const Store& store() const { return store_; }
  const std::vector<geo::TileId>& plan() const { return plan_; }
  const Tally& tally() const { return tally_; }
  std::int64_t estimated_bytes() const;  // still to download
  std::string hold_up() const;           // why nothing moves just now, or empty
  std::string problem() const;           // the likely cause and the remedy; empty on success

 private:
  // The work that waits for one source.
  struct Backlog {
    std::deque<Fetch> untried;
    std::multimap<double, Fetch> retries;                 // by when they are due
    std::vector<Fetch> denied;                            // before the source had given any tile
    std::vector<std::pair<geo::TileId, double>> charged;  // tries, since the source last answered
    int failures_in_a_row = 0;
    bool retry_next = false;
    int allowance = 0;  // how many more tiles the source's terms allow
  };

  bool stopping() const { return options_.stop != nullptr && *options_.stop; }
  void learn_zooms();
  void sort_in(geo::TileId tile, std::size_t first_source);
  void start_requests(Backlog& backlog);
  void take(const Arrival& arrival);
  void take_failure(const Arrival& arrival);
  void settle_denials(std::size_t source);
  void give_up_if_hopeless(std::size_t source);
  void fail(int count, const std::string& cause);

  PrefetchOptions options_;
  SourceList list_ = load_source_list();
  const Store store_;
  Fetcher fetcher_;
  std::vector<geo::TileId> plan_;
  geo::Wpos start_;  // of the first area
  std::vector<Backlog> backlogs_;
  std::map<geo::TileId, double> tries_;
  Tally tally_;
  std::int64_t cached_bytes_ = 0;
  std::map<std::string, int> causes_;  // of failures, with how many tiles each cost
  std::string cache_problem_;
};

}  // namespace ortholap::tiles
