#include "tiles/guide.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "tiles/prefetch/plan.hpp"
#include "tiles/source/choice.hpp"
#include "tiles/source/source_list.hpp"

namespace ortholap::tiles {
namespace {

double cached_share(const Shelf& shelf, const std::vector<geo::TileId>& plan) {
  constexpr std::size_t kSampleSize = 64;
  const std::size_t count = std::min(plan.size(), kSampleSize);
  std::size_t known = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const geo::TileId tile = plan[i * plan.size() / count];
    known += shelf.cache(shelf.source_for(tile).value_or(0)).knows(tile) ? 1 : 0;
  }
  return count == 0 ? 0.0 : static_cast<double>(known) / static_cast<double>(count);
}

}  // namespace

ImageryGuide::ImageryGuide(const ImageryOptions& options) {
  try {
    auto shelf = std::make_shared<const Shelf>(options);
    if (!options.offline) require_keys(shelf->sources());
    shelf_ = std::move(shelf);
  } catch (const io::InputError& error) {
    problem_ = error.what();
  }
}

ImageryStatus ImageryGuide::status(const Area& area) const {
  if (!shelf_ || shelf_->sources().empty()) return {.hint = problem_};
  const Source* source = source_at(shelf_->sources(), area.path.front());
  if (source == nullptr) return {.hint = shelf_->sources()[0].id + " does not cover this place."};

  ImageryStatus status{.source = source->id,
                       .sharpness = source->is_sharp() ? Sharpness::sharp : Sharpness::backdrop,
                       .cached_share = source->is_local() ? 1.0 : 0.0,
                       .slow = source->slow};
  if (source->is_local()) return status;
  if (!source->is_sharp() && source->automatic) status.hint = kFreeKeyHint;
  try {
    status.cached_share = cached_share(*shelf_, plan_area(*shelf_, area));
    if (status.cached_share < 1.0 && !shelf_->options().offline) {
      status.can_download = !plan_prefetch(*shelf_, {&area, 1}).empty();
    }
  } catch (const io::InputError&) {
    status.can_download = false;
  }
  return status;
}

std::vector<SourceChoice> source_choices() {
  std::vector<SourceChoice> choices;
  for (const Source& source : load_source_list().sources) {
    choices.push_back({source.id, source.covers, source.needs_key(), source.link, source.terms.note});
  }
  return choices;
}

}  // namespace ortholap::tiles
