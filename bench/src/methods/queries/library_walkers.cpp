// Walkers through World::move_and_slide or move_each, with a static body for each tile.

#include "graze/world.hpp"
#include "methods/queries/query_entries.hpp"

namespace graze::bench {
namespace {

class WorldWalkers : public QueryMethod {
 public:
  WorldWalkers(const scenarios::QueryScene& scene, const Options& options, bool at_once)
      : world_(options), options_{.snap = scene.walkers.snap()}, moves_(at_once ? scene.size : 0) {
    constexpr std::uint32_t tile_layer = 1;
    constexpr std::uint32_t walker_layer = 2;
    // In the order of TileLevel::Tile.
    const std::array shapes{ShapeId{}, world_.add_shape(Box{0, 0, 1, 1}),
                            world_.add_shape(Polygon({{0, 0}, {1, 0}, {1, 1}})),
                            world_.add_shape(Polygon({{0, 0}, {1, 0}, {0, 1}}))};
    const auto side = static_cast<int>(scene.level.side);
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const std::uint8_t tile = scene.level.at(column, row);
        if (tile == scenarios::TileLevel::empty) continue;
        const Vec2 corner{static_cast<float>(column), static_cast<float>(row)};
        world_.add_body(shapes[tile], {.position = corner, .layer = tile_layer, .is_static = true});
      }
    }
    const ShapeId walker = world_.add_shape(scenarios::walker_shape(scene.walkers.shape));
    for (std::size_t i = 0; i < scene.size; ++i) {
      walkers_.push_back(world_.add_body(walker, {.position = scene.crowd.at(i),
                                                  .layer = walker_layer,
                                                  .mask = tile_layer,
                                                  .is_kinematic = true}));
    }
  }

  /// Each walker already stands where its last move left it.
  void run(const scenarios::Crowd& /*crowd*/, const scenarios::Questions& questions,
           QueryAnswers& answers) override {
    if (!moves_.empty())
      return world_.move_each(walkers_, questions.u, questions.v, moves_, options_);
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      answers.positions[i] = world_.move_and_slide(walkers_[i], questions.uv(i), options_).position;
    }
  }

  void collect(QueryAnswers& answers) override {
    for (std::size_t i = 0; i < moves_.size(); ++i) answers.positions[i] = moves_[i].position;
  }

  [[nodiscard]] Work work() const override { return {.bytes = world_.stats().bytes}; }

 private:
  World world_;
  MoveOptions options_;
  std::vector<BodyId> walkers_;
  /// It is empty if they are moved one at a time.
  std::vector<Move> moves_;
};

}  // namespace

QueryEntry library_walkers(Method method) {
  return {.name = std::string(name(method)),
          .summary = "a World's move_and_slide",
          .queries = {scenarios::Query::walkers},
          .make =
              [method](const scenarios::QueryScene& scene, const MethodOptions& options) {
                return std::make_unique<WorldWalkers>(scene, Options{method, options.isa}, false);
              },
          .axes = {.isa = true}};
}

QueryEntry library_walkers_at_once() {
  return {.name = "auto-each",
          .summary = "a World's move_each",
          .queries = {scenarios::Query::walkers},
          .make =
              [](const scenarios::QueryScene& scene, const MethodOptions& options) {
                return std::make_unique<WorldWalkers>(
                    scene, Options{.isa = options.isa, .threads = options.threads}, true);
              },
          .axes = {.isa = true, .threads = true}};
}

}  // namespace graze::bench
