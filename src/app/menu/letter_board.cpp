#include "app/menu/letter_board.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "app/menu/buttons.hpp"
#include "app/menu/row_drawing.hpp"
#include "app/menu/row_list.hpp"

namespace ortholap::app {
namespace {

using LetterLines = std::array<std::string_view, 4>;
constexpr LetterLines kSmallLetters{"abcdefghij", "klmnopqrst", "uvwxyz-.,'", "1234567890"};
constexpr LetterLines kCapitalLetters{"ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ_:/~", "!?&=+#%@()"};
constexpr std::size_t kLetterColumns = 10;
constexpr std::size_t kLetterBoardLines = kSmallLetters.size() + 1;  // the last holds the commands

class LetterBoard final : public Screen {
 public:
  LetterBoard(ScreenStack& screens, const Row& row, std::function<void(const std::string&, bool)> done)
      : screens_(screens),
        title_(row.label),
        text_(*row.typed),
        secret_(row.secret),
        done_(std::move(done)),
        capitals_(text_.empty()) {}

  bool wants_text() const override { return true; }
  Spoken spoken() const override { return {title_, spoken_key_}; }

  void take(const Input& input) override {
    if (buttons_.take(input, line_of_keys(kSmallLetters.size()))) return;
    if (is_back(input)) return leave(false);
    if (edit_text(input, text_)) return;
    line_ = stepped(line_, vertical_step(input), kLetterBoardLines);
    const std::vector<Button> keys = line_of_keys(line_);
    column_ = stepped(column_, horizontal_step(input) * static_cast<int>(kLetterColumns / keys.size()), kLetterColumns);
    if (input.is_press("pad:a")) keys[chosen_of(keys)].act();
  }

  void draw(draw::Canvas& canvas) override {
    constexpr double kPitch = 58.0;
    constexpr double kGap = 6.0;
    constexpr double kHeadHeight = 112.0;
    MenuCanvas menu(canvas);
    canvas.fill(canvas.bounds(), draw::theme::kBackground.faded(0.72));
    const double width = std::min(menu.width() - 28.0, 680.0);
    const draw::Point corner{(menu.width() - width) / 2.0,
                             (menu.height() - kHeadHeight - kPitch * kLetterBoardLines) / 2.0};
    menu.text(title_, {corner.x, corner.y + 20.0}, {.size_px = 36.0, .face = draw::Face::display});
    const draw::Rect field{corner.x, corner.y + 52.0, width - kGap, 46.0};
    draw_field(menu, field, {.typed = &text_, .secret = secret_}, true);
    menu.outline(field, draw::theme::kDimText.faded(0.3), 5.0);
    buttons_.clear();
    for (std::size_t line = 0; line < kLetterBoardLines; ++line) {
      std::vector<Button> keys = line_of_keys(line);
      if (line == line_) {
        keys[chosen_of(keys)].chief = true;
        spoken_key_ = keys[chosen_of(keys)].label;
      }
      draw::Rect box{corner.x, corner.y + kHeadHeight + kPitch * static_cast<double>(line),
                     width / static_cast<double>(keys.size()) - kGap, kPitch - kGap};
      for (const Button& key : keys) {
        buttons_.draw(menu, box, key);
        box.x += box.width + kGap;
      }
    }
  }

 private:
  std::size_t chosen_of(const std::vector<Button>& keys) const { return column_ * keys.size() / kLetterColumns; }

  std::vector<Button> line_of_keys(std::size_t line) {
    if (line == kSmallLetters.size()) {
      return {{"LB", capitals_ ? "Small" : "Capitals", {"pad:leftshoulder"}, [this] { capitals_ = !capitals_; }},
              {"Y", "Space", {"pad:y"}, [this] { type(' '); }},
              {"X", "Delete", {"pad:x"}, [this] { edit_text({.name = "key:Backspace", .pressed = true}, text_); }},
              {"B", "Back", {}, [this] { leave(false); }},
              {"Start", "Done", {"pad:start", "key:Return", "key:Keypad Enter"}, [this] { leave(true); }}};
    }
    std::vector<Button> keys;
    for (const char letter : (capitals_ ? kCapitalLetters : kSmallLetters)[line])
      keys.push_back({.label = std::string(1, letter), .act = [this, letter] { type(letter); }});
    return keys;
  }

  // A word starts with a capital, as names do.
  void type(char letter) {
    edit_text({.kind = Input::Kind::text, .name = std::string(1, letter)}, text_);
    capitals_ = letter == ' ';
  }

  void leave(bool entered) {
    screens_.close_top();
    done_(text_, entered);
  }

  ScreenStack& screens_;
  std::string title_;
  std::string text_;
  bool secret_;
  std::function<void(const std::string&, bool)> done_;
  bool capitals_;
  std::size_t line_ = 0;
  std::size_t column_ = 0;
  std::string spoken_key_;
  Buttons buttons_;
};

}  // namespace

std::unique_ptr<Screen> make_letter_board(ScreenStack& screens, const Row& row,
                                          std::function<void(const std::string& text, bool entered)> done) {
  return std::make_unique<LetterBoard>(screens, row, std::move(done));
}

}  // namespace ortholap::app
