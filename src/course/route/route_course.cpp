#include "course/route/route_course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "course/check.hpp"
#include "course/drivable.hpp"
#include "course/file/course_file.hpp"
#include "course/import/lines.hpp"
#include "course/import/widths.hpp"
#include "course/names.hpp"
#include "course/route/start_straight.hpp"
#include "course/route/street_details.hpp"
#include "course/route/tracing.hpp"
#include "course/shape/arcs.hpp"
#include "course/shape/curve_fit.hpp"
#include "course/shape/layout.hpp"
#include "io/text.hpp"

namespace ortholap::course {
namespace {

// How freely the road may leave the middles of the streets.
struct Freedom {
  double jog_m = 0.0;  // smaller kinks are ironed out
  double corner_radius_m = 0.0;
  Room room;
};

// The first that gives a good course is taken. The widest car turns on 5.5 m.
constexpr std::array kFreedoms{Freedom{0.4, 9.0, {8.0, 7.5}}, Freedom{2.0, 12.0, {9.0, 9.0}},
                               Freedom{5.0, 16.0, {11.0, 11.0}}};

constexpr const char* kTooShort = "Once its corners are rounded, the route is too short to race. Take it further.";

// The share of it that runs on ordinary streets, and neither on a raceway nor freehand.
double share_on_streets(const StreetRoute& route) {
  double street_m = 0.0;
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const RoutePoint& from = route.points[i - 1];
    if (from.kind && from.kind->way != land::WayKind::raceway)
      street_m += geo::rough_distance_m(from.place, route.points[i].place);
  }
  return street_m / route.length_m;
}

class RouteFitter {
 public:
  // `road` is the route, with any run-up and run-out among its points.
  RouteFitter(const StreetRoute& route, const StreetRoute& road, const RouteOptions& options)
      : route_(route),
        options_(options),
        frame_(route.points.front().place),
        index_(road, frame_),
        path_(points_of(road, frame_), route.closed) {}

  Import make() const {
    std::optional<RouteRemark> first_fault;
    for (const Freedom& freedom : kFreedoms) {
      try {
        return finished(laid_out(fitted(freedom)));
      } catch (const RouteRefusal& refusal) {
        if (!first_fault) first_fault = refusal.remark();
      }
    }
    throw RouteRefusal(first_fault.value_or(RouteRemark()));
  }

 private:
  [[noreturn]] void refuse(Vec2 point, std::string words) const {
    throw RouteRefusal({frame_.to_wpos(point), std::move(words)});
  }

  // Where it turns most within a few car lengths.
  Vec2 worst_tangle() const {
    constexpr int kPoints = 12;
    const Polyline even = path_.resampled(3.0);
    int worst = 0;
    double most_rad = 0.0;
    for (int i = 0; i < even.size(); ++i) {
      double turn_rad = 0.0;
      for (int near = i - kPoints; near <= i + kPoints; ++near) turn_rad += std::abs(even.turn_rad(near));
      if (turn_rad <= most_rad) continue;
      most_rad = turn_rad;
      worst = i;
    }
    return even.point(worst);
  }

  Polyline fitted(const Freedom& freedom) const {
    constexpr double kLeastLoopM = 150.0;
    std::optional<Polyline> curve;
    try {
      const Polyline outline = simplified(with_passes_parted(path_, freedom.room.gap_m), freedom.jog_m);
      curve = fit_curve(with_round_corners(outline, freedom.corner_radius_m), 0.0, freedom.room);
    } catch (const std::invalid_argument&) {
      refuse(worst_tangle(), "The route twists too much here to make a road. Take other streets.");
    }
    if (curve->length_m() < (curve->closed() ? kLeastLoopM : kMinLengthM)) refuse(path_.point(0), kTooShort);
    return *std::move(curve);
  }

  // The part between the route's own ends.
  Polyline timed_part(const Polyline& curve) const {
    constexpr double kEndsM = 260.0;  // longer than any run-up
    if (curve.closed()) return curve;
    const double from_m = curve.nearest(frame_.to_local(route_.points.front().place), 0.0, kEndsM).s_m;
    const double to_m =
        curve.nearest(frame_.to_local(route_.points.back().place), curve.length_m() - kEndsM, curve.length_m()).s_m;
    if (to_m - from_m < kMinLengthM) refuse(curve.at(to_m), kTooShort);
    return Polyline(curve.between(from_m, to_m), false).resampled_smoothly(curve.segment_m(0));
  }

  void lay_out(const Polyline& curve, const TimedCurve& timed, Course& course) const {
    lay_out_road(timed, frame_, course);
    // The line is where the grid fits best, so pole position stands right behind it.
    constexpr double kBeforeLineM = 20.0;
    Polyline road(timed.curve.between(timed.start_s_m - kBeforeLineM, timed.start_s_m + kBeforeLineM), false);
    if (!course.closed) {
      road = options_.import.reverse ? curve.reversed() : curve;
      course.centreline.clear();
      for (const Vec2 point : spline_points(road, 0.0)) course.centreline.push_back(frame_.to_wpos(point));
    }
    const geo::Pose pole = pole_position(road, road.nearest(timed.curve.at(timed.start_s_m)).s_m, course.width_m);
    course.grid = frame_.to_wpos(pole.position);
    course.grid_heading = frame_.heading(pole.position, pole.forward);
  }

  Import laid_out(const Polyline& curve) const {
    constexpr double kWalledShare = 0.2;
    ImportOptions lines = options_.import;
    if (!lines.finish) lines.finish = route_.finish;
    if (curve.closed() && !lines.finish)
      lines.finish = frame_.to_wpos(best_finish(lines.reverse ? curve.reversed() : curve, index_));
    std::vector<std::string> notes_on_files;
    const TimedCurve timed = place_lines(timed_part(curve), {}, frame_, lines, notes_on_files);

    Import result;
    Course& course = result.course;
    const bool on_streets = share_on_streets(route_) > kWalledShare;
    const std::string street = longest_street(route_, on_streets ? 0.0 : kRacewayNamingShare);
    course.name = io::trimmed(io::printable(options_.import.name.value_or(street)));
    if (course.name.empty()) course.name = route_.closed ? "My circuit" : "My stage";
    course.id = id_from_name(course.name);
    course.closed = route_.closed;
    course.street = options_.import.street || on_streets;
    course.width_m =
        options_.import.width_m.value_or(usual_width(course.closed, course.street, path_.length_m()).width_m);
    const double usual_m = course.width_m;
    // The grid must fit the road where it stands.
    const std::optional<StreetKind> at_line =
        index_.under({timed.curve.at(timed.start_s_m), timed.curve.direction(timed.start_s_m)}).kind;
    if (!options_.import.width_m && at_line) course.width_m = std::min(usual_m, race_width_m(*at_line));
    lay_out(curve, timed, course);
    if (!options_.import.width_m) take_widths(index_, site_of(course), usual_m, course);
    return result;
  }

  Site site_of(const Course& course) const {
    try {
      return make_site(course);
    } catch (const io::InputError& error) {
      refuse(worst_tangle(), fmt::format("The route makes no road ({}).", error.what()));
    }
  }

  Import finished(Import result) const {
    Course& course = result.course;
    const Site site = site_of(course);
    if (const auto s_m = road_overlap_m(*site.track)) {
      const bool at_an_end = !course.closed && !site.track->within(site.track->timed(), *s_m);
      throw RouteRefusal({site.frame.to_wpos(site.track->pose_at(*s_m).position),
                          at_an_end ? "The road to start or stop on would run into the stage here. Move that end."
                                    : "Two parts of the route run too close together here. Take another street."});
    }
    if (const auto s_m = turn_that_stops_a_car_m(*site.track)) {
      throw RouteRefusal({site.frame.to_wpos(site.track->pose_at(*s_m).position),
                          "This turn is too tight for a car. Take another street."});
    }
    take_levels(index_, site, course);
    take_names(index_, site, course);
    describe(site, result);
    if (course.closed && !find_room_for_pits(course))
      result.notes.emplace_back("It has no pit lane, since no straight has room for one.");
    take_credit(course);
    if (options_.terrain) take_terrain(result);
    for (const Fault& fault : find_faults(course))
      throw RouteRefusal(
          {fault.place.value_or(course.grid), fmt::format("The route makes no road ({}).", fault.words)});
    course = parse_courses(course_text(course), course.name).front();  // as it will be once saved
    course.file.clear();
    return result;
  }

  void describe(const Site& site, Import& result) const {
    const Course& course = result.course;
    for (const RouteRemark& note : route_.notes) result.notes.push_back(note.words);
    const auto [narrowest, widest] =
        std::minmax_element(course.stretches.begin(), course.stretches.end(),
                            [](const Stretch& a, const Stretch& b) { return a.width_m < b.width_m; });
    const std::string width =
        course.stretches.empty() ? fmt::format("{} m", course.width_m)
                                 : fmt::format("{} to {} m", std::min(course.width_m, narrowest->width_m.value_or(0.0)),
                                               std::max(course.width_m, widest->width_m.value_or(0.0)));
    result.notes.push_back(fmt::format("It is a {} with {} corners, {} wide.", course.closed ? "circuit" : "stage",
                                       site.track->corners().size(), width));
    for (const track::Bridge& bridge : site.track->bridges())
      result.notes.push_back(fmt::format("It crosses itself at {:.0f} m, by a bridge.", bridge.under_s_m));
  }

  void take_credit(Course& course) const {
    const auto is_mapped = [](const RoutePoint& point) { return point.kind.has_value(); };
    if (std::none_of(route_.points.begin(), route_.points.end(), is_mapped)) return;
    add_credit(options_.map_credit, course);
    // All three schemas hold its data, whatever a file says of itself.
    if (course.credit.find("OpenStreetMap") == std::string::npos) add_credit("© OpenStreetMap contributors", course);
    course.licence = "ODbL-1.0";
  }

  void take_terrain(Import& result) const {
    // The ground under a bridge says nothing of its deck.
    const auto read = [&](std::span<const geo::Wpos> places) {
      std::vector<std::optional<double>> heights_m = options_.terrain(places);
      for (std::size_t i = 0; i + 1 < std::min(places.size(), heights_m.size()); ++i) {
        const Vec2 point = frame_.to_local(places[i]);
        const auto kind = index_.under({point, geo::unit(frame_.to_local(places[i + 1]) - point)}).kind;
        if (kind && kind->level == land::Level::bridge) heights_m[i].reset();
      }
      return heights_m;
    };
    for (const TerrainReader& reader : {TerrainReader(read), options_.terrain}) {  // a lap may be all bridge
      try {
        result.notes.push_back(take_heights_from_terrain(reader, result.course));
        add_credit(options_.terrain_credit, result.course);
        return;
      } catch (const io::WorkError&) {
        continue;
      }
    }
    result.notes.emplace_back("It is flat, since the terrain has no heights for much of the road.");
  }

  const StreetRoute& route_;
  const RouteOptions& options_;
  geo::LocalFrame frame_;
  RouteIndex index_;
  Polyline path_;
};

}  // namespace

RouteRefusal::RouteRefusal(RouteRemark remark)
    : io::InputError(fmt::format("at {:.6f},{:.6f}: {}", remark.place.lat_deg, remark.place.lng_deg, remark.words)),
      remark_(std::move(remark)) {}

Import course_from_route(const StreetRoute& route, const RouteOptions& options) {
  if (route.problem) throw RouteRefusal(*route.problem);
  if (route.points.size() < 2 || route.length_m < kMinLengthM || route.length_m > kMaxLengthM) {
    const geo::Wpos end = !route.points.empty() ? route.points.back().place
                          : route.stops.empty() ? geo::Wpos()
                                                : route.stops.back();
    throw RouteRefusal({end, fmt::format("The route is {:.0f} m long. Make it {} m to {} km.", route.length_m,
                                         kMinLengthM, kMaxLengthM / 1000.0)});
  }
  if (!route.closed && (!route.run_up.empty() || !route.run_out.empty())) {
    StreetRoute road = route;
    road.points.insert(road.points.begin(), route.run_up.begin(), route.run_up.end());
    road.points.insert(road.points.end(), route.run_out.begin(), route.run_out.end());
    try {
      return RouteFitter(route, road, options).make();
    } catch (const RouteRefusal&) {
      return RouteFitter(route, route, options).make();  // straight ends may do better
    }
  }
  return RouteFitter(route, route, options).make();
}

}  // namespace ortholap::course
