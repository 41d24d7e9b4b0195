// Tables from lap timers and spreadsheets.

#include <algorithm>
#include <cmath>

#include "course/formats/readers.hpp"
#include "course/names.hpp"
#include "geo/units.hpp"
#include "io/csv.hpp"
#include "io/text.hpp"

namespace ortholap::course {
namespace {

enum LogColumn : std::size_t {
  kLatColumn,
  kLngColumn,
  kTimeColumn,
  kHeightColumn,
  kLapColumn,
  kNorthColumn,
  kEastColumn
};

// Loggers put the source before a name and the unit after it. A bare "Lat" comes last, since it may be a lateral g.
std::vector<std::string> spellings(std::initializer_list<std::string> names) {
  std::vector<std::string> all{*names.begin()};
  for (const std::string& name : names) {
    for (const char* source : {"gps ", "position ", "pos ", "gnss ", "location ", "decimal ", ""}) {
      for (const char* unit : {"", " deg", " degrees", " dd", " wgs84", " rad", " n/s", " e/w"})
        all.push_back(source + name + unit);
    }
  }
  return all;
}

std::vector<io::CsvColumn> log_columns() {
  return {{spellings({"latitude", "lat", "latitud", "latitudine", "breite", "breitengrad", "緯度", "纬度", "широта",
                      "Широта"})},
          {spellings({"longitude", "lon", "lng", "long", "longitud", "longitudine", "länge", "längengrad", "経度",
                      "经度", "долгота", "Долгота"})},
          {{"timestamp", "utc time", "time", "time s", "time ms", "elapsed time", "session time", "gps time",
            "datetime", "utc", "t"},
           false},
          {{"altitude", "altitude m", "gps altitude", "elevation", "ele", "alt", "height"}, false},
          {{"lap", "lap number", "lap no", "lap index"}, false},
          {{"n/s", "lat dir", "lat hemisphere", "latitude hemisphere", "gps latitude ref"}, false},
          {{"e/w", "lon dir", "lon hemisphere", "longitude hemisphere", "gps longitude ref"}, false}};
}

// "34.8431 N", "W 80,24" or 34°50'35.2"N.
std::optional<double> spelt_degrees(std::string_view cell, char positive, char negative) {
  std::vector<double> parts;
  std::string digits;
  double sign = cell.starts_with("−") || cell.starts_with("–") ? -1.0 : 1.0;
  bool marked = false;
  for (const char c : io::ascii_lower(cell.substr(0, 60)) + ' ') {
    if ((c >= '0' && c <= '9') || c == '.' || c == ',') {
      digits += c == ',' ? '.' : c;
      continue;
    }
    if (!digits.empty()) parts.push_back(io::parse_number(digits).value_or(-1.0));
    digits.clear();
    if (c == negative || (c == '-' && parts.empty())) sign = -1.0;
    const bool hemisphere = c == positive || c == negative;
    if (!hemisphere && c >= 'a' && c <= 'z') return std::nullopt;
    marked = marked || hemisphere || c == '\xb0' || c == '\xba';  // the last byte of ° and of º
  }
  if (!marked || parts.empty() || parts.size() > 3) return std::nullopt;
  double degrees = 0.0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] < 0.0 || (i > 0 && parts[i] >= 60.0)) return std::nullopt;
    degrees += parts[i] / std::pow(60.0, static_cast<double>(i));
  }
  return sign * degrees;
}

bool is_spelt_out(std::string_view cell) {
  const auto is_hemisphere = [](char c) { return std::string_view("NSEWnsew").find(c) != std::string_view::npos; };
  return !cell.empty() && (is_hemisphere(cell.front()) || is_hemisphere(cell.back()) ||
                           cell.find_first_of("\xb0\xba") != std::string_view::npos);
}

class CsvLog {
 public:
  CsvLog(std::string_view text, const std::string& file_name) : table_(text, file_name, log_columns()) {}

  void read(Survey& survey) const {
    Trace trace{.logged = table_.has(kTimeColumn)};
    const double metres_in_unit =
        header_says(kHeightColumn, "ft") || header_says(kHeightColumn, "feet") ? geo::kMetresPerFoot : 1.0;
    const double degrees_in_unit =
        header_says(kLatColumn, "rad") && !header_says(kLatColumn, "grad") ? geo::rad_to_deg(1.0) : 1.0;
    const bool backwards = runs_backwards();
    std::optional<double> last_lap;
    for (std::size_t i = 0; i < table_.row_count(); ++i) {
      const std::size_t row = backwards ? table_.row_count() - 1 - i : i;
      const auto lat_deg = degrees(row, kLatColumn, degrees_in_unit);
      const auto lng_deg = degrees(row, kLngColumn, degrees_in_unit);
      if (!lat_deg || !lng_deg) continue;
      const auto height = loose_number(row, kHeightColumn);
      add_fix(trace, {*lat_deg, *lng_deg}, height ? std::optional(*height * metres_in_unit) : std::nullopt);
      // The timer counts a lap as the car crosses the line.
      const auto lap = loose_number(row, kLapColumn);
      if (lap && last_lap && *lap == *last_lap + 1.0 && !trace.points.empty())
        survey.marks = {{MarkKind::finish, trace.points.back()}};
      last_lap = lap;
    }
    add_line(survey, std::move(trace), {});
  }

 private:
  bool header_says(std::size_t column, std::string_view unit) const {
    return io::ascii_lower(table_.header(column)).find(unit) != std::string::npos;
  }

  std::optional<double> degrees(std::size_t row, std::size_t column, double degrees_in_unit) const {
    const bool is_lat = column == kLatColumn;
    const std::string_view cell = table_.text(row, column);
    std::optional<double> value =
        is_spelt_out(cell) ? spelt_degrees(cell, is_lat ? 'n' : 'e', is_lat ? 's' : 'w') : std::nullopt;
    if (!value) value = table_.number(row, column);
    if (!value) return std::nullopt;
    const std::string side = io::ascii_lower(table_.text(row, is_lat ? kNorthColumn : kEastColumn));
    if (side.starts_with(is_lat ? 's' : 'w')) value = -std::abs(*value);
    if (std::abs(*value * degrees_in_unit) > (is_lat ? geo::kMaxLatitudeDeg : 180.0)) {
      table_.fail(row, column,
                  is_lat ? "is no latitude; give degrees from -85 to 85, and check that the columns are not swapped"
                         : "is no longitude; give degrees from -180 to 180");
    }
    return *value * degrees_in_unit;
  }

  // For columns that the track does not depend on, where a bad cell is no reason to stop.
  std::optional<double> loose_number(std::size_t row, std::size_t column) const {
    std::string cell(table_.text(row, column));
    std::replace(cell.begin(), cell.end(), ',', '.');
    return io::parse_number(cell);
  }

  // Newest first. Clock times and dates sort as text.
  bool runs_backwards() const {
    std::size_t earlier = 0;
    std::size_t later = 0;
    for (std::size_t row = 1; row < table_.row_count(); ++row) {
      const auto now = loose_number(row, kTimeColumn);
      const auto before = loose_number(row - 1, kTimeColumn);
      const double step =
          now && before ? *now - *before : table_.text(row, kTimeColumn).compare(table_.text(row - 1, kTimeColumn));
      earlier += step < 0.0 ? 1 : 0;
      later += step > 0.0 ? 1 : 0;
    }
    return earlier > 4 * later;
  }

  io::CsvTable table_;
};

// From a preamble such as: Track name,"Tianma"
std::string stated_track_name(std::string_view text) {
  constexpr int kPreambleLines = 30;
  for (int line = 0; line < kPreambleLines && !text.empty(); ++line) {
    std::string row(text.substr(0, std::min<std::size_t>(text.find('\n'), 300)));
    text.remove_prefix(std::min(text.size() - 1, text.find('\n')) + 1);
    std::erase(row, '"');
    constexpr std::string_view kSeparators = ",;\t|:";
    const std::size_t split = std::min(row.find_first_of(kSeparators), row.size());
    const std::string key = name_key(row.substr(0, split));
    if (split == row.size() || (key != "trackname" && key != "track" && key != "venue" && key != "circuit")) continue;
    row.erase(row.find_last_not_of(kSeparators) + 1);
    const std::string_view name = std::string_view(row).substr(std::min(split + 1, row.size()));
    if (name.find(row[std::min(split, row.size() - 1)]) == std::string_view::npos)
      return io::printable(io::trimmed(name));
  }
  return {};
}

}  // namespace

void read_csv_log(std::string_view text, Survey& survey) {
  survey.format = "CSV";
  survey.name = stated_track_name(text);
  CsvLog(text, survey.file_name).read(survey);
}

}  // namespace ortholap::course
