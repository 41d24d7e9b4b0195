#include "view/hud/toasts.hpp"

#include "io/text.hpp"

namespace ortholap::view {
namespace {

constexpr std::size_t kMostToasts = 2;  // more would hide the road
constexpr std::size_t kMostToastBytes = 300;
constexpr double kToastLeastS = 1.5;
constexpr double kReadBytesPerS = 18.0;
constexpr double kToastMostText = 470.0;  // fits between the tower and the timing

}  // namespace

void Toasts::add(std::string message) {
  message = io::printable(message, kMostToastBytes);
  std::erase_if(toasts_, [&](const Toast& toast) { return toast.message == message; });
  const auto ticks = static_cast<int>((kToastLeastS + message.size() / kReadBytesPerS) * sim::kTicksPerSecond);
  toasts_.push_back({std::move(message), ticks});
  if (toasts_.size() > kMostToasts) toasts_.pop_front();
}

void Toasts::tick() {
  for (Toast& toast : toasts_) --toast.ticks_left;
  std::erase_if(toasts_, [](const Toast& toast) { return toast.ticks_left <= 0; });
}

void Toasts::draw(const HudFrame& frame) {
  constexpr draw::TextStyle kStyle{
      .size_px = 17.0, .align = draw::Align::centre, .max_width_px = kToastMostText, .wrap = true};
  const sim::World& world = frame.moment.world;
  const bool below_lights = world.start_tick > 0 && world.tick < world.start_tick + sim::kTicksPerSecond;
  double top = frame.area.y + (below_lights ? 100.0 : 0.0);
  for (Toast& toast : toasts_) {
    const draw::Size size = frame.screen.text_size(toast.message, kStyle);
    const double width = size.width + 2.0 * kPanelPadding;
    const draw::Rect box{frame.area.centre().x - width / 2.0, top, width, size.height + 14.0};
    toast.panel.show(frame.screen, box, toast.message, [&](const Pen& pen) {
      pen.text(toast.message, {width / 2.0, 17.0}, kStyle);
    });
    top = box.bottom() + kPanelGap / 2.0;
  }
}

}  // namespace ortholap::view
