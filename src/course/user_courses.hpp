#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "course/catalogue.hpp"

// Changes to the user's courses. Each holds a lock between processes, and writes atomically. All throw io::WorkError
// when the disk refuses, and io::InputError for an id that names none of the user's courses.
namespace ortholap::course {

// `wanted`, or the first of wanted_2, wanted_3 and so on that no course and no file has. Another process may take it
// at any time, so only add_user_course settles an id.
std::string free_course_id(const std::string& wanted, const Catalogue& catalogue);

// Saves it under a free id, which it gives the course, with its file. With `replace`, a course of the user's own that
// has the id is written over, and a file of that name that cannot be read is set aside. A course past the limits of
// the format is refused.
void add_user_course(Course& course, bool replace = false);

// The id stays, and with it the course's records. Gives the course as it is now.
Course rename_user_course(std::string_view id, std::string_view name);

// Other courses in the same file stay. So do its records and replays.
void delete_user_course(std::string_view id);

// One file that holds all of a course, which a friend can import or open as it is.
struct CourseFile {
  std::string name;  // "my_town.json"
  std::string text;
};
CourseFile file_to_send(const Course& course);

}  // namespace ortholap::course
