#include "app/menu/row_list.hpp"

#include <algorithm>
#include <cmath>

#include "app/menu/row_drawing.hpp"
#include "app/settings/settings.hpp"
#include "draw/clip.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

constexpr double kTallestRow = 56.0;
constexpr double kShortestRow = 38.0;
constexpr double kShortestRowOfTwoLines = 49.0;

double shortest_row(const MenuCanvas& menu, std::span<const Row> rows) {
  const bool two_lines = std::any_of(rows.begin(), rows.end(), [](const Row& row) { return !row.detail.empty(); });
  return menu.target_height(two_lines ? kShortestRowOfTwoLines : kShortestRow);
}

void drop_last_character(std::string& utf8) {
  while (!utf8.empty() && (static_cast<unsigned char>(utf8.back()) & 0xc0U) == 0x80) utf8.pop_back();
  if (!utf8.empty()) utf8.pop_back();
}

void accept(const Row& row) {
  if (row.activate) {
    row.activate();
  } else if (row.adjust) {
    row.adjust(1);
  }
}

void edit(const std::string& input, const Row& row) {
  if (is_any(input, {"key:Left", "pad:dpleft", "pad:leftx-"}) && row.adjust) row.adjust(-1);
  if (is_any(input, {"key:Right", "pad:dpright", "pad:leftx+"}) && row.adjust) row.adjust(1);
  if (is_any(input, {"key:Delete", "pad:x"}) && row.erase) row.erase();
}

}  // namespace

bool is_back(const Input& input) { return input.pressed && is_any(input.name, {"key:Escape", "pad:b", "mouse:right"}); }

bool edit_text(const Input& input, std::string& text) {
  const bool down = input.pressed || input.kind == Input::Kind::repeat;
  if (input.kind == Input::Kind::text) {
    text = io::printable(text + input.name, kMaxSettingBytes);
  } else if (down && input.name == "key:Backspace") {
    drop_last_character(text);
  } else if (down && is_any(input.name, {"key:Delete", "pad:x"})) {
    text.clear();
  } else {
    return false;
  }
  return true;
}

void RowList::take(const Input& input, std::span<const Row> rows) {
  if (rows.empty()) return;
  const int last = static_cast<int>(rows.size()) - 1;
  selected = std::clamp(selected, 0, last);
  if (std::string* typed = rows[selected].typed; typed != nullptr && edit_text(input, *typed)) return;
  if (input.touch == Input::Touch::drag) {
    drag(input, rows.size());
  } else if (input.is_press("mouse:left")) {
    click(input, rows);
  } else if (input.pressed || input.kind == Input::Kind::repeat) {
    press(input.name, !input.pressed, rows);
  } else if (input.kind == Input::Kind::pointer) {
    selected = row_under(input.at, rows.size()).value_or(selected);
  } else if (input.kind == Input::Kind::wheel) {
    selected = std::clamp(selected - static_cast<int>(input.level), 0, last);
  }
}

void RowList::press(const std::string& input, bool repeated, std::span<const Row> rows) {
  const int count = static_cast<int>(rows.size());
  // A fresh press goes round the ends; a held key stops at them.
  const auto move = [&](int by, bool wrap) {
    selected = wrap ? (selected + by + count) % count : std::clamp(selected + by, 0, count - 1);
  };
  const Row& row = rows[selected];
  if (is_any(input, {"key:Up", "pad:dpup", "pad:lefty-"})) {
    move(-1, !repeated);
  } else if (is_any(input, {"key:Down", "key:Tab", "pad:dpdown", "pad:lefty+"})) {
    move(1, !repeated);
  } else if (is_any(input, {"key:PageUp", "key:Home", "pad:leftshoulder"})) {
    move(input == "key:Home" ? -count : -shown_count_, false);
  } else if (is_any(input, {"key:PageDown", "key:End", "pad:rightshoulder"})) {
    move(input == "key:End" ? count : shown_count_, false);
  } else if (is_any(input, {"key:Return", "key:Keypad Enter", "pad:a"}) ||
             (input == "key:Space" && row.typed == nullptr)) {
    if (!repeated) accept(row);
  } else {
    edit(input, row);
  }
}

void RowList::click(const Input& input, std::span<const Row> rows) {
  const std::optional<int> index = row_under(input.at, rows.size());
  if (!index) return;
  selected = *index;
  const Row& row = rows[selected];
  const bool tap = input.touch == Input::Touch::tap;
  const double value = value_width(area_px_.width / pixels_per_unit_);
  const double arrow = tap ? value / 2.0 : kArrowWidth;
  const double from_right = (area_px_.right() - input.at.x) / pixels_per_unit_;
  const bool on_left_arrow = from_right <= value && from_right > value - arrow;
  if (row.adjust && (on_left_arrow || from_right < arrow)) {
    row.adjust(on_left_arrow ? -1 : 1);
  } else if (row.typed == nullptr && (!tap || row.activate)) {  // a finger taps a setting's name to read its help
    accept(row);
  }
}

void RowList::drag(const Input& input, std::size_t row_count) {
  if (input.pressed) {
    selected = row_under(input.at, row_count).value_or(selected);
    finger_y_px_ = area_px_.contains(input.at) ? std::optional(input.at.y) : std::nullopt;
  } else if (input.kind != Input::Kind::pointer) {
    finger_y_px_.reset();
  } else if (finger_y_px_) {
    scrolled_rows_ += (*finger_y_px_ - input.at.y) / row_px_;
    finger_y_px_ = input.at.y;
    dragged_with_ = selected;
  }
}

std::optional<int> RowList::row_under(draw::Point pixel, std::size_t row_count) const {
  const int index = static_cast<int>(std::floor(scrolled_rows_ + (pixel.y - area_px_.y) / row_px_));
  if (!area_px_.contains(pixel) || index < 0 || index >= static_cast<int>(row_count)) return std::nullopt;
  return index;
}

double RowList::least_height(const MenuCanvas& menu, std::span<const Row> rows) {
  return shortest_row(menu, rows) * static_cast<double>(rows.size());
}

void RowList::draw(MenuCanvas& menu, draw::Rect area, std::span<const Row> rows) {
  if (rows.empty()) return;
  const int count = static_cast<int>(rows.size());
  const double shortest = shortest_row(menu, rows);
  shown_count_ = std::clamp(static_cast<int>(area.height / shortest + 0.01), 1, count);
  // Under a finger the last row is cut off, which shows that there are more.
  const double row_height = menu.touch() ? shortest : std::min(area.height / shown_count_, kTallestRow);
  const double rows_seen = menu.touch() ? std::clamp<double>(area.height / row_height, 1.0, count) : shown_count_;
  selected = std::clamp(selected, 0, count - 1);
  if (selected != dragged_with_) {
    dragged_with_ = -1;
    scrolled_rows_ = std::clamp<double>(scrolled_rows_, selected + 1.0 - rows_seen, selected);
  }
  scrolled_rows_ = std::clamp(scrolled_rows_, 0.0, count - rows_seen);

  area.height = rows_seen * row_height;
  area_px_ = menu.in_pixels(area);
  pixels_per_unit_ = menu.pixels_per_unit();
  row_px_ = row_height * pixels_per_unit_;

  for (int index = static_cast<int>(scrolled_rows_); index < count && index < scrolled_rows_ + rows_seen; ++index) {
    const draw::Clip clip(menu.canvas(), area_px_);
    draw_row(menu, {area.x, area.y + (index - scrolled_rows_) * row_height, area.width, row_height - 4.0}, rows[index],
             index == selected);
  }
  if (shown_count_ < count) {
    const draw::Rect rail{area.right() + 6.0, area.y, 4.0, area.height - 4.0};
    menu.fill(rail, draw::theme::kRaised, 2.0);
    menu.fill({rail.x, rail.y + rail.height * scrolled_rows_ / count, rail.width, rail.height * rows_seen / count},
              draw::theme::kDimText, 2.0);
  }
}

}  // namespace ortholap::app
