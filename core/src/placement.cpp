#include "placement.hpp"

#include <array>
#include <numbers>

#include "checks.hpp"

namespace graze::detail {

Vec2 direction(float degrees) {
  // Both reductions are exact.
  const double angle = std::fabs(degrees) <= 720 ? degrees : std::fmod(double{degrees}, 360.0);
  const auto quarters = static_cast<unsigned>(angle * (1.0 / 90) + 8.5);
  const double x = (angle - 90 * (static_cast<double>(quarters) - 8)) * (std::numbers::pi / 180);

  // Within 45 degrees these Taylor series are off by under 2^-32, far below a float's last place.
  const double xx = x * x;
  const auto series = [xx](const std::array<double, 6>& c) {
    return (c[0] + xx * c[1]) + xx * xx * ((c[2] + xx * c[3]) + xx * xx * (c[4] + xx * c[5]));
  };
  const auto cosine =
      static_cast<float>(series({1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800}));
  const auto sine = static_cast<float>(
      x * series({1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800}));

  const std::array<float, 4> cosines{cosine, 0 - sine, -cosine, sine};
  return {cosines[quarters % 4], cosines[(quarters + 3) % 4]};
}

void require_transform(const Transform& transform, Extent extent) {
  require_coordinate("position", transform.position);
  require_coordinate("scale", transform.scale);
  if (!std::isfinite(transform.angle)) refuse("angle", transform.angle, "it must be finite");
  const float width = std::fabs(transform.scale.x);
  const float height = std::fabs(transform.scale.y);
  if (extent.radius > 0 && width != height) {
    refuse("scale.y", transform.scale.y,
           "a shape with a radius needs two scales of the same size, and scale.x is " +
               to_text(transform.scale.x));
  }
  require_coordinate("the scaled shape's size", extent.reach * std::max(width, height));
}

}  // namespace graze::detail
