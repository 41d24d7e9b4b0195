#include <gtest/gtest.h>

#include "cli/values.hpp"
#include "io/error.hpp"

namespace ortholap::cli {
namespace {

TEST(TypedValues, APlaceReadsInEveryUsualForm) {
  for (const char* text :
       {"-33.5,151.25", " -33.5, 151.25 ", "(-33.5; 151.25)", "−33.5 151.25", "33.5S 151.25E", "S 33.5 E 151.25",
        "151.25°E, 33.5°S", "33°30'00\"S 151°15'00.0\"E", "33° 30′ S, 151° 15′ E", "-33,5; 151,25", "-33,5, 151,25",
        "https://maps.example/place/x/@-33.5,151.25,17z/data=1", "https://maps.example/#map=17/-33.5/151.25",
        "geo:-33.5,151.25?z=3", "https://maps.example/?q=-33.5%2C151.25"}) {
    EXPECT_EQ(parse_place(text), (geo::Wpos{-33.5, 151.25})) << text;
  }
}

TEST(TypedValues, WhatIsNoPlaceIsRefused) {
  for (const char* text : {"", "34.8", "1,2,3", "1.0 2.0 3.0 4.0", "nan,0", "inf,0", "1e2,3", "136.5,34.8", "86,0",
                           "0,181", "10N 20N", "-10S 20E", "10°70'N 20°0'E", "Tokyo"}) {
    EXPECT_THROW(parse_place(text), io::InputError) << text;
  }
}

TEST(TypedValues, NumbersKeepToTheirRange) {
  EXPECT_EQ(parse_integer("19", 0, 19), 19);
  for (const char* text : {"20", "-1", "1.5", "", "99999999999999999999"})
    EXPECT_THROW(parse_integer(text, 0, 19), io::InputError) << text;
  for (const char* text : {"nan", "-inf", "1e308", "-0.1"})
    EXPECT_THROW(parse_number(text, 0, 10), io::InputError) << text;
}

}  // namespace
}  // namespace ortholap::cli
