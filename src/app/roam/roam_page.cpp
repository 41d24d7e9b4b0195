#include "app/roam/roam_page.hpp"

#include "app/pages/choice_rows.hpp"
#include "app/roam/place_page.hpp"
#include "cars/garage.hpp"

namespace ortholap::app {

Request roam_request(const Launcher& launcher, const Settings& settings, geo::Wpos place) {
  Request request = launcher.draft();
  request.at = place;
  request.heading_deg = 0.0;
  request.to_street = true;
  request.start = sim::Start::grid;
  request.car = cars::open_car(settings.roam_car);
  return request;
}

std::unique_ptr<Screen> make_roam_page(ScreenStack& screens, Settings& settings, Launcher& launcher) {
  const auto heading_deg = std::make_shared<int>(0);
  const auto choices = [heading_deg, &settings] {
    return std::vector{number_row("Heading", "Compass degrees. On a street, the car faces the nearer way along it.",
                                  *heading_deg, 0, 345, 15, "°"),
                       car_row(settings.roam_car)};
  };
  const auto go = [heading_deg, &settings, &launcher](const NamedPlace& place) {
    Request request = roam_request(launcher, settings, place.place);
    request.heading_deg = *heading_deg;
    launcher.start(request);
  };
  return make_place_page(screens, settings,
                         {"Free roam", "Drive through any town on Earth", "Drive",
                          "The car starts on the nearest street. Off the road it slows, and water and buildings stop "
                          "it, unless Track limits are off in Settings.",
                          choices, go});
}

}  // namespace ortholap::app
