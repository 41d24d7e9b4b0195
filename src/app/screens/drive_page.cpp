#include "app/screens/drive_page.hpp"

#include <utility>

#include "app/input/controls.hpp"
#include "app/screens/run_table.hpp"

namespace ortholap::app {
namespace {

class DrivePage : public Page {
 public:
  DrivePage(ScreenStack& screens, std::string title, const Settings& settings, const ShownDrive& shown, DriveMenu menu)
      : Page(screens, std::move(title), shown.drive->venue().name),
        settings_(settings),
        drive_(shown.drive),
        menu_(std::move(menu)) {}

  void take(const Input& input) override {
    if (pressed_action(input, settings_) == Action::restart) return menu_.restart();
    if (pressed_action(input, settings_) == Action::practise && device_of(input.name) == "key") {
      for (const Row& row : rows()) {
        if (row.activate && row.value == settings_.bindings.hint(Action::practise)) return row.activate();
      }
    }
    Page::take(input);
  }

 protected:
  std::vector<Row> rows() override { return menu_.rows(); }

  const Settings& settings_;

 private:
  bool panel_matters_most() const override { return !has_back(); }
  void draw_panel(MenuCanvas& menu, draw::Rect area) override { draw_run_table(menu, area, *drive_); }

  std::shared_ptr<const Drive> drive_;
  DriveMenu menu_;
};

class PausePage final : public DrivePage {
 public:
  using DrivePage::DrivePage;

  void take(const Input& input) override {
    if (pressed_action(input, settings_) == Action::pause) return screens_.close_top();
    DrivePage::take(input);
  }

 private:
  std::vector<Row> rows() override {
    std::vector<Row> made = DrivePage::rows();
    made.insert(made.begin(), {.label = "Resume", .activate = [this] { screens_.close_top(); }});
    return made;
  }
};

class ResultsPage final : public DrivePage {
 public:
  using DrivePage::DrivePage;

 private:
  bool has_back() const override { return false; }
};

}  // namespace

std::unique_ptr<Screen> make_pause_page(ScreenStack& screens, const Settings& settings, const ShownDrive& shown,
                                        DriveMenu menu) {
  return std::make_unique<PausePage>(screens, "Paused", settings, shown, std::move(menu));
}

std::unique_ptr<Screen> make_results_page(ScreenStack& screens, const Settings& settings, const ShownDrive& shown,
                                          DriveMenu menu) {
  return std::make_unique<ResultsPage>(screens, "Results", settings, shown, std::move(menu));
}

}  // namespace ortholap::app
