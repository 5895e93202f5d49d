#include "graze/io/text/files.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

using namespace std::string_literals;

TEST(Numbers, AreRoundedOnceToFloat32) {
  EXPECT_EQ(parse_float("2.5e1"), 25);
  EXPECT_EQ(parse_float("-1.25E-1"), -0.125F);
  EXPECT_EQ(parse_float("+3"), 3);
  EXPECT_EQ(parse_float("\u2212"
                        "3."),
            -3);
  EXPECT_EQ(parse_float(".5"), 0.5F);
  EXPECT_EQ(parse_float("1e-400"), 0);
  EXPECT_EQ(parse_float("16777217"), 16777216);
  // By way of a double, this would round down.
  EXPECT_EQ(parse_float("16777217.0000000000001"), 16777218);
  for (const char* bad : {"", ".", "1e", "0x10", "inf", "-nan", "1e39", "1 2", "--1", "+-1"}) {
    EXPECT_FALSE(parse_float(bad)) << bad;
  }
}

TEST(Numbers, WholeOnesAreExact) {
  EXPECT_EQ(parse_integer("+12.0"), 12);
  EXPECT_EQ(parse_integer("1200e-2"), 12);
  EXPECT_EQ(parse_integer("-0.0012E+4"), -12);
  EXPECT_EQ(parse_integer("-9223372036854775808.0"), INT64_MIN);
  EXPECT_EQ(parse_unsigned("1.8446744073709551615E+19"), UINT64_MAX);
  EXPECT_EQ(parse_unsigned("0B101"), 5U);
  EXPECT_EQ(parse_unsigned("-0"), 0U);
  for (const char* bad : {"1.5", "1.00000000000000000001", "1e-3", "1e-400", "-1", "2e19", "0x"}) {
    EXPECT_FALSE(parse_unsigned(bad)) << bad;
  }
}

TEST(Text, EveryEncodingGivesUtf8) {
  EXPECT_EQ(decode_text("\xFF\xFE\0\0a\0\0\0\x00\xF6\x01\0"s, "t"), "a\U0001F600");
  EXPECT_EQ(decode_text("\xFE\xFF\0a\xD8\x3D\xDE\x00"s, "t"), "a\U0001F600");
  EXPECT_TRUE(refuses([] { return decode_text("\xFF\xFE\n\0\x3D\xD8"s, "t"); },
                      "t:2: the UTF-16 text is damaged"));
  Warnings warnings;
  const std::string long_text = std::string(100000, 'a') + "é";
  EXPECT_EQ(decode_text(long_text, "t", &warnings), long_text);
  EXPECT_EQ(warnings, Warnings{});
  EXPECT_EQ(decode_text("Zoë\nZo\xEB \x80\x81", "t", &warnings), "Zoë\nZoë €\uFFFD");
  EXPECT_TRUE(warns(warnings, "t:2: not UTF-8"));
}

TEST(Text, AMessageShowsNoControlOrHalfCharacter) {
  EXPECT_EQ(quote("a\x1B[2J\u009B£"), "'a [2J £'");
  EXPECT_EQ(quote(std::string(47, 'a') + "éé"), "'" + std::string(47, 'a') + "...'");
  EXPECT_EQ(trim("\u00A0 à\u3000\t"), "à");
}

}  // namespace
}  // namespace graze::io::test
