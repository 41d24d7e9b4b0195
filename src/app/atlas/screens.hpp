#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/atlas/desk.hpp"

// The map's screens and pages. Each has a file of its name.
namespace ortholap::app {

inline constexpr const char* kDraftKeptWords = "Kept as a draft, under Courses and drafts";

// The map with every course and draft on it. A click starts a free roam.
std::unique_ptr<Screen> make_browse_screen(const DeskPtr& desk);
// With a key, it carries on with that draft.
std::unique_ptr<Screen> make_route_screen(const DeskPtr& desk, std::optional<DraftKey> draft = {});
std::unique_ptr<Screen> make_proposal_screen(const DeskPtr& desk);

// Shows the route while it becomes a course. Then it closes, and either marks a refusal on the map, or keeps the course
// as the draft of that key and opens it in the editor. With no name, the course takes that of a street.
std::unique_ptr<Screen> make_building_screen(const DeskPtr& desk, course::StreetRoute route, const std::string& name,
                                             DraftKey draft);

// These are in course_pages.cpp.
std::unique_ptr<Screen> make_course_list_page(const DeskPtr& desk);
std::unique_ptr<Screen> make_course_page(const DeskPtr& desk, const std::string& id);
std::unique_ptr<Screen> make_draft_page(const DeskPtr& desk, DraftKey draft);
std::string draft_name(const course::Draft& draft);
bool is_users(const course::Catalogue& catalogue, const std::string& id);
void save_as_file(ScreenStack& screens, const course::Course& course);
// Each asks first, and then calls `then`.
void delete_course(const DeskPtr& desk, const course::Course& course, const std::function<void()>& then);
void delete_draft(const DeskPtr& desk, DraftKey draft, const std::function<void()>& then);

}  // namespace ortholap::app
