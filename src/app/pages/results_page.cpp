#include "app/pages/outing_page.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

class ResultsPage final : public OutingPage {
 public:
  ResultsPage(Game& game, Outing outing) : OutingPage(game, "Results", std::move(outing)) {}

  // The race runs on beneath, and the table fills as the others finish.
  bool update(double elapsed_s) override {
    if (outing_.drive->over()) {
      game_.rest_sound();
      return false;
    }
    game_.advance(outing_.show(), elapsed_s, false);
    return true;
  }

 private:
  bool has_back() const override { return false; }

  std::vector<Row> rows() override {
    std::vector<Row> made;
    add_review_rows(made);
    add_restart_rows(made);
    add_leaving_rows(made);
    return made;
  }
};

}  // namespace

std::unique_ptr<Screen> make_results_page(Game& game, Outing outing) {
  return std::make_unique<ResultsPage>(game, std::move(outing));
}

}  // namespace ortholap::app
