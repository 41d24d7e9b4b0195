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

// The wanted columns of a table as people save it: any of , ; | tab or spaces between cells, decimal commas, quotes,
// and title, comment, unit and blank rows. Columns are numbered in the order in which they were asked for.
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

 private:
  void read_rows(std::string_view text, int line, const std::vector<CsvColumn>& columns);
  void drop_unit_rows(const std::vector<CsvColumn>& columns);
  char find_decimal_mark() const;

  std::string file_name_;
  char delimiter_ = ',';
  char decimal_mark_ = '.';
  std::vector<std::string> headers_;    // empty for a column that is absent
  std::string cells_;                   // the wanted cells, end to end
  std::vector<std::size_t> cell_ends_;  // row by row
  std::vector<int> lines_;              // of each row, from 1
  std::size_t first_row_ = 0;           // those before it hold units
};

}  // namespace ortholap::io
