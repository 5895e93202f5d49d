#include "support/worlds.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace graze::test {
namespace {

constexpr std::size_t layers = 32;

void run_group(Call call, std::span<const ItemPair> pairs, const Options& options, float* times) {
  World world(options);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (const Item* item : {&pairs[i].a, &pairs[i].b}) {
      Body body = body_of(*item);
      body.layer = body.mask = std::uint32_t{1} << i;
      body.is_static = item == &pairs[i].b && i % 3 == 2 && item->motion == Vec2{};
      add(world, item->shape, body);
    }
  }
  const auto record = [&](BodyId a, BodyId b, float t) {
    if (a.index % 2 != 0 || b.index != a.index + 1 || times[a.index / 2] != miss) {
      throw std::logic_error("a pair is repeated, out of order or on different layers");
    }
    times[a.index / 2] = t;
  };
  if (call == Call::collide) {
    for (const BodyPair pair : world.collide()) record(pair.a, pair.b, 0);
  } else {
    for (const Impact& impact : world.sweep(1)) record(impact.a, impact.b, impact.t);
  }
}

}  // namespace

std::vector<Options> every_isa_and_method() {
  std::vector<Options> all;
  for (const Isa isa : supported_isas()) {
    for (const Method method :
         {Method::automatic, Method::naive, Method::grid, Method::sweep, Method::quadtree}) {
      all.push_back({.method = method, .isa = isa});
    }
  }
  return all;
}

std::string describe(const Options& options) {
  return std::string(name(options.method)) + ", " + std::string(name(options.isa)) + ", " +
         std::to_string(options.threads) + " threads, cell size " +
         std::to_string(options.cell_size);
}

BodyId add(World& world, const Shape& shape, const Body& body) {
  return world.add_body(world.add_shape(shape), body);
}

Body body_of(const Item& item) {
  return {item.transform.position, item.transform.angle, item.transform.scale, item.motion};
}

Transform transform_of(const Body& body) { return {body.position, body.angle, body.scale}; }

std::vector<Pair> pairs_of(World& world) {
  const std::span<const Pair> found = world.collide().indices();
  std::vector<Pair> pairs(found.begin(), found.end());
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

Times run_in_world(Call call, std::span<const ItemPair> pairs, const Options& options) {
  Times times(pairs.size(), miss);
  for (std::size_t first = 0; first < pairs.size(); first += layers) {
    run_group(call, pairs.subspan(first, std::min(layers, pairs.size() - first)), options,
              &times[first]);
  }
  return times;
}

Crowd::Crowd(std::size_t count, std::uint64_t seed, std::span<const Kind> of_kinds) {
  Sampler sampler(fields[0], seed);
  Random& random = sampler.random();
  for (const Kind kind : of_kinds) {
    for (int i = 0; i < (kind == Kind::large ? 1 : 12); ++i) shapes.push_back(sampler.shape(kind));
  }
  const int reach = static_cast<int>(12 * std::sqrt(static_cast<double>(count)));
  const auto halves = [&](int most) { return static_cast<float>(random.between(-most, most)) / 2; };
  for (std::size_t i = 0; i < count; ++i) {
    shape_ids.push_back({static_cast<std::uint32_t>(random.below(shapes.size()))});
    bodies.push_back({.position = {halves(reach), halves(reach)},
                      .angle = random.pick({0.0F, 0.0F, 90.0F, random.real(0, 360)}),
                      .scale = random.pick<Vec2>({{1, 1}, {1, 1}, {-1, 1}, {0.5F, 0.5F}}),
                      .velocity = {halves(12), halves(12)},
                      .mass = random.real(0.5F, 4),
                      .restitution = random.pick({1.0F, 0.5F}),
                      .layer = random.pick({1U, 1U, 2U, 0x80000001U}),
                      .mask = random.pick({UINT32_MAX, UINT32_MAX, UINT32_MAX, 1U, 0x80000002U}),
                      .is_static = random.one_in(4),
                      .enabled = !random.one_in(16)});
  }
}

std::vector<BodyId> Crowd::add_to(World& world) const {
  for (const Shape& shape : shapes) world.add_shape(shape);
  std::vector<BodyId> ids(bodies.size());
  world.add_bodies(shape_ids, bodies, ids);
  return ids;
}

Shape Crowd::placed(std::size_t i) const {
  return place(shapes[shape_ids[i].index], transform_of(bodies[i]));
}

Hash& Hash::operator<<(std::uint32_t word) {
  state_ = Random(state_ ^ word).next();
  return *this;
}

Hash& Hash::operator<<(float value) { return *this << std::bit_cast<std::uint32_t>(value); }

std::uint64_t play(World& world, std::span<const BodyId> ids, int frames) {
  constexpr float dt = 0.25F;
  Hash hash;
  for (int frame = 0; frame < frames; ++frame) {
    BodyPairs pairs = world.collide();
    pairs.sort();
    for (const Pair pair : pairs.indices()) hash << pair.a << pair.b;
    for (const Contact& contact : world.contacts()) {
      hash << contact.a.index << contact.b.index << contact.point << contact.normal
           << contact.depth;
    }
    for (const Impact& impact : world.sweep(dt))
      hash << impact.a.index << impact.b.index << impact.t;
    for (const BodyId id : world.query_box({-20, -20, 20, 20})) hash << id.index;
    world.step(dt);
    for (const BodyId id : ids) hash << world.body(id).position << world.body(id).velocity;
  }
  return hash.value();
}

}  // namespace graze::test
