#include "app/atlas/text_page.hpp"

#include <utility>

namespace ortholap::app {

void ask_for_text(ScreenStack& screens, const std::string& title, std::vector<TypedField> fields,
                  const std::function<void(const std::vector<TypedField>&)>& done) {
  const auto typed = std::make_shared<std::vector<TypedField>>(std::move(fields));
  const auto finish = [&screens, typed, done] {
    done(*typed);
    screens.close_top();
  };
  screens.open(make_rows_page(screens, title, "", [typed, finish] {
    std::vector<Row> rows;
    for (TypedField& field : *typed) rows.push_back({.label = field.label, .activate = finish, .typed = &field.text});
    rows.push_back({.label = "Done", .activate = finish});
    return rows;
  }));
}

}  // namespace ortholap::app
