#include "trace_preview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>

#include "graze/io/text/strings.hpp"
#include "ground/svg/svg.hpp"

namespace graze::bench {
namespace {

constexpr double preview_margin = 20;
constexpr double caption_height = 44;
constexpr double sprite_side = 320;
constexpr double sheet_side = 960;
constexpr double page_width = 4 * (sprite_side + preview_margin) + preview_margin;

/// Where a sprite stands on the page.
struct Panel {
  double left = 0;
  double top = 0;
  double zoom = 1;
};

struct Page {
  std::vector<Panel> panels;
  double width = 0;
  double height = 0;
};

Page lay_out(std::span<const TracedSprite> sprites) {
  Page page;
  double left = preview_margin;
  double top = preview_margin;
  for (const TracedSprite& sprite : sprites) {
    const double side = sprite.outlines.size() > 1 ? sheet_side : sprite_side;
    if (left + side > page_width) {
      left = preview_margin;
      top = page.height;
    }
    const double zoom = side / std::max(sprite.width, sprite.height);
    page.panels.push_back({left, top + caption_height, zoom});
    left += side + preview_margin;
    page.width = std::max(page.width, left);
    page.height =
        std::max(page.height, top + caption_height + sprite.height * zoom + preview_margin);
  }
  return page;
}

void draw_outlines(Svg& svg, const TracedSprite& sprite, const Panel& panel, bool flip_y) {
  SvgPath edges;
  SvgPath vertices;
  int frame = 0;
  for (const std::optional<Polygon>& outline : sprite.outlines) {
    const int columns = sprite.width / sprite.frame_width;
    const int left = frame % columns * sprite.frame_width;
    const int top = frame / columns * sprite.frame_height;
    ++frame;
    if (!outline) continue;
    for (const Polygon::Part& part : outline->parts()) {
      for (const Polygon::Ring& ring : part) {
        for (const Vec2& vertex : ring) {
          const double down = flip_y ? sprite.frame_height - double{vertex.y} : vertex.y;
          const double x = panel.left + (left + double{vertex.x}) * panel.zoom;
          const double y = panel.top + (top + down) * panel.zoom;
          (&vertex == ring.data()) ? edges.move_to(x, y) : edges.line_to(x, y);
          vertices.circle(x, y, 2.2);
        }
        edges.close();
      }
    }
  }
  // A pale line under the coloured one keeps it visible on any picture.
  svg.open("g", {{"fill", "none"}, {"stroke-linejoin", "round"}});
  svg.element("path", {{"d", edges.data()}, {"stroke", "#fff"}, {"stroke-width", 3.0}});
  svg.element("path", {{"d", edges.data()}, {"stroke", "#d6186e"}, {"stroke-width", 1.4}});
  svg.element("path", {{"d", vertices.data()}, {"fill", "#d6186e"}});
  svg.close();
}

void draw_sprite(Svg& svg, const TracedSprite& sprite, const Panel& panel) {
  const std::string name = std::filesystem::path(sprite.name).filename().string();
  svg.text("text", name, {{"x", panel.left}, {"y", panel.top - 28}, {"font-weight", "bold"}});
  svg.text("text", describe_outlines(sprite), {{"x", panel.left}, {"y", panel.top - 10}});
  SvgAttributes area{{"x", panel.left},
                     {"y", panel.top},
                     {"width", sprite.width * panel.zoom},
                     {"height", sprite.height * panel.zoom}};
  svg.open("g", {{"fill", "#ccd2da"}});
  svg.element("rect", area);
  svg.close();
  area.emplace_back("href", "data:image/png;base64," + io::to_base64(sprite.png));
  area.emplace_back("image-rendering", "optimizeSpeed");
  area.emplace_back("style", "image-rendering:pixelated");
  svg.element("image", area);
}

}  // namespace

std::string describe_outlines(const TracedSprite& sprite) {
  std::size_t vertices = 0;
  std::size_t parts = 0;
  std::size_t holes = 0;
  for (const std::optional<Polygon>& outline : sprite.outlines) {
    if (!outline) continue;
    for (const Polygon::Part& part : outline->parts()) {
      ++parts;
      holes += part.size() - 1;
      for (const Polygon::Ring& ring : part) vertices += ring.size();
    }
  }
  std::string text = fmt::format("{} vertices, {} part{}, {} hole{}", vertices, parts,
                                 parts == 1 ? "" : "s", holes, holes == 1 ? "" : "s");
  if (sprite.outlines.size() > 1) text += fmt::format(" in {} frames", sprite.outlines.size());
  const auto empty = std::count_if(sprite.outlines.begin(), sprite.outlines.end(),
                                   [](const auto& outline) { return !outline; });
  if (empty > 0) text += fmt::format(", {} of them empty", empty);
  return text;
}

std::string trace_preview(std::span<const TracedSprite> sprites, bool flip_y) {
  const Page page = lay_out(sprites);
  Svg svg(page.width, page.height,
          {{"font-family", "sans-serif"}, {"font-size", 14.0}, {"fill", "#1f2328"}});
  svg.element("rect", {{"width", page.width}, {"height", page.height}, {"fill", "#fff"}});
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    draw_sprite(svg, sprites[i], page.panels[i]);
    draw_outlines(svg, sprites[i], page.panels[i], flip_y);
  }
  return svg.finish();
}

}  // namespace graze::bench
