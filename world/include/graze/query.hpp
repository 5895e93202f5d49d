#pragma once

// The plain data of a World's casts and queries.

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "graze/body.hpp"
#include "graze/shapes.hpp"

namespace graze {

/// A closed segment: both ends are part of it, and it may have no length.
struct Ray {
  Vec2 from{};
  Vec2 to{};
};

/// A batch of rays in the caller's own arrays. The four spans have one length.
struct RayView {
  std::span<const float> from_x{};
  std::span<const float> from_y{};
  std::span<const float> to_x{};
  std::span<const float> to_y{};
};

/// Which of the enabled bodies a query may find.
struct Filter {
  /// A body is found only if its `layer` shares a bit with this mask. The body's own `mask` does
  /// not matter.
  std::uint32_t mask = UINT32_MAX;
  /// A body to pass over, such as the one that shoots. The default id names none.
  BodyId ignore{};
  /// Whether sensors are found too.
  bool sensors = false;
  /// More bodies to pass over, such as those that a sword has already struck.
  std::span<const BodyId> also_ignore{};
  /// Whether a cast passes a one-way body as a mover would: from every side but the solid one.
  bool pass_one_ways = false;
};

/// Where a ray or a moving shape first touches a body.
struct CastHit {
  BodyId body;
  /// The fraction of the ray or the motion that lies before the hit, from 0 to 1. In a batch, it is
  /// infinity for a miss.
  float t = 0;
  /// It is rounded to the outside of the body, so that a ray can start from it.
  Vec2 point;
  /// The unit normal of the surface that was hit, and never of a side that another body hides. A
  /// cast that starts inside a body has t = 0, and its normal points back along the cast.
  Vec2 normal;
};

/// The body that is nearest to a point.
struct Nearest {
  BodyId body;
  /// The distance from the point to the body's shape, which is 0 inside the shape. In a batch, it
  /// is infinity if no body is near enough.
  float distance = 0;
  /// The nearest point of the shape.
  Vec2 point;
};

/// A body that one of a batch of queries found.
struct Match {
  /// The query's index in the batch.
  std::uint32_t query = 0;
  BodyId body;
  friend bool operator==(const Match&, const Match&) = default;
};

/// The answer of `query_point` or `query_box`. It stays as it is for as long as it lives, whatever
/// else is asked meanwhile. A plain span of it lasts until the same call is made again.
class BodyList : public std::span<const BodyId> {
 public:
  BodyList() = default;
  explicit BodyList(std::shared_ptr<const std::vector<BodyId>> ids)
      : std::span<const BodyId>(*ids), ids_(std::move(ids)) {}
  // NOLINTNEXTLINE(google-explicit-constructor): a variable may take any span in turn.
  BodyList(std::span<const BodyId> ids) : std::span<const BodyId>(ids) {}

 private:
  std::shared_ptr<const std::vector<BodyId>> ids_;
};

}  // namespace graze

template <>
inline constexpr bool std::ranges::enable_borrowed_range<graze::BodyList> = true;
