#include "course/heights/height_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "course/heights/height_fit.hpp"
#include "course/shape/polyline.hpp"
#include "course/site.hpp"
#include "geo/quantile.hpp"
#include "io/error.hpp"
#include "track/height_curve.hpp"

namespace ortholap::course {
namespace {

constexpr double kLowestLandM = -430.0;
constexpr double kHighestLandM = 8850.0;

using Knots = std::vector<track::HeightKnot>;

// A course's road, with distances counted as its file counts them: from the centreline's first point.
struct SampledRoad {
  Site site;
  double start_m = 0.0;
  double length_m = 0.0;

  explicit SampledRoad(const Course& course) : site(make_site(course)), length_m(track().length_m()) {
    const auto s_of = [&](geo::Wpos place) { return track().locate_anywhere(site.frame.to_local(place)).s_m; };
    start_m = s_of(course.centreline.front());
    if (!course.closed) length_m = s_of(course.centreline.back()) - start_m;
  }

  const track::Track& track() const { return *site.track; }
  double along_m(double s_m) const { return track().closed() ? track().wrap_s(s_m - start_m) : s_m - start_m; }

  double widest_gap_m(const Knots& samples) const {
    std::vector<double> places_m{0.0, length_m};
    for (const track::HeightKnot& sample : samples) places_m.push_back(sample.s_m);
    std::sort(places_m.begin(), places_m.end());
    double widest_m = 0.0;
    for (std::size_t i = 1; i < places_m.size(); ++i) widest_m = std::max(widest_m, places_m[i] - places_m[i - 1]);
    return widest_m;
  }
};

// A line's heights along the road, each with how far the line had gone along the road by then.
struct HeightPass {
  Knots samples;
  std::vector<double> progress_m;
};

HeightPass pass_along(const SampledRoad& road, const LineWithHeights& line) {
  constexpr double kLeastStepM = 3.0;
  constexpr double kOnRoadM = 20.0;
  constexpr double kSearchStepM = 25.0;  // searching the whole road is slow
  HeightPass pass;
  std::optional<Vec2> last;
  std::optional<track::Place> place;
  double progress_m = 0.0;
  double last_s_m = 0.0;
  for (std::size_t i = 0; i < line.heights_m.size(); ++i) {
    const Vec2 point = road.site.frame.to_local(line.places[i]);
    if (last && geo::distance(*last, point) < (place ? kLeastStepM : kSearchStepM)) continue;
    last = point;
    const auto is_near = [&](const track::Place& found) {
      return geo::distance(road.track().station(found.station).position, point) < kOnRoadM;
    };
    if (place) place = road.track().locate(point, place->station);
    if (!place || !is_near(*place)) place = road.track().locate_anywhere(point);
    if (!is_near(*place)) place.reset();
    if (!place) continue;
    const double along_m = road.along_m(place->s_m);
    if (along_m < -1.0 || along_m > road.length_m + 1.0) continue;
    if (!(line.heights_m[i] >= kLowestLandM && line.heights_m[i] <= kHighestLandM)) continue;
    if (!pass.samples.empty()) progress_m += road.track().ahead_m(last_s_m, place->s_m);
    last_s_m = place->s_m;
    pass.samples.push_back({along_m, line.heights_m[i]});
    pass.progress_m.push_back(std::abs(progress_m));
  }
  return pass;
}

// A receiver's height drifts, and a barometer's too. A lap ends at the height where it began, which shows by how much.
void remove_drift(HeightPass& pass, double lap_m) {
  constexpr double kNearlyALap = 0.98;
  if (pass.samples.empty() || pass.progress_m.back() < kNearlyALap * lap_m) return;
  const double span_m = std::min(lap_m, pass.progress_m.back());
  std::vector<double> rises_m;
  for (std::size_t i = 0, later = 0; i < pass.samples.size(); ++i) {
    while (later < pass.samples.size() && pass.progress_m[later] < pass.progress_m[i] + span_m) ++later;
    if (later < pass.samples.size()) rises_m.push_back(pass.samples[later].height_m - pass.samples[i].height_m);
  }
  const double drift = geo::median(std::move(rises_m)) / span_m;
  for (std::size_t i = 0; i < pass.samples.size(); ++i) {
    pass.samples[i].height_m -= drift * (pass.progress_m[i] - pass.progress_m.back() / 2.0);
  }
}

double range_m(const Knots& knots) {
  const auto [low, high] = std::minmax_element(knots.begin(), knots.end(),
                                               [](const auto& a, const auto& b) { return a.height_m < b.height_m; });
  return knots.empty() ? 0.0 : high->height_m - low->height_m;
}

double scatter_m(const Knots& samples, const track::HeightCurve& curve) {
  std::vector<double> misses_m;
  misses_m.reserve(samples.size());
  for (const track::HeightKnot& sample : samples)
    misses_m.push_back(std::abs(curve.at(sample.s_m).height_m - sample.height_m));
  return geo::median(std::move(misses_m));
}

}  // namespace

std::optional<std::string> take_heights_from_lines(std::span<const LineWithHeights> lines, Course& course) {
  constexpr double kLeastRangeM = 1.0;
  constexpr double kHillsInScatters = 8.0;  // noise alone leaves hills of about half this after one lap
  constexpr double kSurveyedScatterM = 0.05;
  const auto has_heights = [](const LineWithHeights& line) { return !line.heights_m.empty(); };
  if (course.centreline.empty() || std::none_of(lines.begin(), lines.end(), has_heights)) return std::nullopt;

  const SampledRoad road(course);
  Knots samples;
  double laps = 1.0;
  bool logged = false;
  for (const LineWithHeights& line : lines) {
    HeightPass pass = pass_along(road, line);
    if (pass.samples.empty()) continue;
    if (course.closed && line.logged) remove_drift(pass, road.length_m);
    samples.insert(samples.end(), pass.samples.begin(), pass.samples.end());
    laps = std::max(laps, pass.progress_m.back() / road.length_m);
    logged = logged || line.logged;
  }
  if (range_m(samples) < kLeastRangeM) return std::nullopt;
  constexpr const char* kRemedy = "--terrain takes them from terrain tiles.";
  if (road.widest_gap_m(samples) > road.length_m / 3.0) {
    return fmt::format("It is flat, since the file has heights for only a part of it. {}", kRemedy);
  }

  Knots knots = fit_heights(samples, road.length_m, course.closed, kSurveyedHeights);
  const auto scatter_about_knots_m = [&] { return scatter_m(samples, {knots, road.length_m, course.closed}); };
  if (logged || knots.empty() || scatter_about_knots_m() > kSurveyedScatterM) {
    knots = fit_heights(samples, road.length_m, course.closed, kRoughHeights);
  }
  if (knots.empty() ||
      range_m(knots) < std::max(kLeastRangeM, kHillsInScatters * scatter_about_knots_m() / std::sqrt(laps))) {
    return fmt::format("It is flat, since the file's heights show no hill above their own noise. {}", kRemedy);
  }
  course.heights = std::move(knots);
  return fmt::format("It has {:.0f} m from lowest to highest, by the file's heights. --flat leaves them out.",
                     range_m(course.heights));
}

std::string take_heights_from_terrain(const TerrainReader& read, Course& course) {
  constexpr double kStepM = 10.0;
  constexpr double kWidestGapM = 1000.0;
  if (course.centreline.empty()) return "It has no centreline, so it takes no heights from the terrain.";
  course.heights.clear();
  const SampledRoad road(course);
  std::vector<geo::Wpos> places;
  std::vector<double> alongs_m;
  for (int step = 0; step * kStepM <= road.length_m; ++step) {
    const track::Station& station = road.track().station_at(road.start_m + step * kStepM);
    if (station.tunnel || station.level != 0) continue;  // the road is not on the ground there
    places.push_back(road.site.frame.to_wpos(station.position));
    alongs_m.push_back(step * kStepM);
  }
  const std::vector<std::optional<double>> heights_m = read(places);
  Knots samples;
  double sum_m = 0.0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::optional<double>& height_m = heights_m.at(i);
    if (!height_m) continue;
    samples.push_back(
        {alongs_m[i], std::clamp(*height_m, kLowestLandM, kHighestLandM)});  // a tile may hold the sea's floor
    sum_m += samples.back().height_m;
  }
  if (samples.empty() || road.widest_gap_m(samples) > std::min(kWidestGapM, road.length_m / 3.0)) {
    throw io::WorkError("the terrain has no heights for much of the road; choose another --terrain, or leave it out");
  }
  course.altitude_m = std::round(std::clamp(sum_m / static_cast<double>(samples.size()), -500.0, 6000.0)) + 0.0;
  course.heights = fit_heights(samples, road.length_m, course.closed, kTerrainHeights);
  if (course.heights.empty()) return "It is flat, since the terrain under it is steeper than any road.";
  return fmt::format("It has {:.0f} m from lowest to highest, by the terrain.", range_m(course.heights));
}

}  // namespace ortholap::course
