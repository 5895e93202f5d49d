#include "ground/svg/scene_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "graze/scenarios/outline.hpp"
#include "graze/world.hpp"
#include "ground/geometry/predicates.hpp"
#include "ground/scene_world.hpp"
#include "ground/svg/scene_view.hpp"
#include "ground/text/units.hpp"

namespace graze::bench {
namespace {

using scenarios::Outline;

constexpr std::string_view ray_style =
    ".ray{fill:#009e73;stroke:#009e73}.ray path{fill:none;stroke-width:1.5}"
    ".ray .rest{stroke-width:1;stroke-dasharray:2 4;stroke-opacity:.6}.ray .start{fill:none}"
    ".ray .normal{stroke:#cc79a7}.ray-hit{fill:#cc79a7;fill-opacity:1;stroke:none}";

/// The square that reaches `count` bodies, around the moving body nearest to the scene's middle.
Box window_on(const io::Scene& scene, std::span<const Box> boxes, const Box& whole,
              std::size_t count) {
  const auto distance = [](const Box& box, Vec2 to) {
    return std::max({box.min_x - to.x, to.x - box.max_x, box.min_y - to.y, to.y - box.max_y, 0.0F});
  };
  const Vec2 middle{(whole.min_x + whole.max_x) / 2, (whole.min_y + whole.max_y) / 2};
  Vec2 centre = middle;
  float least = INFINITY;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const Box& box = boxes[i];
    if (scene.bodies[i].is_static || distance(box, middle) >= least) continue;
    least = distance(box, middle);
    centre = {std::clamp(middle.x, box.min_x, box.max_x),
              std::clamp(middle.y, box.min_y, box.max_y)};
  }
  std::vector<float> distances;
  distances.reserve(boxes.size());
  for (const Box& box : boxes) distances.push_back(distance(box, centre));
  std::nth_element(distances.begin(), distances.begin() + static_cast<std::ptrdiff_t>(count),
                   distances.end());
  // A long, low scene would otherwise be drawn as a line.
  const float shorter_side = std::min(whole.max_x - whole.min_x, whole.max_y - whole.min_y);
  const float reach =
      shorter_side > 0 ? std::min(distances[count], shorter_side) : distances[count];
  return {std::max(centre.x - reach, whole.min_x), std::max(centre.y - reach, whole.min_y),
          std::min(centre.x + reach, whole.max_x), std::min(centre.y + reach, whole.max_y)};
}

/// A ring at the start, a line as far as the hit, and dashes for the rest. The hit has a dot, and a
/// tick along the normal.
void draw_ray(Svg& svg, const SceneView& view, const Ray& ray, const std::optional<CastHit>& hit) {
  const auto line = [&](const char* kind, Vec2 from, Vec2 to) {
    SvgPath path;
    path.move_to(view.x(from), view.y(from)).line_to(view.x(to), view.y(to));
    svg.element("path", {{"class", kind}, {"d", path.data()}});
  };
  const auto dot = [&](const char* kind, Vec2 at) {
    svg.element("circle", {{"class", kind}, {"cx", view.x(at)}, {"cy", view.y(at)}, {"r", 3}});
  };
  dot("start", ray.from);
  line("", ray.from, hit ? hit->point : ray.to);
  if (!hit) return;
  const Vec2 at = hit->point;
  const auto tick = static_cast<float>(picture_margin / view.scale);
  line("rest", at, ray.to);
  line("normal", at, {at.x + hit->normal.x * tick, at.y + hit->normal.y * tick});
  dot("ray-hit", at);
}

/// Gives their part of the caption.
std::string draw_rays(Svg& svg, const SceneView& view, const io::RayTable& rays, const World& world,
                      const io::Scene& scene) {
  svg.style(ray_style);
  std::size_t hits = 0;
  for (std::size_t i = 0; i < rays.ids.size(); ++i) {
    const std::optional<CastHit> hit = world.cast_ray(rays.ray(i));
    svg.open("g", {{"class", "ray"}});
    std::string outcome = "misses";
    if (hit) outcome = scene.ids.empty() ? "hits" : "hits " + scene.ids[hit->body.index];
    svg.text("title", fmt::format("ray {} {}", rays.ids[i], outcome));
    draw_ray(svg, view, rays.ray(i), hit);
    svg.close();
    hits += hit ? 1U : 0U;
  }
  return fmt::format("; {}, {}", plural(rays.ids.size(), "ray"), plural(hits, "hit"));
}

void draw_legend(Svg& svg, double top, const std::string& caption, bool has_rays) {
  std::vector<std::pair<std::string_view, std::string_view>> keys{
      {"moving", "moving"}, {"static", "static"}, {"hit", "colliding"}, {"contact", "contact"}};
  if (has_rays) keys.insert(keys.end(), {{"ray", "ray"}, {"ray-hit", "first hit"}});
  double x = picture_margin;
  for (const auto& [kind, label] : keys) {
    const double radius = kind == "contact" ? 2 : 5;
    svg.element("path", {{"class", kind}, {"d", SvgPath().circle(x + 5, top + 10, radius).data()}});
    svg.text("text", label, {{"x", x + 15}, {"y", top + 14.5}});
    x += 88;
  }
  svg.text("text", caption, {{"x", picture_margin}, {"y", top + 36}});
}

}  // namespace

std::string scene_picture(const io::Scene& scene, const PictureOptions& options) {
  World world;
  const std::vector<BodyId> ids = io::add_scene(world, scene);
  if (options.include_static) {
    io::Scene released;
    released.bodies = scene.bodies;
    release_static_bodies(released);
    for (std::size_t i = 0; i < ids.size(); ++i) world.set_body(ids[i], released.bodies[i]);
  }
  const std::span<const Contact> contacts = world.contacts();
  std::vector<bool> collides(scene.bodies.size());
  for (const Contact& contact : contacts)
    collides[contact.a.index] = collides[contact.b.index] = true;

  const std::vector<Outline> outlines = scenarios::outlines_of(scene.shapes);
  std::vector<Vec2> placed;
  const auto place_body = [&](std::size_t i) {
    const Outline& outline = outlines[scene.shape_of[i]];
    placed.resize(outline.vertices.size());
    return place_outline(outline, scenarios::transform_of(scene.bodies[i]), placed.data());
  };
  const std::vector<Box> boxes = scenarios::body_boxes(scene);
  const std::size_t ray_count = options.rays == nullptr ? 0 : options.rays->ids.size();
  Box box = scene.bodies.empty() && ray_count == 0 ? Box{} : no_box;
  for (std::size_t i = 0; i < ray_count; ++i) {
    const Ray ray = options.rays->ray(i);
    box = joined(box, box_of({ray.from, ray.to, 0}));
  }
  for (const Box& one : boxes) box = joined(box, one);
  const bool is_cropped = boxes.size() > options.most_bodies;
  const Box shown = is_cropped ? window_on(scene, boxes, box, options.most_bodies) : box;

  const SceneView view(shown, options);
  Svg svg(options.size, view.height + legend_height + (is_cropped ? 18 : 0), {{"role", "img"}});
  svg.text("title", options.title);
  svg.style(scene_style);
  svg.element("rect", {{"class", "ground"}, {"width", "100%"}, {"height", "100%"}});
  // An inner picture clips what reaches out of it.
  if (is_cropped)
    svg.open("svg", {{"width", options.size}, {"height", view.height - picture_margin / 2}});
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (!overlap(boxes[i], shown)) continue;
    const Body& body = scene.bodies[i];
    const Outline& outline = outlines[scene.shape_of[i]];
    svg.open("g", {{"class", collides[i] ? "hit" : (body.is_static ? "static" : "moving")}});
    if (!scene.ids.empty()) svg.text("title", scene.ids[i]);
    place_body(i);
    draw_outline(svg, view, outline, placed, placed_radius(outline, body.scale) * view.scale);
    svg.close();
  }
  for (const Contact& contact : contacts) {
    if (is_cropped && !overlap(box_of({contact.point, contact.point}), shown)) continue;
    const double radius = options.size > 600 && contacts.size() < 300 ? 2.5 : 1.2;
    svg.element("circle", {{"class", "contact"},
                           {"cx", view.x(contact.point)},
                           {"cy", view.y(contact.point)},
                           {"r", radius}});
  }
  if (is_cropped) {
    svg.close();
    svg.text("text",
             fmt::format("This is a part of it, {} by {} units.",
                         number_text(double{shown.max_x} - shown.min_x),
                         number_text(double{shown.max_y} - shown.min_y)),
             {{"x", picture_margin}, {"y", view.height + 54}});
  }
  const bool has_rays = options.rays != nullptr;
  const std::string of_rays = has_rays ? draw_rays(svg, view, *options.rays, world, scene) : "";
  draw_legend(svg, view.height,
              fmt::format("{} {} in {} by {} units, {}{}", count_text(scene.bodies.size()),
                          scene.bodies.size() == 1 ? "body" : "bodies",
                          number_text(double{box.max_x} - box.min_x),
                          number_text(double{box.max_y} - box.min_y),
                          plural(contacts.size(), "colliding pair"), of_rays),
              has_rays);
  return svg.finish();
}

}  // namespace graze::bench
