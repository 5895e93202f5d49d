#pragma once

// Where the bodies of a scene stand.

#include <cstddef>
#include <vector>

#include "generate/random.hpp"

namespace graze::scenarios {

/// Draws homes from a region, or from a level's area.
class Ground {
 public:
  /// `area` is what the region's density asks for. A terrain has n vertices instead.
  Ground(const Scenario& scenario, double area, std::size_t n, Random& random);

  [[nodiscard]] Home draw(Random& random) const;

  /// Pulls a home up to `crowd` of the way to the centre, and gives the way that is left.
  Spot gather(Home& home, double crowd, Random& random) const;

  /// The square, or the level's area. Other layouts give their first corridor, or an empty box.
  [[nodiscard]] Box area() const { return patches_.empty() ? Box{} : patches_[0]; }

  /// The outline of a terrain, or else nothing.
  [[nodiscard]] const std::vector<Vec2>& landscape() const { return landscape_; }

 private:
  void lay_clusters(const Scenario& scenario, double area, Random& random);
  void lay_terrain(std::size_t vertices, Random& random);

  std::vector<Box> patches_;
  std::vector<Spot> centres_;
  double deviation_ = 0;
  std::vector<Vec2> landscape_;
};

}  // namespace graze::scenarios
