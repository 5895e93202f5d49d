#pragma once

// The references of the query scenarios. They work in double precision, and share no code with any
// method.

#include <memory>

#include "graze/bench/query_method.hpp"
#include "harness/workload.hpp"

namespace graze::bench {

/// One frame of a query scenario.
struct QueryFrame {
  std::size_t number = 0;
  /// The moving bodies in the frame before, and in this one.
  const scenarios::Crowd& before;
  const scenarios::Crowd& crowd;
  const scenarios::Questions& questions;
};

/// How far a method may be from the truth.
struct Leeway {
  /// Hit or miss must be right, and a tie must go to the lower index.
  bool is_exact = true;
  /// For the others: an answer must be right for shapes that are larger or smaller by this much.
  double length = 0;
};

/// The leeway of a method that works in float32 and has no exact fallback.
inline double float32_leeway(const scenarios::QueryScene& scene) {
  return 0x1p-20 * (scene.side + scenarios::ray_length);
}

class Judge {
 public:
  Judge() = default;
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  virtual ~Judge() = default;

  /// Works out a frame's right answers. The frames come in order, once each.
  virtual void prepare(const QueryFrame& frame) = 0;

  /// The answers are right if this has no example.
  [[nodiscard]] virtual Mistakes check(const QueryFrame& frame, const QueryAnswers& answers,
                                       Leeway leeway) const = 0;
};

/// The scene must outlive the judge.
[[nodiscard]] std::unique_ptr<Judge> cast_judge(const scenarios::QueryScene& scene);
[[nodiscard]] std::unique_ptr<Judge> sighting_judge(const scenarios::QueryScene& scene);
[[nodiscard]] std::unique_ptr<Judge> nearest_judge(const scenarios::QueryScene& scene);
[[nodiscard]] std::unique_ptr<Judge> walk_judge(const scenarios::QueryScene& scene);
[[nodiscard]] std::unique_ptr<Judge> beam_judge(const scenarios::QueryScene& scene);
[[nodiscard]] std::unique_ptr<Judge> position_judge(const scenarios::QueryScene& scene);

}  // namespace graze::bench
