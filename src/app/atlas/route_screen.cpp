#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "app/atlas/lap_offer.hpp"
#include "app/atlas/screens.hpp"
#include "course/edit/history.hpp"
#include "course/route/raceway_laps.hpp"
#include "course/route/route_finder.hpp"
#include "course/streets/street_tiles.hpp"
#include "io/error.hpp"

namespace ortholap::app {
namespace {

constexpr double kStreetsZoom = 12.5;  // in a wider view no street can be aimed at
constexpr double kLeastReachM = 10.0;
constexpr double kRacewayMarginM = 2500.0;

using Clicks = std::vector<course::Waypoint>;

// What a route is wanted for.
struct RouteQuestion {
  Clicks waypoints;
  bool closed = false;

  friend bool operator==(const RouteQuestion&, const RouteQuestion&) = default;
};

class RouteScreen final : public MapScreen {
 public:
  RouteScreen(DeskPtr desk, std::optional<DraftKey> draft)
      : MapScreen(std::move(desk)),
        draft_(draft ? *draft : desk_->drafts.new_key()),
        clicks_(draft ? desk_->drafts.drafts().at(*draft).route : Clicks()) {
    if (clicks().size() > 1) show(places_of(clicks()));
  }

 private:
  const Clicks& clicks() const { return dragged_ ? *dragged_ : clicks_.now(); }

  static std::vector<geo::Wpos> places_of(const Clicks& clicks) {
    std::vector<geo::Wpos> places;
    for (const course::Waypoint& each : clicks) places.push_back(each.place);
    return places;
  }

  geo::Wpos stop(std::size_t index) const {
    return index < route_.stops.size() ? route_.stops[index] : clicks()[index].place;
  }
  bool closes_at(geo::Wpos place) const { return clicks().size() > 1 && is_near(place, stop(0)); }
  bool is_at_last_stop(geo::Wpos place) const { return !clicks().empty() && is_near(place, stop(clicks().size() - 1)); }
  bool is_freehand_at(geo::Wpos place) const {
    return freehand_ != pointer_.shift() || desk_->streets.has_no_map_at(place);
  }

  RouteQuestion loop() const {
    RouteQuestion closed{clicks(), true};
    if (is_freehand_at(stop(0))) closed.waypoints.front() = {stop(0), true};
    return closed;
  }

  RouteQuestion with_click_at(geo::Wpos place) const {
    if (closes_at(place)) return loop();
    RouteQuestion longer{clicks()};
    longer.waypoints.push_back({place, is_freehand_at(place)});
    return longer;
  }

  void change(Clicks now) {
    clicks_.add(std::move(now));
    note_change();
  }

  // False once the course that was made of it has taken the route's place.
  bool holds_route() const {
    const auto kept = desk_->drafts.drafts().find(draft_);
    return kept != desk_->drafts.drafts().end() && !kept->second.course;
  }

  void go_back() override {
    if (holds_route() && clicks().size() < 2) desk_->drafts.drop(draft_);
    MapScreen::go_back();
    if (holds_route()) desk_->screens.notify(kDraftKeptWords);
  }

  void note_change() {
    if (!holds_route()) draft_ = desk_->drafts.new_key();
    clicks().empty() ? desk_->drafts.drop(draft_) : desk_->drafts.keep(draft_, {.route = clicks()});
    desk_->refusal.reset();
    to_finish_.reset();
    laps_sought_ = false;
    raceway_ = {};
  }

  void finish(const RouteQuestion& question) {
    const course::StreetRoute route = desk_->streets.finder().route(question.waypoints, question.closed);
    desk_->refusal = route.problem;
    if (route.problem) return;
    note_change();
    desk_->screens.open(make_building_screen(desk_, route, "", draft_));
  }

  void click(geo::Wpos at, bool /*shift*/) override {
    if (window().zoom() < kStreetsZoom) return pointer_.zoom_by(2.0, window().pixel_of(at));
    const RouteQuestion question = with_click_at(at);
    if (question.closed) {
      to_finish_ = question;
      return;
    }
    if (is_at_last_stop(at)) return;  // half of a double click
    if (clicks().size() == course::kMostWaypoints)
      throw io::InputError(fmt::format("A route holds {} clicks.", course::kMostWaypoints));
    const bool was_sound = !desk_->streets.finder().route(clicks(), false).problem;
    if (was_sound && !desk_->streets.busy())
      desk_->refusal = desk_->streets.finder().route(question.waypoints, false).problem;
    if (clicks().empty()) first_reach_m_ = std::max(reach_px() * window().metres_per_pixel(), kLeastReachM);
    if (!desk_->refusal) change(question.waypoints);
  }

  bool grab(geo::Wpos at) override {
    for (held_ = 0; held_ < clicks().size(); ++held_) {
      if (!is_near(at, stop(held_))) continue;
      dragged_ = clicks_.now();
      return true;
    }
    return false;
  }

  void drag(geo::Wpos /*from*/, geo::Wpos to) override { (*dragged_)[held_].place = to; }

  void drop(bool kept) override {
    Clicks moved = *std::exchange(dragged_, std::nullopt);
    if (kept) change(std::move(moved));
  }

  bool work(bool streets_changed) override {
    laps_sought_ = laps_sought_ && !streets_changed;
    const bool aiming = cursor() && !dragged_ && window().zoom() >= kStreetsZoom;
    const RouteQuestion question = aiming && raceway_.laps.empty() ? with_click_at(*cursor()) : RouteQuestion{clicks()};
    std::vector<geo::Wpos> places = places_of(clicks());
    if (window().zoom() >= kStreetsZoom) places.push_back(cursor().value_or(window().centre_place()));
    if (!clicks().empty()) places.insert(places.begin(), places.back());  // for the way home
    desk_->streets.want(places, starts_on_raceway() ? kRacewayMarginM : course::kRouteMarginM);

    if (to_finish_ && !desk_->streets.busy()) finish(*std::exchange(to_finish_, std::nullopt));
    const bool offered = offer_raceway();
    if (!streets_changed && question == asked_) return offered;
    asked_ = question;
    route_ = desk_->streets.finder().route(question.waypoints, question.closed);
    return true;
  }

  bool starts_on_raceway() const {
    if (clicks().size() != 1 || clicks()[0].freehand || dragged_) return false;
    const course::StreetNetwork& network = *desk_->streets.network();
    const std::vector<course::Spot> spots =
        network.spots_near(network.frame().to_local(clicks()[0].place), first_reach_m_);
    return std::any_of(spots.begin(), spots.end(), [&](const course::Spot& spot) {
      return network.streets()[spot.street].kind.way == land::WayKind::raceway;
    });
  }

  // On a circuit that came with the game, where the map has no raceway.
  bool starts_on_street_circuit() const {
    constexpr double kCircuitReachM = 5000.0;
    if (clicks().size() != 1 || clicks()[0].freehand || desk_->streets.busy() || starts_on_raceway()) return false;
    const geo::LocalFrame frame(clicks()[0].place);
    const auto passes_by = [&](const course::Course& known) {
      if (!known.closed || !known.street || geo::rough_distance_m(known.grid, frame.origin()) > kCircuitReachM)
        return false;
      std::vector<geo::Vec2> points;
      points.reserve(known.centreline.size());
      for (const geo::Wpos place : known.centreline) points.push_back(frame.to_local(place));
      return course::Polyline(std::move(points), true).nearest({}).distance_m < first_reach_m_;
    };
    const course::Catalogue& catalogue = desk_->catalogue();
    const auto shipped = std::span(catalogue.courses).first(catalogue.shipped_count);
    return std::any_of(shipped.begin(), shipped.end(), passes_by);
  }

  bool offer_raceway() {
    if (!starts_on_raceway() || desk_->streets.busy() || std::exchange(laps_sought_, true)) return false;
    const bool first = raceway_.laps.empty();
    const std::size_t chosen = raceway_.chosen;
    raceway_ = {course::raceway_laps(*desk_->streets.network(), clicks()[0].place, first_reach_m_)};
    if (chosen < raceway_.laps.size()) raceway_.chosen = chosen;
    if (first) show(raceway_.places());
    return true;
  }

  std::string hint() const {
    if (window().zoom() < kStreetsZoom) return "Search for a place, or click to zoom in, until you see its streets.";
    if (!raceway_.laps.empty()) return "This is a raceway. Take one of its laps, or click on to make your own.";
    if (clicks().empty())
      return freehand_ ? "Click where the course starts." : "Click the street where the course starts.";
    if (laps_sought_ && starts_on_raceway())
      return "The map has only parts of this raceway, so it offers no lap. Click the next junction.";
    if (starts_on_street_circuit())
      return "The map has this circuit as plain streets, so it offers no lap. Click the next junction.";
    if (clicks().size() == 1) return "Click the next junction, in driving order.";
    return "Click the next junction, or click 1 again to close the loop. Drag a number to move it.";
  }

  Caption caption() override {
    Caption made{freehand_ ? "Draw a route" : "Click a route",
                 route_.length_m > 0.0 ? length_words(route_.length_m) : "", hint()};
    if (!raceway_.laps.empty()) made.figures = raceway_.figures();
    if (desk_->streets.busy()) made.figures += made.figures.empty() ? "Reading the streets" : ", reading the streets";
    if (const std::string lack = lack_of_streets(cursor().value_or(window().centre_place())); !lack.empty())
      made.warnings.push_back(lack + ", so clicks draw freehand.");
    return made;
  }

  std::vector<CommandGroup> commands() override {
    const auto then_note = [this](void (course::History<Clicks>::*step)()) {
      return [this, step] {
        (clicks_.*step)();
        note_change();
      };
    };
    MapCommand freehand = key_command("F", "Freehand", "Clicks leave the streets. Holding Shift does that too.",
                                      [this] { freehand_ = !freehand_; });
    freehand.button.on = freehand_;
    CommandGroup drawing{freehand, undo_command(clicks_.can_undo(), then_note(&course::History<Clicks>::undo)),
                         redo_command(clicks_.can_redo(), then_note(&course::History<Clicks>::redo)),
                         key_command("Delete", "Clear", "Start again. Undo brings the route back.",
                                     only_if(!clicks().empty(), [this] { change({}); }))};
    if (!raceway_.laps.empty())
      return {drawing,
              {raceway_.take_command(desk_, holds_route() ? std::optional(draft_) : std::nullopt),
               raceway_.next_command()}};
    freehand.button.inputs.emplace_back("pad:x");
    drawing.front() = freehand;
    const bool enough = clicks().size() > 1;
    return {drawing,
            {chief_command("Close the loop", "Go on to the first click, and make a circuit.",
                           only_if(enough, [this] { to_finish_ = loop(); })),
             key_command("S", "Stop: a stage", "Make a stage from the first click to the last.",
                         only_if(enough, [this] { to_finish_ = RouteQuestion{clicks()}; }))}};
  }

  void draw_marks(MapPen& pen) override {
    const int clicked_legs = static_cast<int>(clicks().size()) - 1;
    pen.route(route_, draw::theme::kAccent, std::max(clicked_legs, 0));
    raceway_.draw(pen);
    for (std::size_t i = clicks().size(); i-- > 0;) {
      const draw::Point at = window().pixel_of(stop(i));
      i > 0 && clicks()[i].freehand ? pen.dot(at, 4.0, draw::theme::kText)
                                    : pen.badge(at, std::to_string(i + 1), draw::theme::kText);
    }
    if (asked_.closed) {
      pen.ring(window().pixel_of(stop(0)), 17.0, draw::theme::kAccent);
      pen.tag(window().pixel_of(stop(0)), "Close the loop");
    } else if (route_.stops.size() > clicks().size() && !route_.problem && !is_at_last_stop(route_.stops.back())) {
      pen.ring(window().pixel_of(route_.stops.back()), 7.0, draw::theme::kText);
    }
    if (desk_->streets.busy() || desk_->refusal) return;
    if (route_.problem && !clicks().empty()) pen.warning(route_.problem->place, route_.problem->words);
    for (const course::RouteRemark& note : route_.notes) pen.warning(note.place, note.words);
  }

  DraftKey draft_;
  course::History<Clicks> clicks_;
  std::optional<Clicks> dragged_;
  std::size_t held_ = 0;
  bool freehand_ = false;
  RouteQuestion asked_;  // the clicks, and then the cursor
  course::StreetRoute route_;
  std::optional<RouteQuestion> to_finish_;  // once the streets have come
  double first_reach_m_ = kLeastReachM;     // how well the first click was aimed
  bool laps_sought_ = false;
  LapOffer raceway_;
};

}  // namespace

std::unique_ptr<Screen> make_route_screen(const DeskPtr& desk, std::optional<DraftKey> draft) {
  return std::make_unique<RouteScreen>(desk, draft);
}

}  // namespace ortholap::app
