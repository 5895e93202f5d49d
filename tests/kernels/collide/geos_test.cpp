// The library against GEOS, on real outlines rounded to float32. GEOS also reads the files.

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

GEOSContextHandle_t context() {
  static auto* const handle = GEOS_init_r();
  return handle;
}

using Geometry = std::shared_ptr<GEOSGeometry>;

Geometry owned(GEOSGeometry* geometry) {
  if (geometry == nullptr) throw std::runtime_error("GEOS could not make a geometry");
  return {geometry, [](GEOSGeometry* held) { GEOSGeom_destroy_r(context(), held); }};
}

// Maps every vertex through `move`, in float32.
Geometry mapped(const Geometry& geometry, std::function<Vec2(Vec2)> move) {
  const auto callback = [](double* x, double* y, void* function) {
    const Vec2 to = (*static_cast<std::function<Vec2(Vec2)>*>(function))(
        {static_cast<float>(*x), static_cast<float>(*y)});
    *x = to.x;
    *y = to.y;
    return 1;
  };
  return owned(GEOSGeom_transformXY_r(context(), geometry.get(), callback, &move));
}

Polygon::Ring ring_of(const GEOSGeometry* ring) {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context(), ring);
  Polygon::Ring vertices;
  for (int i = 0; i < GEOSGetNumCoordinates_r(context(), ring); ++i) {
    double x = 0;
    double y = 0;
    GEOSCoordSeq_getXY_r(context(), sequence, i, &x, &y);
    vertices.push_back({static_cast<float>(x), static_cast<float>(y)});
  }
  return vertices;
}

Polygon polygon_of(const Geometry& geometry) {
  std::vector<Polygon::Part> parts;
  for (int i = 0; i < GEOSGetNumGeometries_r(context(), geometry.get()); ++i) {
    const GEOSGeometry* part = GEOSGetGeometryN_r(context(), geometry.get(), i);
    parts.push_back({ring_of(GEOSGetExteriorRing_r(context(), part))});
    for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context(), part); ++hole) {
      parts.back().push_back(ring_of(GEOSGetInteriorRingN_r(context(), part, hole)));
    }
  }
  return Polygon::from_parts(parts);
}

struct Outline {
  std::string name;
  Geometry geometry;
  Polygon polygon = polygon_of(geometry);
  std::shared_ptr<const GEOSPreparedGeometry> prepared{
      GEOSPrepare_r(context(), geometry.get()),
      [](const GEOSPreparedGeometry* held) { GEOSPreparedGeom_destroy_r(context(), held); }};

  [[nodiscard]] bool touches(const Geometry& other) const {
    return GEOSPreparedIntersects_r(context(), prepared.get(), other.get()) == 1;
  }
};

bool accepted(const Geometry& geometry) { return GEOSisValid_r(context(), geometry.get()) == 1; }

// Each line of these files holds at most one outline: alone, or as a quoted CSV field.
void read_outlines(const std::filesystem::path& path, std::vector<Outline>& outlines) {
  std::ifstream file(path);
  GEOSWKTReader* reader = GEOSWKTReader_create_r(context());
  for (std::string line; std::getline(file, line);) {
    const std::size_t start = std::min(line.find("MULTIPOLYGON"), line.find("POLYGON"));
    if (start == std::string::npos) continue;
    const std::string text = line.substr(start, line.rfind(')') + 1 - start);
    const Geometry rounded = mapped(owned(GEOSWKTReader_read_r(context(), reader, text.c_str())),
                                    [](Vec2 v) { return v; });
    if (accepted(rounded))
      outlines.push_back({path.string() + " " + line.substr(0, start), rounded});
  }
  GEOSWKTReader_destroy_r(context(), reader);
}

class Geos : public testing::Test {
 protected:
  void SetUp() override {
    const char* data = std::getenv("GRAZE_TEST_DATA");
    if (data == nullptr) GTEST_SKIP() << "GRAZE_TEST_DATA is not set";
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::filesystem::path(data) / "outlines")) {
      const auto extension = entry.path().extension();
      if (extension == ".wkt" || extension == ".csv") read_outlines(entry.path(), outlines);
    }
    ASSERT_GT(outlines.size(), 150U);
  }

  // On a vertex, an ulp from one, near the middle of an edge, or anywhere in the box.
  static Vec2 probe(const Polygon& polygon, const Box& box, Random& random) {
    const Polygon::Part& part = polygon.parts()[random.below(polygon.parts().size())];
    const Polygon::Ring& ring = part[random.below(part.size())];
    const std::size_t i = random.below(ring.size() - 1);
    const Vec2 a = ring[i];
    const Vec2 b = ring[i + 1];
    return random.pick<Vec2>(
        {a,
         {std::nextafter(a.x, 1e9F), a.y},
         {a.x, std::nextafter(a.y, -1e9F)},
         {(a.x + b.x) / 2, (a.y + b.y) / 2},
         {random.real(box.min_x, box.max_x), a.y},
         {random.real(box.min_x, box.max_x), random.real(box.min_y, box.max_y)}});
  }

  std::vector<Outline> outlines;
};

TEST_F(Geos, AgreesOnPoints) {
  for (const Outline& outline : outlines) {
    Random random(1);
    const Box box = bounds(outline.polygon);
    const int count = 300 + GEOSGetNumCoordinates_r(context(), outline.geometry.get());
    std::vector<float> xs;
    std::vector<float> ys;
    std::vector<std::uint8_t> right;
    for (int i = 0; i < count; ++i) {
      const Vec2 at = probe(outline.polygon, box, random);
      xs.push_back(at.x);
      ys.push_back(at.y);
      right.push_back(outline.touches(owned(GEOSGeom_createPointFromXY_r(context(), at.x, at.y))));
    }
    for (const Isa isa : supported_isas()) {
      std::vector<std::uint8_t> inside(right.size());
      points_in_polygon(outline.polygon, xs, ys, inside, {isa});
      ASSERT_TRUE(inside == right) << outline.name << name(isa);
    }
  }
}

// Neighbouring countries share their borders, vertex for vertex.
TEST_F(Geos, AgreesOnWhichOutlinesTouch) {
  Pairs right;
  for (std::uint32_t a = 0; a < outlines.size(); ++a) {
    for (std::uint32_t b = a + 1; b < outlines.size(); ++b) {
      if (outlines[a].touches(outlines[b].geometry)) right.push_back({a, b});
    }
  }
  ASSERT_GT(right.size(), 300U);
  for (const Isa isa : supported_isas()) {
    World world({.isa = isa});
    for (const Outline& outline : outlines) add(world, outline.polygon);
    EXPECT_TRUE(same_pairs(pairs_of(world), right)) << name(isa);
  }
}

TEST_F(Geos, AgreesOnSmallOutlinesPlacedAlongBorders) {
  const auto piece = std::find_if(outlines.begin(), outlines.end(), [](const Outline& outline) {
    return outline.name.find("cloud20") != std::string::npos;
  });
  ASSERT_NE(piece, outlines.end());
  for (const Outline& outline : outlines) {
    Random random(2);
    const Box box = bounds(outline.polygon);
    World world;
    add(world, outline.polygon, {.is_static = true});
    const ShapeId shape = world.add_shape(piece->polygon);
    Pairs right;
    for (int i = 0; i < 30; ++i) {
      const float scale = (box.max_x - box.min_x) * random.pick({1e-3F, 1e-4F, 1e-5F});
      const Body body{.position = probe(outline.polygon, box, random),
                      .angle = random.real(0, 360),
                      .scale = {scale, -scale},
                      .layer = 2,
                      .mask = 1};
      const Geometry placed = mapped(piece->geometry, [&](Vec2 v) {
        return std::get<Point>(place(Point{v}, transform_of(body))).at;
      });
      if (!accepted(placed)) continue;
      const BodyId id = world.add_body(shape, body);
      if (outline.touches(placed)) right.push_back({0, id.index});
    }
    EXPECT_TRUE(same_pairs(pairs_of(world), right)) << outline.name;
  }
}

}  // namespace
}  // namespace graze::test
