// Long random sequences of every change and every question, against brute force.

#include "support/model.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

using IdPairs = std::vector<std::pair<BodyId, BodyId>>;

template <class Range>
IdPairs id_pairs(const Range& pairs) {
  IdPairs all;
  for (const auto& pair : pairs) all.emplace_back(pair.a, pair.b);
  std::sort(all.begin(), all.end());
  return all;
}

IdPairs without(const IdPairs& these, const IdPairs& those) {
  IdPairs rest;
  std::set_difference(these.begin(), these.end(), those.begin(), those.end(),
                      std::back_inserter(rest));
  return rest;
}

std::string text_of(const std::optional<CastHit>& hit) {
  if (!hit || hit->t > 1) return "miss";
  Hash hash;
  hash << hit->body.generation << hit->t << hit->point << hit->normal;
  return "body " + std::to_string(hit->body.index) + " at " + std::to_string(hit->t) + ", hash " +
         std::to_string(hash.value());
}

std::string text_of(const std::optional<Nearest>& found) {
  if (!found || std::isinf(found->distance)) return "none";
  return "body " + std::to_string(found->body.index) + " at " + std::to_string(found->distance);
}

enum class Layering { one, few, many };

/// Even bodies are indexed by a grid, giants go in its list of oversized boxes, and far-off
/// clusters make it give way to a tree.
enum class Spread { even, with_giants, clusters };

struct Trial {
  const char* name;
  bool only_circles;
  Layering layering;
  Options options;
  Spread spread = Spread::even;
};

// A World and its model, which are given the same changes.
class WorldModel : public testing::TestWithParam<Trial> {
 protected:
  static constexpr std::size_t count = 700;
  static constexpr std::array circles{Kind::circle};

  Crowd crowd = GetParam().only_circles ? centred_circles() : Crowd(count, 1);
  World world{GetParam().options};
  Model model{crowd.shapes};
  Random random{2};
  std::vector<BodyId> ids;
  std::optional<Box> region;
  IdPairs at_last_events;
  bool has_stepped = false;

  static Crowd centred_circles() {
    Crowd crowd(count, 1, circles);
    for (Shape& shape : crowd.shapes) shape = Circle{3 + std::get<Circle>(shape).radius};
    return crowd;
  }

  void SetUp() override {
    for (Body& body : crowd.bodies) {
      if (GetParam().layering == Layering::one) {
        body.layer = 1;
        body.mask = UINT32_MAX;
      } else if (GetParam().layering == Layering::many) {
        body.layer = static_cast<std::uint32_t>(random.below(16));
        body.mask = static_cast<std::uint32_t>(random.below(16));
      }
      body.is_sensor = random.one_in(10);
      if (GetParam().spread == Spread::with_giants && random.one_in(60)) body.scale = {50, 50};
      if (GetParam().spread == Spread::clusters && random.one_in(2)) body.position.x += 1e6F;
    }
    ids = crowd.add_to(world);
    for (std::size_t i = 0; i < count; ++i) model.set(ids[i], crowd.shape_ids[i], crowd.bodies[i]);
  }

  const Model::Entry& entry(BodyId id) { return *model.entries()[id.index]; }
  Vec2 anywhere() { return crowd.bodies[random.below(count)].position; }
  Vec2 offset(int most) {
    return {static_cast<float>(random.between(-most, most)) / 2,
            static_cast<float>(random.between(-most, most)) / 2};
  }
  Vec2 near(Vec2 at, int most) {
    const Vec2 by = offset(most);
    return {at.x + by.x, at.y + by.y};
  }

  void change_one() {
    BodyId& id = ids[random.below(count)];
    const std::size_t source = random.below(count);
    ShapeId shape = crowd.shape_ids[source];
    Body body = crowd.bodies[source];
    if (!world.contains(id)) {
      id = world.add_body(shape, body);
      return model.set(id, shape, body);
    }
    const std::size_t kind = random.below(8);
    if (kind != 1) body = entry(id).body;
    if (kind != 2) shape = entry(id).shape;
    if (kind == 0) {
      world.remove_body(id);
      return model.remove(id);
    }
    if (kind == 1) world.set_body(id, body);
    if (kind == 2) world.set_shape(id, shape);
    if (kind == 3) world.set_position(id, body.position = anywhere());
    if (kind == 4) world.set_angle(id, body.angle = crowd.bodies[source].angle);
    if (kind == 5) world.set_enabled(id, body.enabled = !random.one_in(3));
    if (kind >= 6) world.set_position(id, body.position = near(body.position, 4));
    model.set(id, shape, body);
  }

  // Gives every body a pose in bulk, of which some differ from the old ones.
  void change_in_bulk() {
    const std::size_t one_in = random.pick<std::size_t>({1, 1, 5, 40});
    const bool moves_statics = random.one_in(4);
    const bool turns = random.one_in(3);
    const std::uint32_t layers = random.pick({UINT32_MAX, UINT32_MAX, 2U});
    std::vector<BodyId> live;
    std::vector<float> xs, ys, angles;
    for (const BodyId id : ids) {
      if (!world.contains(id)) continue;
      Body body = entry(id).body;
      if (random.one_in(one_in) && (moves_statics || !body.is_static) &&
          (body.layer & layers) != 0) {
        if (turns) body.angle = random.pick({0.0F, 90.0F, 33.0F});
        if (!turns) body.position = near(body.position, 6);
        model.set(id, entry(id).shape, body);
      }
      live.push_back(id);
      xs.push_back(body.position.x);
      ys.push_back(body.position.y);
      angles.push_back(body.angle);
    }
    world.set_positions(live, xs, ys);
    world.set_angles(live, angles);
  }

  void step() {
    world.step(0.125F);
    has_stepped = true;
    for (const BodyId id : ids) {
      if (world.contains(id)) model.set(id, entry(id).shape, world.body(id));
    }
  }

  Filter any_filter() {
    const BodyId ignored = ids[random.below(count)];
    return {.mask = random.pick({UINT32_MAX, UINT32_MAX, 1U, 6U}),
            .ignore = world.contains(ignored) ? ignored : BodyId{},
            .sensors = random.one_in(2)};
  }

  // Besides the pairs that touch, events hold on to some that a step left a hair apart.
  void check_events(const IdPairs& right) {
    const Events events = world.events();
    const IdPairs began = id_pairs(events.began);
    const IdPairs ended = id_pairs(events.ended);
    // What a step touched on its way is in both lists.
    ASSERT_TRUE(has_stepped || without(began, ended) == began);
    ASSERT_EQ(without(began, at_last_events), began);
    ASSERT_EQ(without(without(ended, began), at_last_events), IdPairs{});
    IdPairs now;
    std::merge(began.begin(), began.end(), at_last_events.begin(), at_last_events.end(),
               std::back_inserter(now));
    now = without(now, ended);
    ASSERT_EQ(without(right, now), IdPairs{});
    for (const auto& [a, b] : without(now, right)) {
      ASSERT_TRUE(has_stepped || without({{a, b}}, at_last_events).empty());
      const Box& p = entry(a).bounds;
      const Box& q = entry(b).bounds;
      ASSERT_LE(
          std::max({p.min_x - q.max_x, q.min_x - p.max_x, p.min_y - q.max_y, q.min_y - p.max_y}),
          (p.max_x - p.min_x + q.max_x - q.min_x) / 1000 + (std::fabs(p.min_x) + 500) / 1e5F);
    }
    at_last_events = now;
    has_stepped = false;
  }

  void check_pairs() {
    const IdPairs right = id_pairs(model.pairs(region));
    ASSERT_FALSE(right.empty());
    if (random.one_in(3)) {
      ASSERT_NO_FATAL_FAILURE(check_events(right));
    }
    if (random.one_in(8)) {
      ASSERT_EQ(id_pairs(world.sweep(0)), right);
    }
    if (random.one_in(16)) {
      ASSERT_EQ(id_pairs(world.contacts()), right);
    }
    ASSERT_EQ(id_pairs(world.collide()), right);
  }

  void check_single_queries() {
    const Filter filter = any_filter();
    const Vec2 at = near(anywhere(), 10);
    const Vec2 to = near(at, random.pick({0, 20, 200}));
    const Box box = bounds(Capsule{at, near(at, 40), 0});
    const std::span<const BodyId> in_box = world.query_box(box, filter.mask);
    ASSERT_EQ(std::vector(in_box.begin(), in_box.end()),
              model.touching(box, {.mask = filter.mask, .sensors = true}));
    const std::span<const BodyId> at_point = world.query_point(at);
    ASSERT_EQ(std::vector(at_point.begin(), at_point.end()),
              model.touching(Point{at}, {.sensors = true}));

    const ShapeId shape = crowd.shape_ids[random.below(count)];
    const Shape placed = place(crowd.shapes[shape.index], {.position = at});
    std::vector<BodyId> found;
    world.query_shape(placed, found, filter);
    ASSERT_EQ(found, model.touching(placed, filter));

    const std::vector<CastHit> right = model.hits({at, to}, filter);
    std::vector<CastHit> hits;
    world.cast_ray_all({at, to}, hits, filter);
    ASSERT_EQ(hits.size(), right.size());
    for (std::size_t i = 0; i < hits.size(); ++i) ASSERT_EQ(text_of(hits[i]), text_of(right[i]));
    ASSERT_EQ(text_of(world.cast_ray({at, to}, filter)),
              right.empty() ? "miss" : text_of(right[0]));

    const Transform from{.position = at, .angle = random.pick({0.0F, 20.0F})};
    const Vec2 motion = offset(100);
    ASSERT_EQ(text_of(world.cast_shape(shape, from, motion, filter)),
              text_of(model.first_hit(shape, from, motion, filter)));
    const float reach = random.pick({0.0F, 5.0F, 40.0F});
    ASSERT_EQ(text_of(world.nearest(at, reach, filter)), text_of(model.nearest(at, reach, filter)));
  }

  void check_batches() {
    const Filter filter = any_filter();
    const std::size_t size = random.pick<std::size_t>({1, 50, 300});
    std::vector<float> xs, ys, to_xs, to_ys, radii;
    for (std::size_t i = 0; i < size; ++i) {
      const Vec2 at = near(anywhere(), 20);
      const Vec2 to = near(at, 80);
      xs.push_back(at.x);
      ys.push_back(at.y);
      to_xs.push_back(to.x);
      to_ys.push_back(to.y);
      radii.push_back(random.pick({0.0F, 2.5F, 12.0F}));
    }
    std::vector<Match> matches(3);
    std::vector<CastHit> hits(size);
    std::vector<std::uint8_t> blocked(size);
    std::vector<Nearest> nearest(size);
    world.query_circles({xs, ys, radii}, matches, filter);
    world.cast_rays({xs, ys, to_xs, to_ys}, hits, filter);
    world.rays_blocked({xs, ys, to_xs, to_ys}, blocked, filter);
    world.nearest_each(xs, ys, 15, nearest, filter);

    std::vector<Match> right_matches;
    for (std::uint32_t i = 0; i < size; ++i) {
      const Vec2 at{xs[i], ys[i]};
      for (const BodyId id : model.touching(Circle{radii[i], at}, filter)) {
        right_matches.push_back({i, id});
      }
      const std::vector<CastHit> right = model.hits({at, {to_xs[i], to_ys[i]}}, filter);
      ASSERT_EQ(text_of(hits[i]), right.empty() ? "miss" : text_of(right[0]));
      ASSERT_EQ(blocked[i], right.empty() ? 0 : 1);
      ASSERT_EQ(text_of(nearest[i]), text_of(model.nearest(at, 15, filter)));
    }
    ASSERT_TRUE(matches == right_matches);
  }
};

// Labels: slow
TEST_P(WorldModel, AnswersLikeBruteForceThroughEveryChange) {
  int incremental_searches = 0;
  for (int round = 0; round < 160; ++round) {
    SCOPED_TRACE("round " + std::to_string(round));
    // Calm stretches let the trees grow and age, and busy ones throw them away.
    const bool is_calm = round % 80 >= 24;
    for (int i = random.pick({0, 1, 4, is_calm ? 12 : 300}); i > 0; --i) change_one();
    if (!is_calm && random.one_in(2)) change_in_bulk();
    if (!is_calm && random.one_in(8)) step();
    if (random.one_in(30)) {
      region = region ? std::nullopt : std::optional(Box{-120, -100, 90, 150});
      world.set_active_region(region);
    }
    if (random.one_in(6)) {
      ASSERT_NO_FATAL_FAILURE(check_batches());
    }
    for (int i = 0; i < 3; ++i) ASSERT_NO_FATAL_FAILURE(check_single_queries());
    if (random.one_in(5)) continue;
    const std::size_t pair_count = world.collide().size();
    const std::size_t candidates = world.stats().candidates;
    incremental_searches += candidates != 0 && candidates < pair_count / 2 ? 1 : 0;
    ASSERT_NO_FATAL_FAILURE(check_pairs());
  }
  // Both ways of finding pairs must have had their turn.
  if (GetParam().options.method == Method::naive) {
    EXPECT_EQ(incremental_searches, 0);
  } else {
    EXPECT_GT(incremental_searches, 5);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Worlds, WorldModel,
    testing::Values(Trial{"circles", true, Layering::one, {}},
                    Trial{"giants", true, Layering::one, {}, Spread::with_giants},
                    Trial{"clusters", false, Layering::one, {}, Spread::clusters},
                    Trial{"shapes", false, Layering::one, {.isa = supported_isas().front()}},
                    Trial{"layers", false, Layering::few, {.threads = 2}},
                    Trial{"more_layers_than_groups", true, Layering::many, {}},
                    Trial{"all_pairs", true, Layering::few, {.method = Method::naive}}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace graze::test
