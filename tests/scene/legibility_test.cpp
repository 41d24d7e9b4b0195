// What every player must be able to read, whatever their script and their eyes.
#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "draw/speed_colour.hpp"
#include "support/sandbox.hpp"

namespace ortholap::test {
namespace {

// As WCAG 2 defines it.
double relative_luminance(draw::Colour colour) {
  const auto linear = [&](unsigned shift) {
    const double value = ((colour.rgb >> shift) & 0xffU) / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
}

TEST(Legibility, SpeedReadsByBrightnessAlone) {
  for (int tenth = 1; tenth <= 10; ++tenth) {
    EXPECT_GT(relative_luminance(draw::speed_colour(tenth / 10.0)),
              1.02 * relative_luminance(draw::speed_colour((tenth - 1) / 10.0)))
        << tenth;
  }
  EXPECT_GT((relative_luminance(draw::speed_colour(1.0)) + 0.05) / (relative_luminance(draw::speed_colour(0.0)) + 0.05),
            4.5);
}

TEST(Legibility, TheInstalledFontsHaveTheScriptsOfStreetNames) {
  Sandbox sandbox;
  // A letter each of Korean, Thai, Hindi, Japanese, Chinese, Arabic, Hebrew, Tamil, Bengali, Greek and Russian.
  for (const char* letter : {"c11c", "0e01", "0926", "3059", "8def", "0634", "05e8", "0b9a", "09a2", "03bf", "0443"})
    EXPECT_NE(sandbox.run({"fc-list", std::string(":charset=") + letter}).out, "") << letter;
}

}  // namespace
}  // namespace ortholap::test
