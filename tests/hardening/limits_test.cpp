// Input just past each limit of docs/limits.md.

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "fuzz/targets/sealing.hpp"
#include "hardening/capped.hpp"

namespace ortholap::test {
namespace {

using Limits = Capped;

constexpr const char* kCheck = "ortholap-course check";
constexpr const char* kImport = "ortholap-course import --output out.json";
constexpr const char* kCompare = "ortholap-lap compare --output out.png given";

std::string course_with(const std::string& fields) {
  return R"({"name": "A", "grid": {"lat": 0, "lng": 0, "heading": 0}, )" + fields + "}";
}

// Anticlockwise round the grid, with a point every half radian.
std::string coiled_course(double radius_m, int points) {
  constexpr double kMetresInDegree = 111'000.0;
  nlohmann::json road;
  for (int i = 0; i < points; ++i) {
    road.push_back({radius_m * std::sin(i / 2.0) / kMetresInDegree, radius_m * std::cos(i / 2.0) / kMetresInDegree});
  }
  return course_with(R"("centreline": )" + road.dump());
}

TEST_F(Limits, AFileOneByteTooLargeIsNotRead) {
  const auto expect_limit = [&](const std::string& line, const std::string& file, std::size_t mebibytes) {
    std::filesystem::resize_file(sandbox.write(file, ""), mebibytes * io::kMebibyte + 1);
    expect_refusal(run(line), fmt::format("larger than the limit of {} MB", mebibytes));
  };
  expect_limit("ortholap-course check big", "big", 16);
  expect_limit("ortholap-course import big", "big", 1024);
  expect_limit("ortholap-lap verify big", "big", 64);
  expect_limit("ortholap-lap compare big big --output out.png", "big", 1024);
  expect_limit("ortholap-prefetch --sources", "config/ortholap/sources.json", 1);
  expect_limit(std::string(kGame) + "--tiles paint --car big.json", "big.json", 1);
  expect_limit("ortholap-lap laps " + sandbox.write("lap.csv", "distance_m,speed_kmh\n0,90\n900,90\n").string(),
               "config/ortholap/loggers.json", 1);
  expect_refusal(run("ortholap-course check /dev/zero"), "larger than the limit");
}

TEST_F(Limits, OfJsonAndXml) {
  expect_refusal(kCheck, repeated("[", 65) + repeated("]", 65), "more than 64 levels");
  expect_refusal(kImport, "[[" + repeated(repeated(",", 1000), 10'000), "more than 10000000 values");
  expect_refusal(kImport, "<kml>" + repeated("<a>", 65) + repeated("</a>", 65) + "</kml>", "more than 64 levels");
}

TEST_F(Limits, OfACourse) {
  expect_refusal(kCheck, R"({"courses": )" + list_of("0", 1001) + "}", "keep it to 1000");
  expect_refusal(kCheck, course_with(R"("centreline": )" + list_of("0", 100'001)), "keep it to 100000");
  for (const std::string list : {"aliases", "sectors", "stretches", "bridges"}) {
    expect_refusal(kCheck, course_with('"' + list + "\": " + list_of("0", 101)), list + ": has 101 entries");
  }
  const std::string ring = R"("centreline": [[0, 0], [0, 0.01], [0.01, 0.01], [0.01, 0]], )";
  expect_refusal(kCheck, course_with(ring + R"("heights": )" + list_of("0", 10'001)), "keep it to 10000");
  expect_refusal(kCheck, course_with(ring + R"("corners": )" + list_of("0", 1001)), "keep it to 1000");
  expect_refusal(kCheck, course_with(ring + R"("pit_lane": {"line": )" + list_of("0", 5001) + "}"), "keep it to 5000");
  expect_refusal(kCheck, course_with(R"("credit": ")" + repeated("a", 1001) + '"'), "keep it to 1000");
  expect_refusal(kCheck, course_with(R"("closed": false, "centreline": [[0, 0], [0, 0.00089]])"), "99 m long");
  expect_refusal(kCheck, course_with(R"("closed": false, "centreline": [[0, -0.45], [0, 0.45]])"), "to 100 km");
  expect_refusal(kCheck, course_with(R"("centreline": [[0, 0], [0, 0.9], [0.1, 0]])"), "over 100 km from the grid");
  expect_refusal(kCheck, coiled_course(20.0, 9800), "8 km within 200 m");
}

TEST_F(Limits, OfATrackFile) {
  expect_refusal(kImport, "<gpx>" + repeated(R"(<rte><rtept lat="1" lon="1"/></rte>)", 20'001) + "</gpx>",
                 "20000 lines");
  expect_refusal(kImport, R"({"type": "LineString", "coordinates": [[1, 1], [1, 1.1], [1, 5], [1, 5.1]]})", "200 km");
}

TEST_F(Limits, OfWhatComesBeforeATablesHeader) {
  const std::string table = "lat,lng\n1,1\n1,1.001\n1,1.002\n";
  sandbox.write("table.csv", repeated("note\n", 1999) + table);
  EXPECT_EQ(run(std::string(kImport) + " table.csv").status, 0);
  expect_refusal(kImport, repeated("note\n", 2000) + table, "no row names");
  expect_refusal(kImport, repeated(repeated("a", 1100) + "\n", 1000) + table, "no row names");
  expect_refusal(kImport, repeated("a,", 10'000) + table, "no row names");
}

TEST_F(Limits, OfTelemetry) {
  const std::string header = "distance_m,speed_kmh\n";
  expect_refusal(kCompare, header + "0,100\n49,100\n", "50 m to 100 km");
  expect_refusal(kCompare, header + "0,100\n100001,100\n", "50 m to 100 km");
  expect_refusal(kCompare, header + "0,1\n3001,1\n", "up to 3 hours");
  expect_refusal(kCompare, header + "0,1001\n1000,100\n", "0 to 1000 km/h");
}

TEST_F(Limits, OfAReplayWithAFreshChecksum) {
  ASSERT_EQ(play("--at 10,20 --record run.olr").status, 0);
  const std::string open = fuzz::laid_open(sandbox.read("run.olr"));
  const auto expect_limit = [&](const std::string& field, const nlohmann::json& value, const std::string& words) {
    nlohmann::json description = nlohmann::json::parse(open.substr(0, open.find('\0')));
    description.at(nlohmann::json::json_pointer(field)) = value;
    const std::string forged = description.dump() + open.substr(open.find('\0'));
    expect_refusal("ortholap-lap verify", fuzz::sealed(forged, laps::kReplayPackage), words);
  };
  expect_limit("/ticks", 3 * 3600 * 120 + 1, "to 1296000");
  expect_limit("/ticks", 3 * 3600 * 120, "holds less than it says");
  expect_limit("/track/road_points", 1'000'001, "to 1000000");
  expect_limit("/track/gates", std::vector<int>(1001), "keep it to 1000");
  expect_limit("/cars", std::vector<int>(21), "keep it to 20");
  expect_limit("/cars/0/laps", std::vector<int>(20'001), "keep it to 20000");
  expect_limit("/name", std::string(4 * io::kMebibyte, 'a'), "description is too long");
  expect_refusal("ortholap-lap verify", fuzz::sealed(std::string(64 * io::kMebibyte + 1, '\0'), laps::kReplayPackage),
                 "more than 64 MiB");
}

TEST_F(Limits, OfArguments) {
  expect_refusal(play("?" + repeated("&", 8192)), "keep it to 8192");
  expect_refusal(play("--at 1," + repeated("0", 1999)), "is not a place");
  expect_refusal(play("suzuka --at 35.75,136.54"), "more than 100 km");
  for (const std::string option :
       {"--laps 1001", "--seconds 1000001", "--cruise 1001", "--rivals 20", "--size 8193x64", "--scale 101",
        "--fps 501", "--max-zoom 25", "--difficulty 101", "--wear 101", "--players 3"}) {
    expect_refusal(play(option), option.substr(0, option.find(' ')) + ": got");
  }
}

TEST_F(Limits, OfALinkAndADay) {
  expect_refusal(play("?course=suzuka&lap=1" + repeated("a", 2000)), "challenge link");
  expect_refusal(play("--daily 1999-12-31"), "from 2000 on");
}

TEST_F(Limits, OfARoute) {
  const std::string route = "ortholap-course route --offline --cache tiles ";
  expect_refusal(run(route + repeated("43.73,7.42 ", 501)), "keep it to 500");
  expect_refusal(run(route + "43.73,7.42 45.5,9.4"), "limit of 150 map tiles");
}

TEST_F(Limits, OfImagery) {
  const std::string dry_run = "ortholap-prefetch --dry-run --cache tiles --tiles http://127.0.0.1:1/{q}";
  expect_refusal(run(dry_run + repeated("a", 4001 - 22) + " suzuka"), "longer than 4000 bytes");
  expect_refusal(run(dry_run + " --at 10,20 --radius 20000"), "250000 tiles");
  const std::string to_and_fro = R"("centreline": )" + list_of("[0, 0], [0, 1]", 50'000);
  expect_refusal(dry_run, course_with(to_and_fro), "over 500 km");
  sandbox.write("config/ortholap/sources.json", R"({"version": 1, "sources": )" + list_of("0", 201) + "}");
  expect_refusal(run("ortholap-prefetch --sources"), "keep it to 200");
}

}  // namespace
}  // namespace ortholap::test
