#include <algorithm>
#include <chrono>
#include <utility>

#include "app/atlas/map_screen.hpp"
#include "app/atlas/screens.hpp"
#include "course/route/route_course.hpp"
#include "course/streets/street_tiles.hpp"
#include "land/terrain/terrain.hpp"

namespace ortholap::app {
namespace {

constexpr int kFinestHeightsZoom = 14;
constexpr double kHeightsMarginM = 60.0;  // the fit moves the road a little
constexpr auto kPatienceForHeights = std::chrono::seconds(15);

class BuildingScreen final : public MapScreen {
 public:
  BuildingScreen(DeskPtr desk, course::StreetRoute route, std::string name, DraftKey draft)
      : MapScreen(std::move(desk)), route_(std::move(route)), name_(std::move(name)), draft_(draft) {
    show_route(route_);
    for (const course::RoutePoint& point : route_.points) places_.push_back(point.place);
    if (route_.closed && !places_.empty()) places_.push_back(places_.front());
  }

 private:
  Caption caption() override {
    return {"Making the course", length_words(route_.length_m),
            started_ ? "Fitting the corners, the walls, the grid and the pit lane." : "Reading the heights."};
  }
  std::vector<CommandGroup> commands() override { return {{}}; }
  void click(geo::Wpos /*at*/, bool /*shift*/) override {}
  void draw_marks(MapPen& pen) override { pen.route(route_, draw::theme::kAccent); }

  void go_back() override {
    desk_->terrain_wanted.clear();
    MapScreen::go_back();
  }

  bool work(bool /*streets_changed*/) override {
    if (started_) {
      if (job_.idle()) finish();
      return false;
    }
    if (!has_all_heights()) return false;
    start();
    return true;
  }

  // A source may learn only as it goes how deep it is.
  bool has_all_heights() {
    const land::Stream<land::HeightTile> stream = desk_->map->streams().terrain();
    const int zoom = std::min(std::max(kFinestHeightsZoom, stream.min_zoom()), stream.max_zoom());
    if (zoom < 0 || places_.empty()) return true;
    if (std::exchange(heights_zoom_, zoom) != zoom) {
      try {
        desk_->terrain_wanted = course::street_tiles(places_, kHeightsMarginM, zoom);
      } catch (const io::InputError&) {
        return true;  // so long a route is flat, and a note says so
      }
      return false;
    }
    for (const geo::TileId tile : desk_->terrain_wanted) {
      if (const auto best = stream.best(tile)) terrain_.tiles.emplace(best->id, best->content);
    }
    return stream.settled() || std::chrono::steady_clock::now() > opened_ + kPatienceForHeights;
  }

  void start() {
    const land::Streams& streams = desk_->map->streams();
    course::RouteOptions options{.map_credit = streams.credit_of(tiles::Layer::map),
                                 .terrain_credit = streams.credit_of(tiles::Layer::terrain)};
    if (!name_.empty()) options.import.name = name_;
    if (heights_zoom_ >= 0) {
      options.terrain = [this](std::span<const geo::Wpos> places) {
        std::vector<std::optional<double>> heights_m;
        for (const geo::Wpos place : places) heights_m.push_back(terrain_.height_at(geo::to_mercator(place)));
        return heights_m;
      };
    }
    started_ = true;
    job_.post([this, options] { made_ = course::course_from_route(route_, options); });
  }

  void finish() {
    go_back();
    try {
      job_.rethrow();
    } catch (const course::RouteRefusal& refusal) {
      desk_->refusal = refusal.remark();
      return;
    }
    const bool flat = heights_zoom_ >= 0 && made_.course.heights.empty() && terrain_.tiles.empty();
    desk_->drafts.keep(draft_, {std::make_shared<const course::Course>(std::move(made_.course))});
    desk_->exits.edit_draft(draft_);
    if (flat) desk_->screens.notify("The heights of this place could not be had, so the course is flat");
  }

  course::StreetRoute route_;
  std::vector<geo::Wpos> places_;
  std::string name_;
  DraftKey draft_;
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  int heights_zoom_ = -1;
  land::Terrain terrain_;
  bool started_ = false;
  course::Import made_;
  jobs::Group job_{jobs::Priority::waiting};
};

}  // namespace

std::unique_ptr<Screen> make_building_screen(const DeskPtr& desk, course::StreetRoute route, const std::string& name,
                                             DraftKey draft) {
  return std::make_unique<BuildingScreen>(desk, std::move(route), name, draft);
}

}  // namespace ortholap::app
