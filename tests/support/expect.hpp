#pragma once

// Comparisons whose failures say what differs.

#include <gtest/gtest.h>

#include <functional>
#include <limits>
#include <ostream>
#include <string>
#include <vector>

#include "graze/graze.hpp"

namespace graze {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
  return out << '(' << v.x << ", " << v.y << ')';
}
inline std::ostream& operator<<(std::ostream& out, Pair pair) {
  return out << '(' << pair.a << ", " << pair.b << ')';
}

namespace test {

using Pairs = std::vector<Pair>;

/// What no coordinate may be.
inline const std::vector<float> bad_numbers{
    std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(),
    -std::numeric_limits<float>::infinity(), 0x1.000002p40F, -0x1.000002p40F};

/// Both lists are in canonical order.
testing::AssertionResult same_pairs(const Pairs& found, const Pairs& right);

/// Whether the call throws graze::Error, with `word` in its text.
testing::AssertionResult refused(const std::function<void()>& call, const std::string& word = "");

}  // namespace test
}  // namespace graze
