#include "io/json.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "io/error.hpp"

namespace ortholap::io {
namespace {

auto says(const std::string& words) { return testing::ThrowsMessage<InputError>(testing::HasSubstr(words)); }

TEST(Json, AMistakeNamesTheFileTheFieldAndTheRemedy) {
  const Json json = parse_json(R"({"version": 3, "grid": {"lat": 95}, "list": [1, "two"]} // a comment)", "my.json");
  const JsonField root(json, "my.json");
  EXPECT_THAT([&] { root["grid"]["lat"].number(-85, 85); },
              says("my.json: grid.lat: 95 is out of range; use a number from -85 to 85"));
  EXPECT_THAT([&] { root["grid"]["lng"]; }, says("grid: \"lng\" is missing"));
  EXPECT_THAT([&] { root["list"].items(2)[1].integer(0, 9); }, says("list[1]: found \"two\""));
  EXPECT_THAT([&] { root["list"].items(1); }, says("has 2 entries"));
  EXPECT_THAT([&] { root.version(2); }, says("upgrade"));
  EXPECT_THAT([] { parse_json("{\n\"a\": }", "my.json"); }, says("line 2"));
}

TEST(Json, NestingIsLimitedButBracketsInTextDoNotCount) {
  EXPECT_EQ(parse_json(std::string(kMaxJsonDepth, '[') + std::string(kMaxJsonDepth, ']'), "f").size(), 1U);
  EXPECT_EQ(parse_json("\"\\\"" + std::string(99, '[') + "\"", "f").get<std::string>().size(), 100U);
  EXPECT_THAT([] { parse_json("/* \" */" + std::string(kMaxJsonDepth + 1, '['), "f"); }, says("nested more than 64"));
}

}  // namespace
}  // namespace ortholap::io
