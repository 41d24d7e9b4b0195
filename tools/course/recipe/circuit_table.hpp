#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "geo/wpos.hpp"
#include "io/csv.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace ortholap::course_tool {

// A table of the reference data, read by its columns' names.
class CircuitTable {
 public:
  struct Row {
    const CircuitTable* table;
    std::size_t index;

    std::string text(std::string_view name) const { return std::string(table->csv_.text(index, table->column(name))); }
    double number(std::string_view name) const { return table->csv_.number(index, table->column(name)).value_or(0.0); }
    // From the columns PREFIXlat and PREFIXlng.
    geo::Wpos place(const std::string& prefix) const { return {number(prefix + "lat"), number(prefix + "lng")}; }
  };

  CircuitTable(const std::filesystem::path& file, std::vector<std::string> names)
      : names_(std::move(names)), csv_(io::decode_text(io::read_file(file, io::kMebibyte)), file.string(), columns()) {}

  std::vector<Row> rows() const {
    std::vector<Row> all;
    all.reserve(csv_.row_count());
    for (std::size_t i = 0; i < csv_.row_count(); ++i) all.push_back({this, i});
    return all;
  }
  std::vector<Row> rows_of(const std::string& id) const {
    std::vector<Row> found = rows();
    std::erase_if(found, [&](const Row& row) { return row.text("circuit") != id; });
    return found;
  }

 private:
  std::vector<io::CsvColumn> columns() const {
    std::vector<io::CsvColumn> wanted;
    wanted.reserve(names_.size());
    for (const std::string& name : names_) wanted.push_back({{name}});
    return wanted;
  }
  std::size_t column(std::string_view name) const {
    return std::find(names_.begin(), names_.end(), name) - names_.begin();
  }

  std::vector<std::string> names_;
  io::CsvTable csv_;
};

}  // namespace ortholap::course_tool
