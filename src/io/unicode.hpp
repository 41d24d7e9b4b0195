#pragma once

#include <optional>
#include <string>
#include <string_view>

// ICU does the work on a desktop, and the browser's own tables in a page.
namespace ortholap::io {

inline constexpr char32_t kReplacementCharacter = 0xfffd;

// Removes one character from the front of a text that is not empty. For invalid UTF-8: nothing, and the bad bytes go.
std::optional<char32_t> take_code_point(std::string_view& utf8);
void append_utf8(std::string& text, char32_t code);

// From UTF-8, UTF-16, UTF-32 or Windows-1252, without the byte order mark.
std::string to_utf8(std::string bytes);

// For comparing what people type: Unicode's NFKC case folding. "MONTRÉAL" equals "Montréal" however its É is
// composed, a no-break or ideographic space is a plain one, and invisible characters go.
std::string folded(std::string_view utf8);
// "Frère" gives "Frere", for a keyboard that has no è.
std::string without_accents(std::string_view utf8);

}  // namespace ortholap::io
