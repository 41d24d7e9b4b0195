#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "io/json.hpp"

// The stored form of courses; docs/courses.md describes it. Every reader throws io::InputError with the file, the
// field and the remedy.
namespace ortholap::course {

inline constexpr int kCourseFileVersion = 2;

// A file holds one course, or a list of them under "courses".
std::vector<Course> parse_courses(std::string bytes, const std::string& file_name);
std::vector<Course> read_courses(const std::filesystem::path& file);
std::vector<Course> courses_from_json(const io::JsonField& top);

// Parts of a course, for files that share their spelling.
geo::Wpos place_from_json(const io::JsonField& field);
void read_grid(const io::JsonField& grid, Course& course);
std::vector<Stretch> stretches_from_json(const io::JsonField& list);

std::string course_text(const Course& course);
std::string courses_text(std::span<const Course> courses);

}  // namespace ortholap::course
