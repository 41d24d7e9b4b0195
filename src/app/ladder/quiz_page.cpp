#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "app/ladder/ladder_pages.hpp"
#include "app/menu/page.hpp"
#include "app/pages/road_map.hpp"
#include "app/progress/corner_quiz.hpp"

namespace ortholap::app {
namespace {

class QuizPage final : public Page {
 public:
  QuizPage(ScreenStack& screens, std::shared_ptr<const track::Track> track, const std::string& course_name,
           std::function<void()> on_pass)
      : Page(screens, "Name the corners", course_name), track_(std::move(track)), on_pass_(std::move(on_pass)) {
    for (const track::Station& station : track_->stations()) road_.push_back(station.position);
    if (track_->closed()) road_.push_back(road_.front());
    begin();
  }

 private:
  bool finished() const { return right_.size() == questions_.size(); }
  std::size_t score() const { return std::count(right_.begin(), right_.end(), true); }
  bool passed() const { return score() >= quiz_pass_mark(questions_.size()); }

  void begin() {
    questions_ = make_corner_quiz(track_->corners(), std::random_device{}());
    right_.clear();
    list_.selected = 0;
    if (finished()) on_pass_();  // a road with no corners
  }

  void answer(const std::string& choice) {
    right_.push_back(choice == questions_[right_.size()].answer);
    list_.selected = 0;
    if (finished() && passed()) on_pass_();
  }

  std::vector<Row> rows() override {
    if (finished()) {
      const Row again{.label = "Try again", .activate = [this] { begin(); }};
      const Row done{.label = "Done", .activate = [this] { screens_.close_top(); }};
      return passed() ? std::vector{done, again} : std::vector{again, done};
    }
    std::vector<Row> made;
    for (const std::string& choice : questions_[right_.size()].choices)
      made.push_back({.label = choice, .activate = [this, choice] { answer(choice); }});
    return made;
  }

  double draw_above_rows(MenuCanvas& menu, draw::Rect column) override {
    const std::size_t count = questions_.size();
    const std::string heading = !finished() ? fmt::format("Which corner is marked?  {} of {}", right_.size() + 1, count)
                                : passed()
                                    ? fmt::format("Passed, with {} of {}", score(), count)
                                    : fmt::format("{} of {}; you need {}", score(), count, quiz_pass_mark(count));
    menu.text(heading, {column.x, column.y + 16.0},
              {.size_px = 27.0,
               .colour = finished() && passed() ? draw::theme::kGreen : draw::theme::kText,
               .face = draw::Face::display});
    for (std::size_t i = 0; i < count; ++i) {
      const double pitch = column.width / static_cast<double>(count);
      const double height = i < right_.size() && !right_[i] ? 3.0 : 8.0;  // a miss shows by shape too
      menu.fill({column.x + pitch * static_cast<double>(i), column.y + 52.0 - height, pitch - 4.0, height},
                i < right_.size() ? colour_of(i) : draw::theme::kRaised, 3.0);
    }
    if (!right_.empty()) {
      const std::size_t last = right_.size() - 1;
      menu.text((right_[last] ? "Right: " : "No, that was ") + questions_[last].answer, {column.x, column.y + 78.0},
                {.size_px = 19.0, .colour = colour_of(last), .max_width_px = column.width});
    }
    return 108.0;
  }

  draw::Colour colour_of(std::size_t question) const {
    return right_[question] ? draw::theme::kGreen : draw::theme::kRed;
  }

  // The last answer stays on the map, and at the end all that were missed.
  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    const draw::Rect inside = draw_card(menu, area);
    const std::vector<draw::Point> road_px = fitted(road_, menu.in_pixels(inside.inset(26.0)));
    draw_road_map(menu, road_px);
    for (std::size_t i = 0; i < right_.size(); ++i) {
      if (i + 1 == right_.size() || (finished() && !right_[i])) draw_answer(menu, road_px, i, menu.in_pixels(inside));
    }
    if (finished()) return;
    for (const std::size_t corner : questions_[right_.size()].corners) {
      const double unit_px = menu.pixels_per_unit();
      menu.canvas().disc(apex_px(road_px, corner), 20.0 * unit_px, draw::theme::kAccent.faded(0.3));
      menu.canvas().disc(apex_px(road_px, corner), 9.0 * unit_px, draw::theme::kAccent);
    }
  }

  void draw_answer(MenuCanvas& menu, const std::vector<draw::Point>& road_px, std::size_t index,
                   draw::Rect box_px) const {
    const QuizQuestion& question = questions_[index];
    const double unit_px = menu.pixels_per_unit();
    for (const std::size_t corner : question.corners)
      menu.canvas().disc(apex_px(road_px, corner), 6.0 * unit_px, colour_of(index));
    const draw::Point at = apex_px(road_px, question.corners.front());
    const bool leftwards = at.x > box_px.centre().x;
    menu.text((right_[index] ? "" : "Missed: ") + question.answer,
              {at.x / unit_px + (leftwards ? -14.0 : 14.0), at.y / unit_px - 10.0},
              {.size_px = 16.0,
               .colour = colour_of(index),
               .face = draw::Face::bold,
               .align = leftwards ? draw::Align::right : draw::Align::left,
               .max_width_px = 240.0,
               .halo = true});
  }

  draw::Point apex_px(const std::vector<draw::Point>& road_px, std::size_t corner) const {
    return road_px[track_->index_at(track_->corners()[corner].apex_s_m)];
  }

  std::shared_ptr<const track::Track> track_;
  std::function<void()> on_pass_;
  std::vector<geo::Vec2> road_;
  std::vector<QuizQuestion> questions_;
  std::vector<bool> right_;  // for each that has been answered
};

}  // namespace

std::unique_ptr<Screen> make_quiz_page(ScreenStack& screens, std::shared_ptr<const track::Track> track,
                                       const std::string& course_name, std::function<void()> on_pass) {
  return std::make_unique<QuizPage>(screens, std::move(track), course_name, std::move(on_pass));
}

}  // namespace ortholap::app
