#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ortholap::io {

// A column to look for. A header cell matches a name when they are equal after dropping letter case, spaces,
// punctuation and a unit in brackets: "LAT (deg)" matches "lat". Earlier names are preferred.
struct CsvColumn {
  std::vector<std::string> names;
  bool required = true;
};

// The wanted columns of a table as people save it: any of , ; tab or | between cells, decimal commas, quotes, and
// title, comment, unit and blank rows. Columns are numbered in the order in which they were asked for.
class CsvTable {
 public:
  // `text` is what decode_text gives. Throws InputError when no row names all the required columns.
  CsvTable(std::string_view text, std::string file_name, const std::vector<CsvColumn>& columns);

  std::size_t row_count() const;
  bool has(std::size_t column) const;
  const std::string& header(std::size_t column) const;  // as written, with its unit
  std::string_view text(std::size_t row, std::size_t column) const;
  // Nothing for an empty cell. Throws InputError, with the line and the value, for anything else that is no number.
  std::optional<double> number(std::size_t row, std::size_t column) const;
  [[noreturn]] void fail(std::size_t row, std::size_t column, std::string_view cause_and_remedy) const;
};

}  // namespace ortholap::io
