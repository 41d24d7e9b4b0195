#include "course/check.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "course/drivable.hpp"
#include "course/site.hpp"
#include "io/error.hpp"

namespace ortholap::course {
namespace {

using Faults = std::vector<Fault>;

void check_grid(const Site& site, Faults& faults) {
  constexpr double kMinAlignment = 0.7;  // the cosine of 45 degrees
  const track::Track& track = *site.track;
  const geo::Pose& pole = track.grid().front();
  const track::Place place = track.locate_anywhere(pole.position, pole.forward);
  const geo::Pose road = track.pose_at(place.s_m);
  const double away_m = geo::distance(road.position, pole.position);
  if (away_m > track.station(place.station).side(place.offset_m).edge_m) {
    faults.push_back({"grid", fmt::format("it is {:.0f} m from the centreline; move it onto the road", away_m),
                      site.frame.to_wpos(pole.position), "The grid is off the road. Move the line, and it follows."});
  } else if (geo::dot(road.forward, pole.forward) < kMinAlignment) {
    faults.push_back(
        {"grid.heading", "it does not point along the road; turn it, or list the centreline in driving order",
         site.frame.to_wpos(pole.position), "The grid does not point along the road. Move the line, and it follows."});
  }
}

// False when it has one.
bool check_for_kink(const Site& site, Faults& faults) {
  constexpr double kMinRadiusM = 2.0;
  for (const track::Station& station : site.track->stations()) {
    if (std::abs(station.curvature_per_m) < 1.0 / kMinRadiusM) continue;
    faults.push_back(
        {"centreline",
         fmt::format("it has a kink at {:.0f} m; mend the points there, or import the track again", station.s_m),
         site.frame.to_wpos(station.position), "The road has a kink here. Move or delete a point."});
    return false;
  }
  return true;
}

void check_room(const Site& site, Faults& faults) {
  const auto add = [&](std::string_view what, double s_m, std::string_view remedy, const char* sentence) {
    const geo::Wpos place = site.frame.to_wpos(site.track->pose_at(s_m).position);
    faults.push_back({"centreline",
                      fmt::format("{} at {:.0f} m ({:.6f},{:.6f}); {}", what, s_m - site.track->timed().from_m,
                                  place.lat_deg, place.lng_deg, remedy),
                      place, sentence});
  };
  if (const std::optional<double> s_m = road_overlap_m(*site.track))
    add("two parts of the road overlap", *s_m, "move them apart, or import the track again",
        "Two parts of the road overlap here. Move them apart, or narrow them.");
  if (const std::optional<double> s_m = turn_that_stops_every_car_m(*site.track))
    add("no car can take the turn", *s_m, "open it, or widen the road there",
        "No car can take this turn. Open it, or widen the road.");
}

void check_stretches(const Course& course, const track::Track& track, Faults& faults) {
  for (const Stretch& stretch : course.stretches) {
    if (stretch.from_m < track.length_m()) continue;
    faults.push_back({"stretches", fmt::format("one starts at {} m; keep it within the road's {:.0f} m", stretch.from_m,
                                               track.length_m())});
  }
}

void check_pole(const Pole& pole, const std::string& field, Faults& faults) {
  constexpr double kRoundingS = 0.01;
  const double sum_s = std::accumulate(pole.sectors_s.begin(), pole.sectors_s.end(), 0.0);
  if (!pole.sectors_s.empty() && std::abs(sum_s - pole.time_s) > kRoundingS) {
    faults.push_back(
        {field + ".sectors_s", fmt::format("they add up to {:.3f} s; make that equal time_s, {}", sum_s, pole.time_s)});
  }
}

std::string file_prefix(const Course& course) { return (course.file.empty() ? course.name : course.file) + ": "; }

}  // namespace

std::vector<Fault> find_faults(const Course& course) {
  Faults faults;
  try {
    const Site site = make_site(course);
    if (site.track->has_road()) {
      check_grid(site, faults);
      if (check_for_kink(site, faults)) check_room(site, faults);
      check_stretches(course, *site.track, faults);
    }
  } catch (const io::InputError& error) {
    return {{.words = std::string(error.what()).substr(file_prefix(course).size())}};
  }
  for (std::size_t i = 0; i < course.poles.size(); ++i) {
    check_pole(course.poles[i], course.poles.size() == 1 ? "pole" : fmt::format("poles[{}]", i), faults);
  }
  return faults;
}

std::vector<std::string> check_course(const Course& course) {
  std::vector<std::string> lines;
  for (const Fault& fault : find_faults(course))
    lines.push_back(file_prefix(course) + (fault.field.empty() ? "" : fault.field + ": ") + fault.words);
  return lines;
}

}  // namespace ortholap::course
