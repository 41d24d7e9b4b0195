#include "logbook/logbook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "cars/garage.hpp"
#include "course/import/importer.hpp"
#include "course/import/widths.hpp"
#include "course/site.hpp"
#include "course/user_courses.hpp"
#include "geo/local_frame.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "laps/files/likeness.hpp"
#include "laps/placement.hpp"

namespace ortholap::logbook {
namespace {

// Enough to average a receiver's noise away, and few enough to import at once from a day's log.
constexpr std::size_t kMaxImportedLaps = 12;
constexpr double kLongestWholeImportS = 3600.0;

// Nearly its top speed; a receiver's spikes lie above this.
double fast_kmh(const logs::Log& log) {
  std::vector<double> speeds_mps = log.speed_mps;
  const auto fast = speeds_mps.end() - 1 - std::ssize(speeds_mps) / 200;
  std::nth_element(speeds_mps.begin(), fast, speeds_mps.end());
  return geo::mps_to_kmh(*fast);
}

sim::CarPtr likely_car(const track::Track& track, const laps::LapFile& file) {
  constexpr double kFastestKartKmh = 170.0;
  constexpr double kFastestRoadCarKmh = 240.0;
  if (file.replay) return file.replay->entrant().car;
  const bool kart_track = track.closed() && track.length_m() <= course::kLongestKartTrackM;
  if (!file.log) return cars::shipped_car(kart_track ? "kart" : cars::kDefaultCar);
  const double top_kmh = fast_kmh(*file.log);
  if (kart_track && top_kmh < kFastestKartKmh) return cars::shipped_car("kart");
  return cars::shipped_car(top_kmh < kFastestRoadCarKmh ? "road" : cars::kDefaultCar);
}

LaidCourse with_car(laps::Venue venue, const laps::LapFile& file) {
  LaidCourse laid{.venue = std::move(venue)};
  use_car(laid, likely_car(*laid.venue.track, file));
  return laid;
}

laps::Venue venue_of(const course::Course& course) {
  const course::Site site = course::make_site(course);
  return {course.id, course.name, site.frame.origin(), site.track};
}

double rough_length_m(const course::Course& course) {
  const std::vector<geo::Wpos>& line = course.centreline;
  double length_m = course.closed && !line.empty() ? geo::rough_distance_m(line.back(), line.front()) : 0.0;
  for (std::size_t i = 1; i < line.size(); ++i) length_m += geo::rough_distance_m(line[i - 1], line[i]);
  return length_m;
}

// Every half a kilometre or so of all that the file went through.
std::vector<geo::Wpos> places_passed(const laps::LapFile& file) {
  if (!file.log) return {*file.origin()};
  constexpr double kGapM = 500.0;
  std::vector<geo::Wpos> places;
  double next_m = 0.0;
  for (std::size_t i = 0; i < file.log->place.size(); ++i) {
    if (file.log->distance_m[i] < next_m) continue;
    places.push_back(file.log->place[i]);
    next_m = file.log->distance_m[i] + kGapM;
  }
  return places;
}

std::optional<Logbook> tried_on(const course::Course& course, const laps::LapFile& file) {
  try {
    return on_course(file, lay_course(course, file));
  } catch (const io::InputError&) {
    return std::nullopt;
  }
}

std::optional<Logbook> found_by_place(const laps::LapFile& file, const course::Catalogue& catalogue) {
  constexpr double kNearGridM = 2000.0;
  const std::vector<geo::Wpos> places = places_passed(file);
  const auto rank = [](const Logbook& book) {
    return std::tuple(book.laps.complete_count(), -book.laps.mean_away_m());
  };
  std::optional<Logbook> best;
  for (const course::Course& course : catalogue.courses) {
    const auto near_grid = [&](geo::Wpos place) { return geo::rough_distance_m(place, course.grid) < kNearGridM; };
    if (course.centreline.empty() || std::none_of(places.begin(), places.end(), near_grid)) continue;
    std::optional<Logbook> book = tried_on(course, file);
    if (book && (!best || rank(*book) > rank(*best))) best = std::move(book);
  }
  return best;
}

std::optional<Logbook> found_by_likeness(const laps::LapFile& file, const course::Catalogue& catalogue) {
  constexpr double kLengthSlack = 0.1;
  const laps::FileLaps alone(file);
  const laps::Trace lap = alone.trace(alone.best());
  if (!lap.finished() || lap.lap.from_rest) return std::nullopt;
  std::vector<std::pair<const course::Course*, laps::Venue>> candidates;
  for (const course::Course& course : catalogue.courses) {
    if (!(std::abs(rough_length_m(course) / lap.samples.back().distance_m - 1.0) < kLengthSlack)) continue;
    try {
      candidates.emplace_back(&course, venue_of(course));
    } catch (const io::InputError&) {
      continue;  // a broken course of the user's is no reason to refuse the log
    }
  }
  const course::Course* best = nullptr;
  laps::ShapeMatch best_shape;
  for (const auto& [course, venue] : candidates) {
    if (!file.has_path()) break;
    const laps::ShapeMatch shape = laps::match_shapes(lap, laps::centreline_trace(*venue.track), course->closed);
    if (shape.alike() && shape.mismatch < best_shape.mismatch) std::tie(best, best_shape) = std::pair(course, shape);
  }
  if (best != nullptr) return tried_on(*best, file);

  double best_likeness = laps::kSameRoadLikeness;
  for (const auto& [course, venue] : candidates) {
    const LaidCourse laid = with_car(venue, file);
    const double likeness = laps::speed_likeness(lap, laps::ideal_trace(*laid.venue.track, *laid.plan)).value_or(0.0);
    if (likeness > best_likeness) std::tie(best, best_likeness) = std::pair(course, likeness);
  }
  return best != nullptr ? tried_on(*best, file) : std::nullopt;
}

std::vector<std::string> notes_on(const laps::FileLaps& laps) {
  std::vector<std::string> notes = laps.doubts();
  notes.insert(notes.end(), laps.session().notes.begin(), laps.session().notes.end());
  return notes;
}

// The run of whole laps round the best, and the lines at which they were cut. In a log with no laps, the importer
// may still find runs up a hill.
course::Course imported_course(const laps::FileLaps& laps) {
  const logs::Log& log = *laps.file().log;
  const logs::Session& session = laps.session();
  course::ImportOptions options{.name = log.venue.empty() ? laps.file().name : log.venue};
  const bool has_laps = laps.complete_count() > 0;
  if (!has_laps || (session.stage && log.duration_s() < kLongestWholeImportS))
    return course::import_log(log, options).course;

  std::size_t first = laps.best();
  std::size_t last = first;
  while (!session.stage && last + 1 < session.laps.size() && session.laps[last + 1].complete() &&
         last - first < kMaxImportedLaps / 2)
    ++last;
  while (!session.stage && first > 0 && session.laps[first - 1].complete() && last - first + 1 < kMaxImportedLaps)
    --first;

  const geo::LocalFrame frame(*log.origin);
  options.closed = !session.stage;
  if (!session.stage) options.finish = frame.to_wpos(logs::position_at_m(log, session.laps[first].to_s));
  if (session.splits.size() == 2) {
    for (const logs::TimingGate& split : session.splits) options.sectors.push_back(frame.to_wpos(split.pose.position));
  }
  return course::import_log(logs::part_of(log, session.laps[first].from_s, session.laps[last].to_s), options).course;
}

}  // namespace

void use_car(LaidCourse& where, const sim::CarPtr& car) {
  where.car = car;
  where.plan = std::make_shared<const sim::Plan>(sim::make_plan(*where.venue.track, *car));
}

LaidCourse course_or_open_ground(const Logbook& book) {
  if (book.where) return *book.where;
  const laps::LapFile& file = book.laps.file();
  return with_car(
      {"", file.name, file.origin().value_or(geo::Wpos{}), std::make_shared<const track::Track>(track::TrackDef{})},
      file);
}

void keep_course(LaidCourse& where) {
  course::Course& course = where.course.value();
  course::add_user_course(course);
  where.venue.id = course.id;
  where.made_from_log = false;
}

LaidCourse lay_course(const course::Course& course, const laps::LapFile& file) {
  LaidCourse laid = with_car(venue_of(course), file);
  laid.course = course;
  return laid;
}

Logbook on_course(const laps::LapFile& file, LaidCourse where) {
  laps::FileLaps laps(file, where.venue, *where.plan);
  std::vector<std::string> notes = notes_on(laps);
  return {std::move(laps), std::move(where), std::move(notes)};
}

std::optional<Logbook> on_known_course(const laps::LapFile& file, const course::Catalogue& catalogue) {
  if (!file.replay) return file.origin() ? found_by_place(file, catalogue) : found_by_likeness(file, catalogue);
  LaidCourse own = with_car(file.replay->venue, file);
  if (const course::Course* installed = course::course_named(catalogue, own.venue.id)) own.course = *installed;
  return on_course(file, std::move(own));
}

Logbook on_own_course(const laps::FileLaps& laps, const course::Catalogue& catalogue) {
  Logbook alone{.laps = laps, .notes = notes_on(laps)};
  const bool has_laps = laps.complete_count() > 0;
  if (!laps.file().log || !laps.file().origin() || (!has_laps && laps.file().log->duration_s() > kLongestWholeImportS))
    return alone;
  try {
    course::Course course = imported_course(laps);
    course.id = course::free_course_id(course.id, catalogue);
    LaidCourse made = lay_course(course, laps.file());
    made.made_from_log = true;
    Logbook book = on_course(laps.file(), std::move(made));
    // Any part of a lap would pass for one run of a stage, so only a second run shows that it is one.
    if (!has_laps) return book.laps.complete_count() > 1 ? book : alone;
    book.notes = book.laps.doubts();
    book.notes.insert(book.notes.end(), laps.session().notes.begin(), laps.session().notes.end());
    return book;
  } catch (const io::InputError& error) {
    const std::string_view cause = error.what();
    const std::size_t from = cause.starts_with(laps.file().file_name + ": ") ? laps.file().file_name.size() + 2 : 0;
    if (has_laps)
      alone.notes.push_back(
          fmt::format("No course could be made of it: {}.", cause.substr(from, cause.find(';', from) - from)));
    return alone;
  }
}

Logbook open_logbook(const std::filesystem::path& file, const course::Catalogue& catalogue,
                     const std::optional<std::string>& course_name, const Progress& progress) {
  const auto tell = [&](double share, std::string_view doing) {
    if (progress) progress(share, doing);
  };
  const std::optional<course::Course> named =
      course_name ? std::optional(course::open_course(catalogue, *course_name)) : std::nullopt;
  tell(0.05, "Reading the file");
  const laps::LapFile read = laps::read_lap_file(file);
  tell(0.5, "Looking for its course");
  if (named) return on_course(read, lay_course(*named, read));
  if (std::optional<Logbook> known = on_known_course(read, catalogue)) return *std::move(known);
  tell(0.6, "Finding the laps");
  const laps::FileLaps laps(read);
  tell(0.75, "Making a course of them");
  return on_own_course(laps, catalogue);
}

}  // namespace ortholap::logbook
