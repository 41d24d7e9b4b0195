#include "course/import/importer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "course/heights/height_sources.hpp"
#include "course/import/lines.hpp"
#include "course/import/route.hpp"
#include "course/import/widths.hpp"
#include "course/names.hpp"
#include "course/shape/curve_fit.hpp"
#include "course/shape/overlay.hpp"
#include "course/site.hpp"
#include "geo/quantile.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::course {
namespace {

// One of the file's own points, in the thick of them: a stray fix cannot move it.
geo::Wpos middle_place(const Survey& survey) {
  std::vector<geo::Wpos> places;
  for (const SurveyLine& trace : survey.traces) places.insert(places.end(), trace.points.begin(), trace.points.end());
  const auto middle = places.begin() + static_cast<std::ptrdiff_t>(places.size() / 2);
  std::nth_element(places.begin(), middle, places.end(),
                   [](geo::Wpos a, geo::Wpos b) { return a.lat_deg < b.lat_deg; });
  return *middle;
}

std::string course_name(std::string_view wanted) {
  const std::string name(io::trimmed(io::printable(wanted)));
  return name.empty() ? "Course" : name;
}

class CourseMaker {
 public:
  CourseMaker(const Survey& survey, const ImportOptions& options)
      : survey_(survey), options_(options), frame_(middle_place(survey)) {}

  Import make() && {
    Route route = choose_route(find_routes(survey_, frame_, options_), frame_, options_, notes());
    note_what_is_missing(route);
    if (options_.blend) blend(route);
    Polyline curve = fit_curve(route.path, route.noise_m,
                               {.gap_m = std::min(kLeastRoadGapM, options_.width_m.value_or(kMaxWidthM) + 1.0)});
    check_fit(route, curve);
    const bool ends_at_marks = route.logged && !survey_.runs.empty() && !curve.closed();
    std::vector<logs::StatedLine> marks = survey_.marks;
    std::erase_if(marks,
                  [&](const logs::StatedLine& mark) { return ends_at_marks && mark.kind != logs::LineKind::split; });
    const TimedCurve timed = place_lines(std::move(curve), marks, frame_, options_, notes());
    describe(route);
    note_direction(route, timed.curve);
    choose_width(route, timed.curve);
    lay_out_road(timed, frame_, course());
    settle_bridges();
    if (!options_.flat) take_heights();
    return std::move(result_);
  }

 private:
  Course& course() { return result_.course; }
  std::vector<std::string>& notes() { return result_.notes; }

  void note_what_is_missing(const Route& route) {
    constexpr std::size_t kMostNames = 5;
    if (!survey_.incomplete.empty()) {
      if (!route.path.closed() && options_.closed != false) {
        throw std::invalid_argument(
            fmt::format("its lines make no circuit, and the server says \"{}\"; run the query again, or add --stage to "
                        "take it as it is",
                        survey_.incomplete));
      }
      notes().push_back(
          fmt::format("Take care: it may lack some lines, since the server says \"{}\".", survey_.incomplete));
    }
    const auto unused = std::ssize(survey_.traces) - route.lines_used;
    if (unused <= 0 || route.width_m) return;
    std::set<std::string> asides;
    for (const SurveyLine& line : survey_.traces) {
      if (line.aside && !line.name.empty() && asides.size() < kMostNames) asides.insert('"' + line.name + '"');
    }
    notes().push_back(fmt::format("Lines that are left out: {} of {}.", unused, survey_.traces.size()));
    if (!asides.empty())
      notes().back() += fmt::format(" By name or tag, these are not track: {}.", fmt::join(asides, ", "));
  }

  // Noise makes a line long and loops it over itself. Where the fit cannot undo that, what it gives is no road.
  void check_fit(const Route& route, const Polyline& curve) {
    constexpr int kMostLoggedCrossings = 3;
    const double change = std::abs(curve.length_m() / route.path.length_m() - 1.0);
    const int crossings = route.logged || !route.fault.empty() ? crossing_count(curve, 20) : 0;
    if (route.fault.empty() ? crossings > kMostLoggedCrossings : crossings > 1 || change > 0.05) {
      throw std::invalid_argument(fmt::format(
          "the result makes no sense: a line of {:.0f} m becomes a road of {:.0f} m with {} crossings; use a log from "
          "a better receiver, or draw the track on a map",
          route.path.length_m(), curve.length_m(), crossings));
    }
    if (change > 0.005) notes().push_back(fmt::format("Smoothed into a road, it is {:.0f} m long.", curve.length_m()));
  }

  void blend(Route& route) {
    std::vector<std::string> unused_notes;
    const ImportOptions same_length{.length_m = route.path.length_m()};
    const Route second =
        choose_route(find_routes(*options_.blend, frame_, same_length), frame_, same_length, unused_notes);
    route.path = blend_tracings(route.path, second.path);
    notes().push_back(fmt::format("It is averaged with {} wherever the two agree.", options_.blend->file_name));
  }

  void describe(const Route& route) {
    std::string name = options_.name.value_or(survey_.name.empty() ? route.name : survey_.name);
    if (io::trimmed(name).empty()) name = std::filesystem::path(survey_.file_name).stem().string();
    course().name = course_name(name);
    course().id = id_from_name(course().name);
    course().file = survey_.file_name;
    course().closed = route.path.closed();
    course().street = options_.street || survey_.street;
    course().altitude_m = std::round(std::clamp(survey_.altitude_m.value_or(median_height_m()), -500.0, 6000.0)) + 0.0;
    const auto joined = [](const std::string& a, const std::string& b) {
      return a.empty() || a == b ? b : (b.empty() ? a : a + "; " + b);
    };
    course().credit = joined(survey_.credit, options_.blend ? options_.blend->credit : "");
    course().licence = joined(survey_.licence, options_.blend ? options_.blend->licence : "");
  }

  double median_height_m() const {
    std::vector<double> heights;
    for (const SurveyLine& trace : survey_.traces)
      heights.insert(heights.end(), trace.heights_m.begin(), trace.heights_m.end());
    return geo::median(std::move(heights));
  }

  void note_direction(const Route& route, const Polyline& curve) {
    const bool known =
        route.logged || route.signposted || survey_.states_direction || options_.reverse || options_.sectors.size() > 1;
    if (curve.closed()) {
      notes().push_back(fmt::format("It runs {}{}. --reverse turns it round.",
                                    signed_area_m2(curve) > 0.0 ? "anticlockwise" : "clockwise",
                                    known ? "" : ", which is a guess: the file shows only the way that it was drawn"));
      return;
    }
    const geo::Wpos start = frame_.to_wpos(curve.point(0));
    notes().push_back(
        fmt::format("Its ends are {:.0f} m apart, so it is a point-to-point stage, from {:.6f},{:.6f}. --reverse turns "
                    "it round, and "
                    "--circuit joins the ends.",
                    geo::distance(curve.point(0), curve.points().back()), start.lat_deg, start.lng_deg));
  }

  void choose_width(const Route& route, const Polyline& curve) {
    const auto take = [&](double width_m, std::string_view reason) {
      course().width_m = std::round(std::clamp(width_m, kMinWidthM, kMaxWidthM) * 10.0) / 10.0;
      notes().push_back(fmt::format("It is {} m wide, {}. --width M changes that.", course().width_m, reason));
    };
    if (options_.width_m) {
      course().width_m = *options_.width_m;
    } else if (const auto stated = route.width_m ? route.width_m : survey_.width_m) {
      take(*stated, "as the file shows");
    } else {
      const UsualWidth usual = usual_width(curve.closed(), course().street, curve.length_m());
      take(usual.width_m, usual.reason);
    }
  }

  // How high the file puts the road that passes this place in this direction.
  double stated_height_m(geo::Wpos place, geo::Heading heading) const {
    constexpr double kLayerM = 5.0;
    constexpr double kNearM = 8.0;
    constexpr double kParallelCosine = 0.94;  // 20 degrees
    const Vec2 at = frame_.to_local(place);
    const Vec2 forward = frame_.direction(at, heading);
    std::vector<double> heights;
    for (const SurveyLine& trace : survey_.traces) {
      Vec2 to = frame_.to_local(trace.points.front());
      for (std::size_t i = 1; i < trace.points.size(); ++i) {
        const Vec2 from = std::exchange(to, frame_.to_local(trace.points[i]));
        const Vec2 along = geo::unit(to - from);
        const Vec2 foot = from + along * std::clamp(geo::dot(at - from, along), 0.0, geo::distance(from, to));
        if (geo::distance(foot, at) > kNearM || std::abs(geo::dot(along, forward)) < kParallelCosine) continue;
        heights.push_back(trace.layer * kLayerM + (trace.heights_m.empty() ? 0.0 : trace.heights_m[i]));
      }
    }
    return geo::median(std::move(heights));
  }

  void take_heights() {
    std::vector<LineWithHeights> lines;
    for (const SurveyLine& line : survey_.traces) {
      if (!line.aside) lines.push_back({line.points, line.heights_m, line.logged});
    }
    if (const auto note = take_heights_from_lines(lines, course())) notes().push_back(*note);
  }

  void settle_bridges() {
    constexpr double kMinClearanceM = 2.0;
    const Site site = make_site(course());
    const track::Track& track = *site.track;
    const auto height_m = [&](double s_m) {
      const geo::Pose pose = track.pose_at(s_m);
      return stated_height_m(site.frame.to_wpos(pose.position), site.frame.heading(pose.position, pose.forward));
    };
    for (const track::Bridge& bridge : track.bridges()) {
      const double half_deck_m = track.ahead_m(bridge.from_s_m, bridge.to_s_m) / 2.0;
      const double over_s_m = bridge.from_s_m + half_deck_m;
      const double clearance_m = height_m(over_s_m) - height_m(bridge.under_s_m);
      const double top_s_m = clearance_m < -kMinClearanceM ? bridge.under_s_m : over_s_m;
      course().bridges.push_back(site.frame.to_wpos(track.pose_at(top_s_m + half_deck_m).position));
      notes().push_back(fmt::format(
          "It crosses itself, with the road at {:.0f} m on the bridge{}. \"bridges\" in the course file changes that.",
          track.wrap_s(top_s_m), std::abs(clearance_m) > kMinClearanceM ? ", as the file shows" : " (a guess)"));
    }
  }

  const Survey& survey_;
  const ImportOptions& options_;
  geo::LocalFrame frame_;
  Import result_;
};

// A course file keeps its own geometry.
Import adopt_course(const Survey& survey, const ImportOptions& options) {
  if (options.reverse || options.finish || options.closed || options.blend || !options.sectors.empty()) {
    throw io::InputError(
        fmt::format("{}: a course file keeps its own road and lines; to change them, edit it, or export "
                    "it and import the GeoJSON",
                    survey.file_name));
  }
  Import result{survey.course.value_or(Course())};
  Course& course = result.course;
  course.file = survey.file_name;
  if (options.name) {
    course.name = course_name(*options.name);
    course.id = id_from_name(course.name);
    course.aliases.clear();
  }
  course.width_m = options.width_m.value_or(course.width_m);
  course.street = course.street || options.street;
  if (options.flat) course.heights.clear();
  if (!make_site(course).track->has_road()) result.notes.emplace_back("It has no centreline, so all ground is road.");
  return result;
}

Import fit_course(const Survey& survey, const ImportOptions& options) {
  try {
    if (survey.traces.empty() || (options.blend && options.blend->traces.empty())) {
      throw std::invalid_argument("there is no line to fit; give a track file");
    }
    ImportOptions settled = options;
    if (!settled.closed) settled.closed = survey.closed;
    return CourseMaker(survey, settled).make();
  } catch (const io::InputError&) {
    throw;
  } catch (const std::invalid_argument& error) {
    throw io::InputError(fmt::format("{}: {}", survey.file_name, error.what()));
  }
}

}  // namespace

void add_credit(const std::string& credit, Course& course) {
  if (course.credit.find(credit) == std::string::npos) course.credit += (course.credit.empty() ? "" : "; ") + credit;
}

Import import_survey(const Survey& survey, const ImportOptions& options) {
  Import result = survey.course ? adopt_course(survey, options) : fit_course(survey, options);
  result.notes.insert(result.notes.begin(), survey.notes.begin(), survey.notes.end());
  result.notes.insert(result.notes.begin(), fmt::format("Read as {}.", survey.format));
  return result;
}

}  // namespace ortholap::course
