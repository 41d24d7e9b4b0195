#include "app/screens/analysis_screen.hpp"

#include "app/menu/sheet.hpp"
#include "charts/analysis_chart.hpp"

namespace ortholap::app {
namespace {

class AnalysisScreen final : public Screen {
 public:
  AnalysisScreen(Game& game, laps::Analysis analysis) : game_(game), analysis_(std::move(analysis)) {}

  void take(const Input& input) override {
    if (input.pressed) game_.close_top();
  }

  void draw(draw::Canvas& canvas) override {
    if (!picture_ || picture_->size() != canvas.size()) draw_picture(picture_.emplace(canvas.size()));
    canvas.paste(*picture_, {});
  }

 private:
  void draw_picture(draw::Canvas& picture) {
    constexpr double kHintHeight = 44.0;
    Sheet sheet(picture);
    picture.clear(draw::theme::kBackground);
    charts::draw_analysis(picture, sheet.in_pixels({0.0, 0.0, sheet.width(), sheet.height() - kHintHeight}), analysis_,
                          game_.settings().mph);
    sheet.key_hint("Esc", "Back", {24.0, sheet.height() - kHintHeight / 2.0});
  }

  Game& game_;
  laps::Analysis analysis_;
  std::optional<draw::Canvas> picture_;
};

}  // namespace

std::unique_ptr<Screen> make_analysis_screen(Game& game, const Drive::LapPair& laps, const laps::Venue& venue) {
  return std::make_unique<AnalysisScreen>(game, laps::analyse(laps.lap, laps.reference, venue));
}

}  // namespace ortholap::app
