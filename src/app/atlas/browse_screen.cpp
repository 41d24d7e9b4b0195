#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/atlas/map_screen.hpp"
#include "app/atlas/screens.hpp"

namespace ortholap::app {
namespace {

constexpr double kOutlineZoom = 11.0;  // a circuit is some tens of pixels across
constexpr double kRoamZoom = 11.0;     // in a wider view a click tells no street, so it zooms in

class BrowseScreen final : public MapScreen {
 public:
  explicit BrowseScreen(DeskPtr desk) : MapScreen(std::move(desk)) {}

 private:
  struct Pin {
    draw::Point at;
    std::string name;
    draw::Colour colour;
    ScreenMaker page;
    std::optional<draw::Rect> tag;
  };

  Caption caption() override {
    const std::size_t drafts = desk_->drafts.drafts().size();
    return {"Map and editor",
            drafts == 0 ? "" : fmt::format("{} {} waiting", drafts, drafts == 1 ? "draft is" : "drafts are"),
            window().zoom() < kRoamZoom
                ? "Search for your town, or click to zoom in. Click a course to race or edit it."
                : "Click a street to drive there, or a course's name to race or edit it."};
  }

  std::vector<CommandGroup> commands() override {
    const auto opens = [this](ScreenMaker make) {
      return [this, make = std::move(make)] { desk_->screens.open(make()); };
    };
    MapCommand route = chief_command("Click a route", "Make a circuit or a stage along the streets, or freehand.",
                                     opens([this] { return make_route_screen(desk_); }));
    return {{key_command("M", "Make me a circuit here", "Three good laps of a length that you choose.",
                         opens([this] { return make_proposal_screen(desk_); })),
             key_command("C", "Courses and drafts", "Edit, rename, delete or send a course, or carry on with a draft.",
                         opens([this] { return make_course_list_page(desk_); }))},
            {route}};
  }

  void go_back() override { desk_->exits.leave(); }

  bool work(bool /*streets_changed*/) override {
    desk_->streets.want({}, 0.0);
    return false;
  }

  const Pin* pin_at(geo::Wpos place) const {
    const draw::Point at = window().pixel_of(place);
    auto found =
        std::find_if(pins_.begin(), pins_.end(), [&](const Pin& pin) { return pin.tag && pin.tag->contains(at); });
    if (found == pins_.end())
      found = std::find_if(pins_.begin(), pins_.end(),
                           [&](const Pin& pin) { return view::pixels_between(pin.at, at) <= reach_px(); });
    return found == pins_.end() ? nullptr : &*found;
  }

  void click(geo::Wpos at, bool /*shift*/) override {
    if (const Pin* pin = pin_at(at)) return desk_->screens.open(pin->page());
    if (window().zoom() < kRoamZoom) return pointer_.zoom_by(3.0, window().pixel_of(at));
    desk_->exits.roam(at);
  }

  void draw_outline(MapPen& pen, const course::Course& course, draw::Colour colour) const {
    const double screen_m = view::pixels_between({}, window().middle()) * window().metres_per_pixel();
    const double gap_m = course.centreline.size() < 2 ? 0.0 : 60.0;
    const double reach_m = screen_m + 2000.0 + gap_m * static_cast<double>(course.centreline.size());
    if (window().zoom() < kOutlineZoom || geo::rough_distance_m(course.grid, window().centre_place()) > reach_m) return;
    pen.cased(pen.pixels_of(course.centreline, course.closed), colour, 3.0);
  }

  void add_pin(MapPen& pen, geo::Wpos place, const std::string& name, draw::Colour colour, ScreenMaker page) {
    const draw::Point at = window().pixel_of(place);
    if (!pen.shows(at)) return;
    const auto covers = [&](const Pin& pin) { return view::pixels_between(pin.at, at) < pen.px(2.0); };
    if (std::none_of(pins_.begin(), pins_.end(), covers)) pen.dot(at, 6.0, colour);
    pins_.push_back({at, name, colour, std::move(page)});
  }

  // A copy lies just where its original does, so its name goes under that one's.
  void add_tag(MapPen& pen, Pin& pin) const {
    const int lines = window().zoom() >= kOutlineZoom ? 5 : 1;
    for (int line = 0; !pin.tag && line < lines; ++line)
      pin.tag = pen.tag({pin.at.x, pin.at.y + pen.px(24.0 * line)}, pin.name, pin.colour);
  }

  void draw_marks(MapPen& pen) override {
    const course::Catalogue& catalogue = desk_->catalogue();
    const auto colour_of = [&](std::size_t index) {
      return index < catalogue.shipped_count ? draw::theme::kAccent : draw::theme::kBlue;
    };
    for (std::size_t i = 0; i < catalogue.courses.size(); ++i) draw_outline(pen, catalogue.courses[i], colour_of(i));
    for (const auto& entry : desk_->drafts.drafts()) {
      if (entry.second.course) draw_outline(pen, *entry.second.course, draw::theme::kText);
    }
    pins_.clear();
    for (const auto& entry : desk_->drafts.drafts()) {
      add_pin(pen, entry.second.place(), "Draft: " + draft_name(entry.second), draw::theme::kText,
              [this, key = entry.first] { return make_draft_page(desk_, key); });
    }
    for (std::size_t i = catalogue.courses.size(); i-- > 0;) {
      const course::Course& course = catalogue.courses[i];
      add_pin(pen, course.grid, course.name, colour_of(i),
              [this, id = course.id] { return make_course_page(desk_, id); });
    }
    for (Pin& pin : pins_) add_tag(pen, pin);
    if (const Pin* pin = cursor() ? pin_at(*cursor()) : nullptr) pen.ring(pin->at, 11.0, draw::theme::kText);
  }

  std::vector<Pin> pins_;  // as last drawn
};

}  // namespace

std::unique_ptr<Screen> make_browse_screen(const DeskPtr& desk) { return std::make_unique<BrowseScreen>(desk); }

}  // namespace ortholap::app
