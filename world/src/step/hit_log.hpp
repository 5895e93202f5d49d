#pragma once

#include "step/moving_bodies.hpp"

namespace graze::detail {

/// The touches and hits of a step, until it is sure to succeed.
class HitLog {
 public:
  HitLog(const Scene& scene, const MovingBodies& moving) : scene_(scene), moving_(moving) {}

  void clear() {
    touches.clear();
    hits.clear();
  }

  // Each of these passes over a pair that raises no events. The bodies may come in either order.
  void add_touch(std::uint32_t a, std::uint32_t b);
  /// Two bodies that touch at the time t. The first is not static, and the normal points from it.
  void add_hit(BodyAt a, BodyAt b, double t, Real2 normal, double speed);
  /// The same where the point is known.
  void add_hit(Pair pair, double t, Vec2 point, Real2 normal, double speed);

  /// Gives the hits their generations. Their cache misses overlap if they are fetched together.
  void name_bodies();

  Buffer<Pair> touches;
  Buffer<Hit> hits;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(touches, hits); }

 private:
  [[nodiscard]] bool is_wanted(std::uint32_t a, std::uint32_t b) const;
  [[nodiscard]] Vec2 point_between(BodyAt a, BodyAt b, Real2 normal) const;

  const Scene& scene_;
  const MovingBodies& moving_;
};

/// By t, and then by bodies.
void sort_hits(Buffer<Hit>& hits);

}  // namespace graze::detail
