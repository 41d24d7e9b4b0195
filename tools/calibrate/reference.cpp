#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "io/csv.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace ortholap::calibrate {
namespace {

constexpr int kMostShiftM = 40;
constexpr std::size_t kLeastSamples = 50;
constexpr std::size_t kMostTableBytes = 16 * io::kMebibyte;

io::CsvTable read_table(const std::filesystem::path& file, const std::vector<io::CsvColumn>& columns) {
  return {io::decode_text(io::read_file(file, kMostTableBytes)), file.string(), columns};
}

SpeedTrace read_trace(const std::filesystem::path& file) {
  const io::CsvTable table = read_table(file, {{{"distance_m", "distance"}}, {{"speed_kmh", "speed"}}});
  SpeedTrace trace;
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    const double distance_m = table.number(row, 0).value_or(-1.0);
    const double speed_kmh = table.number(row, 1).value_or(-1.0);
    if (distance_m < 0.0 || distance_m > 1e5 || (row > 0 && distance_m <= trace.distance_m.back())) {
      table.fail(row, 0, "distances must rise from 0, in metres");
    }
    if (speed_kmh <= 0.0 || speed_kmh > 500.0) table.fail(row, 1, "give a speed above 0, up to 500 km/h");
    trace.distance_m.push_back(distance_m);
    trace.speed_kmh.push_back(speed_kmh);
  }
  if (table.row_count() < kLeastSamples) throw io::InputError(file.string() + ": too short; a lap needs 50 samples");
  return trace;
}

}  // namespace

double SpeedTrace::at(double where_m) const {
  const double wrapped_m = where_m - distance_m.back() * std::floor(where_m / distance_m.back());
  const auto after = std::upper_bound(distance_m.begin() + 1, distance_m.end() - 1, wrapped_m) - distance_m.begin();
  const double share = (wrapped_m - distance_m[after - 1]) / (distance_m[after] - distance_m[after - 1]);
  return geo::mix(speed_kmh[after - 1], speed_kmh[after], share);
}

double SpeedTrace::top_kmh() const { return *std::max_element(speed_kmh.begin(), speed_kmh.end()); }

std::vector<Reference> load_references(const std::filesystem::path& folder) {
  const course::Catalogue catalogue = course::load_catalogue();
  const io::CsvTable poles = read_table(folder / "poles.csv", {{{"circuit"}}, {{"file"}}, {{"year"}}});
  std::vector<Reference> references;
  for (std::size_t row = 0; row < poles.row_count(); ++row) {
    const course::Course& course = course::find_course(catalogue, poles.text(row, 0));
    const course::Site site = course::make_site(course);
    if (!course.pole || !site.track->has_road()) poles.fail(row, 0, "give this course a centreline and a pole time");
    if (poles.number(row, 2) != course.pole->year) poles.fail(row, 2, "use a lap from the year of the course's pole");
    const std::filesystem::path file = std::filesystem::path(poles.text(row, 1)).filename();
    references.push_back({course.id, site.track, *course.pole, read_trace(folder / file)});
  }
  if (references.empty()) throw io::InputError((folder / "poles.csv").string() + ": no laps; add a row for each");
  return references;
}

std::vector<double> speed_errors_kmh(const SpeedTrace& ours, const SpeedTrace& real, double shift_m) {
  std::vector<double> errors_kmh(real.speed_kmh.size());
  for (std::size_t sample = 0; sample < errors_kmh.size(); ++sample) {
    errors_kmh[sample] = ours.at(real.distance_m[sample] + shift_m) - real.speed_kmh[sample];
  }
  return errors_kmh;
}

double best_shift_m(const SpeedTrace& ours, const SpeedTrace& real) {
  double best_m = 0.0;
  double least_kmh = root_mean_square(speed_errors_kmh(ours, real, best_m));
  for (int shift_m = -kMostShiftM; shift_m <= kMostShiftM; ++shift_m) {
    const double error_kmh = root_mean_square(speed_errors_kmh(ours, real, shift_m));
    if (error_kmh < least_kmh) {
      least_kmh = error_kmh;
      best_m = shift_m;
    }
  }
  return best_m;
}

double root_mean_square(const std::vector<double>& values) {
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / values.size());
}

}  // namespace ortholap::calibrate
