#include "app/editor/session.hpp"

#include <utility>

#include "course/edit/edits.hpp"
#include "course/names.hpp"
#include "course/user_courses.hpp"

namespace ortholap::app {
namespace {

// Messages then name the course, and not its file.
course::Course for_the_editor(course::Course course) {
  course.file.clear();
  return course::editable(std::move(course));
}

}  // namespace

EditSession::EditSession(course::DraftStore& drafts, const course::Course& course, bool users_own)
    : drafts_(drafts),
      key_(drafts.new_key()),
      saved_id_(users_own ? course.id : ""),
      history_(for_the_editor(users_own ? course : course::copy_named(course, "My " + course.name))),
      undrafted_(shared()) {}

EditSession::EditSession(course::DraftStore& drafts, course::DraftStore::Key draft)
    : drafts_(drafts),
      key_(draft),
      saved_id_(drafts.drafts().at(draft).replaces),
      history_(for_the_editor(*drafts.drafts().at(draft).course)) {}

void EditSession::follow_with_draft() {
  shared() == undrafted_ ? drafts_.drop(key_) : drafts_.keep(key_, {shared(), saved_id_});
}

void EditSession::change(course::Course course) {
  history_.add(std::move(course));
  follow_with_draft();
}

void EditSession::undo() {
  history_.undo();
  follow_with_draft();
}

void EditSession::redo() {
  history_.redo();
  follow_with_draft();
}

course::Course EditSession::save() {
  course::Course saved = course();
  saved.id = saved_id_.empty() ? course::id_from_name(saved.name) : saved_id_;
  if (is_saved()) return saved;
  course::make_site(saved);
  course::add_user_course(saved, !saved_id_.empty());
  saved_id_ = saved.id;
  undrafted_ = shared();
  follow_with_draft();
  return saved;
}

std::optional<course::DraftStore::Key> EditSession::draft() const {
  return drafts_.drafts().contains(key_) ? std::optional(key_) : std::nullopt;
}

}  // namespace ortholap::app
