#include "app/menu/page.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "app/menu/letter_board.hpp"

namespace ortholap::app {
namespace {

constexpr double kWidestPage = 1180.0;
constexpr double kTallestPage = 760.0;
constexpr double kPageMargin = 44.0;
constexpr double kColumnWidth = 470.0;
constexpr double kColumnGap = 34.0;
constexpr double kHeaderHeight = 96.0;
constexpr double kFooterHeight = 84.0;
constexpr double kCardMargin = 24.0;
constexpr double kCompactMargin = 14.0;
constexpr double kCompactBarHeight = 56.0;  // of the header and the footer
constexpr double kLeastPanelWidth = 490.0;
constexpr double kLeastPanelHeight = 470.0;

// A strip of kerb: the game's mark.
void draw_kerb(MenuCanvas& menu, draw::Point left) {
  for (int block = 0; block < 3; ++block) {
    const auto corner = [&](double x, double y) {
      return menu.point_in_pixels({left.x + block * 13.0 + x, left.y + y});
    };
    menu.canvas().polygon({{corner(7.0, -17.0), corner(17.0, -17.0), corner(10.0, 17.0), corner(0.0, 17.0)}},
                          block == 1 ? draw::theme::kText : draw::theme::kAccent);
  }
}

std::string spoken_form(const Row& row) {
  const std::string& value = row.typed != nullptr && !row.secret && !row.typed->empty() ? *row.typed : row.value;
  return value.empty() ? row.label : row.label + ": " + value;
}

const Row* typed_row(const std::vector<Row>& rows, int index) {
  return index >= 0 && index < std::ssize(rows) && rows[index].typed != nullptr ? &rows[index] : nullptr;
}

Input press_of(const std::string& name) {
  return {.kind = Input::Kind::change, .name = name, .level = 1.0, .pressed = true};
}

class RowsPage final : public Page {
 public:
  RowsPage(ScreenStack& screens, std::string title, std::string subtitle, RowMaker rows, PanelDrawer panel)
      : Page(screens, std::move(title), std::move(subtitle)), rows_(std::move(rows)), panel_(std::move(panel)) {}

 private:
  std::vector<Row> rows() override { return rows_(); }
  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    panel_ ? panel_(menu, area) : Page::draw_panel(menu, area);
  }

  RowMaker rows_;
  PanelDrawer panel_;
};

}  // namespace

std::unique_ptr<Screen> make_rows_page(ScreenStack& screens, std::string title, std::string subtitle, RowMaker rows,
                                       PanelDrawer panel) {
  return std::make_unique<RowsPage>(screens, std::move(title), std::move(subtitle), std::move(rows), std::move(panel));
}

draw::Rect draw_card(MenuCanvas& menu, draw::Rect area) {
  menu.fill(area, {0x161d27, 0.94}, 10.0);
  menu.outline(area, draw::theme::kText.faded(0.07), 10.0);
  return area.inset(kCardMargin);
}

void draw_notes(MenuCanvas& menu, draw::Rect area, const std::string& heading,
                const std::vector<std::string>& paragraphs) {
  constexpr double kHeadingHeight = 52.0;
  constexpr double kParagraphGap = 14.0;
  const draw::TextStyle style{
      .size_px = 17.0, .colour = draw::theme::kDimText, .max_width_px = area.width - 2.0 * kCardMargin, .wrap = true};
  area.height = kHeadingHeight + kCardMargin;
  for (const std::string& paragraph : paragraphs) area.height += menu.measure(paragraph, style).height + kParagraphGap;
  const draw::Rect inside = draw_card(menu, area);
  menu.text(heading, {inside.x, inside.y + 12.0},
            {.size_px = 28.0, .face = draw::Face::display, .max_width_px = inside.width});
  double y = inside.y + kHeadingHeight;
  for (const std::string& paragraph : paragraphs)
    y += menu.text(paragraph, {inside.x, y}, style).height + kParagraphGap;
}

void Page::take(const Input& input) {
  if (own_buttons_.take(input)) return;
  if (is_back(input) || (input.is_press("mouse:left") && back_button_px_.contains(input.at))) {
    if (has_back()) screens_.close_top();
  } else if (panel_in_place_of_rows_) {
    panel_in_place_of_rows_ = !input.pressed || input.name == "mouse:left";
  } else if (input.is_press("pad:a") && typed_row(rows(), list_.selected) != nullptr) {
    screens_.open(make_letter_board(screens_, rows()[list_.selected], [this](const std::string& text, bool entered) {
      const std::vector<Row> now = rows();
      const Row* row = typed_row(now, list_.selected);
      if (row == nullptr) return;
      *row->typed = text;
      if (entered && row->activate) row->activate();
    }));
  } else if (input.matters_to_menus() || input.touch == Input::Touch::drag) {
    list_.take(input, rows());
  }
}

void Page::draw(draw::Canvas& canvas) {
  MenuCanvas menu(canvas);
  canvas.fill(canvas.bounds(), draw::theme::kBackground.faded(0.72));  // dims a run that is paused beneath
  own_buttons_.clear();
  back_button_px_ = {};
  const std::vector<Row> shown = rows();
  list_.selected = std::clamp(list_.selected, 0, std::max(static_cast<int>(shown.size()) - 1, 0));
  panel_in_place_of_rows_ = panel_in_place_of_rows_ && menu.narrow();
  menu.compact() || menu.touch() ? draw_compact(menu, shown) : draw_roomy(menu, shown);
  spoken_row_ = shown.empty() ? "" : spoken_form(shown[list_.selected]);
  typing_ = !shown.empty() && shown[list_.selected].typed != nullptr;
}

void Page::draw_column(MenuCanvas& menu, draw::Rect column, const std::vector<Row>& shown) {
  const double above = draw_above_rows(menu, column);
  list_.draw(menu, {column.x, column.y + above, column.width, column.height - above}, shown);
}

// Panels are laid out for a desktop, so a smaller area gets smaller units.
void Page::draw_fitted_panel(MenuCanvas& menu, draw::Rect area) {
  const double share = std::min({1.0, area.width / kLeastPanelWidth, area.height / kLeastPanelHeight});
  MenuCanvas fitted = menu.shrunk(share);
  draw_panel(fitted, {area.x / share, area.y / share, area.width / share, area.height / share});
}

void Page::draw_compact(MenuCanvas& menu, const std::vector<Row>& shown) {
  const double width = std::min(menu.width() - 2.0 * kCompactMargin, kWidestPage);
  const draw::Rect page{(menu.width() - width) / 2.0, 8.0, width, menu.height() - 16.0};
  const double column_width = menu.narrow() ? page.width : std::min(kColumnWidth, 0.5 * page.width);
  draw::Rect header{page.x, page.y, column_width, kCompactBarHeight};
  const draw::Rect footer{page.x, page.bottom() - kCompactBarHeight, column_width, kCompactBarHeight};
  draw::Rect column{page.x, header.bottom() + 6.0, column_width, footer.y - header.bottom() - 8.0};
  if (menu.narrow()) {
    column = draw_narrow_panel(menu, header, column, shown);
  } else {
    const double left = column.right() + 22.0;
    draw_fitted_panel(menu, {left, page.y, page.right() - left, std::min(page.height, kTallestPage)});
  }
  draw_compact_header(menu, header);
  if (panel_in_place_of_rows_) return;
  draw_column(menu, column, shown);
  if (!shown.empty()) draw_compact_footer(menu, footer, shown[list_.selected]);
}

draw::Rect Page::draw_narrow_panel(MenuCanvas& menu, draw::Rect& header, draw::Rect column,
                                   const std::vector<Row>& shown) {
  constexpr double kButtonWidth = 84.0;
  const double height = std::min(kLeastPanelHeight * column.width / kLeastPanelWidth, 0.62 * column.height);
  if (!has_panel_) return column;
  if (panel_matters_most() || RowList::least_height(menu, shown) + height <= column.height) {
    panel_in_place_of_rows_ = false;
    column.height -= height + 8.0;
    draw_fitted_panel(menu, {column.x, column.bottom() + 8.0, column.width, height});
    return column;
  }
  // A panel that is out of sight is drawn into one pixel, to learn whether the page has one. It lies off the
  // screen, so that its buttons take no taps.
  draw::Canvas nowhere({1, 1});
  MenuCanvas unseen = panel_in_place_of_rows_ ? menu : menu.redirected(nowhere);
  draw_fitted_panel(unseen, {panel_in_place_of_rows_ ? column.x : -2.0 * column.width, column.y, column.width,
                             std::min(column.height, 540.0)});
  if (!has_panel_) return column;
  header.width -= kButtonWidth + 8.0;
  own_buttons_.draw(menu, {header.right() + 8.0, header.y + 2.0, kButtonWidth, header.height - 4.0}, "",
                    panel_in_place_of_rows_ ? "List" : "Details",
                    [this] { panel_in_place_of_rows_ = !panel_in_place_of_rows_; });
  return column;
}

void Page::draw_compact_header(MenuCanvas& menu, draw::Rect area) {
  const double left = area.x + (has_back() ? 76.0 : 56.0);
  if (has_back()) {
    const draw::Rect button{area.x, area.y + 2.0, 64.0, area.height - 4.0};
    own_buttons_.draw(menu, button, "", "Back", [this] { screens_.close_top(); });
  } else {
    draw_kerb(menu, {area.x, area.centre().y});
  }
  const double room = area.right() - left;
  menu.text(title_, {left, area.centre().y - (subtitle_.empty() ? 0.0 : 9.0)},
            {.size_px = 30.0, .face = draw::Face::display, .max_width_px = room});
  menu.text(subtitle_, {left, area.centre().y + 17.0},
            {.size_px = 14.0, .colour = draw::theme::kDimText, .max_width_px = room});
}

void Page::draw_compact_footer(MenuCanvas& menu, draw::Rect area, const Row& row) {
  constexpr double kButtonWidth = 84.0;
  const auto button = [&](std::string_view label, const std::string& key) {
    area.width -= kButtonWidth + 8.0;
    own_buttons_.draw(menu, {area.right() + 8.0, area.y + 4.0, kButtonWidth, area.height - 4.0}, "", label,
                      [this, key] { take(press_of(key)); });
  };
  if (row.typed != nullptr && row.activate) button("Enter", "key:Return");
  if (row.erase || row.typed != nullptr) button(row.erase ? "Remove" : "Clear", "key:Delete");
  menu.text(row.help, {area.x, area.y + 13.0}, {.size_px = 15.0, .max_width_px = area.width, .wrap = true});
}

void Page::draw_roomy(MenuCanvas& menu, const std::vector<Row>& shown) {
  const double width = std::min(menu.width() - 2.0 * kPageMargin, kWidestPage);
  const double height = std::min(menu.height() - kPageMargin, kTallestPage);
  const draw::Rect page{(menu.width() - width) / 2.0, (menu.height() - height) / 2.0, width, height};

  draw_kerb(menu, {page.x, page.y + 46.0});
  const draw::Rect title =
      menu.text(title_, {page.x + 56.0, page.y + 46.0}, {.size_px = 48.0, .face = draw::Face::display});
  menu.text(subtitle_, {title.right() + 20.0, page.y + 56.0},
            {.size_px = 19.0, .colour = draw::theme::kDimText, .max_width_px = page.right() - title.right() - 20.0});

  const draw::Rect column{page.x, page.y + kHeaderHeight, std::min(kColumnWidth, 0.5 * page.width),
                          page.height - kHeaderHeight - kFooterHeight};
  draw_column(menu, column, shown);
  draw_fitted_panel(
      menu, {column.right() + kColumnGap, column.y, page.width - column.width - kColumnGap, column.height - 4.0});
  draw_footer(menu, {page.x, column.bottom(), page.width, kFooterHeight},
              shown.empty() ? nullptr : &shown[list_.selected]);
}

void Page::draw_footer(MenuCanvas& menu, draw::Rect area, const Row* row) {
  draw::Rect last{area.x, 0.0, 0.0, 0.0};
  const auto hint = [&](std::string_view key, std::string_view meaning) {
    last = menu.key_hint(key, meaning, {last.right(), area.y + 60.0});
  };
  if (has_back()) hint(menu.pad() ? "B" : "Esc", "Back");
  back_button_px_ = menu.in_pixels(last);
  if (row == nullptr) return;
  menu.text(row->help, {area.x, area.y + 22.0}, {.size_px = 17.0, .max_width_px = area.width});
  const bool picks_letters = menu.pad() && row->typed != nullptr;
  if (row->activate || picks_letters) hint(menu.pad() ? "A" : "Enter", picks_letters ? "Pick letters" : "Choose");
  if (row->adjust) hint("Left / Right", "Change");
  if (row->typed != nullptr && !menu.pad()) hint("Ctrl+V", "Paste");
  const auto button = [&](const Button& made) {
    last = {last.right(), area.y + 44.0, button_width(menu, made), 32.0};
    own_buttons_.draw(menu, last, made);
    last.width += 10.0;
  };
  if (row->erase || row->typed != nullptr)
    button({"Delete", row->erase ? "Remove" : "Clear", {"pad:x"}, [this] { take(press_of("key:Delete")); }});
  if (row->typed != nullptr && !menu.pad()) button({"Pad A", "Pick letters", {}, [this] { take(press_of("pad:a")); }});
}

Row link_row(ScreenStack& screens, std::string label, std::string help, ScreenMaker make) {
  return {.label = std::move(label), .help = std::move(help), .activate = [&screens, make = std::move(make)] {
            screens.open(make());
          }};
}

}  // namespace ortholap::app
