// The baseline for walkers: the mover of most tile games, which goes along x and then along y. It
// knows only upright boxes on whole tiles, and motions of less than a tile. Where there are other
// shapes or slopes, it still does that easier job, and serves only as a yardstick.

#include "methods/queries/query_entries.hpp"

namespace graze::bench {
namespace {

class TileMover : public QueryMethod {
 public:
  TileMover(const scenarios::QueryScene& scene, const MethodOptions& /*options*/)
      : level_(scene.level) {}

  void run(const scenarios::Crowd& /*crowd*/, const scenarios::Questions& questions,
           QueryAnswers& answers) override {
    constexpr Vec2 half = scenarios::walker_half_size;
    const auto by_column = [&](int column, int row) { return level_.is_square(column, row); };
    const auto by_row = [&](int row, int column) { return level_.is_square(column, row); };
    answers.walks_boxes_on_squares = true;
    for (std::size_t i = 0; i < questions.size(); ++i) {
      Vec2 at = questions.at(i);
      at.x = move(at.x, questions.u[i], half.x, {at.y - half.y, at.y + half.y}, by_column);
      at.y = move(at.y, questions.v[i], half.y, {at.x - half.x, at.x + half.x}, by_row);
      answers.positions[i] = at;
    }
  }

  [[nodiscard]] Work work() const override { return {.bytes = level_.tiles.size()}; }

 private:
  /// What the walker covers on the other axis.
  struct Breadth {
    float low, high;
  };

  /// Looks at the one line of tiles that the leading edge ends in. Coordinates are never negative,
  /// so a conversion rounds them down.
  template <class IsSolid>
  static float move(float from, float motion, float half, Breadth breadth, IsSolid is_solid) {
    const float to = from + motion;
    const int line = static_cast<int>(motion > 0 ? to + half : to - half);
    for (int across = static_cast<int>(breadth.low); static_cast<float>(across) < breadth.high;
         ++across) {
      if (!is_solid(line, across)) continue;
      return motion > 0 ? static_cast<float>(line) - half : static_cast<float>(line + 1) + half;
    }
    return to;
  }

  const scenarios::TileLevel& level_;
};

}  // namespace

QueryEntry tile_mover() {
  return {.name = "tile-mover",
          .summary = "moves a box over an array of tiles, one axis at a time",
          .queries = {scenarios::Query::walkers},
          .make = make_query_method<TileMover>};
}

}  // namespace graze::bench
