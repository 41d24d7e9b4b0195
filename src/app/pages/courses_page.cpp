#include "app/pages/choice_rows.hpp"
#include "app/pages/course_card.hpp"
#include "app/pages/page.hpp"
#include "app/pages/pages.hpp"

namespace ortholap::app {
namespace {

class CoursesPage final : public Page {
 public:
  explicit CoursesPage(Game& game) : Page(game, "Courses", "Add your own with ortholap-course import"), cards_(game) {
    list_.selected = static_cast<int>(&selected_course(game) - game.catalogue().courses.data());
    for (const course::Course& course : game.catalogue().courses) rows_.push_back(row_for(course));
  }

 private:
  std::vector<Row> rows() override { return rows_; }
  void draw_panel(Sheet& sheet, draw::Rect area) override {
    cards_.draw_card(sheet, area, game_.catalogue().courses[list_.selected]);
  }

  Row row_for(const course::Course& course) {
    return {.label = short_name(game_, course),
            .value = cards_.summary(course),
            .activate =
                [this, &course] {
                  game_.settings().course = course.id;
                  game_.close_top();
                },
            .icon = [this, &course](Sheet& sheet, draw::Rect area,
                                    draw::Colour ink) { cards_.draw_icon(sheet, area, course, ink); }};
  }

  CourseCards cards_;
  std::vector<Row> rows_;  // made once, since each reads a record from the disk
};

}  // namespace

std::unique_ptr<Screen> make_courses_page(Game& game) { return std::make_unique<CoursesPage>(game); }

}  // namespace ortholap::app
