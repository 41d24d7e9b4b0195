#include "io/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::io {
namespace {

using Cells = std::vector<std::string>;
using Positions = std::vector<std::size_t>;  // of each wanted column among the cells

constexpr std::size_t kAbsent = std::string_view::npos;
constexpr int kMaxLinesBeforeHeader = 2000;
constexpr std::size_t kMaxBytesBeforeHeader = std::size_t{1} << 20U;
constexpr std::size_t kMaxCells = 10'000;  // in a row; loggers write a few hundred channels
constexpr std::size_t kMaxUnitRows = 8;

bool is_csv_digit(char c) { return c >= '0' && c <= '9'; }
bool has_digit(std::string_view cell) { return std::any_of(cell.begin(), cell.end(), is_csv_digit); }

std::string_view take_csv_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

// Takes a quoted cell's content. A quote that never closes is ordinary text, and stays.
void take_quoted(std::string_view& text, std::string& cell) {
  constexpr std::size_t kMaxQuotedBytes = 1U << 16U;
  const std::string_view reach = text.substr(0, kMaxQuotedBytes);
  for (std::size_t from = 1, quote = 0; (quote = reach.find('"', from)) != kAbsent; from = quote + 2) {
    cell += reach.substr(from, quote - from);
    if (!text.substr(quote + 1).starts_with('"')) {
      text.remove_prefix(quote + 1);
      return;
    }
    cell += '"';
  }
  cell.clear();
}

// Takes one row, which quotes may carry over several lines.
void take_row(std::string_view& text, char delimiter, Cells& cells) {
  cells.clear();
  for (bool more = true; more;) {
    if (cells.size() == kMaxCells) {
      take_csv_line(text);
      return;
    }
    while (text.starts_with(' ')) text.remove_prefix(1);
    std::string& cell = cells.emplace_back();
    if (text.starts_with('"')) take_quoted(text, cell);
    const std::string_view::const_iterator end =
        std::find_if(text.begin(), text.end(), [=](char c) { return c == delimiter || c == '\n'; });
    cell.append(text.begin(), end);
    if (const std::string_view bare = trimmed(cell); bare.size() != cell.size()) cell = std::string(bare);
    more = end != text.end() && *end == delimiter;
    text.remove_prefix(std::min<std::size_t>(text.size(), end - text.begin() + 1));
  }
}

std::string column_key(std::string_view header) {
  std::string key;
  int brackets = 0;
  for (const char c : ascii_lower(header)) {
    if ((c == '(' || c == '[') && !key.empty()) ++brackets;
    if ((c == ')' || c == ']') && brackets > 0) --brackets;
    const bool letter = (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
    if (brackets == 0 && (letter || is_csv_digit(c))) key += c;
  }
  for (const std::string_view sign : {"°", "\u00a0", "\u200b", "\ufeff"}) {
    for (std::size_t at = 0; (at = key.find(sign, at)) != kAbsent;) key.erase(at, sign.size());
  }
  return key;
}

std::vector<CsvColumn> with_names_as_keys(std::vector<CsvColumn> columns) {
  for (CsvColumn& column : columns) {
    for (std::string& name : column.names) name = column_key(name);
  }
  return columns;
}

// Nothing when the row lacks a required column. The columns' names are keys.
std::optional<Positions> match_header(const Cells& cells, const std::vector<CsvColumn>& columns) {
  constexpr std::size_t kMaxHeaderBytes = 200;
  std::map<std::string, std::size_t> first_with_key;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!cells[i].empty() && cells[i].size() <= kMaxHeaderBytes) first_with_key.emplace(column_key(cells[i]), i);
  }
  Positions positions;
  for (const CsvColumn& column : columns) {
    std::size_t position = kAbsent;
    for (auto name = column.names.begin(); name != column.names.end() && position == kAbsent; ++name) {
      if (const auto found = first_with_key.find(*name); found != first_with_key.end()) position = found->second;
    }
    if (position == kAbsent && column.required) return std::nullopt;
    positions.push_back(position);
  }
  if (std::all_of(positions.begin(), positions.end(), [](std::size_t at) { return at == kAbsent; }))
    return std::nullopt;
  return positions;
}

struct HeaderRow {
  std::string_view text;  // from the header on
  int line = 0;
  char delimiter = ',';
};

bool is_comment(std::string_view row) {
  while (row.starts_with(' ') || row.starts_with('"')) row.remove_prefix(1);
  for (const std::string_view spreadsheet_error :
       {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}) {
    if (row.starts_with(spreadsheet_error)) return false;
  }
  return row.starts_with('#') || row.starts_with("//");
}

// Some programs write the header as a comment, but a plain one that follows wins.
std::optional<HeaderRow> find_header(std::string_view text, std::string_view delimiters,
                                     const std::vector<CsvColumn>& columns) {
  std::optional<HeaderRow> found;
  Cells cells;
  std::size_t bytes_read = 0;  // with each delimiter, and again from each line where quotes carry a row on
  for (int line = 1; line <= kMaxLinesBeforeHeader && !text.empty(); ++line) {
    if (bytes_read > kMaxBytesBeforeHeader * delimiters.size()) break;
    const std::string_view from_here = text;
    const std::string_view row = take_csv_line(text);
    for (const char delimiter : delimiters) {
      std::string_view rest = from_here;
      take_row(rest, delimiter, cells);
      bytes_read += from_here.size() - rest.size();
      if (!match_header(cells, columns)) continue;
      found = HeaderRow{from_here, line, delimiter};
      if (!is_comment(row)) return found;
    }
    if (found && !row.empty() && is_csv_digit(row.front())) break;
  }
  return found;
}

std::string_view cell_at(const Cells& cells, std::size_t position) {
  return position < cells.size() ? std::string_view(cells[position]) : std::string_view();
}

// False for blank rows, notes, and repeated headers and units.
bool holds_data(const Cells& cells, const Positions& positions, const std::vector<CsvColumn>& columns) {
  const auto filled = std::count_if(cells.begin(), cells.end(), [](const std::string& cell) { return !cell.empty(); });
  if (filled == 1 && !cells[0].empty() && !is_csv_digit(cells[0][0]) && !parse_number(cells[0])) return false;
  const bool any_required = std::any_of(columns.begin(), columns.end(), [](const CsvColumn& c) { return c.required; });
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (any_required && !columns[column].required) continue;
    const std::string_view cell = cell_at(cells, positions[column]);
    if (has_digit(cell)) return true;
    const std::string word = column_key(cell);
    if (word == "nan" || word == "inf" || word == "infinity") return true;  // a bad value, to be reported
  }
  return false;
}

// With commas between cells too, "34,84,136,54" would be read as 34 and 84.
bool split_at_decimal_commas(const Cells& cells, std::size_t header_size) {
  return cells.size() > header_size && !cells.back().empty() &&
         std::none_of(cells.begin(), cells.end(), [](const std::string& cell) { return cell.find('.') != kAbsent; });
}

// Without what spreadsheets add: marks that force text, typographic minus signs, and spaces between thousands.
std::string bare_number(std::string_view cell) {
  if (cell.starts_with("=\"") && cell.ends_with('"')) cell = cell.substr(2, cell.size() - 3);
  if (cell.starts_with('\'')) cell.remove_prefix(1);
  std::string number(cell);
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSwaps{
      {{"\u2212", "-"}, {"\u2013", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2019", "'"}}};
  for (const auto& [from, to] : kSwaps) {
    for (std::size_t at = 0; (at = number.find(from, at)) != kAbsent;) number.replace(at, from.size(), to);
  }
  return std::string(trimmed(number));
}

std::optional<double> read_csv_number(std::string_view cell, char decimal_mark) {
  constexpr std::size_t kMaxNumberBytes = 100;
  if (cell.size() > kMaxNumberBytes) return std::nullopt;
  if (decimal_mark == '.' || cell.find('.') == kAbsent) {
    if (const auto plain = parse_number(cell)) return plain;
  }
  const std::string written = bare_number(cell);
  std::string number;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const char c = written[i];
    const bool mark = c == '.' || c == ',';
    const std::size_t digits_after = std::min(written.find_first_not_of("0123456789", i + 1), written.size()) - i - 1;
    const bool groups = c != decimal_mark && (mark || c == ' ' || c == '\'') && digits_after == 3 && i > 0 &&
                        is_csv_digit(written[i - 1]) && number.find('.') == kAbsent;
    if (!groups) number += mark ? '.' : c;
  }
  return parse_number(number);
}

}  // namespace

CsvTable::CsvTable(std::string_view text, std::string file_name, const std::vector<CsvColumn>& columns)
    : file_name_(std::move(file_name)) {
  const std::vector<CsvColumn> keyed = with_names_as_keys(columns);
  // Spaces come last, because a title could then pass for a header.
  auto header = find_header(text, "\t;,|", keyed);
  if (!header) header = find_header(text, " ", keyed);
  if (!header) {
    std::vector<std::string> wanted;
    for (const CsvColumn& column : columns) {
      if (column.required) wanted.push_back(column.names.front());
    }
    throw InputError(fmt::format(
        "{}: no row names the columns {}; put a header row with those names above the data, and save as UTF-8",
        file_name_, fmt::join(wanted, " and ")));
  }
  delimiter_ = header->delimiter;
  read_rows(header->text, header->line, keyed);
  drop_unit_rows(columns);
  decimal_mark_ = find_decimal_mark();
}

void CsvTable::read_rows(std::string_view text, int line, const std::vector<CsvColumn>& columns) {
  Cells cells;
  Positions positions;
  std::size_t header_size = 0;
  while (!text.empty()) {
    const int row_line = line;
    const std::string_view before = text;
    const bool comment = !positions.empty() && is_comment(text);
    if (comment) {
      take_csv_line(text);
    } else {
      take_row(text, delimiter_, cells);
    }
    line += static_cast<int>(std::count(before.begin(), before.end() - text.size(), '\n'));
    if (comment) continue;

    if (positions.empty()) {
      if (delimiter_ == ' ' && cells.front() == "#") cells.erase(cells.begin());
      positions = match_header(cells, columns).value();
      header_size = cells.size();
      for (const std::size_t position : positions) headers_.emplace_back(cell_at(cells, position));
    } else if (holds_data(cells, positions, columns)) {
      if (delimiter_ == ',' && split_at_decimal_commas(cells, header_size)) {
        throw InputError(
            fmt::format("{}: line {}: {} cells under a header of {}; with decimal commas, put semicolons between cells",
                        file_name_, row_line, cells.size(), header_size));
      }
      for (const std::size_t position : positions) {
        cells_ += cell_at(cells, position);
        cell_ends_.push_back(cells_.size());
      }
      lines_.push_back(row_line);
    }
  }
}

// Rows of units and sources may hold digits too: "m/s2", "100: gps".
void CsvTable::drop_unit_rows(const std::vector<CsvColumn>& columns) {
  for (std::size_t row = 0; row < std::min(row_count(), kMaxUnitRows); ++row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (columns[column].required && read_csv_number(text(row, column), '.')) {
        first_row_ = row;
        return;
      }
    }
  }
}

// "1,234" may be either, so the first number that can be read in only one way settles it for the table.
char CsvTable::find_decimal_mark() const {
  char guess = '.';
  for (std::size_t row = 0; row < row_count(); ++row) {
    for (std::size_t column = 0; column < headers_.size(); ++column) {
      const std::string_view cell = text(row, column);
      const std::size_t last = cell.find_last_of(".,");
      if (last == kAbsent || !read_csv_number(cell, cell[last])) continue;
      const bool might_group = cell.size() - last == 4 && cell.find_first_of(".,") == last && !cell.starts_with('0');
      if (!might_group) return cell[last];
      if (delimiter_ != ',') guess = cell[last];
    }
  }
  return guess;
}

std::size_t CsvTable::row_count() const { return lines_.size() - first_row_; }

bool CsvTable::has(std::size_t column) const { return !headers_[column].empty(); }

const std::string& CsvTable::header(std::size_t column) const { return headers_[column]; }

std::string_view CsvTable::text(std::size_t row, std::size_t column) const {
  const std::size_t cell = (first_row_ + row) * headers_.size() + column;
  const std::size_t start = cell == 0 ? 0 : cell_ends_[cell - 1];
  return std::string_view(cells_).substr(start, cell_ends_[cell] - start);
}

std::optional<double> CsvTable::number(std::size_t row, std::size_t column) const {
  const std::string_view cell = text(row, column);
  if (cell.empty()) return std::nullopt;
  const auto value = read_csv_number(cell, decimal_mark_);
  if (!value) fail(row, column, "is not a finite number; mend it or delete the row");
  return value;
}

void CsvTable::fail(std::size_t row, std::size_t column, std::string_view cause_and_remedy) const {
  constexpr std::size_t kShownBytes = 40;
  throw InputError(fmt::format("{}: line {}, column {}: \"{}\" {}", file_name_, lines_[first_row_ + row],
                               printable(headers_[column], kShownBytes), printable(text(row, column), kShownBytes),
                               cause_and_remedy));
}

}  // namespace ortholap::io
