#include "app/menu/question_page.hpp"

#include <utility>
#include <vector>

#include "app/menu/page.hpp"

namespace ortholap::app {

std::unique_ptr<Screen> make_question_page(ScreenStack& screens, const std::string& question, std::string consequence,
                                           std::function<void()> act) {
  const auto agree = [&screens, act = std::move(act)] {
    screens.close_top();
    act();
  };
  return make_rows_page(
      screens, question, "",
      [&screens, agree] {
        return std::vector<Row>{{.label = "No", .activate = [&screens] { screens.close_top(); }},
                                {.label = "Yes", .activate = agree}};
      },
      [consequence = std::move(consequence)](MenuCanvas& menu, draw::Rect area) {
        draw_notes(menu, area, "This cannot be undone", {consequence});
      });
}

}  // namespace ortholap::app
