#include "tiles/queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tiles/queue/stream.hpp"

namespace ortholap::tiles {

struct Queue::State {
  const LayerStream& of(Layer layer) const { return *streams[static_cast<std::size_t>(layer)]; }

  std::array<std::unique_ptr<LayerStream>, kLayers.size()> streams;
  std::vector<std::string> notices;
  std::size_t turn = 0;  // the layer that is offered the next request first
  int max_started_per_frame = 0;
};

Queue::Queue(const ImageryOptions& options, geo::Wpos place, const Decoders& decoders)
    : state_(std::make_unique<State>()) {
  for (const Layer layer : kLayers) {
    std::unique_ptr<LayerStream>& stream = state_->streams[static_cast<std::size_t>(layer)];
    try {
      stream = std::make_unique<LayerStream>(options, layer, decoders.of(layer), place);
    } catch (const DamagedSource& error) {
      if (layer == Layer::photo) throw;
      state_->notices.push_back(fmt::format("No {}: {}", facts_of(layer).noun, error.what()));
      stream = std::make_unique<LayerStream>(ImageryOptions{.source = "paint"}, layer, Decoder{}, place);
    }
  }
}

Queue::~Queue() = default;

void Queue::update(const Wanted& wanted) {
  auto& streams = state_->streams;
  const std::array lists{wanted.photos, wanted.map, wanted.terrain};
  const auto requests_sent = [&] {
    int sum = 0;
    for (const auto& stream : streams) sum += stream->requests_sent();
    return sum;
  };
  const int before = requests_sent();
  for (std::size_t i = 0; i < streams.size(); ++i) streams[i]->take_in(lists[i]);
  for (std::size_t offered = 0; offered < streams.size(); ++offered) {
    if (streams[state_->turn++ % streams.size()]->start_one_request()) break;
  }
  for (const auto& stream : streams) stream->end_frame();
  state_->max_started_per_frame = std::max(state_->max_started_per_frame, requests_sent() - before);
}

void Queue::wait_for(const Wanted& wanted, Layer layer) {
  constexpr int kTries = 3;
  constexpr double kTurnS = 0.002;
  jobs::Inbox<bool> nothing;  // its wait also runs the jobs of an inline executor
  for (update(wanted); !state_->of(layer).exhausted(kTries); update(wanted)) nothing.take(kTurnS);
}

std::optional<LoadedTile> Queue::best(Layer layer, geo::TileId tile) const { return state_->of(layer).best(tile); }
bool Queue::pending(Layer layer, geo::TileId tile) const { return state_->of(layer).pending(tile); }
bool Queue::settled(Layer layer) const { return state_->of(layer).settled(); }
int Queue::min_zoom(Layer layer) const { return state_->of(layer).min_zoom(); }
int Queue::max_zoom(Layer layer) const { return state_->of(layer).max_zoom(); }
bool Queue::slow() const { return state_->of(Layer::photo).slow(); }

TileCounts Queue::counts(Layer layer) const {
  TileCounts counts = state_->of(layer).counts();
  counts.max_started_per_frame = state_->max_started_per_frame;
  return counts;
}

std::vector<Attribution> Queue::credits() const {
  std::vector<Attribution> in_use;
  for (const auto& stream : state_->streams) {
    for (std::size_t i = 0; i < stream->sources().size(); ++i) {
      const Source& source = stream->sources()[i];
      if (!stream->shows_tiles_of(i) || (source.credit.empty() && source.logo.empty())) continue;
      const auto same = [&](const Attribution& other) {
        return other.text == source.credit && other.logo == source.logo;
      };
      if (std::none_of(in_use.begin(), in_use.end(), same)) in_use.push_back({source.credit, source.logo});
    }
  }
  return in_use;
}

std::string Queue::credit_of(Layer layer) const {
  const LayerStream& stream = state_->of(layer);
  std::string words;
  for (std::size_t i = 0; i < stream.sources().size(); ++i) {
    const std::string& credit = stream.sources()[i].credit;
    if (stream.shows_tiles_of(i) && words.find(credit) == std::string::npos)
      words += (words.empty() ? "" : "; ") + credit;
  }
  return words;
}

std::vector<std::filesystem::path> Queue::logos() const {
  std::vector<std::filesystem::path> files;
  for (const auto& stream : state_->streams) {
    for (const Source& source : stream->sources()) {
      if (!source.logo.empty()) files.push_back(source.logo);
    }
  }
  return files;
}

std::string Queue::status() const {
  const std::string of_photos = state_->of(Layer::photo).status();
  return of_photos.empty() ? state_->of(Layer::map).status() : of_photos;
}

std::vector<std::string> Queue::take_notices() {
  std::vector<std::string> all = std::exchange(state_->notices, {});
  for (const auto& stream : state_->streams) {
    for (std::string& notice : stream->take_notices()) all.push_back(std::move(notice));
  }
  return all;
}

}  // namespace ortholap::tiles
