// A World's shapes as lines, for drawing.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "arrays.hpp"
#include "bindings.hpp"

namespace graze::python {
namespace {

/// In the order of the colours in python/graze/_drawing.py.
enum Pen : std::uint32_t { static_pen, moving_pen, kinematic_pen, sensor_pen, one_way_pen };

Pen pen_of(const Body& body) {
  if (body.is_sensor) return sensor_pen;
  if (body.one_way != Vec2{}) return one_way_pen;
  if (body.is_static) return static_pen;
  return body.is_kinematic ? kinematic_pen : moving_pen;
}

struct PathEnd {
  std::uint32_t end;
  Pen pen;
};

/// Gathers open paths of two or more vertices.
struct OutlineTracer {
  void operator()(const Point& point) { add_round(point.at, point.at, pixel); }
  void operator()(const Circle& circle) { add_round(circle.centre, circle.centre, circle.radius); }
  void operator()(const Capsule& capsule) { add_round(capsule.a, capsule.b, capsule.radius); }
  void operator()(const Box& box) {
    add_ring({{box.min_x, box.min_y},
              {box.max_x, box.min_y},
              {box.max_x, box.max_y},
              {box.min_x, box.max_y}});
  }
  void operator()(const Chain& chain) {
    for (const std::vector<Vec2>& path : chain.paths) {
      if (path.size() == 1) add_round(path[0], path[0], std::max(chain.radius, pixel));
      for (std::size_t i = 1; i < path.size(); ++i) add_round(path[i - 1], path[i], chain.radius);
    }
  }
  void operator()(const Polygon& polygon) {
    for (const Polygon::Part& part : polygon.parts()) {
      for (const Polygon::Ring& ring : part) add_ring(ring);
    }
  }

  void add_ring(const Polygon::Ring& ring) {
    vertices.insert(vertices.end(), ring.begin(), ring.end());
    vertices.push_back(ring.front());
    ends.push_back({static_cast<std::uint32_t>(vertices.size()), pen});
  }

  /// Two half circles, which stray by about a third of a pixel.
  void add_round(Vec2 a, Vec2 b, float radius) {
    if (radius == 0) return add_ring({a, b});
    const int steps = static_cast<int>(std::clamp(2 * std::sqrt(radius / pixel) + 1, 2.0F, 64.0F));
    const float step = std::numbers::pi_v<float> / static_cast<float>(steps);
    float start = std::atan2(b.y - a.y, b.x - a.x) + std::numbers::pi_v<float> / 2;
    Polygon::Ring ring;
    for (const Vec2 centre : {a, b}) {
      for (int i = a == b ? 1 : 0; i <= steps; ++i) {
        const float angle = start + step * static_cast<float>(i);
        ring.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
      }
      start += std::numbers::pi_v<float>;
    }
    add_ring(ring);
  }

  /// The side of a pixel, in the World's units.
  float pixel = 1;
  Pen pen = static_pen;
  std::vector<Vec2> vertices{};
  std::vector<PathEnd> ends{};
};

/// Gives all vertices, and for each path where it ends and its pen.
std::pair<py::array, py::array> trace_outlines(SharedWorld& self, const SharedShape* view,
                                               float pixel) {
  OutlineTracer tracer{pixel};
  in_batch(self, [&](Scratch& /*scratch*/) {
    std::vector<BodyId> ids;
    if (view != nullptr) {
      self.world.query_shape(view->shape, ids, {.sensors = true});
    } else {
      self.world.get_body_ids(ids);
    }
    for (const BodyId id : ids) {
      const Body body = self.world.body(id);
      if (!body.enabled) continue;
      tracer.pen = pen_of(body);
      std::visit(tracer,
                 place(self.world.geometry_of(id), {body.position, body.angle, body.scale}));
    }
  });
  const Output<Vec2> vertices = new_points(tracer.vertices.size());
  std::copy(tracer.vertices.begin(), tracer.vertices.end(), vertices.items.begin());
  const Output<PathEnd> ends(py::dtype::of<std::uint32_t>(), tracer.ends.size(), 2);
  std::copy(tracer.ends.begin(), tracer.ends.end(), ends.items.begin());
  return {vertices.array, ends.array};
}

}  // namespace

void bind_outlines(WorldClass& world) { world.def("outlines", trace_outlines); }

}  // namespace graze::python
