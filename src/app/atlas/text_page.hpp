#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/menu/page.hpp"

namespace ortholap::app {

struct TypedField {
  std::string label;
  std::string text;
};
// The page closes once `done` has returned, so one that throws leaves it open for another try.
void ask_for_text(ScreenStack& screens, const std::string& title, std::vector<TypedField> fields,
                  const std::function<void(const std::vector<TypedField>&)>& done);

}  // namespace ortholap::app
