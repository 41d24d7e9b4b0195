#include "app/pages/outing_page.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

class PausePage final : public OutingPage {
 public:
  PausePage(Game& game, Outing outing) : OutingPage(game, "Paused", std::move(outing)) {}

  void take(const Input& input) override {
    if (pressed_action(input, game_.settings()) == Action::pause) return game_.close_top();
    OutingPage::take(input);
  }

 private:
  std::vector<Row> rows() override {
    std::vector<Row> made{{.label = "Resume", .activate = [this] { game_.close_top(); }}};
    add_restart_rows(made);
    add_review_rows(made);
    add_leaving_rows(made);
    return made;
  }
};

}  // namespace

std::unique_ptr<Screen> make_pause_page(Game& game, Outing outing) {
  return std::make_unique<PausePage>(game, std::move(outing));
}

}  // namespace ortholap::app
