#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "app/atlas/screens.hpp"
#include "app/atlas/text_page.hpp"
#include "app/menu/question_page.hpp"
#include "app/roam/place_page.hpp"
#include "course/edit/edits.hpp"
#include "course/user_courses.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"

namespace ortholap::app {
namespace {

constexpr double kCourseZoom = 15.0;

// Their keys, for the drafts may change meanwhile.
std::vector<DraftKey> drafts_of_course(const Desk& desk, const std::string& id) {
  std::vector<DraftKey> keys;
  for (const auto& [key, draft] : desk.drafts.drafts()) {
    if (draft.course && draft.replaces == id) keys.push_back(key);
  }
  return keys;
}

void rename_course(const DeskPtr& desk, const course::Course& course) {
  ask_for_text(desk->screens, "Rename", {{"Name", course.name}}, [desk, id = course.id](const auto& fields) {
    const std::string name = course::rename_user_course(id, fields[0].text).name;
    for (const DraftKey key : drafts_of_course(*desk, id)) {
      const course::Course& edited = *desk->drafts.drafts().at(key).course;
      desk->drafts.keep(key, {std::make_shared<const course::Course>(course::renamed(edited, name)), id});
    }
    desk->reload_catalogue();
    desk->screens.close_top();  // with the page beneath, whose title is the old name
  });
}

std::vector<Row> course_rows(const DeskPtr& desk, const course::Course& course) {
  const bool own = is_users(desk->catalogue(), course.id);
  const auto close = [desk] { desk->screens.close_top(); };
  std::vector<Row> rows{{.label = own ? "Edit" : "Edit a copy",
                         .help = own ? "" : "The course that came with the game stays as it is.",
                         .activate =
                             [desk, &course, close] {
                               close();
                               desk->exits.edit(course);
                             }},
                        {.label = "Time trial", .activate = [desk, &course] { desk->exits.time_trial(course); }}};
  if (!course.centreline.empty())
    rows.push_back({.label = "Race 19 rivals", .activate = [desk, &course] { desk->exits.race(course); }});
  rows.push_back({.label = "Save as a file",
                  .help = "One file that holds all of it, to send to a friend.",
                  .activate = [desk, &course] { save_as_file(desk->screens, course); }});
  if (!own) return rows;
  rows.push_back({.label = "Rename", .activate = [desk, &course] { rename_course(desk, course); }});
  rows.push_back({.label = "Delete", .activate = [desk, &course, close] { delete_course(desk, course, close); }});
  return rows;
}

// Leaves the list for the map at that place, with a page over it.
Row listed_row(const DeskPtr& desk, std::string label, std::string kind, geo::Wpos place, ScreenMaker page) {
  return {.label = std::move(label),
          .value = std::move(kind),
          .help = coordinates_text(place),
          .activate = [desk, place, page = std::move(page)] {
            desk->view.window = {place, kCourseZoom, desk->view.window.size()};
            desk->screens.close_top();
            desk->screens.open(page());
          }};
}

}  // namespace

bool is_users(const course::Catalogue& catalogue, const std::string& id) {
  const auto own = std::span(catalogue.courses).subspan(catalogue.shipped_count);
  return std::any_of(own.begin(), own.end(), [&](const course::Course& course) { return course.id == id; });
}

std::string draft_name(const course::Draft& draft) {
  if (draft.course) return draft.course->name;
  return draft.route.size() == 1 ? "A route of one click" : fmt::format("A route of {} clicks", draft.route.size());
}

void save_as_file(ScreenStack& screens, const course::Course& course) {
  const course::CourseFile file = course::file_to_send(course);
  const std::filesystem::path path = io::data_dir() / "to_send" / file.name;
  io::write_atomically(path, file.text);
  screens.hand_over(path);
}

void delete_course(const DeskPtr& desk, const course::Course& course, const std::function<void()>& then) {
  const auto erase = [desk, id = course.id, then] {
    course::delete_user_course(id);
    for (const DraftKey key : drafts_of_course(*desk, id)) desk->drafts.drop(key);
    desk->reload_catalogue();
    then();
  };
  desk->screens.open(make_question_page(desk->screens, "Delete this course?",
                                        course.name + " goes, with any draft of it. Its records and replays stay.",
                                        erase));
}

void delete_draft(const DeskPtr& desk, DraftKey draft, const std::function<void()>& then) {
  const auto erase = [desk, draft, then] {
    desk->drafts.drop(draft);
    then();
  };
  desk->screens.open(
      make_question_page(desk->screens, "Delete this draft?",
                         draft_name(desk->drafts.drafts().at(draft)) + ": all that has not been saved goes.", erase));
}

std::unique_ptr<Screen> make_course_page(const DeskPtr& desk, const std::string& id) {
  const auto course = std::make_shared<const course::Course>(course::find_course(desk->catalogue(), id));
  return make_rows_page(desk->screens, course->name, course->country,
                        [desk, course] { return course_rows(desk, *course); });
}

std::unique_ptr<Screen> make_draft_page(const DeskPtr& desk, DraftKey draft) {
  const auto close = [desk] { desk->screens.close_top(); };
  const auto carry_on = [desk, draft, close] {
    close();
    if (desk->drafts.drafts().at(draft).course) return desk->exits.edit_draft(draft);
    desk->screens.open(make_route_screen(desk, draft));
  };
  return make_rows_page(desk->screens, draft_name(desk->drafts.drafts().at(draft)), "A draft", [=] {
    return std::vector<Row>{{.label = "Carry on", .activate = carry_on},
                            {.label = "Delete", .activate = [=] { delete_draft(desk, draft, close); }}};
  });
}

std::unique_ptr<Screen> make_course_list_page(const DeskPtr& desk) {
  return make_rows_page(desk->screens, "Courses and drafts", "", [desk] {
    std::vector<Row> rows;
    for (const auto& entry : desk->drafts.drafts()) {
      rows.push_back(listed_row(desk, draft_name(entry.second), "Draft", entry.second.place(),
                                [desk, key = entry.first] { return make_draft_page(desk, key); }));
    }
    const course::Catalogue& catalogue = desk->catalogue();
    for (std::size_t i = 0; i < catalogue.courses.size(); ++i) {
      const std::size_t index = (i + catalogue.shipped_count) % catalogue.courses.size();  // the user's first
      const course::Course& course = catalogue.courses[index];
      rows.push_back(listed_row(desk, course.name, index < catalogue.shipped_count ? "" : "Yours", course.grid,
                                [desk, id = course.id] { return make_course_page(desk, id); }));
    }
    return rows;
  });
}

}  // namespace ortholap::app
