#include "tiles/store/shelf.hpp"

#include <fmt/format.h>

#include "io/error.hpp"
#include "io/folders.hpp"
#include "tiles/source/choice.hpp"
#include "tiles/store/decode.hpp"

namespace ortholap::tiles {
namespace {

void keep_if_possible(const Cache& cache, geo::TileId tile, Record record) {
  if (record.kept) return;
  record.kept = true;
  try {
    cache.write_record(tile, record);
  } catch (const io::WorkError&) {
    return;  // nothing is evicted from a read-only cache either
  }
}

}  // namespace

Shelf::Shelf(const ImageryOptions& options) : options_(options), sources_(choose_sources(options)) {
  if (sources_.empty()) return;
  if (Source& source = sources_.front(); source.is_local()) {
    archive_ = open_archive(source.path);
    source.min_zoom = archive_->min_zoom;
    source.max_zoom = archive_->max_zoom;
    if (!archive_->credit.empty()) source.credit = archive_->credit;
  } else if (options_.cache_dir.empty()) {
    options_.cache_dir = io::default_tile_cache_dir();
  }
}

std::optional<std::size_t> Shelf::source_for(geo::TileId tile, std::size_t first) const {
  for (std::size_t source = first; source < sources_.size(); ++source) {
    if (sources_[source].serves(tile)) return source;
  }
  return std::nullopt;
}

Finding Shelf::find(geo::TileId tile, Purpose purpose, std::size_t first) const {
  Finding finding;
  for (auto source = source_for(tile, first); source && finding.bytes.empty(); source = source_for(tile, *source + 1)) {
    if (archive_) {
      find_in_archive(tile, finding);
    } else {
      find_in_cache(tile, purpose, *source, finding);
    }
  }
  return finding;
}

void Shelf::find_in_archive(geo::TileId tile, Finding& finding) const {
  try {
    std::optional<std::string> bytes = archive_->read(tile);
    if (!bytes) return;
    const Decoded decoded = decode_tile(*bytes);
    if (!decoded.image) {
      finding.problem = fmt::format("{}: tile {}/{}/{} is {}", sources_[0].id, tile.z, tile.x, tile.y, decoded.problem);
    } else if (!decoded.transparent) {
      finding.bytes = std::move(*bytes);
      finding.image = decoded.image;
    }
  } catch (const io::InputError& error) {
    finding.problem = error.what();
  }
}

void Shelf::find_in_cache(geo::TileId tile, Purpose purpose, std::size_t source, Finding& finding) const {
  const Cache disk = cache(source);
  std::optional<Cached> cached = disk.read(tile);
  const bool kept = purpose == Purpose::keep || (cached && cached->record.kept);
  if (cached && !cached->record.missing && (purpose == Purpose::show || !cached->verified)) {
    const Decoded decoded = decode_tile(cached->bytes);
    if (decoded.image && !decoded.transparent) {
      finding.image = decoded.image;
    } else {
      cached.reset();
    }
  }
  if (!finding.errand && !options_.offline && (!cached || cached->record.expires_at <= unix_now())) {
    finding.errand = Errand{tile, source, cached ? cached->record.validators : Validators{}, kept,
                            cached && !cached->record.missing};
  }
  if (!cached) {
    finding.uncached = true;
    return;
  }
  if (purpose == Purpose::show) disk.mark_used(tile);
  if (purpose == Purpose::keep) keep_if_possible(disk, tile, cached->record);
  finding.bytes = std::move(cached->bytes);
  finding.source = source;
}

}  // namespace ortholap::tiles
