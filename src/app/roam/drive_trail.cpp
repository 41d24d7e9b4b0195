#include "app/roam/drive_trail.hpp"

#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "app/menu/waiting_screen.hpp"
#include "course/route/driven_route.hpp"
#include "course/streets/street_tiles.hpp"
#include "io/error.hpp"

namespace ortholap::app {
namespace {

constexpr double kTrailStepM = 4.0;
constexpr std::size_t kMostTrailSteps = 7500;  // the last 30 km
constexpr double kTrailMarginM = 250.0;        // of map, which a stage's run-up needs

class DriveTrail final : public DriveAddOn {
 public:
  DriveTrail(ScreenStack& screens, ShownDrive shown, std::function<void(const course::StreetRoute&)> make_course)
      : screens_(screens), shown_(std::move(shown)), make_course_(std::move(make_course)) {}

  void update(double /*elapsed_s*/) override {
    const sim::World& world = shown_.drive->world();
    while (!steps_.empty() && steps_.back().tick > world.tick) steps_.pop_back();  // it has been rewound
    const geo::Wpos place = shown_.presenter->frame().to_wpos(world.cars[world.first_human()].body.pose.position);
    if (!geo::is_on_map(place) || (!steps_.empty() && geo::rough_distance_m(steps_.back().place, place) < kTrailStepM))
      return;
    const std::shared_ptr<const land::Place> known = shown_.presenter->place();
    Step& step = steps_.emplace_back(Step{world.tick, place});
    for (const geo::TileId id : course::street_tiles({&place, 1}, kTrailMarginM, known->zoom())) {
      if (const auto found = known->map().find(id); found != known->map().end()) step.tiles.push_back(found->second);
    }
    if (steps_.size() > kMostTrailSteps) steps_.pop_front();
  }

  void add_rows(std::vector<Row>& rows) override {
    rows.push_back({.label = "Make a course of this drive",
                    .help = "The loop that you last closed becomes a circuit. With no loop, the drive becomes a stage.",
                    .activate = [this] { trace_route(); }});
  }

 private:
  struct Step {
    std::int64_t tick = 0;
    geo::Wpos place;
    std::vector<std::shared_ptr<const land::MapTile>> tiles;  // round it
  };

  void trace_route() {
    std::vector<geo::Wpos> trail;
    land::LoadedMap map;
    for (const Step& step : steps_) {
      trail.push_back(step.place);
      for (const auto& tile : step.tiles) map.try_emplace(tile->id, tile);
    }
    const auto route = std::make_shared<course::StreetRoute>();
    const auto trace = [trail, map, route] {
      const geo::Wpos near = trail.empty() ? geo::Wpos() : trail.back();
      *route = course::driven_route(trail, std::make_shared<const course::StreetNetwork>(map, near));
      if (route->problem) throw io::InputError(route->problem->words);
    };
    screens_.open(
        make_waiting_screen(screens_, "Tracing your drive", trace, [route, make = make_course_] { make(*route); }));
  }

  ScreenStack& screens_;
  ShownDrive shown_;
  std::function<void(const course::StreetRoute&)> make_course_;
  std::deque<Step> steps_;
};

}  // namespace

std::shared_ptr<DriveAddOn> make_drive_trail(ScreenStack& screens, const ShownDrive& shown,
                                             std::function<void(const course::StreetRoute&)> make_course) {
  return std::make_shared<DriveTrail>(screens, shown, std::move(make_course));
}

}  // namespace ortholap::app
