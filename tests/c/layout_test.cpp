// The C structs that pass through as their C++ twins must have the same fields at the same places.

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "twins.hpp"

namespace graze::test {
namespace {

/// The offset and the size of each field.
template <typename Record, typename... Fields>
std::vector<std::pair<std::ptrdiff_t, std::size_t>> places(const Record& record,
                                                           const Fields&... fields) {
  const auto* start = reinterpret_cast<const char*>(&record);
  return {{reinterpret_cast<const char*>(&fields) - start, sizeof fields}...};
}

// The structured binding compiles only if every field is listed, so a new one cannot be missed.
#define PLACES_IN(Record, ...)                                   \
  [] {                                                           \
    [[maybe_unused]] const auto [__VA_ARGS__] = Record{};        \
    struct Probe : Record {                                      \
      auto fields() const { return places(*this, __VA_ARGS__); } \
    };                                                           \
    return Probe{}.fields();                                     \
  }()
#define EXPECT_SAME_PLACES(C, ...) \
  EXPECT_EQ((PLACES_IN(C, __VA_ARGS__)), (PLACES_IN(c::Twin<C>, __VA_ARGS__))) << #C

TEST(CLayout, TwinsHaveTheSameFields) {
  EXPECT_SAME_PLACES(graze_vec2, x, y);
  EXPECT_SAME_PLACES(graze_box, min_x, min_y, max_x, max_y);
  EXPECT_SAME_PLACES(graze_transform, position, angle, scale);
  EXPECT_SAME_PLACES(graze_shape_id, index, generation);
  EXPECT_SAME_PLACES(graze_body_id, index, generation);
  EXPECT_SAME_PLACES(graze_body, position, angle, scale, velocity, mass, restitution, layer, mask,
                     is_static, enabled, is_sensor, is_kinematic, one_way, user, raises_events);
  EXPECT_SAME_PLACES(graze_body_pair, a, b);
  EXPECT_SAME_PLACES(graze_pair, a, b);
  EXPECT_SAME_PLACES(graze_contact, a, b, point, normal, depth);
  EXPECT_SAME_PLACES(graze_impact, a, b, t);
  EXPECT_SAME_PLACES(graze_hit, a, b, t, point, normal, speed);
  EXPECT_SAME_PLACES(graze_floor, body, normal, body_position, body_angle);
  EXPECT_SAME_PLACES(graze_move_hit, body, normal, position);
  EXPECT_SAME_PLACES(graze_cast_hit, body, t, point, normal);
  EXPECT_SAME_PLACES(graze_nearest, body, distance, point);
  EXPECT_SAME_PLACES(graze_distance, distance, on_a, on_b);
  EXPECT_SAME_PLACES(graze_match, query, body);
  EXPECT_SAME_PLACES(graze_stats, method, cell_size, tests, candidates, bytes, place_seconds,
                     broad_seconds, narrow_seconds, contact_seconds, response_seconds);
}

TEST(CLayout, AMoveHoldsItsHitsAndTheirCount) {
  Move move{.position = {1, 2}, .on_wall = true, .floor = {.body_angle = 3}, .crushed = true};
  for (std::uint32_t i = 0; i < 10; ++i) detail::append(move.hits, {.body = {i, 1}});
  const auto twin = c::to_c<graze_move>(move);
  EXPECT_EQ(twin.position.y, 2);
  EXPECT_TRUE(!twin.on_floor && twin.on_wall && !twin.on_ceiling && twin.crushed);
  EXPECT_EQ(twin.floor.body_angle, 3);
  ASSERT_EQ(twin.hit_count, std::size(twin.hits));
  EXPECT_EQ(twin.hits[5].body.index, 5U);
}

TEST(CLayout, ConstantsHaveTheirNamesakesValues) {
  EXPECT_STREQ(graze_isa_name(GRAZE_ISA_BEST), "best");
  EXPECT_STREQ(graze_isa_name(GRAZE_ISA_SCALAR), "scalar");
  EXPECT_STREQ(graze_isa_name(GRAZE_ISA_SSE2), "sse2");
  EXPECT_STREQ(graze_isa_name(GRAZE_ISA_AVX2), "avx2");
  EXPECT_STREQ(graze_isa_name(GRAZE_ISA_AVX512), "avx512");
  EXPECT_STREQ(graze_isa_name(GRAZE_ISA_NEON), "neon");
  EXPECT_STREQ(graze_isa_name(-1), "unknown");
  EXPECT_EQ(name(Method{GRAZE_METHOD_AUTO}), "auto");
  EXPECT_EQ(name(Method{GRAZE_METHOD_NAIVE}), "naive");
  EXPECT_EQ(name(Method{GRAZE_METHOD_GRID}), "grid");
  EXPECT_EQ(name(Method{GRAZE_METHOD_SWEEP}), "sweep");
  EXPECT_EQ(name(Method{GRAZE_METHOD_QUADTREE}), "quadtree");
}

}  // namespace
}  // namespace graze::test
