#include "io/text.hpp"

#include <gtest/gtest.h>

#include <set>

#include "io/unicode.hpp"

namespace ortholap::io {
namespace {

using namespace std::string_literals;

TEST(Text, EveryUsualEncodingGivesTheSameText) {
  const std::string expected = "lat,é\n1\n";
  EXPECT_EQ(decode_text("\xef\xbb\xbflat,é\r\n1\r\n"), expected);
  EXPECT_EQ(decode_text("lat,\xe9\r1\r"), expected);
  EXPECT_EQ(decode_text("\xff\xfel\0a\0t\0,\0\xe9\0\r\0\n\0001\0\n\0"s), expected);
  EXPECT_EQ(decode_text("\0l\0a\0t\0,\0\xe9\0\n\0001\0\n"s), expected);
  EXPECT_EQ(decode_text("\xff\xfe\0\0a\0\0\0"s), "a");
  EXPECT_EQ(decode_text("\xff\xfe\x3c\xd8\xc1\xdf"), "🏁");
  EXPECT_EQ(decode_text("\x80"), "€");
}

TEST(Text, OneAccentAmongManyNumbersIsReadRightly) {
  std::string numbers;
  for (int row = 0; row < 5000; ++row) numbers += "45.1,10.2\n";
  EXPECT_EQ(decode_text(numbers + "N\xfcrburg \xb0"), numbers + "Nürburg °");
  EXPECT_EQ(decode_text(numbers + "Nürburg °"), numbers + "Nürburg °");
  EXPECT_EQ(decode_text("\xef\xbb\xbf\xef\xbb\xbf"), "");
  EXPECT_EQ(decode_text("{\0}\0"s), "{}");
  EXPECT_EQ(decode_text("l\0\0\0a\0\0\0t\0\0\0,\0\0\0x\0\0\0"s), "lat,x");
}

TEST(Text, ALetterMadeOfTheMarksBytesOutlivesTheMark) {
  const std::string lam_alef = "\xef\xbb\xbb";
  EXPECT_EQ(decode_text("\xef\xbb\xbf" + lam_alef + ",1"), lam_alef + ",1");
}

TEST(Text, FoldingCoversAllOfUnicode) {
  EXPECT_EQ(folded("MONTRÉAL"), "montréal");
  EXPECT_EQ(folded("Montre\u0301al"), "montréal");
  EXPECT_EQ(folded("Marina\u00a0Bay\u200b"), "marina bay");
  EXPECT_EQ(folded("ＳＵＺＵＫＡ\u3000СОЧИ Straße"), "suzuka сочи strasse");
}

TEST(Text, PrintableHasNoControlsAndNoCutCharacter) {
  EXPECT_EQ(printable("a\x1b[2J\nb"), "a [2J b");
  EXPECT_EQ(printable("鈴鹿", 5), "鈴");
  EXPECT_EQ(printable("\xc0\xaf"), "\ufffd\ufffd");
}

TEST(Text, NumbersAreFiniteAndWhole) {
  EXPECT_EQ(parse_number(" +1.5e2 "), 150.0);
  for (const char* bad : {"", "nan", "inf", "1e999", "1,5", "1.5x", "+-1", "0x10"})
    EXPECT_EQ(parse_number(bad), std::nullopt) << bad;
}

TEST(Text, AnyNameIsOneHarmlessAndDistinctFileName) {
  EXPECT_EQ(safe_file_name("marina_bay"), "marina_bay");
  const std::vector<std::string> names{"../../x", "______x", "",    ".",    "..",   "A",
                                       "a",       "-rf",     "nul", "鈴鹿", "筑波", std::string(999, 'a')};
  std::set<std::string> seen;
  for (const std::string& name : names) {
    const std::string safe = safe_file_name(name);
    EXPECT_EQ(safe.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-+"), std::string::npos) << safe;
    EXPECT_TRUE(!safe.empty() && safe.size() < 100 && safe[0] != '-' && seen.insert(safe).second) << safe;
  }
}

TEST(Text, LapTimesCarryIntoTheMinute) {
  EXPECT_EQ(format_lap_time(86.983), "1:26.983");
  EXPECT_EQ(format_lap_time(59.9996), "1:00.000");
  EXPECT_EQ(format_lap_time(-0.25), "-0.250");
}

}  // namespace
}  // namespace ortholap::io
