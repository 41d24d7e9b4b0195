#include "app/menu/waiting_screen.hpp"

#include <utility>

#include "app/menu/menu_canvas.hpp"
#include "jobs/executor.hpp"

namespace ortholap::app {
namespace {

class WaitingScreen final : public Screen {
 public:
  WaitingScreen(ScreenStack& screens, std::string title, std::function<void()> work, std::function<void()> then)
      : screens_(screens), title_(std::move(title)), then_(std::move(then)) {
    job_.post(std::move(work));
  }

  bool defers_input() const override { return true; }
  void take(const Input& /*input*/) override {}

  bool update(double /*elapsed_s*/) override {
    if (!job_.idle()) return false;
    screens_.close_top();
    screens_.attempt([this] {
      job_.rethrow();
      then_();
    });
    return false;
  }

  void draw(draw::Canvas& canvas) override {
    MenuCanvas menu(canvas);
    canvas.fill(canvas.bounds(), draw::theme::kBackground.faded(0.72));
    menu.text(title_, {menu.width() / 2.0, menu.height() / 2.0},
              {.size_px = 40.0,
               .face = draw::Face::display,
               .align = draw::Align::centre,
               .max_width_px = menu.width() - 40.0});
  }

 private:
  ScreenStack& screens_;
  std::string title_;
  std::function<void()> then_;
  jobs::Group job_{jobs::Priority::waiting};
};

}  // namespace

std::unique_ptr<Screen> make_waiting_screen(ScreenStack& screens, std::string title, std::function<void()> work,
                                            std::function<void()> then) {
  return std::make_unique<WaitingScreen>(screens, std::move(title), std::move(work), std::move(then));
}

}  // namespace ortholap::app
