#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/menu/buttons.hpp"
#include "app/menu/row_drawing.hpp"
#include "app/pages/badges.hpp"
#include "app/pages/course_card.hpp"
#include "app/pages/course_search.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

class CoursesPage final : public Page {
 public:
  CoursesPage(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
              std::function<void(const course::Course&)> picked)
      : Page(screens, "Courses", "Drop a track's file on the window to add your own"),
        choice_(choice),
        season_(present_season(choice.calendars, local_date())),
        cards_(choice, sources),
        picked_(std::move(picked)) {
    list(&choice.selected());
  }

  bool wants_text() const override { return true; }
  bool update(double /*elapsed_s*/) override { return cards_.update(); }

  void take(const Input& input) override {
    const std::string typed_before = typed_;
    if (buttons_.take(input)) return;
    if (input.pressed && is_any(input.name, {"key:Left", "key:Right", "pad:dpleft", "pad:dpright", "pad:y"})) {
      change_order();
    } else if (input.is_press("key:Escape") && !typed_.empty()) {
      typed_.clear();
    } else if (!edit_text(input, typed_) && !(input.name == "key:Space" && !typed_.empty())) {
      Page::take(input);
    }
    if (typed_ != typed_before) list(typed_.empty() ? &choice_.selected() : nullptr);
  }

 private:
  void list(const course::Course* keep_selected) {
    listed_ = list_courses(choice_.catalogue, season_, choice_.settings.course_order, typed_);
    const auto kept = std::find_if(listed_.begin(), listed_.end(),
                                   [&](const ListedCourse& each) { return each.course == keep_selected; });
    list_.selected = kept != listed_.end() ? static_cast<int>(kept - listed_.begin()) : 0;
  }

  void change_order() {
    CourseOrder& order = choice_.settings.course_order;
    order = order == CourseOrder::calendar ? CourseOrder::name : CourseOrder::calendar;
    list(listed_.empty() ? nullptr : listed_[list_.selected].course);
  }

  double draw_above_rows(MenuCanvas& menu, draw::Rect column) override {
    const double height = menu.target_height(38.0);
    const double order_width = menu.touch() ? 140.0 : 200.0;
    const draw::Rect field{column.x, column.y, column.width - order_width - 8.0, height};
    draw_field(menu, field, {.value = " Type a name or a country", .typed = &typed_}, true);
    menu.outline(field, draw::theme::kDimText.faded(0.3), 5.0);
    const bool by_calendar = choice_.settings.course_order == CourseOrder::calendar && season_ != nullptr;
    buttons_.clear();
    buttons_.draw(menu, {column.right() - order_width, column.y, order_width, height}, "← →",
                  by_calendar ? fmt::format("{} calendar", season_->year) : "By name", [this] { change_order(); });
    return height + 8.0;
  }

  std::vector<Row> rows() override {
    std::vector<Row> made;
    made.reserve(listed_.size());
    for (const ListedCourse& listed : listed_) made.push_back(row_for(listed));
    return made;
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    if (!listed_.empty()) return cards_.draw_card(menu, area, *listed_[list_.selected].course);
    draw_notes(menu, area, "No course matches", {"Backspace takes a letter away, and Esc shows them all."});
  }

  Row row_for(const ListedCourse& listed) {
    const course::Course& course = *listed.course;
    std::string detail = course.country.empty() ? "" : course.country + "  ·  ";
    if (listed.round != nullptr) detail += day_and_month(listed.round->date) + "  ·  ";
    return {.label = short_name(course),
            .help = listed.round != nullptr
                        ? fmt::format("{}, round {} of {}.", listed.round->name, listed.round->round, season_->year)
                        : "",
            .activate =
                [this, &course] {
                  picked_(course);
                  screens_.close_top();
                },
            .icon = [this, &course](MenuCanvas& menu, draw::Rect area,
                                    draw::Colour ink) { cards_.draw_icon(menu, area, course, ink); },
            .detail = detail + cards_.summary(course),
            .badge =
                [this, &course](MenuCanvas& menu, draw::Rect area, draw::Colour ink) {
                  draw_medal(menu, {area.x + 14.0, area.centre().y + 3.0}, 11.0, cards_.medal(course));
                  if (course.centreline.empty()) return;
                  draw_ladder(menu, {area.right() - 40.0, area.centre().y - 11.0, 40.0, 22.0},
                              choice_.progress.on(course.id), ink);
                }};
  }

  CourseChoice choice_;
  const course::Calendar* season_;
  CourseCards cards_;
  std::function<void(const course::Course&)> picked_;
  std::string typed_;
  std::vector<ListedCourse> listed_;
  Buttons buttons_;
};

}  // namespace

std::unique_ptr<Screen> make_courses_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources,
                                          std::function<void(const course::Course&)> take) {
  if (!take) take = [choice](const course::Course& course) { choice.settings.course = course.id; };
  return std::make_unique<CoursesPage>(screens, choice, sources, std::move(take));
}

}  // namespace ortholap::app
