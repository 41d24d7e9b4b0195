#include "course/import/route.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "course/import/laps.hpp"
#include "course/import/stitch.hpp"
#include "geo/quantile.hpp"

namespace ortholap::course {
namespace {

// Further from the middle of the file than this is a stray fix in a log, and a mistake in a drawing.
constexpr double kMaxReachM = 2.0 * kMaxLengthM;

std::vector<Vec2> local_points(const SurveyLine& trace, const geo::LocalFrame& frame) {
  std::vector<Vec2> points;
  for (const geo::Wpos place : trace.points) {
    // The projection breaks down on the far side of the Earth, so a rough test comes first.
    if (geo::rough_distance_m(frame.origin(), place) > 2.0 * kMaxReachM) continue;
    if (const Vec2 point = frame.to_local(place); geo::length(point) < kMaxReachM) points.push_back(point);
  }
  if (!trace.logged && points.size() * 10 < trace.points.size() * 9 && points.size() < trace.points.size() - 1) {
    throw std::invalid_argument("its lines lie over 200 km apart; give one track, with its places in degrees");
  }
  return points;
}

bool has_circuit(const std::vector<Route>& routes) {
  return std::any_of(routes.begin(), routes.end(), [](const Route& route) { return route.path.closed(); });
}

// With one pass there is nothing to fill a hole in the log, so the road goes straight across it.
void mention_dropout(Route& route) {
  constexpr double kMinDropoutM = 100.0;
  constexpr double kSharpestJoinRad = 1.7;  // a street corner, and a little more
  std::vector<double> steps_m(route.path.size() - 1);
  for (int i = 0; i + 1 < route.path.size(); ++i) steps_m[i] = route.path.segment_m(i);
  const auto longest = std::max_element(steps_m.begin(), steps_m.end());
  if (route.laps > 1 || *longest < std::max(kMinDropoutM, 4.0 * geo::quantile(steps_m, 0.9))) return;
  route.how +=
      fmt::format("{}straight across {:.0f} m where the log has no fixes", route.how.empty() ? "" : ", ", *longest);
  const int step = static_cast<int>(longest - steps_m.begin());
  if (std::max(std::abs(route.path.turn_rad(step)), std::abs(route.path.turn_rad(step + 1))) > kSharpestJoinRad) {
    route.fault = fmt::format("the log jumps {:.0f} m to one side, and no other lap shows the road there", *longest);
  }
}

class RouteGatherer {
 public:
  RouteGatherer(const Survey& survey, const geo::LocalFrame& frame, const ImportOptions& options)
      : survey_(survey), options_(options) {
    for (const std::vector<geo::Wpos>& run : survey.runs)
      runs_.push_back(local_points({.points = run, .logged = true}, frame));
    for (const SurveyLine& trace : survey.traces) sort_trace(trace, local_points(trace, frame));
  }

  std::vector<Route> find() && {
    if (options_.closed != true) routes_ = route_of_runs(std::move(runs_));
    if (!routes_.empty()) {
      routes_.front().logged = true;
      routes_.front().lines_used = static_cast<int>(survey_.traces.size());
      return std::move(routes_);
    }
    join_untimed_laps();
    for (const Line& log : logs_) {
      const bool logged = log.trace->logged || log.pieces > 1;
      std::vector<Route> found = routes_along(log.points, logged, options_.closed);
      for (Route& route : found) {
        route.name = log.pieces > 1 && !log.trace->logged ? "" : log.trace->name;
        route.logged = logged || route.laps > 1;
        route.signposted = log.trace->one_way;
        route.lines_used = log.pieces;
        if (log.trace->logged) mention_dropout(route);
      }
      add(std::move(found));
    }
    if (!add_defined_layouts()) add(stitch_likeliest());
    return std::move(routes_);
  }

 private:
  struct Line {
    const SurveyLine* trace;
    std::vector<Vec2> points;
    int pieces = 1;
  };
  using Filter = std::function<bool(const SurveyLine&)>;

  void sort_trace(const SurveyLine& trace, std::vector<Vec2> points) {
    constexpr double kPauseM = 500.0;  // a logger that starts a new segment this near is on the same run
    if (points.empty()) return;
    const bool resumes = trace.logged && !logs_.empty() && logs_.back().trace->logged &&
                         geo::distance(logs_.back().points.back(), points.front()) < kPauseM;
    if (resumes) {
      logs_.back().points.insert(logs_.back().points.end(), points.begin(), points.end());
      ++logs_.back().pieces;
    } else if (trace.logged || survey_.traces.size() == 1 || goes_round_again(points)) {
      logs_.push_back({&trace, std::move(points)});
    } else {
      ways_.push_back({&trace, std::move(points)});
    }
  }

  // A log may have lost its times. It must not be stitched, since its laps share points by chance.
  static bool goes_round_again(const std::vector<Vec2>& points, double least_share = 0.02) {
    constexpr std::size_t kFewestPoints = 50;
    if (points.size() < kFewestPoints) return false;
    double length_m = 0.0;
    for (std::size_t i = 1; i < points.size(); ++i) length_m += geo::distance(points[i - 1], points[i]);
    const double sparsest_m = 100.0 * static_cast<double>(points.size());
    return length_m > kMinLengthM && length_m < sparsest_m && repeated_share(Polyline(points, false)) > least_share;
  }

  // A lap timer may save each lap as a track of its own, with no times. Two such lines could be a road's edges.
  void join_untimed_laps() {
    constexpr double kNextFixM = 100.0;
    const bool is_gpx = survey_.format.ends_with("GPX");
    if (!logs_.empty() && !is_gpx) return;
    if (ways_.size() < (is_gpx ? 2U : 3U)) return;
    std::vector<Vec2> points;
    for (const Line& way : ways_) {
      const bool on_map = way.trace->raceway || way.trace->one_way || way.trace->aside || !way.trace->routes.empty();
      if (on_map || (!points.empty() && geo::distance(points.back(), way.points.front()) > kNextFixM)) return;
      points.insert(points.end(), way.points.begin(), way.points.end());
    }
    if (!goes_round_again(points, 0.25)) return;
    logs_.push_back({ways_.front().trace, std::move(points), static_cast<int>(ways_.size())});
    ways_.clear();
  }

  // A name can mislead: a corner may be called after the pits. A line that alone closes the lap is part of it.
  std::vector<Route> stitch_closing(const Filter& wanted) const {
    std::vector<Route> found = stitch([&](const SurveyLine& line) { return wanted(line) && !line.aside; });
    const auto is_aside = [&](const Line& way) { return way.trace->aside && wanted(*way.trace); };
    const auto is_whole = [](const Route& route) {
      return route.path.closed() && route.how.find("gap") == std::string::npos;
    };
    if (found.empty() || std::any_of(found.begin(), found.end(), is_whole) || options_.closed == false ||
        std::none_of(ways_.begin(), ways_.end(), is_aside))
      return found;
    std::vector<Route> with_all = stitch(wanted);
    if (with_all.empty() || !is_whole(with_all.front()) ||
        with_all.front().path.length_m() < 0.95 * found.front().path.length_m())
      return found;
    for (Route& route : with_all)
      route.notes.emplace_back(
          "The lap closes only through a line that is named like a pit lane or an escape road, so that is kept.");
    return with_all;
  }

  std::vector<Route> stitch(const Filter& wanted) const {
    std::vector<Way> ways;
    for (const Line& line : ways_) {
      if (wanted(*line.trace)) ways.push_back({line.points, line.trace->name, line.trace->one_way});
    }
    return stitch_ways(ways, options_);
  }

  // The map's raceways, then any road, and pit lanes only when there is nothing else.
  std::vector<Route> stitch_likeliest() const {
    std::vector<Route> raceways = stitch_closing([](const SurveyLine& trace) { return trace.raceway; });
    if (has_circuit(raceways)) return raceways;
    std::vector<Route> roads =
        stitch_closing([](const SurveyLine& trace) { return !trace.aside || !trace.name.empty(); });
    if (!has_circuit(roads) && !raceways.empty()) return raceways;
    return roads.empty() && routes_.empty() ? stitch([](const SurveyLine&) { return true; }) : roads;
  }

  // Those that the map itself lists. Being of one venue, they count as one network.
  bool add_defined_layouts() {
    std::vector<Route> layouts;
    std::vector<Route> variants;  // a relation may hold a chicane and the way past it
    for (int index = 0; index < std::ssize(survey_.routes); ++index) {
      std::vector<Route> found = stitch_closing([&](const SurveyLine& trace) {
        return std::find(trace.routes.begin(), trace.routes.end(), index) != trace.routes.end();
      });
      if (found.empty() || !found.front().path.closed()) continue;
      const int network = found.front().network;
      for (Route& route : found) {
        if (route.network != network || !route.path.closed()) continue;
        route.name = survey_.routes[index];
        route.network = 0;
        (&route == found.data() ? layouts : variants).push_back(std::move(route));
      }
    }
    std::stable_sort(layouts.begin(), layouts.end(),
                     [](const Route& a, const Route& b) { return a.path.length_m() > b.path.length_m(); });
    for (Route& variant : variants) {
      const auto is_same = [&](const Route& other) {
        return std::abs(other.path.length_m() - variant.path.length_m()) < 0.5;
      };
      if (std::none_of(layouts.begin(), layouts.end(), is_same)) layouts.push_back(std::move(variant));
    }
    const bool any = !layouts.empty();
    add(std::move(layouts));
    return any;
  }

  void add(std::vector<Route> found) {
    const int first = networks_;
    for (Route& route : found) {
      route.network += first;
      networks_ = std::max(networks_, route.network + 1);
      routes_.push_back(std::move(route));
    }
  }

  const Survey& survey_;
  const ImportOptions& options_;
  std::vector<std::vector<Vec2>> runs_;
  std::vector<Line> logs_;
  std::vector<Line> ways_;
  std::vector<Route> routes_;
  int networks_ = 0;
};

}  // namespace

std::vector<Route> find_routes(const Survey& survey, const geo::LocalFrame& frame, const ImportOptions& options) {
  return RouteGatherer(survey, frame, options).find();
}

}  // namespace ortholap::course
