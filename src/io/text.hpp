#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ortholap::io {

// Text as people save it (UTF-8, UTF-16 or UTF-32 with or without a BOM, or Windows-1252; any line ends) as valid
// UTF-8 with "\n" line ends.
std::string decode_text(std::string bytes);

// Valid UTF-8 with no control characters, cut to `max_bytes`: a stranger's text made fit for a terminal or the screen.
std::string printable(std::string_view text, std::size_t max_bytes = 200);

std::string_view trimmed(std::string_view text);
std::string ascii_lower(std::string_view text);

// A finite number with a decimal point, whatever the locale. Space round it and a leading + are allowed.
std::optional<double> parse_number(std::string_view text);

// Any name as one harmless part of a path. Different names never share a result, even where letter case is ignored.
// Lower-case letters, digits, - and _ stay as they are.
std::string safe_file_name(std::string_view name);

// "1:26.983", or "26.983" under a minute.
std::string format_lap_time(double seconds);

}  // namespace ortholap::io
