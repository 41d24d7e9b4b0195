// Racelogic's VBOX text format: sections in brackets, and places in minutes of arc with west positive.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "course/formats/readers.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::course {
namespace {

using Words = std::vector<std::string_view>;

void split_words(std::string_view line, Words& words) {
  constexpr std::size_t kMaxWords = 1000;
  words.clear();
  while (!(line = io::trimmed(line)).empty() && words.size() < kMaxWords) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
    line.remove_prefix(words.back().size());
  }
}

std::optional<double> vbo_number(std::string_view word) {
  std::string number(word);
  std::replace(number.begin(), number.end(), ',', '.');
  return io::parse_number(number);
}

geo::Wpos from_minutes(double north, double west) { return {north / 60.0, -west / 60.0}; }

class VboReader {
 public:
  explicit VboReader(Survey& survey) : survey_(survey) {}

  void read(std::string_view text) {
    std::string section;
    while (!text.empty()) {
      const std::string_view line = io::trimmed(text.substr(0, text.find('\n')));
      text.remove_prefix(std::min(text.size() - 1, text.find('\n')) + 1);
      ++line_number_;
      if (line.starts_with('[')) {
        section = io::ascii_lower(line);
      } else if (!line.empty()) {
        split_words(line, words_);
        read_line(section, line, io::trimmed(text).empty());
      }
    }
    if (trace_.points.empty()) return;
    for (const TimingRow& row : timing_rows_) add_mark(row);
    add_line(survey_, std::move(trace_), {});
  }

 private:
  struct TimingRow {
    MarkKind kind;
    double first;
    double second;
  };

  [[noreturn]] void fail(std::string_view cause_and_remedy) const {
    throw io::InputError(fmt::format("{}: line {}: {}", survey_.file_name, line_number_, cause_and_remedy));
  }

  void read_line(const std::string& section, std::string_view line, bool is_last) {
    if (section == "[data]") {
      read_fix(is_last);
    } else if (section == "[header]") {
      header_.push_back(io::ascii_lower(words_[0]));
    } else if (section == "[column names]") {
      for (const std::string_view word : words_) columns_.push_back(io::ascii_lower(word));
    } else if (section == "[laptiming]") {
      read_timing();
    } else if (const std::string key = io::ascii_lower(words_[0]); key.starts_with("venue") || key == "circuit") {
      const std::string_view rest = io::trimmed(line.substr(words_[0].size()));
      survey_.name = io::printable(io::trimmed(rest.substr(rest.starts_with(':') ? 1 : 0)));
    }
  }

  std::optional<std::size_t> column(std::initializer_list<std::string_view> names) const {
    const std::vector<std::string>& all = columns_.empty() ? header_ : columns_;
    const auto found = std::find_first_of(all.begin(), all.end(), names.begin(), names.end());
    return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
  }

  void read_fix(bool is_last) {
    if (!lat_column_) {
      lat_column_ = column({"lat", "latitude"});
      lng_column_ = column({"long", "lng", "lon", "longitude"});
      height_column_ = column({"height", "alt", "altitude"});
    }
    if (!lat_column_ || !lng_column_) fail("[column names] has no lat and long; log the position too");
    if (is_last && words_.size() < columns_.size()) return;  // the logger lost power in the middle of a row
    const auto number = [&](std::size_t at) { return at < words_.size() ? vbo_number(words_[at]) : std::nullopt; };
    const auto north = number(*lat_column_);
    const auto west = number(*lng_column_);
    if (!north || !west || !geo::is_on_map(from_minutes(*north, *west))) {
      fail("lat and long are not minutes of arc on the map; mend the row or delete it");
    }
    add_fix(trace_, from_minutes(*north, *west), height_column_ ? number(*height_column_) : std::nullopt);
  }

  // Two places follow the word. Some programs put them at the ends of the line, and others along the road from it.
  void read_timing() {
    const std::string word = io::ascii_lower(words_[0]);
    const auto first = words_.size() > 2 ? vbo_number(words_[1]) : std::nullopt;
    const auto second = words_.size() > 2 ? vbo_number(words_[2]) : std::nullopt;
    if (!first || !second) return;
    const MarkKind kind = word == "start" ? MarkKind::start : (word == "finish" ? MarkKind::finish : MarkKind::sector);
    timing_rows_.push_back({kind, *first, *second});
  }

  // Racelogic writes the longitude first here, and RaceBox the latitude. The log itself tells which.
  void add_mark(const TimingRow& row) {
    const geo::Wpos on_track = trace_.points[trace_.points.size() / 2];
    const auto stray = [&](geo::Wpos place) {
      return std::hypot(place.lat_deg - on_track.lat_deg, place.lng_deg - on_track.lng_deg);
    };
    const geo::Wpos a = from_minutes(row.first, row.second);
    const geo::Wpos b = from_minutes(row.second, row.first);
    const geo::Wpos place = stray(a) < stray(b) ? a : b;
    if (geo::is_on_map(place)) survey_.marks.push_back({row.kind, place});
  }

  Survey& survey_;
  Trace trace_{.logged = true};
  Words words_;
  int line_number_ = 0;
  std::vector<std::string> header_;
  std::vector<std::string> columns_;
  std::optional<std::size_t> lat_column_;
  std::optional<std::size_t> lng_column_;
  std::optional<std::size_t> height_column_;
  std::vector<TimingRow> timing_rows_;
};

}  // namespace

void read_vbo(std::string_view text, Survey& survey) {
  survey.format = "VBOX log";
  VboReader(survey).read(text);
}

}  // namespace ortholap::course
