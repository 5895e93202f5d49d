#pragma once

#include "bodies/scene.hpp"
#include "compiler.hpp"
#include "graze/query.hpp"

namespace graze::detail {

/// The bodies that a Filter lets a query find, made ready for searching. The threads
/// of a batch can share one.
class Targets {
 public:
  /// `scans` is how many passes over the bodies the caller would make without an index. Throws if
  /// a body to ignore is stale.
  Targets(const Scene& scene, const Filter& filter, std::size_t scans = 1);

  /// One for each group that may hold a target.
  [[nodiscard]] std::span<const IndexView> indexes() const { return {indexes_.data(), count_}; }

  /// Starts to load the cells that a cast from a point comes to first.
  void prefetch(Vec2 from, Vec2 motion) const {
    for (const IndexView& index : indexes()) {
      if (index.grid == nullptr) continue;
      const float cells = std::max(std::fabs(motion.x) * index.grid->x.cells_per_unit,
                                   std::fabs(motion.y) * index.grid->y.cells_per_unit);
      const float t = 1 / std::max(cells, 1.0F);
      kernels.prefetch_cells(*index.grid,
                             box_around(from, {from.x + motion.x * t, from.y + motion.y * t}));
    }
  }

  /// How many bodies the indexes hold.
  [[nodiscard]] std::size_t size() const;

  /// It is false for Method::naive.
  [[nodiscard]] bool may_be_indexed() const { return index_.builds_indexes(); }

  /// Whether a body that was found in one of those is a target.
  [[nodiscard]] bool admits(std::uint32_t body) const {
    return body != ignored_ && (!is_choosy_ || passes_filter(body));
  }
  [[nodiscard]] bool admits_all() const { return ignored_ == no_body && !is_choosy_; }

  /// Whether a cast may pass through a body from some sides.
  [[nodiscard]] bool is_one_way(std::uint32_t body) const {
    return passes_one_ways_ && bodies_.traits[body].is_one_way;
  }
  [[nodiscard]] Vec2 solid_side(std::uint32_t body) const { return bodies_.one_way(body); }

  [[nodiscard]] BodyId id_of(std::uint32_t body) const { return {body, generations_[body]}; }
  void prefetch_id(std::uint32_t body) const { GRAZE_PREFETCH(&generations_[body]); }
  [[nodiscard]] Box box_of(std::uint32_t body) const { return index_.box_of(body); }
  [[nodiscard]] bool are_centred_circles() const { return are_centred_circles_; }
  [[nodiscard]] Circle centred_circle(std::uint32_t body) const {
    const Origin& origin = placed.origins[body];
    return {origin.radius, {origin.x, origin.y}};
  }
  /// Such a body's shape is the box that the index holds for it.
  [[nodiscard]] bool is_upright_box(std::uint32_t body) const {
    return placed.forms[body] == Form::box;
  }

  static constexpr std::uint32_t no_body = UINT32_MAX;

  const KernelTable& kernels;
  PlacedBodies placed{};

 private:
  [[nodiscard]] bool passes_filter(std::uint32_t body) const;

  BodyIndex& index_;
  const BodyStore& bodies_;
  std::array<IndexView, max_groups> indexes_;
  std::size_t count_ = 0;
  bool are_centred_circles_ = true;
  const std::uint32_t* generations_;
  std::uint32_t ignored_;
  std::uint32_t mask_;
  std::span<const BodyId> also_ignored_;
  /// Whether there are more of those, or some group has bodies both within the mask and outside it.
  bool is_choosy_;
  bool passes_one_ways_;
};

}  // namespace graze::detail
