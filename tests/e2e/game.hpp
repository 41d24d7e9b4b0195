#pragma once

#include <gmock/gmock.h>

#include <GeographicLib/Geodesic.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "support/sandbox.hpp"

namespace ortholap::test {

using Json = nlohmann::json;
using testing::HasSubstr;

inline std::vector<std::string> words(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

inline double metres_between(const Json& a, const Json& b) {
  double metres = 0.0;
  GeographicLib::Geodesic::WGS84().Inverse(a.at("lat"), a.at("lng"), b.at("lat"), b.at("lng"), metres);
  return metres;
}

// The real programs, in a folder of their own.
class Game : public testing::Test {
 protected:
  Outcome run(const std::string& line) { return sandbox.run(words(line)); }

  // The report of a fast headless run. It is small and on painted ground, unless the arguments say otherwise.
  Json report(const std::string& arguments) {
    const Outcome outcome =
        run("ortholap --headless --fast --tiles paint --cache tiles --size 160x120 --report report.json " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(sandbox.read("report.json"));
  }

  Sandbox sandbox;
};

}  // namespace ortholap::test
