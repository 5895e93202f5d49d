// The C API gives the same bits as C++.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "c/support.hpp"
#include "graze/graze.hpp"
#include "support/random.hpp"
#include "twins.hpp"

namespace graze::test {
namespace {

using c::to_c;
using c::to_cpp;

/// For records without padding.
template <typename A, typename B>
bool same_bits(const A& ours, const B& theirs) {
  const auto a = std::as_bytes(std::span(ours));
  const auto b = std::as_bytes(std::span(theirs));
  return !a.empty() && std::equal(a.begin(), a.end(), b.begin(), b.end());
}

template <typename C>
bool same_record(const C& ours, const c::Twin<C>& theirs) {
  return same_bits(std::array{ours}, std::array{theirs});
}

void expect_same_move(const graze_move& ours, const Move& theirs) {
  EXPECT_TRUE(same_record(ours.position, theirs.position) && same_record(ours.floor, theirs.floor));
  EXPECT_EQ(ours.on_floor, theirs.on_floor);
  EXPECT_EQ(ours.hit_count, theirs.hits.size());
}

std::vector<float> numbers(std::size_t count, float low, float high, std::uint32_t seed) {
  Random random(seed);
  std::vector<float> values(count);
  for (float& value : values) value = random.real(low, high);
  return values;
}

const std::vector<graze_vec2> frame_and_island{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}, {-1, -1},
                                               {1, -1},  {0, 1},  {3, 0}, {4, 0},  {3, 1}};
const std::vector<std::uint32_t> ring_sizes{4, 3, 3};
const std::vector<std::uint32_t> rings_in_parts{2, 1};

/// A shape of each kind, in both forms.
std::vector<std::pair<graze_shape, Shape>> every_kind() {
  const Polygon::Ring shell{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}};
  const Polygon::Ring hole{{-1, -1}, {1, -1}, {0, 1}};
  const Polygon::Ring island{{3, 0}, {4, 0}, {3, 1}};
  const graze_vec2* vertices = frame_and_island.data();
  return {
      {{GRAZE_POINT, 0, {1, 2}}, Point{{1, 2}}},
      {{GRAZE_CIRCLE, 1.5F, {0, 1}}, Circle{1.5F, {0, 1}}},
      {{GRAZE_BOX, 0, {-1, -2}, {2, 1}}, Box{-1, -2, 2, 1}},
      {{GRAZE_CAPSULE, 0.5F, {0, -1}, {1, 2}}, Capsule{{0, -1}, {1, 2}, 0.5F}},
      {{GRAZE_CHAIN, 0.25F, {}, {}, vertices, 7, ring_sizes.data(), 2},
       Chain{{shell, hole}, 0.25F}},
      {{GRAZE_POLYGON, 0, {}, {}, vertices, 4}, Polygon(shell)},
      {{GRAZE_POLYGON, 0, {}, {}, vertices, 10, ring_sizes.data(), 3, rings_in_parts.data(), 2},
       Polygon::from_parts({{shell, hole}, {island}})},
  };
}

/// The same bodies in a world of each language.
class CAnswers : public testing::Test {
 protected:
  static constexpr std::size_t count = 70;

  CAnswers() {
    graze_options options = graze_default_options();
    options.substeps = 3;
    EXPECT_OK(graze_world_create(&options, &ours));
    for (const auto& [flat, shape] : every_kind()) {
      EXPECT_OK(graze_world_add_shape(ours, &flat, &shapes.emplace_back()));
      theirs.add_shape(shape);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Body body{.position = {xs[i], ys[i]},
                      .angle = 10 * xs[i],
                      .velocity = {ys[i] / 9, xs[i] / -9},
                      .layer = i % 3 == 0 ? 2U : 1U,
                      .is_static = i % 4 == 3,
                      .is_sensor = i % 11 == 5,
                      .one_way = {0, i % 8 == 3 ? 1.0F : 0.0F},
                      .user = i << 40U};
      const auto twin = to_c<graze_body>(body);
      const graze_shape_id shape = shapes[i % shapes.size()];
      EXPECT_OK(graze_world_add_body(ours, shape, &twin, &ids.emplace_back()));
      their_ids.push_back(theirs.add_body(to_cpp(shape), body));
    }
  }

  /// A snapshot holds every shape and every field of every body.
  void expect_same_state() {
    CSnapshot snapshot;
    EXPECT_OK(graze_world_snapshot(ours, &snapshot));
    EXPECT_TRUE(same_bits(list_of<std::uint8_t>(graze_snapshot_bytes, snapshot),
                          theirs.snapshot().bytes()));
  }

  const std::vector<float> xs = numbers(count, -20, 20, 1);
  const std::vector<float> ys = numbers(count, -20, 20, 2);
  CWorld ours;
  World theirs{{.substeps = 3}};
  std::vector<graze_shape_id> shapes;
  std::vector<graze_body_id> ids;
  std::vector<BodyId> their_ids;
};

TEST_F(CAnswers, SettersAndGetters) {
  expect_same_state();
  const Transform offset{{1, 2}, 30, {-1, 1}};
  const auto twin = to_c<graze_transform>(offset);
  const graze_box region{-9, -8, 7, 6};
  EXPECT_OK(graze_world_set_positions(ours, ids.data(), ys.data(), xs.data(), count));
  theirs.set_positions(their_ids, ys, xs);
  EXPECT_OK(graze_world_set_velocities(ours, ids.data(), xs.data(), ys.data(), count));
  theirs.set_velocities(their_ids, xs, ys);
  EXPECT_OK(graze_world_set_angles(ours, ids.data(), ys.data(), count));
  theirs.set_angles(their_ids, ys);
  EXPECT_OK(graze_world_set_enabled_each(ours, &ids[20], 5, false));
  theirs.set_enabled(std::span(their_ids).subspan(20, 5), false);
  EXPECT_OK(graze_world_set_enabled(ours, ids[21], true));
  theirs.set_enabled(their_ids[21], true);
  EXPECT_OK(graze_world_set_position(ours, ids[0], {1, 2}));
  theirs.set_position(their_ids[0], {1, 2});
  EXPECT_OK(graze_world_set_velocity(ours, ids[1], {3, 4}));
  theirs.set_velocity(their_ids[1], {3, 4});
  EXPECT_OK(graze_world_set_angle(ours, ids[2], 5));
  theirs.set_angle(their_ids[2], 5);
  EXPECT_OK(graze_world_set_shape(ours, ids[3], shapes[0]));
  theirs.set_shape(their_ids[3], to_cpp(shapes[0]));
  EXPECT_OK(graze_world_attach(ours, ids[4], ids[6], &twin));
  theirs.attach(their_ids[4], their_ids[6], offset);
  EXPECT_OK(graze_world_set_active_region(ours, &region));
  theirs.set_active_region(to_cpp(region));
  expect_same_state();

  graze_body body{};
  EXPECT_OK(graze_world_get_body(ours, ids[9], &body));
  EXPECT_EQ(body.user, std::uint64_t{9} << 40U);
  graze_body_id parent{};
  EXPECT_OK(graze_world_parent(ours, ids[4], &parent));
  EXPECT_EQ(to_cpp(parent), their_ids[6]);
  EXPECT_OK(graze_world_parent(ours, ids[6], &parent));
  EXPECT_EQ(to_cpp(parent), BodyId{});
  Vec2 got;
  EXPECT_OK(graze_world_get_positions(ours, ids.data(), 1, &got.x, &got.y));
  EXPECT_EQ(got, (Vec2{1, 2}));
  EXPECT_OK(graze_world_get_velocities(ours, &ids[1], 1, &got.x, &got.y));
  EXPECT_EQ(got, (Vec2{3, 4}));
  EXPECT_TRUE(same_bits(list_of<graze_body_id>(graze_world_get_body_ids, ours), their_ids));
}

TEST_F(CAnswers, Frames) {
  BodyPairs pairs = theirs.collide();
  pairs.sort();
  EXPECT_TRUE(same_bits(list_of<graze_body_pair>(graze_world_collide, ours, true),
                        std::vector<BodyPair>(pairs.begin(), pairs.end())));
  EXPECT_TRUE(
      same_bits(list_of<graze_pair>(graze_world_collide_indices, ours, true), pairs.indices()));
  EXPECT_TRUE(same_bits(list_of<graze_contact>(graze_world_contacts, ours), theirs.contacts()));
  EXPECT_TRUE(same_bits(list_of<graze_impact>(graze_world_sweep, ours, 2.0F), theirs.sweep(2)));

  std::vector<graze_body_pair> began(500);
  std::vector<graze_body_pair> ended(500);
  for (int frame = 0; frame < 3; ++frame) {
    EXPECT_OK(graze_world_step(ours, 0.5F));
    theirs.step(0.5F);
    EXPECT_TRUE(same_bits(list_of<graze_hit>(graze_world_hits, ours), theirs.hits()));
    graze_event_counts counts{};
    EXPECT_EQ(graze_world_events(ours, nullptr, 0, nullptr, 0, &counts), GRAZE_TOO_SMALL);
    EXPECT_OK(graze_world_events(ours, began.data(), 500, ended.data(), 500, &counts));
    const Events events = theirs.events();
    EXPECT_TRUE(same_bits(std::span(began).first(counts.began), events.began));
    EXPECT_TRUE(same_bits(std::span(ended).first(counts.ended), events.ended));
  }
  expect_same_state();
}

TEST_F(CAnswers, Moves) {
  graze_move_options options = graze_default_move_options();
  graze_move move{};
  EXPECT_OK(graze_world_test_move(ours, ids[1], {9, -30}, &options, &move));
  expect_same_move(move, theirs.test_move(their_ids[1], {9, -30}));

  options = {{0.1F, 1}, 60, 0.5F, 0.25F, 0.75F, {}, 1, true, true};
  MoveOptions their_options{{0.1F, 1}, 60, 0.5F, true, {}, 0.25F, 0.75F, 1};
  int floors = 0;
  for (std::size_t i = 0; i < count; i += 2) {
    for (int turn = 0; turn < 2; ++turn) {
      EXPECT_OK(graze_world_move_and_slide(ours, ids[i], {2, -3}, &options, &move));
      expect_same_move(move, theirs.move_and_slide(their_ids[i], {2, -3}, their_options));
      options.previous_floor = turn == 0 ? move.floor : graze_floor{};
      their_options.previous_floor = to_cpp(options.previous_floor);
      floors += move.on_floor ? 1 : 0;
    }
  }
  EXPECT_GT(floors, 0);

  std::array<Move, 1> their_moves{};
  move = {};
  EXPECT_OK(graze_world_move_each(ours, &ids[1], xs.data(), ys.data(), 1, nullptr, &move));
  theirs.move_each({&their_ids[1], 1}, {xs.data(), 1}, {ys.data(), 1}, their_moves);
  expect_same_move(move, their_moves[0]);
  expect_same_state();
}

TEST_F(CAnswers, Queries) {
  const graze_filter filter{1, ids[1], true, true, &ids[2], 9};
  const Filter same{1, their_ids[1], true, std::span(their_ids).subspan(2, 9), true};
  const graze_vec2 from{-25, -20};
  const graze_vec2 to{25, 20};
  const Ray ray{to_cpp(from), to_cpp(to)};
  const graze_transform pose{from, 20, {1, 1}};
  graze_cast_hit hit{};
  std::vector<CastHit> hits;

  EXPECT_OK(graze_world_cast_ray(ours, from, to, &filter, &hit));
  EXPECT_TRUE(same_record(hit, theirs.cast_ray(ray, same).value()));
  theirs.cast_ray_all(ray, hits, same);
  EXPECT_TRUE(
      same_bits(list_of<graze_cast_hit>(graze_world_cast_ray_all, ours, from, to, &filter), hits));
  EXPECT_OK(graze_world_cast_shape(ours, shapes[3], &pose, to, &filter, &hit));
  theirs.cast_shape_all(to_cpp(shapes[3]), to_cpp(pose), ray.to, hits, same);
  EXPECT_TRUE(same_record(hit, hits.at(0)));
  EXPECT_TRUE(same_bits(
      list_of<graze_cast_hit>(graze_world_cast_shape_all, ours, shapes[3], &pose, to, &filter),
      hits));

  std::vector<BodyId> found;
  const graze_shape circle{GRAZE_CIRCLE, 30};
  theirs.query_shape(Circle{30}, found, same);
  EXPECT_TRUE(
      same_bits(list_of<graze_body_id>(graze_world_query_shape, ours, &circle, &filter), found));
  const graze_box box{-9, -8, 7, 6};
  EXPECT_TRUE(same_bits(list_of<graze_body_id>(graze_world_query_box, ours, &box, 2U),
                        theirs.query_box(to_cpp(box), 2)));
  graze_nearest nearest{};
  EXPECT_OK(graze_world_nearest(ours, from, 50, &filter, &nearest));
  EXPECT_TRUE(same_record(nearest, theirs.nearest(ray.from, 50, same).value()));
  graze_distance distance{};
  EXPECT_OK(graze_world_distance(ours, ids[5], ids[2], &distance));
  EXPECT_TRUE(same_record(distance, theirs.distance(their_ids[5], their_ids[2])));

  const std::vector<float> sizes = numbers(count, 0, 3, 3);
  const graze_rays rays{xs.data(), ys.data(), sizes.data(), xs.data(), count};
  std::vector<graze_cast_hit> our_hits(count);
  hits.resize(count);
  EXPECT_OK(graze_world_cast_rays(ours, &rays, &filter, our_hits.data()));
  theirs.cast_rays({xs, ys, sizes, xs}, hits, same);
  EXPECT_TRUE(same_bits(our_hits, hits));
  const graze_circles circles{xs.data(), ys.data(), sizes.data(), count};
  std::vector<Match> matches;
  theirs.query_circles({xs, ys, sizes}, matches, same);
  EXPECT_TRUE(
      same_bits(list_of<graze_match>(graze_world_query_circles, ours, &circles, &filter), matches));
  std::vector<graze_nearest> our_nearest(count);
  std::vector<Nearest> their_nearest(count);
  EXPECT_OK(
      graze_world_nearest_each(ours, ys.data(), xs.data(), count, 2, &filter, our_nearest.data()));
  theirs.nearest_each(ys, xs, 2, their_nearest, same);
  EXPECT_TRUE(same_bits(our_nearest, their_nearest));
}

TEST_F(CAnswers, AMissIsInfinitelyFar) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  graze_cast_hit hit{ids[0]};
  EXPECT_OK(graze_world_cast_ray(ours, {99, 0}, {99, 1}, nullptr, &hit));
  EXPECT_TRUE(same_record(hit, {.t = infinity}));
  graze_nearest nearest{ids[0]};
  EXPECT_OK(graze_world_nearest(ours, {99, 0}, 1, nullptr, &nearest));
  EXPECT_TRUE(same_record(nearest, {.distance = infinity}));
}

// Labels: threads
TEST_F(CAnswers, ThreadsMayQueryAtOnce) {
  const auto ask = [&](float radius) {
    const graze_shape circle{GRAZE_CIRCLE, radius};
    std::vector<BodyId> found;
    theirs.query_shape(Circle{radius}, found);
    for (int i = 0; i < 50; ++i) {
      EXPECT_TRUE(same_bits(list_of<graze_body_id>(graze_world_query_shape, ours, &circle, nullptr),
                            found));
    }
  };
  std::thread other(ask, 9.0F);
  ask(30);
  other.join();
}

TEST_F(CAnswers, AShapeThatIsReadBackIsTheSame) {
  EXPECT_OK(graze_world_clear(ours));
  theirs.clear();
  const graze_transform pose{{1, 2}, 30, {2, 2}};
  for (const auto& [flat, shape] : every_kind()) {
    CGeometry placed;
    graze_shape read{};
    graze_shape_id id{};
    EXPECT_OK(graze_shape_place(&flat, &pose, &placed));
    EXPECT_OK(graze_geometry_shape(placed, &read));
    EXPECT_OK(graze_world_add_shape(ours, &read, &id));
    theirs.add_shape(place(shape, to_cpp(pose)));
    graze_box box{};
    EXPECT_OK(graze_shape_bounds(&flat, &box));
    EXPECT_TRUE(same_record(box, bounds(shape)));
  }
  expect_same_state();
}

TEST(CBatches, GiveTheSameAnswers) {
  constexpr std::size_t n = 60;
  std::array<std::vector<float>, 5> v;
  for (std::uint32_t i = 0; i < v.size(); ++i) v[i] = numbers(n, 0, i == 2 ? 1.0F : 4.0F, i);
  const std::array p{v[0].data(), v[1].data(), v[2].data(), v[3].data(), v[4].data()};
  std::vector<std::uint8_t> ours(n);
  std::vector<std::uint8_t> theirs(n);

  const graze_circles circles[]{{p[0], p[1], p[2], n}, {p[3], p[4], p[2], n}};
  EXPECT_OK(graze_circles_overlap(&circles[0], &circles[1], nullptr, ours.data()));
  circles_overlap({v[0], v[1], v[2]}, {v[3], v[4], v[2]}, theirs);
  EXPECT_EQ(ours, theirs);

  const graze_capsules capsules[]{{p[0], p[1], p[3], p[4], p[2], n},
                                  {p[1], p[2], p[4], p[2], p[2], n}};
  EXPECT_OK(graze_capsules_overlap(&capsules[0], &capsules[1], nullptr, ours.data()));
  capsules_overlap({v[0], v[1], v[3], v[4], v[2]}, {v[1], v[2], v[4], v[2], v[2]}, theirs);
  EXPECT_EQ(ours, theirs);

  const graze_moving_circles moving[]{{p[0], p[1], p[2], p[3], p[4], n},
                                      {p[3], p[4], p[2], p[1], p[0], n}};
  std::vector<float> our_times(n);
  std::vector<float> their_times(n);
  EXPECT_OK(graze_sweep_circles(&moving[0], &moving[1], nullptr, our_times.data()));
  sweep_circles({v[0], v[1], v[2], v[3], v[4]}, {v[3], v[4], v[2], v[1], v[0]}, their_times);
  EXPECT_EQ(our_times, their_times);

  const auto [flat, shape] = every_kind().back();
  CGeometry polygon;
  EXPECT_OK(graze_geometry_create(&flat, &polygon));
  EXPECT_OK(graze_points_in_polygon(polygon, p[0], p[2], n, nullptr, ours.data()));
  points_in_polygon(std::get<Polygon>(shape), v[0], v[2], theirs);
  EXPECT_EQ(ours, theirs);

  std::vector<std::uint32_t> offsets;
  for (std::uint32_t start = 0; start <= n; start += 3) offsets.push_back(start);
  const graze_polygons triangles[]{{p[0], p[1], n, offsets.data(), n / 3},
                                   {p[3], p[2], n, offsets.data(), n / 3}};
  EXPECT_OK(graze_polygons_overlap(&triangles[0], &triangles[1], nullptr, ours.data()));
  polygons_overlap({v[0], v[1], offsets}, {v[3], v[2], offsets}, std::span(theirs).first(n / 3));
  EXPECT_EQ(ours, theirs);
}

// Labels: threads
TEST(CBroadphase, FindsTheSamePairsOnTheCallersThreads) {
  constexpr std::size_t n = 40000;
  const std::vector<float> left = numbers(n, 0, 400, 1);
  const std::vector<float> bottom = numbers(n, 0, 400, 2);
  std::vector<float> right = left;
  std::vector<float> top = bottom;
  std::vector<std::uint32_t> layers(n);
  for (std::size_t i = 0; i < n; ++i) {
    right[i] += 1;
    top[i] += 0.5F;
    layers[i] = 1U << (i % 2);
  }
  const std::vector<std::uint32_t> masks(n, 2);
  const graze_boxes boxes{
      left.data(), bottom.data(), right.data(), top.data(), layers.data(), masks.data(), n};

  int loops = 0;
  graze_options options = graze_default_options();
  options.parallel_for = {[](void* context, std::int32_t /*count*/, graze_job job, void* data) {
                            ++*static_cast<int*>(context);
                            std::thread(job, data).join();
                          },
                          &loops, 2};
  CBroadphase ours;
  EXPECT_OK(graze_broadphase_create(&options, &ours));
  PairList pairs;
  Broadphase().find_pairs({left, bottom, right, top, layers, masks}, pairs);
  pairs.sort();
  EXPECT_TRUE(
      same_bits(list_of<graze_pair>(graze_broadphase_find_pairs, ours, &boxes, true), pairs));
  EXPECT_GT(loops, 0);
}

}  // namespace
}  // namespace graze::test
