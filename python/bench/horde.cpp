// The collision work of examples/pygame_horde.py in plain C++, for horde.py to set beside Python's.
// It keeps its own time, which leaves out the calls from Python and the changes of layout.

#include <chrono>
#include <cstdint>
#include <vector>

#include "graze/graze.hpp"

namespace {

struct Horde {
  template <class Work>
  void timed(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time += std::chrono::steady_clock::now() - start;
  }

  graze::World world;
  std::vector<graze::BodyId> enemies;
  std::vector<graze::Match> matches;
  std::chrono::duration<double> time{};
};

constexpr std::uint32_t enemy_layer = 1;
constexpr std::uint32_t wall_layer = 2;

}  // namespace

// An array of points holds all of its xs and then all of its ys.
extern "C" {

/// `pillars` has rows of x, y and radius.
void* new_horde(const float* positions, std::size_t count, float radius, const float* pillars,
                std::size_t pillar_count) {
  auto* horde = new Horde;
  graze::World& world = horde->world;
  const graze::ShapeId shape = world.add_shape(graze::Circle{radius});
  for (std::size_t i = 0; i < count; ++i) {
    horde->enemies.push_back(
        world.add_body(shape, {.position = {positions[i], positions[count + i]},
                               .restitution = 0,
                               .layer = enemy_layer,
                               .raises_events = false}));
  }
  for (const float* row = pillars; row != pillars + 3 * pillar_count; row += 3) {
    world.add_body(world.add_shape(graze::Circle{row[2], {row[0], row[1]}}),
                   {.layer = wall_layer, .is_static = true, .raises_events = false});
  }
  return horde;
}

void delete_horde(void* horde) { delete static_cast<Horde*>(horde); }

double horde_seconds(void* horde) { return static_cast<Horde*>(horde)->time.count(); }

/// The velocities go in and come out.
void advance_horde(void* handle, float dt, float* positions, float* velocities) {
  Horde& horde = *static_cast<Horde*>(handle);
  const std::size_t count = horde.enemies.size();
  horde.timed([&] {
    horde.world.set_velocities(horde.enemies, {velocities, count}, {velocities + count, count});
    horde.world.step(dt);
    horde.world.get_positions(horde.enemies, {positions, count}, {positions + count, count});
    horde.world.get_velocities(horde.enemies, {velocities, count}, {velocities + count, count});
  });
}

/// `found` has room for every enemy.
std::size_t horde_within(void* handle, float x, float y, float radius, std::int64_t* found) {
  Horde& horde = *static_cast<Horde*>(handle);
  horde.timed([&] {
    horde.world.query_circles({{&x, 1}, {&y, 1}, {&radius, 1}}, horde.matches,
                              {.mask = enemy_layer});
  });
  for (const graze::Match& match : horde.matches) *found++ = match.body.index;
  return horde.matches.size();
}

void place_in_horde(void* handle, const std::int64_t* numbers, std::size_t count,
                    const float* positions) {
  Horde& horde = *static_cast<Horde*>(handle);
  std::vector<graze::BodyId> ids(count);
  for (std::size_t i = 0; i < count; ++i) {
    ids[i] = horde.enemies[static_cast<std::size_t>(numbers[i])];
  }
  horde.timed([&] {
    horde.world.set_positions(ids, {positions, count}, {positions + count, count});
  });
}

}  // extern "C"
