#include "course/file/field_readers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/names.hpp"
#include "io/text.hpp"

namespace ortholap::course {

void refuse_misspelt_fields(const io::JsonField& object, std::initializer_list<std::string_view> known) {
  constexpr std::size_t kMaxFieldBytes = 20;
  for (const std::string& key : object.keys()) {
    if (key.size() > kMaxFieldBytes || std::find(known.begin(), known.end(), key) != known.end()) continue;
    const std::string lower = io::ascii_lower(key);
    for (const std::string_view field : known) {
      const std::size_t slack = field.size() > 6 ? 2 : (field.size() > 4 ? 1 : 0);
      if (lower.size() > field.size() + 2 || lower.size() + slack < field.size()) continue;
      const bool close =
          edit_distance(lower, field) <= slack || (lower.starts_with(field) && lower.substr(field.size()) == "_m");
      if (close && !object.find(field)) {
        object.fail(fmt::format("there is no field \"{}\"; write \"{}\"", io::printable(key), field));
      }
    }
  }
}

std::string one_line(const io::JsonField& field) {
  constexpr std::size_t kMaxTextBytes = 1000;
  return io::printable(field.text(kMaxTextBytes), kMaxTextBytes);
}

std::string name_from_json(const io::JsonField& field) {
  std::string name(io::trimmed(io::printable(field.text())));
  if (name.empty()) field.fail("is empty; give a name");
  return name;
}

bool is_corner_number(std::string_view text) {
  constexpr std::size_t kMaxNumberBytes = 4;
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto is_letter = [](char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); };
  return text.size() <= kMaxNumberBytes && digits > 0 && std::all_of(text.begin() + digits, text.end(), is_letter);
}

}  // namespace ortholap::course
