#include "app/screens/controls_card.hpp"

#include "app/pages/page.hpp"

namespace ortholap::app {
namespace {

constexpr std::size_t kCardActions = 14;  // the first of kActions, in two columns
constexpr std::size_t kCardRows = kCardActions / 2;
constexpr double kCardRowHeight = 42.0;

class ControlsCard final : public Screen {
 public:
  explicit ControlsCard(Game& game) : game_(game) {}

  void take(const Input& input) override {
    if (!input.pressed) return;
    game_.settings().controls_seen = true;
    game_.close_top();
    if (const std::optional<Action> action = pressed_action(input, game_.settings())) game_.adjust_camera(*action);
  }

  void draw(draw::Canvas& canvas) override {
    Sheet sheet(canvas);
    canvas.fill(canvas.bounds(), draw::theme::kBackground.faded(0.35));
    const draw::Rect inside =
        draw_card(sheet, {sheet.width() / 2.0 - 500.0, sheet.height() / 2.0 - 250.0, 1000.0, 500.0}).inset(10.0);
    sheet.text("Controls", {inside.x, inside.y + 16.0}, {.size_px = 40.0, .face = draw::Face::display});
    for (std::size_t i = 0; i < kCardActions; ++i) {
      const double column_width = inside.width / 2.0 - 20.0;
      const double x = i < kCardRows ? inside.x : inside.right() - column_width;
      draw_action(sheet, kActions[i],
                  {x, inside.y + 52.0 + (i % kCardRows) * kCardRowHeight, column_width, kCardRowHeight});
    }
    const auto centred = [&](std::string_view words, double above, draw::TextStyle style) {
      style.align = draw::Align::centre;
      sheet.text(words, {inside.centre().x, inside.bottom() - above}, style);
    };
    centred("Follow the line, and brake where it turns red. Press the brake again at a standstill to reverse.", 52.0,
            {.size_px = 17.0, .colour = draw::theme::kDimText});
    centred("Press any key to drive", 12.0,
            {.size_px = 24.0, .colour = draw::theme::kAccent, .face = draw::Face::display});
  }

 private:
  void draw_action(Sheet& sheet, const ActionInfo& info, draw::Rect box) {
    const Bindings& bindings = game_.settings().bindings;
    const double y = box.centre().y;
    sheet.text(info.label, {box.x, y}, {.size_px = 18.0, .face = draw::Face::bold});
    double x = box.x + 164.0;
    for (const std::string& key : bindings.labels(info.action, "key")) {
      if (x < box.right() - 140.0) x = sheet.key_cap(key, {x, y}).right() + 6.0;
    }
    if (const std::vector<std::string> pad = bindings.labels(info.action, "pad"); !pad.empty()) {
      sheet.text("Pad " + pad.front(), {box.right(), y},
                 {.size_px = 15.0, .colour = draw::theme::kDimText, .align = draw::Align::right});
    }
    sheet.fill({box.x, box.bottom(), box.width, 1.0}, draw::theme::kText.faded(0.07));
  }

  Game& game_;
};

}  // namespace

std::unique_ptr<Screen> make_controls_card(Game& game) { return std::make_unique<ControlsCard>(game); }

}  // namespace ortholap::app
