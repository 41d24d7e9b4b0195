#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ortholap::io {

inline constexpr char32_t kReplacementCharacter = 0xfffd;

// Removes one character from the front of a text that is not empty. For invalid UTF-8: nothing, and one byte goes.
std::optional<char32_t> take_code_point(std::string_view& utf8);
void append_utf8(std::string& text, char32_t code);

// Tells the encoding by the BOM, or else by where the zero bytes lie. Bytes that are not UTF-8 count as Windows-1252.
std::string to_utf8(std::string bytes);

}  // namespace ortholap::io
