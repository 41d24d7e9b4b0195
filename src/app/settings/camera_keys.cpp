#include "app/settings/camera_keys.hpp"

#include <algorithm>
#include <cmath>

namespace ortholap::app {

void adjust_camera(Settings& settings, Action action, int player) {
  constexpr double kZoomStep = 1.189207115;  // four presses double the scale
  view::View& seen = player == 0 ? settings.view : settings.second_view;
  int& zoom_percent = player == 0 ? settings.zoom_percent : settings.second_zoom_percent;
  if (action == Action::next_view) {
    seen = static_cast<view::View>((static_cast<std::size_t>(seen) + 1) % view::kViewNames.size());
  } else if (action == Action::zoom_in || action == Action::zoom_out) {
    const double steps = std::round(std::log(zoom_percent / 100.0) / std::log(kZoomStep));
    const double zoom = std::pow(kZoomStep, steps + (action == Action::zoom_in ? 1.0 : -1.0));
    zoom_percent = std::clamp(static_cast<int>(std::lround(zoom * 100.0)), kMinZoomPercent, kMaxZoomPercent);
  }
}

void pinch_camera(Settings& settings, double spread) {
  settings.zoom_percent =
      std::clamp(static_cast<int>(std::lround(settings.zoom_percent * spread)), kMinZoomPercent, kMaxZoomPercent);
}

}  // namespace ortholap::app
