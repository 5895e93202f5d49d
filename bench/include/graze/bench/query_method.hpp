#pragma once

// A way to answer the questions of a query scenario, a frame at a time.

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "graze/bench/method.hpp"
#include "graze/scenarios/queries.hpp"

namespace graze::bench {

/// The body that a question found, by its place in the scene.
struct Found {
  std::uint32_t body = UINT32_MAX;
  /// The share of a cast that is free, or the distance to the body. It is infinity for a miss.
  float measure = INFINITY;

  [[nodiscard]] bool is_hit() const { return measure != INFINITY; }
};

/// One of the bodies that a question found.
struct Sighting {
  std::uint32_t question = 0;
  std::uint32_t body = 0;

  friend auto operator<=>(const Sighting&, const Sighting&) = default;
};

/// A scenario uses one of these. The sightings start empty, and the rest have a place for each
/// question.
struct QueryAnswers {
  /// For rays, shape-casts and nearest.
  std::vector<Found> found;
  /// For line-of-sight: 1 or 0.
  std::vector<std::uint8_t> blocked;
  /// For neighbours and move-and-query, in any order.
  std::vector<Sighting> sightings;
  /// For walkers: where each ends.
  std::vector<Vec2> positions;
  /// The method takes every walker for a box, and sees no slopes. It is judged by those rules.
  bool walks_boxes_on_squares = false;
};

/// Built anew for each repetition, then given consecutive frames.
class QueryMethod {
 public:
  QueryMethod() = default;
  QueryMethod(const QueryMethod&) = delete;
  QueryMethod& operator=(const QueryMethod&) = delete;
  virtual ~QueryMethod() = default;

  /// Timed. `crowd` is where the moving bodies are to be in this frame, so the method updates its
  /// index here. In move-and-query, body i gets there just before question i.
  virtual void run(const scenarios::Crowd& crowd, const scenarios::Questions& questions,
                   QueryAnswers& answers) = 0;

  /// Outside the timer, after `run`: a method whose output has another form turns it into answers.
  virtual void collect(QueryAnswers& /*answers*/) {}

  [[nodiscard]] virtual Work work() const { return {}; }
};

/// The scene outlives the method. Timed as `setup_ms`.
using MakeQueryMethod = std::function<std::unique_ptr<QueryMethod>(
    const scenarios::QueryScene& scene, const MethodOptions& options)>;

/// The factory of a class whose constructor takes those two arguments.
template <class T>
std::unique_ptr<QueryMethod> make_query_method(const scenarios::QueryScene& scene,
                                               const MethodOptions& options) {
  return std::make_unique<T>(scene, options);
}

struct QueryEntry {
  std::string name;
  /// One line for `graze list`.
  std::string summary;
  /// `make` is called only for these.
  std::vector<scenarios::Query> queries;
  MakeQueryMethod make;
  /// Values to tune `MethodOptions::setting` over, as for a scene method.
  std::vector<double> settings{};
  /// How it is set up, as sorted `name=value` words for the `params` of its rows.
  std::string params{};
  Axes axes{};
  /// Every question looks at every body.
  bool quadratic = false;
  /// How far from a shape the method may see a hit by design, beyond what float32 explains.
  double skin = 0;
};

}  // namespace graze::bench
