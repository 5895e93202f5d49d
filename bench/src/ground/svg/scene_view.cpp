#include "ground/svg/scene_view.hpp"

#include <utility>

namespace graze::bench {

void draw_outline(Svg& svg, const SceneView& view, const scenarios::Outline& outline,
                  std::span<const Vec2> placed, double radius) {
  using scenarios::Outline;
  SvgPath path;
  if (outline.kind == Outline::Kind::disc) {
    path.circle(view.x(placed[0]), view.y(placed[0]), std::max(radius, least_radius));
    return svg.element("path", {{"d", path.data()}});
  }
  const bool is_line = outline.kind == Outline::Kind::lines;
  for (const scenarios::Path& ring : outline.paths) {
    path.move_to(view.x(placed[ring.begin]), view.y(placed[ring.begin]));
    for (std::uint32_t i = std::min(ring.begin + 1, ring.end - 1); i < ring.end; ++i) {
      if (i > ring.begin && i + 1 < ring.end && view.is_beside(placed.subspan(i - 1, 3), radius))
        continue;
      path.line_to(view.x(placed[i]), view.y(placed[i]));
    }
    if (is_line) continue;
    path.close();
    // Each part is an element, since parts may overlap without making a hole.
    if (ring.ends_part) svg.element("path", {{"d", std::exchange(path, {}).data()}});
  }
  if (!is_line) return;
  svg.element("path", {{"class", "line"},
                       {"stroke-width", std::max(2 * radius, least_radius)},
                       {"d", path.data()}});
}

}  // namespace graze::bench
