#include "app/season/qualifying_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/pages/driver_lines.hpp"
#include "app/play/wording.hpp"
#include "app/season/season_tables.hpp"

namespace ortholap::app {
namespace {

constexpr double kLastLapShownS = 2.5;
constexpr double kBoardWidth = 196.0;
constexpr double kBoardLine = 23.0;

class QualifyingBoard final : public DriveAddOn {
 public:
  QualifyingBoard(season::Field field, std::shared_ptr<const season::QualifyingSession> session,
                  std::shared_ptr<const Drive> drive, std::function<void()> end)
      : field_(std::move(field)), session_(std::move(session)), drive_(std::move(drive)), end_(std::move(end)) {}

  bool celebrates() const override { return true; }  // the board ends the session itself

  void update(double elapsed_s) override {
    if (session_->is_over(drive_->world())) over_s_ += elapsed_s;
    if (over_s_ > kLastLapShownS) end_();
  }

  // Where a race has its order. On a small screen, and for two, it lists the leader and the players alone.
  void draw(MenuCanvas& menu) override {
    const season::Order order = session_->live_order(drive_->world());
    const bool two = drive_->world().cars.size() > 1;
    const int leaders = menu.narrow() || menu.low() || two ? 1 : 10;
    std::vector<int> places;
    for (int place = 0; place < std::ssize(order); ++place) {
      if (is_player(order[place]) || (place < leaders && order[place].time_ms)) places.push_back(place);
    }
    const draw::Rect box{16.0, 92.0, kBoardWidth, kBoardLine * static_cast<double>(places.size()) + 42.0};
    menu.fill(box, draw::theme::kPanel, 6.0);
    menu.text("QUALIFYING", {box.x + 12.0, box.y + 18.0}, {15.0, draw::theme::kDimText, draw::Face::display});
    menu.text(clock_text(), {box.right() - 12.0, box.y + 18.0},
              {18.0, draw::theme::kAccent, draw::Face::display, draw::Align::right});
    draw::Rect line{box.x + 4.0, box.y + 36.0, box.width - 8.0, kBoardLine};
    for (const int place : places) {
      draw_line(menu, line, order, place);
      line.y += kBoardLine;
    }
  }

 private:
  bool is_player(const season::Placing& placing) const { return field_[placing.driver].driver == sim::Driver::human; }

  std::string clock_text() const {
    const std::optional<std::int64_t> flag_ms = session_->flag_ms();
    if (!flag_ms) return "ONE LAP";
    const auto left_s = std::lround(std::ceil(static_cast<double>(*flag_ms) / 1000.0 - drive_->world().seconds()));
    if (left_s > 0) return minutes_text(left_s);
    return over_s_ > 0.0 ? "OVER" : "LAST LAP";
  }

  void draw_line(MenuCanvas& menu, draw::Rect line, const season::Order& order, int place) const {
    const season::Placing& placing = order[place];
    const sim::Entrant& entrant = field_[placing.driver];
    const double y = line.centre().y;
    if (is_player(placing)) menu.fill(line, draw::theme::kText, 4.0);
    draw::TextStyle style{16.0, is_player(placing) ? draw::theme::kBackground : draw::theme::kText,
                          draw::Face::display};
    menu.fill({line.x + 34.0, y - 7.0, 7.0, 14.0}, view::livery(entrant, placing.driver).body);
    menu.text(entrant.identity.tag, {line.x + 50.0, y}, style);
    style.align = draw::Align::right;
    if (placing.time_ms) menu.text(std::to_string(place + 1), {line.x + 26.0, y}, style);
    menu.text(placing.time_ms ? time_or_gap(order, place) : "NO TIME", {line.right() - 8.0, y}, style);
  }

  season::Field field_;
  std::shared_ptr<const season::QualifyingSession> session_;
  std::shared_ptr<const Drive> drive_;
  std::function<void()> end_;
  double over_s_ = 0.0;
};

}  // namespace

std::shared_ptr<DriveAddOn> make_qualifying_board(season::Field field,
                                                  std::shared_ptr<const season::QualifyingSession> session,
                                                  std::shared_ptr<const Drive> drive, std::function<void()> end) {
  return std::make_shared<QualifyingBoard>(std::move(field), std::move(session), std::move(drive), std::move(end));
}

}  // namespace ortholap::app
