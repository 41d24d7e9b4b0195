// The autopilot against the real pole laps that courses.json records.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "course/catalogue.hpp"
#include "rig.hpp"

namespace ortholap::sim {
namespace {

double error_of(std::int64_t ours_ms, double real_s) { return std::abs(ours_ms / 1000.0 / real_s - 1.0); }

struct PoleErrors {
  int count = 0;
  double mean = 0.0;
  double worst = 0.0;
  std::vector<std::string> far_sectors;  // more than 3% off
};

PoleErrors against_poles(const char* car, const std::vector<int>& years) {
  PoleErrors errors;
  for (const course::Course& course : course::load_catalogue().courses) {
    for (const course::Pole& pole : course.poles) {
      if (std::find(years.begin(), years.end(), pole.year) == years.end()) continue;
      const Lap lap = test::Rig(course, car).autopilot_lap();
      EXPECT_TRUE(lap.valid()) << course.id;
      ++errors.count;
      errors.mean += error_of(lap.time_ms, pole.time_s);
      errors.worst = std::max(errors.worst, error_of(lap.time_ms, pole.time_s));
      for (std::size_t sector = 0; sector < pole.sectors_s.size(); ++sector) {
        const double error = error_of(lap.sectors_ms.at(sector), pole.sectors_s[sector]);
        EXPECT_LE(error, 0.06) << course.id;
        if (error > 0.03) errors.far_sectors.push_back(course.id + " " + std::to_string(sector + 1));
      }
    }
  }
  errors.mean /= errors.count;
  return errors;
}

// The sectors that may miss are those that docs/car.md names.
TEST(Pole, OneCarOf2025MatchesAll24) {
  const PoleErrors errors = against_poles("f1", {2024, 2025});
  EXPECT_EQ(errors.count, 24);
  EXPECT_LE(errors.mean, 0.0095);
  EXPECT_LE(errors.worst, 0.02);
  EXPECT_THAT(errors.far_sectors,
              testing::IsSubsetOf({"melbourne 3", "suzuka 3", "bahrain 2", "jeddah 1", "miami 1", "spa_francorchamps 1",
                                   "hungaroring 2", "zandvoort 2", "zandvoort 3", "monza 2", "baku 2", "baku 3",
                                   "mexico_city 2", "las_vegas 1", "lusail 2"}));
}

TEST(Pole, OneCarOf2026MatchesAll11) {
  const PoleErrors errors = against_poles("f1-2026", {2026});
  EXPECT_EQ(errors.count, 11);
  EXPECT_LE(errors.mean, 0.009);
  EXPECT_LE(errors.worst, 0.02);
}

TEST(Pole, TheFirstFourAreMatchedSectorBySector) {
  for (const std::string id : {"suzuka", "silverstone", "marina_bay", "miami"}) {
    const course::Course& course = test::shipped_course(id);
    const Lap lap = test::Rig(course).autopilot_lap();
    const course::Pole& pole = course.poles.at(0);
    EXPECT_LE(error_of(lap.time_ms, pole.time_s), 0.015) << id;
    for (std::size_t sector = 0; sector < 3; ++sector) {
      // The two that miss 3% are held to the figures in docs/car.md.
      const std::string name = course.id + " " + std::to_string(sector + 1);
      const double limit = name == "suzuka 3" ? 0.0355 : name == "miami 1" ? 0.0325 : 0.03;
      EXPECT_LE(error_of(lap.sectors_ms.at(sector), pole.sectors_s.at(sector)), limit) << name;
    }
  }
}

}  // namespace
}  // namespace ortholap::sim
