#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/menu/buttons.hpp"
#include "app/menu/row_list.hpp"
#include "app/menu/screen_stack.hpp"

namespace ortholap::app {

using RowMaker = std::function<std::vector<Row>()>;

// A row that opens the screen that `make` gives.
Row link_row(ScreenStack& screens, std::string label, std::string help, ScreenMaker make);

// A screen with a title, a column of rows on the left, and a panel on the right. On a narrow screen the panel stands
// under the rows if there is room, and otherwise takes turns with them.
class Page : public Screen {
 public:
  void take(const Input& input) override;
  void draw(draw::Canvas& canvas) override;
  Spoken spoken() const override { return {title_, spoken_row_}; }
  bool wants_text() const override { return typing_; }

 protected:
  Page(ScreenStack& screens, std::string title, std::string subtitle = "")
      : screens_(screens), title_(std::move(title)), subtitle_(std::move(subtitle)) {}

  virtual std::vector<Row> rows() = 0;
  virtual void draw_panel(MenuCanvas& /*menu*/, draw::Rect /*area*/) { has_panel_ = false; }
  // At the top of the column, and never scrolled. Returns the height that it takes.
  virtual double draw_above_rows(MenuCanvas& /*menu*/, draw::Rect /*column*/) { return 0.0; }
  virtual bool has_back() const { return true; }
  // The panel is what the player came for, so even a narrow screen always shows it.
  virtual bool panel_matters_most() const { return false; }

  ScreenStack& screens_;
  RowList list_;

 private:
  void draw_roomy(MenuCanvas& menu, const std::vector<Row>& shown);
  void draw_compact(MenuCanvas& menu, const std::vector<Row>& shown);
  // Returns the part of the column that is left.
  draw::Rect draw_narrow_panel(MenuCanvas& menu, draw::Rect& header, draw::Rect column, const std::vector<Row>& shown);
  void draw_compact_header(MenuCanvas& menu, draw::Rect area);
  void draw_compact_footer(MenuCanvas& menu, draw::Rect area, const Row& row);
  void draw_column(MenuCanvas& menu, draw::Rect column, const std::vector<Row>& shown);
  void draw_fitted_panel(MenuCanvas& menu, draw::Rect area);
  void draw_footer(MenuCanvas& menu, draw::Rect area, const Row* row);

  std::string title_;
  std::string subtitle_;
  std::string spoken_row_;
  draw::Rect back_button_px_;
  Buttons own_buttons_;
  bool panel_in_place_of_rows_ = false;
  bool has_panel_ = true;  // until the plain draw_panel() is called
  bool typing_ = false;
};

using PanelDrawer = std::function<void(MenuCanvas&, draw::Rect)>;
// A page with no state of its own.
std::unique_ptr<Screen> make_rows_page(ScreenStack& screens, std::string title, std::string subtitle, RowMaker rows,
                                       PanelDrawer panel = {});

// The backing of a page's panel. Returns the area inside its margin.
draw::Rect draw_card(MenuCanvas& menu, draw::Rect area);
// A card of a heading and paragraphs, as tall as they need.
void draw_notes(MenuCanvas& menu, draw::Rect area, const std::string& heading,
                const std::vector<std::string>& paragraphs);

}  // namespace ortholap::app
