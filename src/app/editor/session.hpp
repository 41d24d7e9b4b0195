#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "course/edit/draft_store.hpp"
#include "course/edit/history.hpp"

namespace ortholap::app {

// A course under the editor, with all that it has been. Its draft follows each change, until it is saved.
class EditSession {
 public:
  // A course of the catalogue, which has no draft until it changes. One that is not the user's own becomes a copy.
  EditSession(course::DraftStore& drafts, const course::Course& course, bool users_own);
  EditSession(course::DraftStore& drafts, course::DraftStore::Key draft);

  const course::Course& course() const { return history_.now(); }
  const std::shared_ptr<const course::Course>& shared() const { return history_.shared(); }
  void change(course::Course course);
  bool can_undo() const { return history_.can_undo(); }
  bool can_redo() const { return history_.can_redo(); }
  void undo();
  void redo();

  // Among the user's courses, in place of the one that it came from. Gives it as saved. Throws io::InputError for
  // a course that cannot be laid out, and io::WorkError; the draft then stays.
  course::Course save();
  bool is_saved() const { return !saved_id_.empty() && shared() == undrafted_; }
  const std::string& saved_id() const { return saved_id_; }  // empty until it is one of the user's
  std::optional<course::DraftStore::Key> draft() const;

  // These outlast a test drive.
  std::size_t tool = 0;
  std::optional<geo::Wpos> mark;  // where the road was last clicked

 private:
  void follow_with_draft();

  course::DraftStore& drafts_;
  course::DraftStore::Key key_;
  std::string saved_id_;
  course::History<course::Course> history_;
  std::shared_ptr<const course::Course> undrafted_;  // the state that is safe without a draft; may be null
};

}  // namespace ortholap::app
