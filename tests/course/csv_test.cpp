#include "io/csv.hpp"

#include <gmock/gmock.h>

#include "io/error.hpp"

namespace ortholap::io {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

CsvTable speed_table(std::string_view text) {
  return {text, "lap.csv", {{{"distance", "dist"}}, {{"speed"}}, {{"gear"}, false}}};
}

std::vector<double> numbers_in(std::string_view text) {
  const CsvTable table = speed_table(text);
  std::vector<double> numbers;
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    for (const std::size_t column : {0U, 1U}) numbers.push_back(table.number(row, column).value_or(-1.0));
  }
  return numbers;
}

TEST(Csv, EveryWayOfSavingGivesTheSameNumbers) {
  for (const char* text :
       {"distance,speed\n1234.5,80\n2000,-0.25\n", "sep=;\nSpeed [km/h];DIST (m)\n80;1234,5\n-0,25;2000",
        "My lap, at speed\n\n distance | speed \n m | km/h\n 1234.5 | 80\n\n# pause\n2000|−0.25\nThe end\n",
        "\"distance\",\"note\",\"speed\"\n\"1,234.5\",\"two\nlines, \"\"quoted\"\"\",80\n\"2,000\",,-.25\n",
        "distance;speed\n1.234,5;80\n;\ndistance;speed\n2.000;-0,25\n",
        "# distance\tspeed\n1 234,5\t+8e1\n'2000\t-0,25\n"}) {
    EXPECT_THAT(numbers_in(text), ElementsAre(1234.5, 80.0, 2000.0, -0.25)) << text;
  }
}

TEST(Csv, ThreeDecimalsAfterACommaAreNotThousands) {
  EXPECT_THAT(numbers_in("distance;speed\n1,234;5,678\n"), ElementsAre(1.234, 5.678));
}

TEST(Csv, PrefersEarlierNamesAndEarlierColumns) {
  const CsvTable table = speed_table("dist,Speed (mph),distance,speed\n1,2,3,4\n");
  EXPECT_EQ(table.number(0, 0), 3.0);
  EXPECT_EQ(table.header(1), "Speed (mph)");
  EXPECT_FALSE(table.has(2));
  EXPECT_EQ(table.number(0, 2), std::nullopt);
}

TEST(Csv, MistakesNameTheLineAndTheValue) {
  EXPECT_THAT([] { numbers_in("title\ndistance,speed\n1,2\n\n3,fast\n"); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("lap.csv: line 5"), HasSubstr("fast"))));
  EXPECT_THAT([] { numbers_in("distance,speed\n1,5,80,2\n"); }, ThrowsMessage<InputError>(HasSubstr("semicolons")));
  EXPECT_THAT([] { numbers_in("distance,speed\n1,2\n#DIV/0!,3\n"); }, ThrowsMessage<InputError>(HasSubstr("line 3")));
  EXPECT_THAT([] { numbers_in("a,b\n1,2\n"); }, ThrowsMessage<InputError>(HasSubstr("distance and speed")));
}

}  // namespace
}  // namespace ortholap::io
