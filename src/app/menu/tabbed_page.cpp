#include "app/menu/tabbed_page.hpp"

#include <algorithm>
#include <iterator>

namespace ortholap::app {

std::size_t TabbedPage::shown_tab(const std::vector<Tab>& all) const {
  const auto found = std::find_if(all.begin(), all.end(), [this](const Tab& tab) { return tab.name == tab_name_; });
  return found == all.end() ? 0 : static_cast<std::size_t>(found - all.begin());
}

void TabbedPage::take(const Input& input) {
  if (tab_buttons_.take(input)) return;
  const int step = horizontal_step(input);
  const std::vector<Row> listed = step != 0 ? rows() : std::vector<Row>();
  if (list_.selected >= std::ssize(listed) || listed[list_.selected].adjust) return Page::take(input);
  const std::vector<Tab> all = tabs();
  tab_name_ = all[stepped(shown_tab(all), step, all.size())].name;
}

void TabbedPage::draw_panel(MenuCanvas& menu, draw::Rect area) {
  constexpr double kGap = 6.0;
  constexpr double kArrowRoom = 18.0;
  const double height = menu.target_height(32.0);
  const std::vector<Tab> all = tabs();
  tab_buttons_.clear();
  if (all.size() == 1) return all.front().draw(menu, area);
  const std::size_t shown = shown_tab(all);
  const double pitch = (area.width - 2.0 * kArrowRoom + kGap) / static_cast<double>(all.size());
  menu.arrow({area.x + 6.0, area.y + height / 2.0}, {-1.0, 0.0}, draw::theme::kDimText);
  menu.arrow({area.right() - 6.0, area.y + height / 2.0}, {1.0, 0.0}, draw::theme::kDimText);
  for (std::size_t index = 0; index < all.size(); ++index) {
    tab_buttons_.draw(
        menu, {area.x + kArrowRoom + pitch * static_cast<double>(index), area.y, pitch - kGap, height},
        {.label = all[index].name, .act = [this, name = all[index].name] { tab_name_ = name; }, .on = index == shown});
  }
  all[shown].draw(menu, {area.x, area.y + height + kGap, area.width, area.height - height - kGap});
}

}  // namespace ortholap::app
