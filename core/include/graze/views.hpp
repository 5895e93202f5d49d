#pragma once

// Structure-of-arrays views over the caller's own memory: any length, any alignment. The spans of
// one view have one length, unless their comment says otherwise.

#include <cstdint>
#include <span>

namespace graze {

struct CircleView {
  std::span<const float> x{};
  std::span<const float> y{};
  std::span<const float> radius{};
};

/// Circles, and how far each moves during a sweep.
struct MovingCircleView {
  std::span<const float> x{};
  std::span<const float> y{};
  std::span<const float> radius{};
  std::span<const float> dx{};
  std::span<const float> dy{};
};

/// Boxes with min at most max. Two boxes pair only if `a.layer & b.mask` and `b.layer & a.mask` are
/// both non-zero.
struct BoxView {
  std::span<const float> min_x{};
  std::span<const float> min_y{};
  std::span<const float> max_x{};
  std::span<const float> max_y{};
  /// Empty puts every box on layer 1.
  std::span<const std::uint32_t> layer{};
  /// Empty lets every box meet every layer.
  std::span<const std::uint32_t> mask{};
};

struct CapsuleView {
  std::span<const float> ax{};
  std::span<const float> ay{};
  std::span<const float> bx{};
  std::span<const float> by{};
  std::span<const float> radius{};
};

/// Polygons of one ring each, in one pool of vertices.
struct PolygonView {
  std::span<const float> x{};
  std::span<const float> y{};
  /// One more than there are polygons: polygon i has the vertices [offsets[i], offsets[i + 1]).
  std::span<const std::uint32_t> offsets{};
};

}  // namespace graze
