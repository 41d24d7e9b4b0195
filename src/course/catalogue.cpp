#include "course/catalogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "course/file/course_file.hpp"
#include "course/names.hpp"
#include "course/user_courses.hpp"
#include "io/error.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"
#include "jobs/executor.hpp"

namespace ortholap::course {
namespace {

std::vector<std::filesystem::path> user_course_files() {
  std::vector<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(user_courses_dir(), no_folder)) {
    const bool hidden = entry.path().filename().string().starts_with('.');
    if (!hidden && io::ascii_lower(entry.path().extension().string()) == ".json") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

// The name of the course that each id and alias stands for, by its key.
using TakenNames = std::map<std::string, std::string>;

void take_names(const Course& course, TakenNames& taken) {
  taken.emplace(name_key(course.id), course.name);
  for (const std::string& alias : course.aliases) taken.emplace(name_key(alias), course.name);
}

struct UserFile {
  std::vector<Course> courses;
  std::string problem;
};

std::vector<UserFile> read_all(const std::vector<std::filesystem::path>& files) {
  constexpr int kFilesForAThread = 16;
  std::vector<UserFile> read(files.size());
  const int count = static_cast<int>(files.size());
  jobs::parallel_for(count, std::min(jobs::core_count(), 1 + count / kFilesForAThread), [&](int index) {
    try {
      read[index].courses = read_courses(files[index]);
    } catch (const std::exception& error) {
      read[index].problem = error.what();
    }
  });
  return read;
}

void add_user_courses(Catalogue& catalogue) {
  TakenNames taken;
  const std::vector<std::filesystem::path> files = user_course_files();
  std::vector<UserFile> read = read_all(files);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!read[i].problem.empty()) catalogue.problems.push_back(read[i].problem);
    for (Course& course : read[i].courses) {
      if (const auto other = taken.find(name_key(course.id)); other != taken.end()) {
        catalogue.problems.push_back(fmt::format("{}: id: \"{}\" already names {}; give this course another id",
                                                 files[i].string(), course.id, other->second));
      } else {
        take_names(course, taken);
        catalogue.courses.push_back(std::move(course));
      }
    }
  }
}

// A release may ship a course under an id that the user has long had for one of their own.
void give_way_to_shipped_ids(Catalogue& catalogue) {
  TakenNames shipped;
  for (const Course& course : std::span(catalogue.courses).first(catalogue.shipped_count)) take_names(course, shipped);
  for (Course& own : std::span(catalogue.courses).subspan(catalogue.shipped_count)) {
    if (shipped.contains(name_key(own.id))) own.id = free_course_id(own.id, catalogue);
  }
}

// Small for a slip of the keys, and for a part of one of the course's names.
std::size_t remoteness(const Course& course, const std::string& key) {
  constexpr std::size_t kShortestPart = 3;
  const auto from = [&](const std::string& name) {
    const std::string other = name_key(name);
    return key.size() >= kShortestPart && other.find(key) != std::string::npos ? 1 : edit_distance(key, other);
  };
  std::size_t least = std::min(from(course.id), from(course.name));
  for (const std::string& alias : course.aliases) least = std::min(least, from(alias));
  return least;
}

std::vector<std::string> nearest_ids(const Catalogue& catalogue, const std::string& key) {
  constexpr std::size_t kSuggestions = 3;
  std::vector<std::pair<std::size_t, std::string>> ranked;
  ranked.reserve(catalogue.courses.size());
  for (const Course& course : catalogue.courses) ranked.emplace_back(remoteness(course, key), course.id);
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::string> ids;
  for (const auto& [distance, id] : ranked) {
    if (ids.size() < kSuggestions && distance <= ranked.front().first + 1) ids.push_back(id);
  }
  return ids;
}

}  // namespace

std::filesystem::path user_courses_dir() { return io::data_dir() / "courses"; }

Catalogue load_catalogue() {
  Catalogue catalogue{.courses = read_courses(io::shipped_file("courses.json"))};
  catalogue.shipped_count = catalogue.courses.size();
  add_user_courses(catalogue);
  give_way_to_shipped_ids(catalogue);
  return catalogue;
}

const Course* course_named(const Catalogue& catalogue, std::string_view name) {
  const std::string key = name_key(name);
  const auto matches = [&](const std::string& other) { return name_key(other) == key; };
  for (const Course& course : catalogue.courses) {
    if (matches(course.id) || std::any_of(course.aliases.begin(), course.aliases.end(), matches)) return &course;
  }
  return nullptr;
}

const Course& find_course(const Catalogue& catalogue, std::string_view name) {
  if (const Course* course = course_named(catalogue, name)) return *course;
  const std::string shown = io::printable(name);
  const std::string key = name_key(shown);
  for (const Course& course : catalogue.courses) {
    if (name_key(course.name) == key) return course;
  }
  std::string message = fmt::format("there is no course \"{}\"; the nearest: {} (ortholap-course list shows them all)",
                                    shown, fmt::join(nearest_ids(catalogue, key), ", "));
  if (!catalogue.problems.empty()) message += "; one of yours could not be read: " + catalogue.problems.front();
  throw io::InputError(message);
}

Course open_course(const Catalogue& catalogue, const std::string& name_or_file) {
  if (const Course* course = course_named(catalogue, name_or_file)) return *course;
  std::error_code ignored;
  const bool is_path = name_or_file.find('/') != std::string::npos || io::ascii_lower(name_or_file).ends_with(".json");
  if (!is_path && !std::filesystem::is_regular_file(name_or_file, ignored)) return find_course(catalogue, name_or_file);
  std::vector<Course> courses = read_courses(name_or_file);
  if (courses.size() > 1) {
    throw io::InputError(fmt::format("{}: holds {} courses; put it in {} and choose one by its id", name_or_file,
                                     courses.size(), user_courses_dir().string()));
  }
  return std::move(courses.front());
}

}  // namespace ortholap::course
