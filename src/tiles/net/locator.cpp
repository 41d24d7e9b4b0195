#include "tiles/net/locator.hpp"

#include <mutex>
#include <utility>

#include "tiles/archive/gzip.hpp"
#include "tiles/archive/pmtiles_index.hpp"
#include "tiles/source/pasted_address.hpp"
#include "tiles/source/tilejson.hpp"
#include "tiles/source/url_template.hpp"

namespace ortholap::tiles {
namespace {

class TemplateLocator : public Locator {
 public:
  explicit TemplateLocator(Source source) : source_(std::move(source)) {}
  Hop next_hop(geo::TileId tile) const override { return {.url = tile_url(source_, tile)}; }

 private:
  Source source_;
};

// The template is never stored: it may hold a key, or a date that changes while the cached tiles stay good.
class TileJsonLocator : public Locator {
 public:
  explicit TileJsonLocator(const Source& source) : url_(tile_url(source, {})), layer_(source.layer) {}

  Hop next_hop(geo::TileId tile) const override {
    const std::lock_guard lock(mutex_);
    if (!served_) return {Hop::Kind::index, url_};
    return served_->serves(tile) ? Hop{.url = tile_url(*served_, tile)} : Hop{Hop::Kind::absent};
  }

  std::optional<Description> take_index(const Hop& /*hop*/, const HttpResponse& response) override {
    const std::string text = is_gzipped(response.body) ? gunzip(response.body, kMaxTileJsonBytes).bytes : response.body;
    const TileJson tilejson = parse_tilejson(text, "its TileJSON", layer_);
    Source served{.url = served_template(tilejson, response.url.empty() ? url_ : response.url), .typed = true};
    if (PastedAddress pasted = read_pasted_address(tilejson.tiles); !pasted.subdomains.empty())
      served.subdomains = std::move(pasted.subdomains);
    served.adopt(tilejson.description);
    if (tilejson.bounds) served.boxes = {*tilejson.bounds};
    const std::lock_guard lock(mutex_);
    served_ = std::move(served);
    return tilejson.description;
  }

  bool is_described() const override {
    const std::lock_guard lock(mutex_);
    return served_.has_value();
  }

 private:
  std::string url_;
  Layer layer_;
  mutable std::mutex mutex_;
  std::optional<Source> served_;
};

class PmtilesLocator : public Locator {
 public:
  explicit PmtilesLocator(const Source& source) : url_(tile_url(source, {})), layer_(source.layer) {}

  Hop next_hop(geo::TileId tile) const override {
    using Kind = PmtilesIndex::Step::Kind;
    const PmtilesIndex::Step step = index_.find(tile);
    if (step.kind == Kind::absent) return {Hop::Kind::absent};
    return {step.kind == Kind::tile ? Hop::Kind::tile : Hop::Kind::index, url_, step.range};
  }

  std::optional<Description> take_index(const Hop& hop, const HttpResponse& response) override {
    const bool was_described = is_described();
    index_.take(hop.range.value_or(ByteRange{}), response.body);
    const std::optional<PmtilesIndex::Facts> facts = index_.facts();
    if (was_described || !facts) return std::nullopt;
    if (facts->holds_vectors != (layer_ == Layer::map)) {
      throw io::InputError(facts->holds_vectors ? "it holds vector tiles, which go to --map"
                                                : "it holds no vector tiles");
    }
    return facts->description;
  }

  bool is_described() const override { return index_.facts().has_value(); }

  bool still_holds(const HttpResponse& response) override {
    const std::string etag = response.header("etag");
    if (response.status != 206 || etag.empty()) return true;
    const std::lock_guard lock(mutex_);
    const std::string before = std::exchange(etag_, etag);
    if (before.empty() || before == etag) return true;
    index_.forget();
    return false;
  }

 private:
  std::string url_;
  Layer layer_;
  PmtilesIndex index_;
  std::mutex mutex_;
  std::string etag_;
};

}  // namespace

std::unique_ptr<Locator> make_locator(const Source& source) {
  if (source.form == AddressForm::tilejson) return std::make_unique<TileJsonLocator>(source);
  if (source.form == AddressForm::pmtiles) return std::make_unique<PmtilesLocator>(source);
  return std::make_unique<TemplateLocator>(source);
}

}  // namespace ortholap::tiles
