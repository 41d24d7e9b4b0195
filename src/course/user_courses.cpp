#include "course/user_courses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "course/file/course_file.hpp"
#include "course/names.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"

namespace ortholap::course {
namespace {

// Outside the courses' folder, which holds nothing but courses.
std::filesystem::path store_lock_file() { return io::data_dir() / "courses.lock"; }

std::string course_file_name(const std::string& id) { return io::safe_file_name(id) + ".json"; }

const Course* own_course(const Catalogue& catalogue, std::string_view id) {
  const Course* course = course_named(catalogue, id);
  return course != nullptr && course >= catalogue.courses.data() + catalogue.shipped_count ? course : nullptr;
}

const Course& find_own_course(const Catalogue& catalogue, std::string_view name) {
  const Course& course = find_course(catalogue, name);
  if (own_course(catalogue, course.id) != nullptr) return course;
  throw io::InputError(fmt::format("{} is a shipped course, which cannot be changed; make a copy of it", course.id));
}

std::filesystem::path file_for_id(const std::string& id) { return user_courses_dir() / course_file_name(id); }

// A course that shares its file has the id that it is stored under after the file's name.
std::string file_holding(const Course& course) {
  constexpr std::string_view kExtension = ".json";
  const std::size_t at = io::ascii_lower(course.file).find(".json: ", user_courses_dir().string().size());
  return at == std::string::npos ? course.file : course.file.substr(0, at + kExtension.size());
}

template <typename Suits>
std::string first_id_that(const Suits& suits, const std::string& wanted) {
  std::string id = wanted;
  for (int number = 2; !suits(id); ++number) id = fmt::format("{}_{}", wanted, number);
  return id;
}

// That of one of the user's courses, or one whose file, if there is any, holds no course that can be read.
std::string replaceable_id(const std::string& wanted, const Catalogue& catalogue) {
  const auto suits = [&](const std::string& id) {
    if (const Course* other = course_named(catalogue, id))
      return own_course(catalogue, id) != nullptr && name_key(other->id) == name_key(id);
    const std::string file = file_for_id(id).string();
    return std::none_of(catalogue.courses.begin(), catalogue.courses.end(),
                        [&](const Course& other) { return file_holding(other) == file; });
  };
  return first_id_that(suits, wanted);
}

// Puts another in its place, or none.
void replace_in_file(const Course& old, const Course* replacement) {
  const std::string file = file_holding(old);
  std::vector<Course> courses = read_courses(file);
  const auto found =
      std::find_if(courses.begin(), courses.end(), [&](const Course& one) { return one.file == old.file; });
  if (found == courses.end()) throw io::WorkError(file + ": another program has just changed it; try again");
  if (replacement != nullptr) {
    *found = *replacement;
  } else {
    courses.erase(found);
  }
  if (!courses.empty()) {
    io::write_atomically(file, courses.size() == 1 ? course_text(courses.front()) : courses_text(courses));
    return;
  }
  std::error_code error;
  std::filesystem::remove(file, error);
  if (error) throw io::WorkError(fmt::format("{}: cannot be deleted: {}; check the folder", file, error.message()));
}

}  // namespace

std::string free_course_id(const std::string& wanted, const Catalogue& catalogue) {
  std::set<std::string> taken;
  for (const Course& course : catalogue.courses) {
    taken.insert(name_key(course.id));
    for (const std::string& alias : course.aliases) taken.insert(name_key(alias));
  }
  const auto is_free = [&](const std::string& id) {
    std::error_code absent;
    return !taken.contains(name_key(id)) && !std::filesystem::exists(file_for_id(id), absent);
  };
  return first_id_that(is_free, wanted);
}

void add_user_course(Course& course, bool replace) {
  parse_courses(course_text(course), course.name);  // what could not be read back must not replace anything
  const io::FileLock lock(store_lock_file());
  const Catalogue catalogue = load_catalogue();
  course.id = replace ? replaceable_id(course.id, catalogue) : free_course_id(course.id, catalogue);
  if (const Course* old = own_course(catalogue, course.id)) {
    course.file = old->file;
    replace_in_file(*old, &course);
    return;
  }
  course.file = file_for_id(course.id).string();
  // It cannot be read, so nobody knows what it holds: perhaps many courses and one slip, or a later release's.
  if (std::error_code absent; std::filesystem::exists(course.file, absent)) io::set_aside(course.file);
  io::write_atomically(course.file, course_text(course));
}

Course rename_user_course(std::string_view id, std::string_view name) {
  const io::FileLock lock(store_lock_file());
  Course course = find_own_course(load_catalogue(), id);
  course.name = io::trimmed(io::printable(name));
  if (course.name.empty()) throw io::InputError("the new name is empty; give the course a name");
  replace_in_file(course, &course);
  return course;
}

void delete_user_course(std::string_view id) {
  const io::FileLock lock(store_lock_file());
  replace_in_file(find_own_course(load_catalogue(), id), nullptr);
}

CourseFile file_to_send(const Course& course) { return {course_file_name(course.id), course_text(course)}; }

}  // namespace ortholap::course
