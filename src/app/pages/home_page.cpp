#include <utility>

#include "app/pages/course_card.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

// Rows beside the card of the chosen course, or of the one that the selected row is about.
class HomePage final : public Page {
 public:
  HomePage(ScreenStack& screens, const std::string& title, CourseChoice choice, const GroundSources& sources,
           RowMaker rows)
      : Page(screens, title.empty() ? "ORTHOLAP" : title, title.empty() ? "Real circuits, true scale, true speed" : ""),
        is_home_(title.empty()),
        choice_(choice),
        cards_(choice, sources),
        rows_(std::move(rows)) {}

  void resume() override { cards_.refresh(); }
  bool update(double /*elapsed_s*/) override { return cards_.update(); }

 private:
  bool has_back() const override { return !is_home_; }
  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    const course::Course* offered = course::course_named(choice_.catalogue, rows_()[list_.selected].subject);
    cards_.draw_card(menu, area, offered != nullptr ? *offered : choice_.selected());
  }
  std::vector<Row> rows() override { return rows_(); }

  bool is_home_;
  CourseChoice choice_;
  CourseCards cards_;
  RowMaker rows_;
};

}  // namespace

std::unique_ptr<Screen> make_home_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                       RowMaker rows) {
  return make_course_menu(screens, "", choice, sources, std::move(rows));
}

std::unique_ptr<Screen> make_course_menu(ScreenStack& screens, const std::string& title, CourseChoice choice,
                                         const GroundSources& sources, RowMaker rows) {
  return std::make_unique<HomePage>(screens, title, choice, sources, std::move(rows));
}

}  // namespace ortholap::app
