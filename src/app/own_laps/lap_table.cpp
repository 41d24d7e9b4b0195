#include "app/own_laps/lap_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/text.hpp"

namespace ortholap::app {
namespace {

constexpr double kLapRowHeight = 28.0;
constexpr double kLeastWidthForSectors = 470.0;
constexpr std::size_t kMaxSectorColumns = 3;
// The right edge of each column.
constexpr double kNumberColumn = 52.0;
constexpr double kTimeColumn = 146.0;
constexpr double kSectorColumnWidth = 76.0;

double sector_column(std::size_t sector) { return kTimeColumn + kSectorColumnWidth * static_cast<double>(sector + 1); }

}  // namespace

LapTable::LapTable(const laps::FileLaps& laps)
    : laps_(laps), best_(laps.best()), best_sectors_ms_(laps.list()[best_].lap.sectors_ms) {
  best_sectors_ms_.resize(std::min(best_sectors_ms_.size(), kMaxSectorColumns));
  for (const laps::ListedLap& lap : laps.list()) {
    for (std::size_t i = 0; lap.lap.valid() && i < std::min(best_sectors_ms_.size(), lap.lap.sectors_ms.size()); ++i) {
      best_sectors_ms_[i] = std::min(best_sectors_ms_[i], lap.lap.sectors_ms[i]);
    }
  }
}

void LapTable::draw(MenuCanvas& menu, draw::Rect area, std::size_t selected, std::size_t reference) {
  const draw::TextStyle heading{.size_px = 13.0, .colour = draw::theme::kDimText, .align = draw::Align::right};
  const double y = area.y + kLapRowHeight / 2.0;
  menu.text("LAP", {area.x + kNumberColumn, y}, heading);
  menu.text("TIME", {area.x + kTimeColumn, y}, heading);
  for (std::size_t i = 0; i < sector_columns(area.width); ++i)
    menu.text(fmt::format("S{}", i + 1), {area.x + sector_column(i), y}, heading);

  const std::size_t count = laps_.list().size();
  const double row_height = menu.target_height(kLapRowHeight);
  shown_ = std::clamp<std::size_t>(static_cast<std::size_t>(std::max(area.height - kLapRowHeight, 0.0) / row_height), 1,
                                   count);
  if (std::exchange(followed_, selected) != selected)
    first_ = std::clamp(first_, selected + 1 - std::min(selected + 1, shown_), selected);
  first_ = std::min(first_, count - shown_);
  const draw::Rect rows{area.x, area.y + kLapRowHeight, area.width, row_height * static_cast<double>(shown_)};
  rows_px_ = menu.in_pixels(rows);
  for (std::size_t place = 0; place < shown_; ++place) {
    const std::size_t index = first_ + place;
    draw_lap(menu, {rows.x, rows.y + row_height * static_cast<double>(place), rows.width, row_height - 2.0}, index,
             index == selected, index == reference);
  }
  if (shown_ == count) return;
  const double per_lap = rows.height / static_cast<double>(count);
  menu.fill({rows.right() + 6.0, rows.y + per_lap * static_cast<double>(first_), 4.0,
             std::max(8.0, per_lap * static_cast<double>(shown_))},
            draw::theme::kDimText, 2.0);
}

void LapTable::draw_lap(MenuCanvas& menu, draw::Rect row, std::size_t index, bool selected, bool reference) const {
  namespace theme = draw::theme;
  const laps::ListedLap& lap = laps_.list()[index];
  const laps::ListedLap& best = laps_.list()[best_];
  menu.fill(row, selected ? theme::kAccent : theme::kRaised.faded(index % 2 == 0 ? 0.75 : 0.4), 5.0);
  if (reference) menu.fill({row.x + 7.0, row.centre().y - 5.0, 10.0, 10.0}, theme::kBlue, 5.0);
  const auto cell = [&](const std::string& text, double right, bool is_best, draw::Face face = draw::Face::regular) {
    const draw::Colour colour = selected         ? theme::kBackground
                                : is_best        ? theme::kPurple
                                : lap.complete() ? theme::kText
                                                 : theme::kDimText;
    menu.text(text, {row.x + right, row.centre().y},
              {.size_px = 16.0, .colour = colour, .face = face, .align = draw::Align::right});
  };
  const bool is_best = index == best_ && lap.complete();
  cell(std::to_string(index + 1), kNumberColumn, false);
  cell(io::format_lap_time(lap.time_s), kTimeColumn, is_best, draw::Face::bold);
  for (std::size_t i = 0; i < std::min(sector_columns(row.width), lap.lap.sectors_ms.size()); ++i) {
    cell(io::format_lap_time(laps::to_seconds(lap.lap.sectors_ms[i])), sector_column(i),
         lap.lap.sectors_ms[i] == best_sectors_ms_[i]);
  }
  const std::string remark = !lap.remark().empty() ? std::string(lap.remark())
                             : is_best             ? "best"
                                                   : fmt::format("{:+.3f}", lap.time_s - best.time_s);
  cell(remark, row.width - 10.0, is_best);
}

std::size_t LapTable::sector_columns(double width) const {
  return width < kLeastWidthForSectors ? 0 : best_sectors_ms_.size();
}

bool LapTable::scroll(const Input& input) {
  if (input.touch != Input::Touch::drag) return false;
  if (input.kind == Input::Kind::change) held_lap_ = input.pressed ? lap_under(input.at) : std::nullopt;
  if (held_lap_) {
    const double place = std::floor((input.at.y - rows_px_.y) / rows_px_.height * static_cast<double>(shown_));
    first_ = static_cast<std::size_t>(std::max(static_cast<double>(*held_lap_) - place, 0.0));
  }
  return true;
}

std::optional<std::size_t> LapTable::lap_under(draw::Point pixel) const {
  if (!rows_px_.contains(pixel)) return std::nullopt;
  return first_ + std::min(shown_ - 1, static_cast<std::size_t>((pixel.y - rows_px_.y) / rows_px_.height *
                                                                static_cast<double>(shown_)));
}

}  // namespace ortholap::app
