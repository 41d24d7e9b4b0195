#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

#include "app/pages/course_card.hpp"
#include "app/pages/course_search.hpp"
#include "app/pages/pages.hpp"
#include "app/season/pages.hpp"
#include "season/schedules.hpp"

namespace ortholap::app {
namespace {

class OwnListPage final : public Page {
 public:
  OwnListPage(ScreenStack& screens, CourseChoice choice, const GroundSources& sources)
      : Page(screens, "Your own list", fmt::format("Up to {} rounds", season::kMaxRounds)),
        choice_(choice),
        sources_(sources),
        ids_(choice.settings.own_calendar),
        cards_(choice, sources) {
    std::erase_if(ids_, [this](const std::string& id) { return course_of(id) == nullptr; });
    list_.selected = static_cast<int>(ids_.size());
  }

  bool update(double /*elapsed_s*/) override { return cards_.update(); }

 private:
  const course::Course* course_of(const std::string& id) const { return course::course_named(choice_.catalogue, id); }

  void add(const course::Course& course) {
    if (!season::can_hold_race(course))
      return screens_.notify("Rivals need a course with a centreline; choose another");
    ids_.push_back(course.id);
    list_.selected = static_cast<int>(ids_.size());
  }

  void change(std::string& id, int step) {
    const std::vector<course::Course>& courses = choice_.catalogue.courses;
    const course::Course* course = course_of(id);
    do {
      course = &courses[stepped(course - courses.data(), step, courses.size())];
    } while (!season::can_hold_race(*course));
    id = course->id;
  }

  void move_up(int index) {
    list_.selected = std::max(index - 1, 0);
    std::swap(ids_[index], ids_[list_.selected]);
  }

  std::vector<Row> rows() override {
    std::vector<Row> made;
    made.reserve(ids_.size() + 2);
    for (int index = 0; index < std::ssize(ids_); ++index) {
      made.push_back({.label = fmt::format("Round {}", index + 1),
                      .value = short_name(*course_of(ids_[index])),
                      .help = "Choose this row to move the round one earlier.",
                      .activate = [this, index] { move_up(index); },
                      .adjust = [this, index](int step) { change(ids_[index], step); },
                      .erase = [this, index] { ids_.erase(ids_.begin() + index); }});
    }
    if (ids_.size() < season::kMaxRounds) {
      made.push_back(link_row(screens_, "Add a round", "Find a course by its name or its country.", [this] {
        return make_courses_page(screens_, choice_, sources_, [this](const course::Course& course) { add(course); });
      }));
    }
    made.push_back({.label = "Done", .activate = [this] { screens_.close_top(); }});
    return made;
  }

  void draw_panel(MenuCanvas& menu, draw::Rect area) override {
    if (!ids_.empty())
      cards_.draw_card(menu, area, *course_of(ids_[std::min<std::size_t>(list_.selected, ids_.size() - 1)]));
  }

  CourseChoice choice_;
  const GroundSources& sources_;
  std::vector<std::string>& ids_;
  CourseCards cards_;
};

}  // namespace

std::unique_ptr<Screen> make_own_list_page(ScreenStack& screens, CourseChoice choice, const GroundSources& sources) {
  return std::make_unique<OwnListPage>(screens, choice, sources);
}

}  // namespace ortholap::app
