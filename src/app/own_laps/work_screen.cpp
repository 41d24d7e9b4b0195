#include "app/own_laps/work_screen.hpp"

#include <exception>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "app/menu/buttons.hpp"

namespace ortholap::app {
namespace {

struct WorkReport {
  double share = 0.0;
  std::string doing;
  bool done = false;
  std::exception_ptr failure;
};

// Between the screen and its job, either of which may go first.
struct SharedWork {
  std::mutex mutex;
  WorkReport report;
  bool cancelled = false;
};

void do_work(SharedWork& shared, const std::function<void(const logbook::Progress&)>& work) {
  std::exception_ptr failure;
  try {
    work([&](double share, std::string_view doing) {
      const std::scoped_lock lock(shared.mutex);
      if (shared.cancelled) throw std::runtime_error("cancelled");
      shared.report = {share, std::string(doing)};
    });
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  const std::scoped_lock lock(shared.mutex);
  shared.report.done = true;
  shared.report.failure = failure;
}

class WorkScreen final : public Screen {
 public:
  WorkScreen(ScreenStack& screens, std::string title, std::shared_ptr<SharedWork> shared, std::function<void()> then)
      : screens_(screens), title_(std::move(title)), shared_(std::move(shared)), then_(std::move(then)) {}
  ~WorkScreen() override {
    const std::scoped_lock lock(shared_->mutex);
    shared_->cancelled = true;
  }

  void take(const Input& input) override { bar_.take(input, buttons()); }

  bool update(double /*elapsed_s*/) override {
    const double share_before = seen_.share;
    {
      const std::scoped_lock lock(shared_->mutex);
      seen_ = shared_->report;
    }
    if (!seen_.done) return seen_.share != share_before;
    screens_.close_top();
    screens_.attempt([this] {
      if (seen_.failure) std::rethrow_exception(seen_.failure);
      then_();
    });
    return false;
  }

  void draw(draw::Canvas& canvas) override {
    MenuCanvas menu(canvas);
    canvas.fill(canvas.bounds(), draw::theme::kBackground.faded(0.8));
    const draw::Point middle{menu.width() / 2.0, menu.height() / 2.0};
    menu.text(title_, {middle.x, middle.y - 60.0},
              {.size_px = 40.0,
               .face = draw::Face::display,
               .align = draw::Align::centre,
               .max_width_px = menu.width() - 40.0});
    menu.bar({middle.x - 200.0, middle.y - 12.0, 400.0, 8.0}, seen_.share, draw::theme::kAccent);
    menu.text(seen_.doing, {middle.x, middle.y + 22.0},
              {.size_px = 18.0, .colour = draw::theme::kDimText, .align = draw::Align::centre});
    bar_.draw_bar(menu, {middle.x - button_width(menu, buttons().front()) / 2.0, middle.y + 86.0}, buttons());
  }

 private:
  std::vector<Button> buttons() {
    return {back_button("Cancel", [this] { screens_.close_top(); })};
  }

  ScreenStack& screens_;
  std::string title_;
  std::shared_ptr<SharedWork> shared_;
  std::function<void()> then_;
  WorkReport seen_;
  Buttons bar_;
};

}  // namespace

std::unique_ptr<Screen> make_work_screen(ScreenStack& screens, jobs::Group& jobs, std::string title,
                                         std::function<void(const logbook::Progress&)> work,
                                         std::function<void()> then) {
  const auto shared = std::make_shared<SharedWork>();
  jobs.post([shared, work = std::move(work)] { do_work(*shared, work); });
  return std::make_unique<WorkScreen>(screens, std::move(title), shared, std::move(then));
}

}  // namespace ortholap::app
