// Bad input to the C API gives a status and a message, and loses nothing.

#include <array>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <set>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>
#include <utility>

#include "c/support.hpp"

namespace graze::test {
namespace {

template <typename T, typename... Kinds>
constexpr bool is_one_of = (std::is_same_v<T, Kinds> || ...);

/// A world with three discs at one place, and the ids of a shape and a body that are gone.
class CErrors : public testing::Test {
 protected:
  CErrors() {
    EXPECT_OK(graze_world_create(nullptr, &world));
    EXPECT_OK(graze_world_add_shape(world, &circle, &disc));
    EXPECT_OK(graze_world_add_shape(world, &circle, &stale_shape));
    for (graze_body_id* id : {&a, &b, &c, &stale_body}) {
      EXPECT_OK(graze_world_add_body(world, disc, &body, id));
    }
    EXPECT_OK(graze_world_remove_body(world, stale_body));
    EXPECT_OK(graze_world_remove_shape(world, stale_shape));
  }

  /// Spoils each pointer and each id in turn, and then makes the call as it is given.
  template <typename... Parameters>
  void try_call(const char* name, graze_status (*function)(Parameters...),
                std::type_identity_t<Parameters>... arguments) {
    SCOPED_TRACE(name);
    tried.insert(name);
    const std::tuple good{arguments...};
    const auto spoil = [&](auto& all, auto& one) {
      using Type = std::remove_reference_t<decltype(one)>;
      const Type given = one;
      if constexpr (is_one_of<Type, const graze_options*, const graze_move_options*,
                              const graze_batch_options*, const graze_filter*>) {
        return;
      } else if constexpr (std::is_pointer_v<Type>) {
        one = nullptr;
        EXPECT_TRUE(fails_with(std::apply(function, all), "is a null pointer"));
      } else if constexpr (is_one_of<Type, graze_body_id, graze_shape_id>) {
        if (std::string_view(name).starts_with("graze_world_contains")) return;
        one = std::get<Type>(std::tuple{stale_body, stale_shape});
        EXPECT_TRUE(fails_with(std::apply(function, all), ""));
      }
      one = given;
    };
    auto spoilt = good;
    std::apply([&](auto&... each) { (spoil(spoilt, each), ...); }, spoilt);
    EXPECT_OK(std::apply(function, good));
  }

  std::set<std::string> tried;
  const graze_shape circle{.kind = GRAZE_CIRCLE, .radius = 1};
  const graze_body body = graze_default_body();
  CWorld world;
  graze_shape_id disc{}, stale_shape{};
  graze_body_id a{}, b{}, c{}, stale_body{};
};

/// The functions that return a status, up to those of levels.
std::set<std::string> functions_in_header() {
  std::set<std::string> names;
  std::ifstream header(GRAZE_SOURCE_DIR "/c/include/graze.h");
  const std::string start = "graze_status ";
  for (std::string line; std::getline(header, line) && !line.starts_with("// ---- Levels");) {
    if (line.starts_with(start)) names.insert(line.substr(0, line.find('(')).substr(start.size()));
  }
  return names;
}

/// Room for any call's answer.
struct Room {
  template <typename T>
  operator T*() {
    return reinterpret_cast<T*>(words.data());
  }
  std::array<std::uint64_t, 1024> words{};
};

#define TRY(function, ...) try_call(#function, function, __VA_ARGS__)

TEST_F(CErrors, EveryCallRefusesNullPointersAndStaleIds) {
  Room out;
  Room more;
  std::size_t count = 0;
  const float one = 1;
  const graze_vec2 at{0, 0};
  const graze_box box{-1, -1, 1, 1};
  const graze_transform pose = graze_default_transform();
  const std::array<graze_vec2, 3> corners{{{0, 0}, {1, 0}, {0, 1}}};
  const graze_shape triangle{.kind = GRAZE_POLYGON, .vertices = corners.data(), .vertex_count = 3};
  const graze_rays rays{&one, &one, &one, &one, 1};
  const graze_circles circles{&one, &one, &one, 1};
  const graze_moving_circles moving{&one, &one, &one, &one, &one, 1};
  const graze_boxes boxes{&one, &one, &one, &one, nullptr, nullptr, 1};
  const graze_capsules capsules{&one, &one, &one, &one, &one, 1};
  const std::array<float, 3> coordinates{0, 1, 2};
  const std::array<std::uint32_t, 2> offsets{0, 3};
  const graze_polygons polygons{coordinates.data(), coordinates.data(), 3, offsets.data(), 1};
  std::array<CGeometry, 4> geometry;
  std::array<CSnapshot, 2> snapshot;
  CBroadphase broadphase;
  CWorld other;
  graze_body_id added{};
  graze_move move{};

  TRY(graze_supported_isas, out, 8, &count);
  TRY(graze_shape_bounds, &circle, out);
  TRY(graze_geometry_create, &triangle, &geometry[0]);
  TRY(graze_geometry_shape, geometry[0], out);
  TRY(graze_shape_place, &circle, &pose, &geometry[1]);
  TRY(graze_world_create, nullptr, &other);
  TRY(graze_world_clear, other);
  TRY(graze_world_stats, world, out);
  TRY(graze_world_add_shape, world, &circle, out);
  TRY(graze_world_contains_shape, world, disc, out);
  TRY(graze_world_geometry, world, disc, &geometry[2]);
  TRY(graze_world_geometry_of, world, a, &geometry[3]);
  TRY(graze_world_add_body, world, disc, &body, &added);
  TRY(graze_world_remove_body, world, added);
  TRY(graze_world_contains, world, a, out);
  TRY(graze_world_get_body_ids, world, out, 8, &count);
  TRY(graze_world_get_body, world, a, out);
  TRY(graze_world_get_shape, world, a, out);
  TRY(graze_world_set_body, world, a, &body);
  TRY(graze_world_set_shape, world, a, disc);
  TRY(graze_world_set_position, world, a, at);
  TRY(graze_world_set_angle, world, a, 1);
  TRY(graze_world_set_velocity, world, a, at);
  TRY(graze_world_set_enabled, world, a, true);
  TRY(graze_world_attach, world, c, b, &pose);
  TRY(graze_world_parent, world, c, out);
  TRY(graze_world_detach, world, c);
  TRY(graze_world_add_bodies, world, &disc, &body, 1, &added);
  TRY(graze_world_remove_bodies, world, &added, 1);
  TRY(graze_world_set_positions, world, &a, &one, &one, 1);
  TRY(graze_world_set_angles, world, &a, &one, 1);
  TRY(graze_world_set_velocities, world, &a, &one, &one, 1);
  TRY(graze_world_set_enabled_each, world, &a, 1, true);
  TRY(graze_world_get_positions, world, &a, 1, out, more);
  TRY(graze_world_get_velocities, world, &a, 1, out, more);
  TRY(graze_world_set_active_region, world, &box);
  TRY(graze_world_clear_active_region, world);
  TRY(graze_world_collide, world, true, out, 8, &count);
  TRY(graze_world_collide_indices, world, true, out, 8, &count);
  TRY(graze_world_contacts, world, out, 8, &count);
  graze_event_counts events{};
  TRY(graze_world_events, world, out, 8, more, 8, &events);
  EXPECT_EQ(events.began, 3U);
  TRY(graze_world_sweep, world, 1, out, 8, &count);
  TRY(graze_world_step, world, 1);
  TRY(graze_world_hits, world, out, 8, &count);
  TRY(graze_world_move_and_slide, world, a, at, nullptr, out);
  TRY(graze_world_test_move, world, a, at, nullptr, out);
  TRY(graze_world_move_each, world, &a, &one, &one, 1, nullptr, &move);
  TRY(graze_world_query_point, world, at, 1, out, 8, &count);
  TRY(graze_world_query_box, world, &box, 1, out, 8, &count);
  TRY(graze_world_query_shape, world, &circle, nullptr, out, 8, &count);
  TRY(graze_world_cast_ray, world, at, at, nullptr, out);
  TRY(graze_world_cast_ray_all, world, at, at, nullptr, out, 8, &count);
  TRY(graze_world_cast_shape, world, disc, &pose, at, nullptr, out);
  TRY(graze_world_cast_shape_all, world, disc, &pose, at, nullptr, out, 8, &count);
  TRY(graze_world_nearest, world, at, 1, nullptr, out);
  TRY(graze_world_touching, world, a, b, out);
  TRY(graze_world_distance, world, a, b, out);
  TRY(graze_world_cast_rays, world, &rays, nullptr, out);
  TRY(graze_world_rays_blocked, world, &rays, nullptr, out);
  TRY(graze_world_query_circles, world, &circles, nullptr, out, 8, &count);
  TRY(graze_world_nearest_each, world, &one, &one, 1, 1, nullptr, out);
  TRY(graze_world_snapshot, world, &snapshot[0]);
  TRY(graze_world_restore, other, snapshot[0]);
  TRY(graze_snapshot_bytes, snapshot[0], out, sizeof out, &count);
  TRY(graze_snapshot_from_bytes, out, count, &snapshot[1]);
  TRY(graze_broadphase_create, nullptr, &broadphase);
  TRY(graze_broadphase_set_static, broadphase, &boxes);
  TRY(graze_broadphase_find_pairs, broadphase, &boxes, true, out, 8, &count);
  TRY(graze_broadphase_find_pairs_between, broadphase, &boxes, &boxes, true, out, 8, &count);
  TRY(graze_broadphase_stats, broadphase, out);
  TRY(graze_points_in_polygon, geometry[0], &one, &one, 1, nullptr, out);
  TRY(graze_circles_overlap, &circles, &circles, nullptr, out);
  TRY(graze_boxes_overlap, &boxes, &boxes, nullptr, out);
  TRY(graze_capsules_overlap, &capsules, &capsules, nullptr, out);
  TRY(graze_polygons_overlap, &polygons, &polygons, nullptr, out);
  TRY(graze_sweep_circles, &moving, &moving, nullptr, out);
  TRY(graze_world_remove_shape, world, disc);
  TRY(graze_world_body_count, world, &count);

  EXPECT_EQ(count, 3U) << "a call that failed has added a body";
  EXPECT_EQ(tried, functions_in_header());
}

TEST_F(CErrors, NameTheValueAndTheRule) {
  Room out;
  const float one = 1;
  EXPECT_TRUE(fails_with(graze_world_step(world, -100), "dt is -100, but"));
  EXPECT_TRUE(fails_with(graze_world_step(world, -1e-20F), "dt is -1e-20, but"));
  EXPECT_TRUE(fails_with(graze_world_step(world, -0.1F), "dt is -0.1, but"));
  EXPECT_TRUE(fails_with(graze_world_set_angle(world, a, NAN), "is nan"));
  EXPECT_TRUE(fails_with(graze_world_remove_bodies(world, &a, SIZE_MAX), "no array is that long"));

  const graze_circles one_circle{&one, &one, &one, 1};
  const graze_circles no_circles{};
  const graze_circles no_radius{&one, &one, nullptr, 1};
  EXPECT_OK(graze_circles_overlap(&no_circles, &no_circles, nullptr, nullptr));
  EXPECT_TRUE(fails_with(graze_circles_overlap(&one_circle, &no_circles, nullptr, out), ""));
  EXPECT_TRUE(fails_with(graze_circles_overlap(&one_circle, &no_radius, nullptr, out), "radius"));
  const graze_polygons no_polygons{};
  EXPECT_OK(graze_polygons_overlap(&no_polygons, &no_polygons, nullptr, nullptr));

  const std::array<graze_vec2, 4> corners{};
  const std::array<std::uint32_t, 2> sizes{UINT32_MAX, 5};
  graze_shape shape{GRAZE_POLYGON, 0, {}, {}, corners.data(), 4, sizes.data(), 2};
  EXPECT_TRUE(fails_with(graze_world_add_shape(world, &shape, out), "has 4 vertices"));
  shape.kind = 6;
  EXPECT_TRUE(fails_with(graze_world_add_shape(world, &shape, out), "kind is 6"));
  CGeometry round;
  EXPECT_OK(graze_geometry_create(&circle, &round));
  EXPECT_TRUE(fails_with(graze_points_in_polygon(round, &one, &one, 1, nullptr, out), "POLYGON"));

  CSnapshot snapshot;
  EXPECT_TRUE(fails_with(graze_snapshot_from_bytes(out, 100, &snapshot), "snapshot"));
}

TEST_F(CErrors, BadOptionsGiveNoWorld) {
  graze_options options = graze_default_options();
  for (std::int32_t* field : {&options.method, &options.isa, &options.substeps, &options.threads}) {
    const std::int32_t given = std::exchange(*field, -7);
    graze_world* made = world;
    EXPECT_TRUE(fails_with(graze_world_create(&options, &made), ""));
    EXPECT_EQ(made, nullptr);
    *field = given;
  }
}

TEST_F(CErrors, EachThreadHasItsOwnMessage) {
  EXPECT_TRUE(fails_with(graze_world_step(nullptr, 1), "world"));
  std::thread([&] {
    EXPECT_STREQ(graze_last_error(), "");
    EXPECT_TRUE(fails_with(graze_world_step(world, -1), "dt"));
  }).join();
  EXPECT_OK(graze_world_step(world, 1));
  EXPECT_STREQ(graze_last_error(), "world is a null pointer");
}

TEST_F(CErrors, AShortArrayGetsTheFirstItemsAndNoMore) {
  std::array<graze_body_id, 3> ids{};
  std::size_t count = 0;
  EXPECT_EQ(graze_world_query_point(world, {}, 1, ids.data(), 2, &count), GRAZE_TOO_SMALL);
  EXPECT_STREQ(graze_last_error(), "ids has room for 2, but there are 3");
  EXPECT_EQ(count, 3U);
  EXPECT_EQ(ids[1].index, b.index);
  EXPECT_EQ(ids[2].generation, 0U);
}

TEST_F(CErrors, EventsThatDoNotFitWaitForTheNextCall) {
  std::array<graze_body_pair, 3> began{};
  std::array<graze_body_pair, 3> ended{};
  graze_event_counts counts{};
  const auto read = [&](std::size_t room) {
    return graze_world_events(world, began.data(), room, ended.data(), room, &counts);
  };
  CSnapshot before;
  CSnapshot during;
  EXPECT_OK(graze_world_snapshot(world, &before));
  EXPECT_EQ(read(2), GRAZE_TOO_SMALL);
  EXPECT_TRUE(fails_with(graze_world_snapshot(world, &during), "graze_world_events"));

  EXPECT_OK(graze_world_remove_body(world, c));
  EXPECT_OK(read(3));
  EXPECT_EQ(std::pair(counts.began, counts.ended), std::pair(std::size_t{3}, std::size_t{0}));
  EXPECT_EQ(began[2].b.index, c.index);
  EXPECT_EQ(read(1), GRAZE_TOO_SMALL);
  EXPECT_EQ(std::pair(counts.began, counts.ended), std::pair(std::size_t{0}, std::size_t{2}));

  // They belong to the time that a restore or a clear undoes.
  EXPECT_OK(graze_world_restore(world, before));
  EXPECT_EQ(read(2), GRAZE_TOO_SMALL);
  EXPECT_EQ(std::pair(counts.began, counts.ended), std::pair(std::size_t{3}, std::size_t{0}));
  EXPECT_OK(graze_world_clear(world));
  EXPECT_OK(read(0));
}

}  // namespace
}  // namespace graze::test
