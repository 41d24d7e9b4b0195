#include "app/menu/row.hpp"

#include <fmt/format.h>

namespace ortholap::app {

Row switch_row(std::string label, std::string help, bool& on) {
  return {.label = std::move(label), .value = on ? "On" : "Off", .help = std::move(help), .adjust = [&on](int) {
            on = !on;
          }};
}

Row number_row(std::string label, std::string help, int& number, int min, int max, int stride, std::string_view unit) {
  return {.label = std::move(label),
          .value = fmt::format("{}{}", number, unit),
          .help = std::move(help),
          .adjust = [&number, min, max, stride](int step) { number = std::clamp(number + step * stride, min, max); }};
}

Row percent_row(std::string label, std::string help, int& percent, int max) {
  Row row = number_row(std::move(label), std::move(help), percent, 0, max, 5, "%");
  row.level = static_cast<double>(percent) / max;
  return row;
}

}  // namespace ortholap::app
