#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tiles/download.hpp"
#include "tiles/net/fetcher.hpp"
#include "tiles/store/shelf.hpp"

namespace ortholap::tiles {

// Brings the tiles of some areas into the cache, to stay. Call survey(), then run().
class Prefetch {
 public:
  // Makes the plan, and throws io::InputError to refuse it. `shelf`, and `stop` if given, must outlive it.
  Prefetch(const Shelf& shelf, std::span<const Area> areas, const std::atomic<bool>* stop = nullptr);

  // Counts what the disk has, with no request. Purpose::inspect writes nothing either.
  void survey(Purpose purpose);
  // `report` is called often, and at last with the result.
  void run(std::optional<int> connections, const std::function<void(const DownloadProgress&)>& report);
  // Returns how many tiles the file holds. Throws io::WorkError.
  int export_mbtiles(const std::filesystem::path& file, std::string_view name) const;

  const std::vector<geo::TileId>& plan() const { return plan_; }
  const Tally& tally() const { return tally_; }
  std::int64_t estimated_bytes() const;  // still to download
  std::string problem() const;           // the likely cause and the remedy; empty on success

 private:
  struct Lane {
    std::deque<Errand> untried;
    std::multimap<double, Errand> retries;  // by when they are due
    bool retry_next = false;
    int allowance = 0;  // how many more tiles the source's terms allow
  };

  bool stopping() const { return stop_ != nullptr && *stop_; }
  void sort_in(geo::TileId tile, Purpose purpose, std::size_t first_source);
  void start_requests(Fetcher& fetcher, Lane& lane);
  void take(const Arrival& arrival);
  void give_up_if_hopeless(const Fetcher& fetcher, std::size_t source);
  void fail(int count, const std::string& cause);
  DownloadProgress progress(const Fetcher& fetcher, int tiles_moved, double elapsed_s) const;

  const Shelf& shelf_;
  const std::atomic<bool>* stop_;
  std::vector<geo::TileId> plan_;
  std::vector<Lane> lanes_;
  std::map<geo::TileId, double> tries_;
  Tally tally_;
  std::int64_t cached_bytes_ = 0;
  std::map<std::string, int> causes_;  // of failures, with how many tiles each cost
  std::string cache_problem_;
};

}  // namespace ortholap::tiles
