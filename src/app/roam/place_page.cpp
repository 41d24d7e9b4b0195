#include "app/roam/place_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/values.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "tiles/places/place_search.hpp"

namespace ortholap::app {
namespace {

const std::vector<NamedPlace>& suggested_places() {
  static const std::vector<NamedPlace> kPlaces{{"Shibuya Crossing, Tokyo", {35.6595, 139.7005}},
                                               {"Casino Square, Monaco", {43.7394, 7.4274}},
                                               {"Arc de Triomphe, Paris", {48.8734, 2.2960}},
                                               {"Times Square, New York", {40.7580, -73.9855}}};
  return kPlaces;
}

// Then a mistake in it is told, and it is not sent to the search server.
bool is_meant_as_coordinates(const std::string& typed) {
  return typed.find("://") != std::string::npos || typed.find_first_not_of("0123456789+-.,; NSEW") == std::string::npos;
}

class PlacePage final : public Page {
 public:
  PlacePage(ScreenStack& screens, Settings& settings, PlacePurpose purpose)
      : Page(screens, purpose.title, purpose.subtitle),
        settings_(settings),
        purpose_(std::move(purpose)),
        search_(settings.offline) {}

  bool update(double /*elapsed_s*/) override {
    if (std::exchange(purpose_.at_once, false)) screens_.attempt([this] { go_to_typed(); });
    std::optional<tiles::SearchResult> result = search_.take();
    if (!result) return false;
    found_ = std::move(result);
    if (is_showing_search() && !found_->places.empty()) list_.selected = first_place_row_;
    return true;
  }

 private:
  std::string typed() const { return std::string(io::trimmed(settings_.roam_place)); }
  bool is_showing_search() const { return !asked_.empty() && asked_ == typed(); }

  std::optional<geo::Wpos> typed_place() const {
    try {
      return cli::parse_place(typed());
    } catch (const io::InputError&) {
      return std::nullopt;
    }
  }

  std::vector<Row> rows() override {
    const auto go = [this] { go_to_typed(); };
    const bool is_name = !typed().empty() && !typed_place();
    std::vector<Row> made = purpose_.choices ? purpose_.choices() : std::vector<Row>();
    made.insert(made.begin(), {.label = "Place",
                               .value = "A name, or 35.6595, 139.7005",
                               .help = "Type or paste a place.",
                               .activate = go,
                               .typed = &settings_.roam_place});
    made.push_back({.label = is_name ? "Search" : purpose_.verb, .activate = go});
    first_place_row_ = static_cast<int>(made.size());
    if (is_showing_search() && found_ && !found_->places.empty()) {
      for (const tiles::FoundPlace& found : found_->places) {
        const std::string name = found.detail.empty() ? found.name : found.name + ", " + found.detail;
        made.push_back(place_row(found.name, found.detail.empty() ? "Found" : found.detail, {name, found.place}));
      }
      return made;
    }
    for (const NamedPlace& recent : settings_.recent_places) {
      made.push_back(place_row(recent.name, "Recent", recent));
      made.back().erase = [this, recent] { std::erase(settings_.recent_places, recent); };
    }
    for (const NamedPlace& suggested : suggested_places()) {
      const bool recent = std::count(settings_.recent_places.begin(), settings_.recent_places.end(), suggested) > 0;
      if (!recent && made.size() < first_place_row_ + kMostRecentPlaces)
        made.push_back(place_row(suggested.name, "Try this", suggested));
    }
    return made;
  }

  Row place_row(const std::string& label, const std::string& detail, const NamedPlace& place) {
    return {.label = label,
            .help = coordinates_text(place.place),
            .activate = [this, place] { start(place); },
            .detail = detail};
  }

  void go_to_typed() {
    if (typed().empty()) return start(suggested_places().front());
    if (typed_place() || is_meant_as_coordinates(typed())) {
      const geo::Wpos place = cli::parse_place(typed());
      return start({coordinates_text(place), place});
    }
    if (is_showing_search() && search_.searching()) return;
    asked_ = typed();
    found_.reset();
    search_.ask(asked_);
  }

  void start(const NamedPlace& place) {
    remember_place(settings_, place);
    purpose_.go(place);
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    if (is_showing_search() && !found_) return draw_notes(menu, area, "Searching", {asked_});
    if (is_showing_search()) {
      if (!found_->problem.empty()) return draw_notes(menu, area, "No answer", {found_->problem});
      if (!found_->places.empty()) return draw_notes(menu, area, "Choose a place", {found_->credit});
      return draw_notes(menu, area, "Nothing has that name", {"Check the spelling, or add the town or the country."});
    }
    const std::optional<geo::Wpos> place = typed_place();
    draw_notes(menu, area, place ? coordinates_text(*place) : "Anywhere on Earth",
               {"Type the name of a town or a street, and press Enter to search. Coordinates work too, as 35.6595, "
                "139.7005 or 35°39'34\"N 139°42'02\"E, and so does a link from a web map.",
                purpose_.note});
  }

  Settings& settings_;
  PlacePurpose purpose_;
  int first_place_row_ = 0;
  tiles::PlaceSearch search_;
  std::string asked_;
  std::optional<tiles::SearchResult> found_;
};

}  // namespace

std::string coordinates_text(geo::Wpos place) {
  return fmt::format("{:.5f}° {}, {:.5f}° {}", std::abs(place.lat_deg), place.lat_deg < 0.0 ? 'S' : 'N',
                     std::abs(place.lng_deg), place.lng_deg < 0.0 ? 'W' : 'E');
}

std::unique_ptr<Screen> make_place_page(ScreenStack& screens, Settings& settings, PlacePurpose purpose) {
  return std::make_unique<PlacePage>(screens, settings, std::move(purpose));
}

}  // namespace ortholap::app
