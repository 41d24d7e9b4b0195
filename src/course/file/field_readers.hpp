#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "course/course.hpp"
#include "io/json.hpp"

// What the parts of the course file's reader share.
namespace ortholap::course {

inline constexpr std::size_t kMaxListItems = 100;  // aliases, sectors, stretches, bridges, zones and poles
inline constexpr std::size_t kMaxCorners = 1000;

// Other fields are left for other programs, but one that is nearly ours is a slip that would pass unnoticed.
void refuse_misspelt_fields(const io::JsonField& object, std::initializer_list<std::string_view> known);
std::string one_line(const io::JsonField& field);
std::string name_from_json(const io::JsonField& field);
bool is_corner_number(std::string_view text);  // "6" or "12A"

// Heights, corners, zones, the pit lane, poles and the like. The centreline must have been read.
void read_details(const io::JsonField& object, int version, Course& course);

}  // namespace ortholap::course
