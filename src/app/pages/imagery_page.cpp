#include <algorithm>

#include "app/pages/page.hpp"
#include "app/pages/pages.hpp"
#include "tiles/guide.hpp"

namespace ortholap::app {
namespace {

class ImageryPage final : public Page {
 public:
  explicit ImageryPage(Game& game) : Page(game, "Imagery", "Changes count from the next course that you open") {
    sources_ = {{.id = "", .covers = "The sharpest open source at each place, with no key."},
                {.id = "paint", .covers = "No photos and no network: all the ground is painted."}};
    for (tiles::SourceChoice& source : tiles::source_choices()) {
      source.covers = "Covers: " + source.covers;
      sources_.push_back(std::move(source));
    }
    if (index() == sources_.size()) {
      own_source_ = in_force();
      sources_.push_back({.id = own_source_, .covers = "The template, folder or archive that you named."});
    }
  }

 private:
  std::string in_force() const { return game_.options().tiles.value_or(game_.settings().tiles); }

  std::size_t index() const {
    return std::find_if(sources_.begin(), sources_.end(),
                        [&](const tiles::SourceChoice& each) { return each.id == in_force(); }) -
           sources_.begin();
  }

  std::string label() const {
    if (in_force().empty()) return "Best available";
    return in_force() == own_source_ ? "Your own" : in_force();
  }

  std::vector<Row> rows() override {
    Settings& settings = game_.settings();
    std::vector<Row> made{{.label = "Source", .value = label(), .adjust = [this](int step) {
                             game_.settings().tiles = sources_[stepped(index(), step, sources_.size())].id;
                             game_.options().tiles.reset();
                           }}};
    if (sources_[index()].needs_key) {
      made.push_back({.label = "Key",
                      .value = "Paste it here",
                      .help = "It is kept in your settings file, and sent only to this source.",
                      .typed = &settings.keys[in_force()],
                      .secret = true});
    }
    bool offline = settings.offline || game_.options().offline;
    made.push_back(switch_row("Offline", "Use only the photos that are already stored.", offline));
    made.back().adjust = [this, offline](int) {
      game_.settings().offline = !offline;
      game_.options().offline = false;
    };
    made.push_back({.label = "Cache",
                    .value = std::to_string(settings.cache_mb) + " MB",
                    .help = "Past this size the photos used longest ago go. Courses that you loaded are kept.",
                    .adjust = [&settings](int step) {
                      settings.cache_mb = std::clamp(step > 0 ? settings.cache_mb * 2 : settings.cache_mb / 2,
                                                     kMinCacheMb, kMaxCacheMb);
                    }});
    return made;
  }

  void draw_panel(Sheet& sheet, draw::Rect area) override {
    const tiles::SourceChoice& source = sources_[index()];
    std::vector<std::string> notes{source.covers};
    if (source.needs_key && !source.link.empty()) notes.push_back("A free key is to be had at " + source.link);
    if (!source.terms.empty()) notes.push_back(source.terms);
    draw_notes(sheet, area, label(), notes);
  }

  std::vector<tiles::SourceChoice> sources_;
  std::string own_source_;  // never shown, since a template may hold a key
};

}  // namespace

std::unique_ptr<Screen> make_imagery_page(Game& game) { return std::make_unique<ImageryPage>(game); }

}  // namespace ortholap::app
