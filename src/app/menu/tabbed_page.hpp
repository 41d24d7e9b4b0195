#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "app/menu/page.hpp"

namespace ortholap::app {

struct Tab {
  std::string name;
  std::function<void(MenuCanvas&, draw::Rect)> draw;
};

// A page whose panel has tabs. A click chooses one, and so do Left and Right on a row that has no use for them.
class TabbedPage : public Page {
 public:
  void take(const Input& input) override;

 protected:
  using Page::Page;

  virtual std::vector<Tab> tabs() = 0;  // never empty

  std::string tab_name_;  // of the one that shows; any other text means the first

 private:
  void draw_panel(MenuCanvas& menu, draw::Rect area) final;
  bool panel_matters_most() const final { return true; }
  std::size_t shown_tab(const std::vector<Tab>& all) const;

  Buttons tab_buttons_;
};

}  // namespace ortholap::app
