#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "app/menu/page.hpp"

namespace ortholap::app {
namespace {

class NameByPad : public testing::Test {
 protected:
  NameByPad() {
    screens.open(make_rows_page(screens, "Rename", "", [this] {
      return std::vector<Row>{{.label = "Name", .activate = [this] { entered = name; }, .typed = &name}};
    }));
  }
  void press(std::initializer_list<std::string> buttons) {
    for (const std::string& button : buttons)
      screens.take({.kind = Input::Kind::change, .name = "pad:" + button, .level = 1.0, .pressed = true});
  }

  ScreenStack screens;
  std::string name;
  std::string entered;
};

TEST_F(NameByPad, WordsStartWithCapitalsAndDoneEntersThem) {
  press({"a", "a", "dpright", "a", "a", "x", "y", "dpdown", "a", "start"});
  EXPECT_EQ(entered, "Ab L");
  EXPECT_EQ(screens.top().spoken().title, "Rename");
}

TEST_F(NameByPad, BackKeepsTheLettersAndEntersNothing) {
  name = "Jo";
  press({"a", "dpleft", "a", "b"});
  EXPECT_EQ(name, "Joj");
  EXPECT_EQ(entered, "");
}

}  // namespace
}  // namespace ortholap::app
