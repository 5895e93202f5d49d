#pragma once

// The pieces that a Proxy makes with the obstacles near it. Only edges make pieces, and it does not
// matter whose they are, which is why bodies that abut act as one solid.

#include "collide/piece.hpp"

namespace graze::detail {

/// Some shapes that stand still.
class Obstacles {
 public:
  /// Calls visit(outline, tag) for at least those that reach a box.
  template <class Visit>
  void for_each_in(const Box& box, Visit visit) const {
    visit_all(box, &visit, [](void* erased, const Outline& outline, const ObstacleTag& tag) {
      (*static_cast<Visit*>(erased))(outline, tag);
    });
  }

 protected:
  using Visitor = void (*)(void* state, const Outline&, const ObstacleTag&);
  ~Obstacles() = default;

 private:
  virtual void visit_all(const Box& box, void* state, Visitor visitor) const = 0;
};

class OneObstacle final : public Obstacles {
 public:
  OneObstacle(const Outline& outline, const ObstacleTag& tag) : outline_(outline), tag_(tag) {}

 private:
  void visit_all(const Box& /*box*/, void* state, Visitor visitor) const override {
    visitor(state, outline_, tag_);
  }

  const Outline& outline_;
  ObstacleTag tag_;
};

/// The positions within `margin` of a straight line, on each axis.
struct Corridor {
  Real2 from;
  Real2 to;
  double margin;
};

class ConfigurationSpace {
 public:
  /// Depths of up to `tolerance` count as touching.
  void set_shape(const KernelTable& kernels, const PlacedShape& shape, double tolerance,
                 Proxy::Corners corners);

  /// Replaces the pieces with those that reach a corridor. Gives up, and returns false, soon after
  /// it has more than `most`.
  bool gather(const Obstacles& obstacles, const Corridor& corridor, std::size_t most = SIZE_MAX);
  /// Puts the pieces in an order that depends only on where they are.
  void sort();

  /// Whether the shape lies in the filled part of an obstacle, or an obstacle in that of the shape.
  /// It is meant for positions at which no edges meet. One-way obstacles do not count.
  [[nodiscard]] bool is_buried(const Obstacles& obstacles, Real2 position) const;
  [[nodiscard]] bool is_anchor_in_wall(const Obstacles& obstacles, Real2 position) const;

  [[nodiscard]] const Proxy& proxy() const { return proxy_; }
  [[nodiscard]] const Buffer<Piece>& pieces() const { return pieces_; }
  [[nodiscard]] double tolerance() const { return tolerance_; }

  /// Whether a piece of a one-way obstacle lets through a shape that touches or overlaps it.
  [[nodiscard]] bool lets_through(const Piece& piece, Real2 position) const;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(proxy_, pieces_); }

 private:
  void add_piece(const CoreEdge& edge, float radius, const ObstacleTag& tag, std::size_t part);
  /// Turns an edge of a one-way obstacle to face its solid side. Returns false if it is hidden.
  bool face_one_way(const Outline& outline, const ObstacleTag& tag, CoreEdge& edge) const;

  const KernelTable* kernels_ = nullptr;
  Proxy proxy_;
  Buffer<Piece> pieces_;
  double tolerance_ = 0;
};

}  // namespace graze::detail
