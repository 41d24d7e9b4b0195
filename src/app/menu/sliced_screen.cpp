#include "app/menu/sliced_screen.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include <exception>
#include "app/menu/buttons.hpp"

namespace ortholap::app {
namespace {

constexpr double kLeastSliceS = 0.008;

class SlicedScreen final : public Screen {
 public:
  SlicedScreen(ScreenStack& screens, SlicedWork work) : screens_(screens), work_(std::move(work)) {}

  void take(const Input& input) override { bar_.take(input, buttons()); }

  // Two thirds of each frame, so that slow drawing does not starve the work.
  bool update(double elapsed_s) override {
    const auto end =
        std::chrono::steady_clock::now() + std::chrono::duration<double>(std::max(kLeastSliceS, elapsed_s * 2.0 / 3.0));
    std::exception_ptr failure;
    try {
      while (work_.step()) {
        if (std::chrono::steady_clock::now() >= end) return true;
      }
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    screens_.close_top();
    screens_.attempt([&] { failure ? std::rethrow_exception(failure) : work_.then(); });
    return false;
  }

  void draw(draw::Canvas& canvas) override {
    MenuCanvas menu(canvas, {560, 400});
    canvas.fill(canvas.bounds(), draw::theme::kBackground.faded(0.72));
    const draw::Point middle{menu.width() / 2.0, menu.height() / 2.0};
    menu.text(work_.title, {middle.x, middle.y - 48.0},
              {.size_px = 36.0, .face = draw::Face::display, .align = draw::Align::centre, .max_width_px = 540.0});
    menu.bar({middle.x - 240.0, middle.y, 480.0, 8.0}, work_.share_done(), draw::theme::kAccent);
    bar_.clear();
    for (const Button& button : buttons()) {
      const double width = button_width(menu, button);
      bar_.draw(menu, {middle.x - width / 2.0, middle.y + 44.0, width, menu.target_height(36.0)}, button);
    }
  }

 private:
  std::vector<Button> buttons() {
    if (!work_.can_cancel) return {};
    return {back_button("Cancel", [this] { screens_.close_top(); })};
  }

  ScreenStack& screens_;
  SlicedWork work_;
  Buttons bar_;
};

}  // namespace

std::unique_ptr<Screen> make_sliced_screen(ScreenStack& screens, SlicedWork work) {
  return std::make_unique<SlicedScreen>(screens, std::move(work));
}

}  // namespace ortholap::app
