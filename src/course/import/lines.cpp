#include "course/import/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "course/shape/curve_fit.hpp"
#include "course/shape/layout.hpp"

namespace ortholap::course {
namespace {

constexpr double kMaxLineStrayM = 100.0;  // a pin on a map may stand on the pit building
constexpr double kMinSectorM = 30.0;

class LinePlacer {
 public:
  LinePlacer(Polyline curve, const geo::LocalFrame& frame, std::vector<std::string>& notes)
      : timed_{std::move(curve)}, frame_(frame), notes_(notes) {}

  TimedCurve place(const std::vector<logs::StatedLine>& marks, const ImportOptions& options) && {
    const std::vector<Vec2> starts = marked(marks, logs::LineKind::start);
    std::vector<Vec2> finishes = marked(marks, logs::LineKind::finish);
    if (options.finish) finishes = {on_road(*options.finish, "--finish")};
    std::vector<Vec2> sectors = options.sectors.empty() ? marked(marks, logs::LineKind::split) : std::vector<Vec2>();
    for (const geo::Wpos place : options.sectors) sectors.push_back(on_road(place, "the sector line"));

    if (curve().closed()) {
      if (finishes.empty()) finishes = starts;
      const bool told_direction = !finishes.empty() && options.sectors.size() > 1;
      const bool backwards = told_direction && ahead_m(finishes[0], sectors[0]) > ahead_m(finishes[0], sectors[1]);
      if (told_direction ? backwards : options.reverse) timed_.curve = curve().reversed();
      place_finish(finishes, options.finish.has_value());
    } else {
      trim_stage(starts, finishes, options);
    }
    place_sectors(sectors);
    return std::move(timed_);
  }

 private:
  const Polyline& curve() const { return timed_.curve; }
  double s_of(Vec2 point) const { return curve().nearest(point).s_m; }
  double ahead_m(Vec2 from, Vec2 to) const { return curve().wrap(s_of(to) - s_of(from)); }

  std::vector<Vec2> marked(const std::vector<logs::StatedLine>& marks, logs::LineKind kind) {
    constexpr std::size_t kMaxMarks = 100;
    std::vector<Vec2> points;
    bool strayed = false;
    for (std::size_t i = 0; i < std::min(marks.size(), kMaxMarks); ++i) {
      if (marks[i].kind != kind) continue;
      const Vec2 point = frame_.to_local(marks[i].place);
      const bool near = curve().nearest(point).distance_m <= kMaxLineStrayM;
      if (near) points.push_back(point);
      strayed = strayed || !near;
    }
    if (strayed && points.empty())
      notes_.emplace_back("A timing line in the file is far from the road, and is ignored.");
    // With several circuits on one map, the line that is right on this road is its own.
    constexpr double kOnRoadM = 12.0;
    std::stable_partition(points.begin(), points.end(),
                          [&](Vec2 at) { return curve().nearest(at).distance_m < kOnRoadM; });
    return points;
  }

  Vec2 on_road(geo::Wpos place, std::string_view option) const {
    const Vec2 point = frame_.to_local(place);
    const double distance_m = curve().nearest(point).distance_m;
    if (distance_m <= kMaxLineStrayM) return point;
    const geo::Wpos example = frame_.to_wpos(curve().point(0));
    throw std::invalid_argument(fmt::format("{} {},{} is far from the road; give a place on it, such as {:.6f},{:.6f}",
                                            option, place.lat_deg, place.lng_deg, example.lat_deg, example.lng_deg));
  }

  void place_finish(const std::vector<Vec2>& finishes, bool by_option) {
    const Straight straight = longest_straight(curve());
    timed_.start_s_m = finishes.empty() ? finish_on(straight) : s_of(finishes[0]);
    const geo::Wpos place = frame_.to_wpos(curve().at(timed_.start_s_m));
    const std::string where = fmt::format("{:.6f},{:.6f}", place.lat_deg, place.lng_deg);
    if (finishes.empty()) {
      notes_.push_back(fmt::format(
          "The file states no start line, so the finish is on the longest straight ({:.0f} m), at {}. --finish LAT,LNG "
          "moves it.",
          straight.length_m, where));
    } else if (!by_option) {
      notes_.push_back(
          fmt::format("The finish is the start line that the file states, at {}. --finish LAT,LNG moves it.", where));
    }
  }

  void trim_stage(const std::vector<Vec2>& starts, const std::vector<Vec2>& finishes, const ImportOptions& options) {
    if (options.reverse && options.finish) timed_.curve = curve().reversed();
    const bool use_start = !starts.empty() && !(options.reverse && options.finish);
    const double from_s_m = use_start ? s_of(starts[0]) : 0.0;
    const double to_s_m = finishes.empty() ? curve().length_m() : s_of(finishes[0]);
    if (std::abs(to_s_m - from_s_m) >= kMinLengthM) {
      const Polyline part(curve().between(std::min(from_s_m, to_s_m), std::max(from_s_m, to_s_m)), false);
      timed_.curve = (to_s_m < from_s_m ? part.reversed() : part).resampled_smoothly(curve().segment_m(0));
    } else if (options.finish) {
      throw std::invalid_argument("--finish is at the start of the stage; add --reverse to drive it the other way");
    } else if (finishes.empty() || !use_start) {
      timed_.curve = curve().reversed();  // it was drawn from the finish
    }
    if (options.reverse && !options.finish) timed_.curve = curve().reversed();
  }

  void place_sectors(const std::vector<Vec2>& wanted) {
    std::vector<double> distances_m;
    for (const Vec2 point : wanted) {
      const double s_m = curve().wrap(s_of(point) - timed_.start_s_m);
      const auto crowds = [&](double other_m) { return std::abs(other_m - s_m) < kMinSectorM; };
      if (crowds(0.0) || crowds(curve().length_m()) || std::any_of(distances_m.begin(), distances_m.end(), crowds))
        continue;
      distances_m.push_back(s_m);
    }
    std::sort(distances_m.begin(), distances_m.end());
    if (distances_m.size() != 2) {
      notes_.emplace_back("The sectors are thirds of the length. --sector1 and --sector2 place their lines.");
      distances_m = {curve().length_m() / 3.0, curve().length_m() * 2.0 / 3.0};
    }
    for (const double s_m : distances_m) timed_.sectors.push_back(curve().at(timed_.start_s_m + s_m));
  }

  TimedCurve timed_;
  const geo::LocalFrame& frame_;
  std::vector<std::string>& notes_;
};

}  // namespace

TimedCurve place_lines(Polyline curve, const std::vector<logs::StatedLine>& marks, const geo::LocalFrame& frame,
                       const ImportOptions& options, std::vector<std::string>& notes) {
  return LinePlacer(std::move(curve), frame, notes).place(marks, options);
}

void lay_out_road(const TimedCurve& timed, const geo::LocalFrame& frame, Course& course) {
  course.centreline.clear();
  course.sectors.clear();
  const Polyline road(spline_points(timed.curve, timed.start_s_m), timed.curve.closed());
  for (const Vec2 point : road.points()) course.centreline.push_back(frame.to_wpos(point));

  std::vector<Vec2> from_start = timed.curve.between(timed.start_s_m, timed.start_s_m - 0.1);
  const Polyline fine = road.closed() ? Polyline(std::move(from_start), true) : timed.curve;
  std::vector<double> sectors_s_m;
  sectors_s_m.reserve(timed.sectors.size());
  for (const Vec2 point : timed.sectors) sectors_s_m.push_back(fine.nearest(point).s_m);
  for (const track::Gate& gate : gates_across(fine, sectors_s_m, course.width_m)) {
    course.sectors.push_back({gate.name, frame.to_wpos(gate.left), frame.to_wpos(gate.right)});
  }
  const geo::Pose pole = pole_position(timed.curve, timed.start_s_m, course.width_m);
  course.grid = frame.to_wpos(pole.position);
  course.grid_heading = frame.heading(pole.position, pole.forward);
}

}  // namespace ortholap::course
