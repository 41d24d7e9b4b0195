#pragma once

#include "app/pages/page.hpp"
#include "app/screens/drive_screen.hpp"

namespace ortholap::app {

// A page over a drive: its table on the right, and the rows that the pause and the results share.
class OutingPage : public Page {
 public:
  void take(const Input& input) override;

 protected:
  OutingPage(Game& game, std::string title, Outing outing);

  void add_restart_rows(std::vector<Row>& rows);
  void add_review_rows(std::vector<Row>& rows);
  void add_leaving_rows(std::vector<Row>& rows);

  Outing outing_;

 private:
  void draw_panel(Sheet& sheet, draw::Rect area) override;
};

}  // namespace ortholap::app
