#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "logs/laps.hpp"
#include "logs/laps/gates.hpp"
#include "logs/laps/own_lines.hpp"
#include "logs/laps/rhythm.hpp"
#include "logs/series.hpp"

namespace ortholap::logs {
namespace {

constexpr double kOtherLengthShare = 0.08;  // laps of one layout differ by less
constexpr double kLeastPieceS = 1.0;        // a shorter remnant at an end of the log is not listed

class LapCutter {
 public:
  LapCutter(const Log& log, const CourseLines& course) : log_(log), course_(course) {}

  Session cut() && {
    const OwnLines own = own_lines(log_);
    const bool has_positions = !log_.position_m.empty();
    const bool done = cut_at_marks(own) || cut_at_own_lines(own) || (has_positions && cut_one_lap()) ||
                      cut_at_course_lines() || (has_positions && cut_where_it_repeats());
    if (!done && has_positions) {
      session_.laps = {{0.0, log_.duration_s(), LapKind::part}};
      note("It does not go round a whole lap.");
    } else if (!done) {
      cut_by_distance();
    }
    add_splits(own.splits);
    return std::move(session_);
  }

 private:
  void note(std::string_view sentence) { session_.notes.emplace_back(sentence); }
  double length_m(const LoggedLap& lap) const {
    return distance_at_m(log_, lap.to_s) - distance_at_m(log_, lap.from_s);
  }
  double total_m() const { return log_.distance_m.back(); }

  bool cut_at_own_lines(const OwnLines& own) {
    if (!own.finish) return false;
    if (own.start && cut_stage(*own.start, *own.finish)) {
      note("Runs are timed from the logger's own start to its finish.");
      return true;
    }
    std::vector<double> times_s = crossings_s(log_, *own.finish);
    if (times_s.empty() || (times_s.size() == 1 && goes_round_without(*own.finish))) return false;
    take_exact_marks(times_s);
    cut_circuit(times_s, own.finish);
    note(own.stated ? "Laps are timed at the line that the file states."
                    : "Laps are timed where the logger counted them.");
    return true;
  }

  // The line may be that of another layout, or a mark in the paddock.
  bool goes_round_without(const TimingGate& line) {
    const std::optional<TimingGate> gate = busiest_gate(log_);
    if (!gate || crossings_s(log_, *gate).size() < crossings_s(log_, line).size() + 2) return false;
    note("Its laps do not cross its own line, which is ignored.");
    return true;
  }

  // A beacon is the logger's own time, so it stands in for the crossing that it belongs to.
  void take_exact_marks(std::vector<double>& times_s) const {
    constexpr double kSameCrossingS = 0.5;
    for (const LapMark& mark : log_.lap_marks) {
      const auto near = std::lower_bound(times_s.begin(), times_s.end(), mark.time_s - kSameCrossingS);
      if (mark.slack_s == 0.0 && near != times_s.end() && *near < mark.time_s + kSameCrossingS) *near = mark.time_s;
    }
  }

  // With no positions to go by, or rough ones that show the marks to lie at one place.
  bool cut_at_marks(const OwnLines& own) {
    const bool marks_are_better = log_.fix_interval_s > kRoughFixIntervalS && own.finish && !own.stated;
    if (log_.lap_marks.empty() || (!log_.position_m.empty() && !marks_are_better)) return false;
    std::vector<double> times_s;
    times_s.reserve(log_.lap_marks.size());
    for (const LapMark& mark : log_.lap_marks) times_s.push_back(mark.time_s);
    cut_circuit(times_s, std::nullopt);
    for (LoggedLap& lap : session_.laps) {
      const auto mark = std::lower_bound(times_s.begin(), times_s.end(), lap.from_s) - times_s.begin();
      const bool untimed =
          mark < std::ssize(times_s) && times_s[mark] == lap.from_s && !log_.lap_marks[mark].starts_lap;
      if (untimed) lap.kind = LapKind::in;
    }
    note("Laps are timed where the logger counted them.");
    return true;
  }

  bool cut_at_course_lines() {
    if (!course_.finish || !log_.origin) return false;
    if (course_.start) return cut_stage(*course_.start, *course_.finish);
    const std::vector<double> times_s = crossings_s(log_, *course_.finish);
    if (times_s.empty()) return false;
    cut_circuit(times_s, course_.finish);
    note("Laps are timed at the course's finish line.");
    return true;
  }

  bool cut_where_it_repeats() {
    const std::optional<TimingGate> gate = busiest_gate(log_);
    if (!gate) return false;
    cut_circuit(crossings_s(log_, *gate), gate);
    note(gate->pose.position == log_.position_m.front()
             ? "It states no line, so laps are timed at the place where it starts."
             : "It states no line, so laps are timed at a fast place that they all pass.");
    return true;
  }

  // A file that someone has cut at the line: one lap of telemetry, or a session from line to line.
  bool cut_one_lap() {
    if (total_m() < kShortestLapM / 2.0) return false;
    if (!starts_at_speed(log_)) return cut_standing_start();
    const TimingGate gate = gate_at(log_, 0.0);
    const std::vector<double> times_s = crossings_s(log_, gate);
    const bool trusts_fixes = log_.origin && log_.fix_interval_s <= kRoughFixIntervalS;
    if (trusts_fixes) {
      const bool ends_at_line = times_s.size() > 1 && times_s.back() > log_.duration_s() - 0.3;
      if (!ends_at_line ||
          (times_s.size() > 2 && course_.finish && crossings_s(log_, *course_.finish).size() >= times_s.size()))
        return false;
      cut_circuit(times_s, gate);
      return true;
    }
    const bool goes_on = times_s.size() > 1 && distance_at_m(log_, times_s[1]) < (1.0 - 0.03) * total_m();
    if (goes_on || !closes_roughly(times_s.size() > 1)) return false;
    session_.laps = {{0.0, log_.duration_s()}};
    session_.finish = gate;
    return true;
  }

  // Positions that lag or stall leave a gap too, but then their path is shorter than the distance by as much.
  // Those that catch up overshoot, and their path is longer.
  bool closes_roughly(bool overshoots) const {
    const std::vector<geo::Vec2>& points = log_.position_m;
    double path_m = 0.0;
    double held_m = 0.0;  // driven after the last fix
    for (std::size_t i = 1; i < points.size(); ++i) {
      path_m += geo::distance(points[i - 1], points[i]);
      held_m = points[i] == points[i - 1] ? held_m + log_.distance_m[i] - log_.distance_m[i - 1] : 0.0;
    }
    const double gap_m = geo::distance(log_.position_m.front(), log_.position_m.back());
    const double stalled_m = std::clamp(overshoots ? path_m - total_m() : total_m() - path_m, 0.0, 0.05 * total_m());
    const double unseen_m =
        log_.fix_interval_s > kRoughFixIntervalS ? log_.fix_interval_s * log_.speed_mps.back() : 0.0;
    return gap_m < std::max(15.0, 0.008 * total_m()) + std::max({stalled_m, unseen_m, held_m});
  }

  // The game's trace of a first lap, or a sprint logged from its launch to the flag. The grid is not on the line.
  bool cut_standing_start() {
    constexpr double kLaunchS = 2.0;
    constexpr double kFarthestGridM = 500.0;
    const bool launches = log_.speed_mps.front() < 1.0 && Between(log_.time_s, kLaunchS).held(log_.speed_mps) > 3.0;
    if (!launches || log_.speed_mps.back() < 5.0) return false;
    const TimingGate last = course_.finish && log_.origin ? *course_.finish : gate_at(log_, log_.duration_s());
    const std::vector<double> times_s = crossings_s(log_, last);
    if (times_s.empty() || times_s.back() != log_.duration_s()) return false;
    if (times_s.size() > 2 || (times_s.size() == 2 && distance_at_m(log_, times_s[0]) > kFarthestGridM)) return false;
    if (course_.length_m && total_m() < *course_.length_m * (1.0 - kOtherLengthShare) - kFarthestGridM / 2.0)
      return false;
    session_.laps = {{0.0, log_.duration_s(), LapKind::whole, course_.finish.has_value() || times_s.size() == 2}};
    session_.finish = last;
    session_.stage = course_.start.has_value();
    return true;
  }

  // Each run goes from the last crossing of the start before a finish.
  bool cut_stage(const TimingGate& start, const TimingGate& finish) {
    const std::vector<double> starts_s = crossings_s(log_, start);
    double free_from_s = -1e9;
    for (const double finish_s : crossings_s(log_, finish)) {
      const auto after = std::lower_bound(starts_s.begin(), starts_s.end(), finish_s);
      if (after == starts_s.begin() || after[-1] < free_from_s) continue;
      const LoggedLap run{after[-1], finish_s};
      if (length_m(run) < kShortestLapM) continue;
      add_piece({std::max(free_from_s, 0.0), run.from_s, LapKind::out});
      session_.laps.push_back(run);
      free_from_s = finish_s;
    }
    if (session_.laps.empty()) return false;
    add_piece({free_from_s, log_.duration_s(), LapKind::in});
    session_.stage = true;
    session_.start = start;
    session_.finish = finish;
    mark_odd_lengths();
    return true;
  }

  void add_piece(const LoggedLap& piece) {
    if (piece.time_s() >= kLeastPieceS) session_.laps.push_back(piece);
  }

  void cut_circuit(const std::vector<double>& times_s, const std::optional<TimingGate>& gate) {
    session_.finish = gate;
    const bool has_lap = times_s.size() > 1;
    add_piece({0.0, times_s.front(),
               is_off_the_pace(0.0, times_s.front(), times_s[has_lap ? 1 : 0]) ? LapKind::out : LapKind::part});
    for (std::size_t i = 1; i < times_s.size(); ++i) {
      const LoggedLap lap{times_s[i - 1], times_s[i], kind_by_stops(times_s[i - 1], times_s[i])};
      if (length_m(lap) > kShortestLapM / 2.0) session_.laps.push_back(lap);  // any other is a hole in the log
    }
    const bool comes_in =
        is_off_the_pace(log_.duration_s(), times_s.back(), times_s[times_s.size() - (has_lap ? 2 : 1)]);
    add_piece({times_s.back(), log_.duration_s(), comes_in ? LapKind::in : LapKind::part});
    if (session_.laps.empty()) session_.laps = {{0.0, log_.duration_s(), LapKind::part}};
    const std::optional<double> usual_m = mark_odd_lengths();
    if (gate) return;
    // Without a gate, only its length shows that a piece at an end runs from line to line.
    const double other_end_m =
        session_.laps.size() > 1 ? (length_m(session_.laps.front()) + length_m(session_.laps.back())) / 2.0 : 0.0;
    for (LoggedLap* piece : {&session_.laps.front(), &session_.laps.back()}) {
      const bool at_speed = (piece->from_s == 0.0 ? log_.speed_mps.front() : log_.speed_mps.back()) > 5.0;
      const bool at_an_end = (piece->from_s == 0.0 && times_s.front() > 0.0) || piece->from_s == times_s.back();
      if (at_an_end && at_speed && std::abs(length_m(*piece) / usual_m.value_or(other_end_m) - 1.0) < 0.005)
        piece->kind = LapKind::whole;
    }
  }

  // Whether the log's start or end is in the pits: far slower than the next lap is, as far from the line.
  bool is_off_the_pace(double end_s, double line_s, double next_line_s) const {
    const double lap_away_m =
        distance_at_m(log_, end_s) - distance_at_m(log_, line_s) + distance_at_m(log_, next_line_s);
    const double racing_mps = Between(log_.distance_m, lap_away_m).held(log_.speed_mps);
    return Between(log_.time_s, end_s).held(log_.speed_mps) < std::max(5.0, 0.55 * racing_mps);
  }

  // A lap with a long stop in it leads into the pits or out of them. A pause of the logger is a stop too.
  LapKind kind_by_stops(double from_s, double to_s) const {
    constexpr double kShortestStopS = 45.0;  // a spin, or a racing pit stop, is part of the lap's time
    const std::size_t first = Between(log_.time_s, from_s).before + 1;
    const std::size_t last = Between(log_.time_s, to_s).before;
    for (std::size_t i = first + 1, moved = first; i <= last; ++i) {
      if (log_.time_s[i] - log_.time_s[moved] > std::max(kShortestStopS, 3.0 * log_.fix_interval_s)) {
        const double middle_m = (log_.distance_m[first] + log_.distance_m[last]) / 2.0;
        return log_.distance_m[moved] < middle_m ? LapKind::out : LapKind::in;
      }
      if (log_.speed_mps[i] > 1.5) moved = i;
    }
    return LapKind::whole;
  }

  // A short cut, another layout, or two laps round a missed beacon. Gives a usual lap's length.
  std::optional<double> mark_odd_lengths() {
    std::vector<double> lengths_m;
    for (const LoggedLap& lap : session_.laps) {
      if (lap.complete()) lengths_m.push_back(length_m(lap));
    }
    if (lengths_m.empty()) return course_.length_m;
    std::sort(lengths_m.begin(), lengths_m.end());
    const auto backing = [&](double metres) {
      const bool fits_course = course_.length_m && std::abs(metres / *course_.length_m - 1.0) < kOtherLengthShare;
      return static_cast<double>(std::upper_bound(lengths_m.begin(), lengths_m.end(), metres * 1.04) -
                                 std::lower_bound(lengths_m.begin(), lengths_m.end(), metres * 0.96)) +
             (fits_course ? 1.5 : 0.0);
    };
    const double usual_m = *std::max_element(lengths_m.begin(), lengths_m.end(),
                                             [&](double a, double b) { return backing(a) < backing(b); });
    for (LoggedLap& lap : session_.laps) {
      if (lap.complete() && !(std::abs(length_m(lap) / usual_m - 1.0) <= kOtherLengthShare)) lap.kind = LapKind::part;
    }
    return usual_m;
  }

  void cut_by_distance() {
    constexpr double kShortestShare = 0.96;  // a racing line is up to 3% shorter than the road's middle
    const double laps = total_m() / course_.length_m.value_or(total_m());
    const bool one_lap = course_.length_m && laps <= 1.0 + kOtherLengthShare;
    const std::vector<double> starts_m = one_lap ? std::vector<double>() : repeats_at_m(log_, course_.length_m);
    if (starts_m.size() < 2) {
      const bool whole = !course_.length_m || (one_lap && laps >= kShortestShare);
      session_.laps = {{0.0, log_.duration_s(), whole ? LapKind::whole : LapKind::part, course_.length_m.has_value()}};
      if (!whole)
        note(fmt::format("It covers {:.0f} m, and a lap is {:.0f} m.", total_m(), course_.length_m.value_or(0.0)));
      return;
    }
    std::vector<double> times_s;
    times_s.reserve(starts_m.size());
    for (const double start_m : starts_m) times_s.push_back(time_at_s(log_, start_m));
    times_s.erase(std::unique(times_s.begin(), times_s.end()), times_s.end());
    cut_circuit(times_s, std::nullopt);
    note("It has no positions and no lap marks, so it is cut where its speeds repeat. The times are estimates.");
  }

  void add_splits(const std::vector<TimingGate>& splits) {
    const auto lap =
        std::find_if(session_.laps.begin(), session_.laps.end(), [](const LoggedLap& one) { return one.complete(); });
    if (lap == session_.laps.end()) return;
    std::vector<std::pair<double, TimingGate>> passed;
    for (const TimingGate& split : splits) {
      const std::vector<double> times_s = crossings_s(log_, split);
      const auto next = std::upper_bound(times_s.begin(), times_s.end(), lap->from_s + kLeastPieceS);
      if (next != times_s.end() && *next < lap->to_s - kLeastPieceS) passed.emplace_back(*next, split);
    }
    std::sort(passed.begin(), passed.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& one : passed) session_.splits.push_back(one.second);
  }

  const Log& log_;
  const CourseLines& course_;
  Session session_;
};

}  // namespace

Session cut_into_laps(const Log& log, const CourseLines& course) { return LapCutter(log, course).cut(); }

}  // namespace ortholap::logs
