#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "graze/graze.hpp"
#include "graze/io.hpp"
#include "graze/io/calls/call_player.hpp"
#include "graze/io/text/files.hpp"

namespace graze::io::test {

/// A file of the running test's own.
class ScratchFile {
 public:
  explicit ScratchFile(const std::string& ending = ".graze")
      : path(testing::TempDir() + "graze-" +
             testing::UnitTest::GetInstance()->current_test_info()->name() + "-" +
             std::to_string(std::random_device{}()) + ending) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove(path); }

  [[nodiscard]] std::string bytes() const { return read_bytes(path); }

  const std::string path;
};

struct Replayed {
  std::size_t frames = 0;
  std::vector<std::string_view> calls;
  std::vector<std::string_view> wrong;
  std::size_t throwing = 0;
  bool has_several_threads = false;
  Warnings warnings;
  /// The World at the end.
  std::vector<std::byte> state;
};

inline Replayed replay(std::string bytes, const PlayerOptions& options = {}) {
  Replayed result;
  const CallFile file(std::move(bytes), "game.graze", result.warnings);
  result.frames = file.frames();
  CallPlayer player(file, options);
  while (player.next()) {
    result.has_several_threads |= player.block().has_several_threads;
    for (const RecordedCall& call : player.calls()) {
      result.calls.push_back(CallTable::names.at(call.code));
      if (!player.make_and_check(call)) result.wrong.push_back(result.calls.back());
      result.throwing += call.threw ? 1 : 0;
    }
  }
  result.state = player.world().snapshot().bytes();
  return result;
}

/// Makes every kind of call, with every kind of argument, in four frames. Its shapes are upright
/// and its numbers round, so that a change to some rounded formula is unlikely to alter an answer.
inline void play_every_call(World& world, Recorder& recorder) {
  const ShapeId slab = world.add_shape(Box{-8, -1, 8, 0});
  const BodyId ground = world.add_body(slab, {.layer = 2, .is_static = true});
  const Snapshot before_recording = world.snapshot();
  recorder.record(world);

  const ShapeId crate = world.add_shape(Box{-1, -1, 1, 1});
  const std::array shapes{crate,
                          world.add_shape(Circle{1, {0, 0.5F}}),
                          world.add_shape(Capsule{{0, 0}, {2, 0}, 0.5F}),
                          world.add_shape(Chain{{{{0, 0}, {1, 0}}, {{2, 2}}}, 0.25F}),
                          world.add_shape(Polygon({{0, 0}, {2, 0}, {0, 2}})),
                          world.add_shape(Point{{1, 0}})};
  std::array<Body, 6> bodies{};
  for (std::size_t i = 0; i < bodies.size(); ++i)
    bodies[i].position = {16.0F * static_cast<float>(i), 4};
  bodies[5] = {{80, 4}, 90,   {2, -2}, {1, 0}, 3,      0.5F,          4,    5,
               false,   true, true,    true,   {0, 1}, 0x1234567890U, false};
  std::array<BodyId, 6> ids{};
  world.add_bodies(shapes, bodies, ids);
  const BodyId hero = ids[0];
  const BodyId zone = world.add_body(crate, {.position = {1, 4}, .is_sensor = true});
  static_cast<void>(world.body(ids[5]));
  world.collide();
  world.contacts();
  world.events();
  world.sweep(1);
  world.step(0.5F);
  world.hits();
  recorder.record(world);

  const std::array<float, 2> xs{0, 16}, ys{8, 8}, lows{-8, 7}, radii{4, 1};
  const std::span<const BodyId> two = std::span(ids).subspan(2, 2);
  const Filter filter{
      .mask = 3, .ignore = zone, .sensors = true, .also_ignore = two, .pass_one_ways = true};
  std::vector<BodyId> found;
  std::vector<CastHit> hits;
  std::vector<Match> matches;
  std::array<CastHit, 2> first_hits{};
  std::array<std::uint8_t, 2> blocked{};
  std::array<Nearest, 2> nearest{};
  world.query_point({0, 4});
  world.query_box({-9, -9, 9, 9}, 2);
  world.query_shape(Polygon({{0, 0}, {20, 5}, {0, 9}}), found, filter);
  static_cast<void>(world.cast_ray({{0, 8}, {0, -8}}, filter));
  world.cast_ray_all({{0, 8}, {0, -8}}, hits);
  static_cast<void>(world.cast_shape(crate, {{-4, 9}, 0, {2, 1}}, {0, -16}));
  world.cast_shape_all(crate, {{-4, 9}}, {0, -16}, hits, filter);
  static_cast<void>(world.nearest({-4, 1}, INFINITY));
  static_cast<void>(world.touching(hero, zone));
  static_cast<void>(world.distance(hero, ground));
  world.cast_rays({xs, ys, xs, lows}, first_hits, filter);
  world.rays_blocked({xs, ys, xs, lows}, blocked);
  world.query_circles({xs, ys, radii}, matches);
  world.nearest_each(xs, ys, 3, nearest, {.mask = 2});
  recorder.record(world);

  const Snapshot saved = world.snapshot();
  world.move_and_slide(hero, {1, 0}, {{0, 2}, 30, 0.5F, true, {}, 0.25F, 0.125F, 2});
  static_cast<void>(world.test_move(hero, {0, 1}));
  std::array<Move, 1> moves{};
  world.move_each({&hero, 1}, std::array{1.0F}, std::array{0.0F}, moves);
  world.attach(zone, hero, {.position = {0, 2}});
  world.detach(zone);
  world.set_body(ids[1], {.position = {16, 9}, .mass = 2});
  world.set_shape(ids[1], crate);
  world.set_position(ids[1], {17, 9});
  world.set_velocity(ids[1], {0, 2});
  world.set_positions(two, xs, ys);
  world.set_angles(two, std::array{90.0F, 180.0F});
  world.set_velocities(two, xs, ys);
  world.set_enabled(two, false);
  world.set_active_region(Box{-99, -99, 99, 99});
  std::array<float, 2> read_x{}, read_y{};
  world.get_positions(two, read_x, read_y);
  world.get_velocities(two, read_x, read_y);
  world.remove_body(ids[4]);
  world.remove_shape(shapes[4]);
  static_cast<void>(world.contains(ids[4]));
  EXPECT_THROW(world.set_position(ids[4], {}), Error);
  recorder.record(world);

  world.restore(saved);
  world.get_body_ids(found);
  world.clear();
  world.get_body_ids(found);
  world.restore(before_recording);
  world.get_body_ids(found);
  recorder.record(world);
}

}  // namespace graze::io::test
