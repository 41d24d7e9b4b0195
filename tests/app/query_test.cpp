#include "app/request/query.hpp"

#include <gmock/gmock.h>

#include "io/error.hpp"

namespace ortholap::app {
namespace {

TEST(Query, EveryFormSetsUpPlay) {
  for (const char* query : {"course=marina+bay&laps=3&at=1.5%2C103", "?course=marina%20bay&laps=3&at=1.5,103&",
                            "https://example.org/a=b/play?course=marina+bay&laps=3&at=1.5,103#rivals=2"}) {
    Options options;
    ASSERT_TRUE(is_query(query));
    EXPECT_THAT(apply_query(query, options), testing::IsEmpty());
    EXPECT_EQ(options.course, "marina bay");
    EXPECT_TRUE(options.course_from_query);
    EXPECT_EQ(options.laps, 3);
    EXPECT_EQ(options.at, (geo::Wpos{1.5, 103.0}));
    EXPECT_EQ(options.rivals, std::nullopt);
  }
  EXPECT_FALSE(is_query("suzuka"));
}

TEST(Query, AStrangerCannotNameFilesOrHosts) {
  Options options;
  const auto warnings = apply_query("?tiles=http://example.org/{z}&report=x&record=x&cache=x&ghost=x&\x1b=1", options);
  EXPECT_EQ(warnings.size(), 6U);
  EXPECT_THAT(warnings.back(), testing::Not(testing::HasSubstr("\x1b")));
  EXPECT_FALSE(options.tiles || options.report_file || options.record_file || options.cache_dir || options.ghost_file);
}

TEST(Query, FlagsWin) {
  Options options{.course = "miami", .laps = 1};
  apply_query("course=doken&laps=5&car=KART", options);
  EXPECT_EQ(options.course, "miami");
  EXPECT_EQ(options.laps, 1);
  EXPECT_EQ(options.car, "kart");
}

TEST(Query, BadValuesAreRefused) {
  Options options;
  for (const char* query :
       {"laps=-1", "rivals=20", "heading=nan", "view=side", "at=99,0", "seed=%", "wear=101", "weather=snow", "laps"}) {
    EXPECT_THROW(apply_query(query, options), io::InputError) << query;
  }
  EXPECT_THROW(apply_query(std::string(kMaxQueryBytes + 1, '&'), options), io::InputError);
}

}  // namespace
}  // namespace ortholap::app
