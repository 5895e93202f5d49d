#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "graze/detail/exact.hpp"
#include "graze/io/sprites.hpp"
#include "graze/io/text/files.hpp"
#include "io/levels/support.hpp"

namespace graze::io::test {
namespace {

struct Edge {
  Vec2 a;
  Vec2 b;
};

AlphaImage picture(const std::vector<std::string>& rows) {
  AlphaImage image{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  for (const std::string& row : rows) {
    for (const char pixel : row) image.alpha.push_back(pixel == '#' ? 255 : 0);
  }
  return image;
}

/// Specks or blobs, with many holes, islands and pixels that touch at corners.
AlphaImage noise(unsigned seed) {
  std::mt19937 random(seed);
  AlphaImage image{static_cast<int>(4 + random() % 20), static_cast<int>(4 + random() % 20)};
  const unsigned solid_share = 30 + random() % 55;
  const unsigned stickiness = random() % 3 * 40;
  for (int i = 0; i < image.width * image.height; ++i) {
    const bool copies = i > image.width && random() % 100 < stickiness;
    const int neighbour = i - (random() % 2 == 0 ? 1 : image.width);
    image.alpha.push_back(copies                         ? image.alpha[neighbour]
                          : random() % 100 < solid_share ? 128
                                                         : 127);
  }
  image.alpha[0] = 255;
  return image;
}

Polygon outline(const AlphaImage& image, const TraceOptions& options) {
  return trace(image, options).value();
}

std::vector<Edge> edges_of(const Polygon& polygon) {
  std::vector<Edge> edges;
  for (const Polygon::Part& part : polygon.parts()) {
    for (const Polygon::Ring& ring : part) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
      }
    }
  }
  return edges;
}

double area(const Polygon& polygon) {
  double sum = 0;
  for (const auto& [a, b] : edges_of(polygon)) sum += double{a.x} * b.y - double{b.x} * a.y;
  return sum / 2;
}

/// How many parts cover a point that is on no edge.
int cover(const Polygon& polygon, double x, double y) {
  int parts = 0;
  for (const Polygon::Part& part : polygon.parts()) {
    int rings = 0;
    for (const Polygon::Ring& ring : part) rings += encloses(ring, x, y);
    parts += rings % 2;
  }
  return parts;
}

double distance(const std::vector<Edge>& edges, double x, double y) {
  double least = INFINITY;
  for (const auto& [a, b] : edges) {
    const double dx = b.x - a.x;
    const double dy = b.y - a.y;
    const double t = std::clamp(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
    least = std::min(least, std::hypot(a.x + t * dx - x, a.y + t * dy - y));
  }
  return least;
}

void expect_exact(const AlphaImage& image) {
  const Polygon exact = outline(image, {.tolerance = 0});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      ASSERT_EQ(cover(exact, x + 0.5, y + 0.5), image.alpha[y * image.width + x] >= 128);
    }
  }
  for (const Polygon::Part& part : exact.parts()) {
    for (const Polygon::Ring& ring : part) {
      for (const Vec2 vertex : ring) ASSERT_EQ(std::count(ring.begin(), ring.end(), vertex), 1);
    }
  }
}

void expect_well_formed(const Polygon& polygon) {
  const std::vector<Edge> edges = edges_of(polygon);
  for (const Edge& edge : edges) {
    const auto meets = [&](const Edge& other) {
      return detail::exact::segments_meet(edge.a, edge.b, other.a, other.b);
    };
    ASSERT_EQ(std::count_if(edges.begin(), edges.end(), meets), 3) << "itself and its neighbours";
  }
  for (const Polygon::Part& part : polygon.parts()) {
    ASSERT_GT(area(Polygon(part[0])), 0);
    for (std::size_t hole = 1; hole < part.size(); ++hole) {
      ASSERT_LT(area(Polygon(part[hole])), 0);
      ASSERT_TRUE(encloses(part[0], part[hole][0].x, part[hole][0].y));
    }
  }
}

void expect_within(const AlphaImage& image, double tolerance) {
  const Polygon simple = outline(image, {.tolerance = tolerance});
  expect_well_formed(simple);
  const std::vector<Edge> exact_edges = edges_of(outline(image, {.tolerance = 0}));
  const std::vector<Edge> edges = edges_of(simple);
  for (const auto& [a, b] : exact_edges) ASSERT_LE(distance(edges, a.x, a.y), tolerance + 1e-9);
  for (const auto& [a, b] : edges) {
    ASSERT_LE(distance(exact_edges, (a.x + b.x) / 2, (a.y + b.y) / 2), tolerance + 1e-9);
  }
}

std::string encode(png_uint_32 format, const void* pixels, const void* palette = nullptr) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = 3;
  image.height = 1;
  image.format = format;
  image.colormap_entries = palette != nullptr ? 3 : 0;
  std::string bytes(1024, '\0');
  png_alloc_size_t size = bytes.size();
  EXPECT_TRUE(png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, palette));
  return bytes.substr(0, size);
}

TEST(Sprites, HolesAndPixelsThatTouchAtACornerAreKept) {
  const AlphaImage image = picture({"#....", ".###.", ".#.#.", ".###."});
  const Polygon exact = outline(image, {.tolerance = 0});
  EXPECT_EQ(area(exact), 9);
  EXPECT_EQ(cover(exact, 0.5, 0.5), 1);
  EXPECT_EQ(cover(exact, 3.5, 3.5), 1);
  EXPECT_EQ(distance(edges_of(exact), 1, 1), 0);
  EXPECT_EQ(cover(exact, 2.5, 2.5), 0);
  EXPECT_EQ(cover(exact, 1.5, 0.5), 0);
  const Polygon flipped = outline(image, {.tolerance = 0, .flip_y = true});
  EXPECT_EQ(area(flipped), 9);
  EXPECT_EQ(cover(flipped, 0.5, 3.5), 1);
  EXPECT_EQ(cover(flipped, 2.5, 1.5), 0);
}

TEST(Sprites, ToleranceZeroAgreesWithEveryPixel) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    ASSERT_NO_FATAL_FAILURE(expect_exact(noise(seed))) << seed;
  }
}

TEST(Sprites, SimplifiedRingsStayCloseAndNeverCross) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    const double tolerance = std::array{0.75, 1.0, 2.5, 100.0}[seed % 4];
    ASSERT_NO_FATAL_FAILURE(expect_within(noise(seed), tolerance)) << seed;
  }
}

TEST(Sprites, ADiagonalLineIsOnePartOfFewVertices) {
  AlphaImage image{300, 300, std::vector<std::uint8_t>(90000)};
  for (int i = 0; i < 300; ++i) image.alpha[i * 301] = 255;
  EXPECT_LE(edges_of(outline(image, {})).size(), 6U);
}

TEST(Sprites, MaxVerticesIsMetOrRefused) {
  for (const std::size_t most : {3, 8, 20}) {
    const Polygon rock = trace_sprite(GRAZE_EXAMPLES "/level/rock.png", {128, 0, most});
    EXPECT_EQ(edges_of(rock).size(), most);
    expect_well_formed(rock);
  }
  EXPECT_TRUE(refuses([] { return trace(picture({"#.#"}), {.max_vertices = 5}); }, "takes 6"));
}

TEST(Sprites, AlphaSetsWhatIsSolid) {
  const AlphaImage image{3, 1, {10, 90, 0}};
  EXPECT_EQ(area(outline(image, {.alpha = 10, .tolerance = 0})), 2);
  EXPECT_EQ(area(outline(image, {.alpha = 11, .tolerance = 0})), 1);
  EXPECT_FALSE(trace(image).has_value());
  EXPECT_EQ(why_no_outline(image, {}),
            "no solid pixel: the highest alpha is 90, and solid starts at 128");
}

TEST(Sprites, SheetsAreSplitRowByRow) {
  const AlphaImage sheet{4, 2, {1, 2, 3, 4, 5, 6, 7, 8}};
  EXPECT_EQ(split_sheet(sheet, 2, 1).at(1).alpha, (std::vector<std::uint8_t>{3, 4}));
  EXPECT_EQ(split_sheet(sheet, 2, 2).at(1).alpha, (std::vector<std::uint8_t>{3, 4, 7, 8}));
  EXPECT_TRUE(refuses([&] { return split_sheet(sheet, 3, 2); }, "do not fill the 4x2 image"));
}

TEST(Sprites, EveryColourTypeGivesItsAlpha) {
  const std::vector<std::uint8_t> rgba{9, 9, 9, 0, 9, 9, 9, 128, 9, 9, 9, 255};
  const std::vector<std::uint8_t> grey{9, 0, 9, 128, 9, 255};
  const std::vector<std::uint16_t> deep{0, 0, 9, 128 * 257, 9, 65535};
  const std::vector<std::uint8_t> indices{0, 1, 2};
  for (const std::string& png :
       {encode(PNG_FORMAT_RGBA, rgba.data()), encode(PNG_FORMAT_GA, grey.data()),
        encode(PNG_FORMAT_LINEAR_Y_ALPHA, deep.data()),
        encode(PNG_FORMAT_RGBA_COLORMAP, indices.data(), rgba.data())}) {
    EXPECT_EQ(decode_png(png, "a.png").alpha, (std::vector<std::uint8_t>{0, 128, 255}));
  }
  const std::string opaque = encode(PNG_FORMAT_RGB, rgba.data());
  EXPECT_EQ(decode_png(opaque, "a.png").alpha, std::vector<std::uint8_t>(3, 255));
  for (const std::size_t size : {20, 60}) {
    EXPECT_TRUE(refuses([&] { return decode_png(opaque.substr(0, size), "a.png"); }, "damaged"));
  }
  EXPECT_TRUE(refuses([] { return decode_png("GIF89a", "a.png"); }, "a.png: not a PNG image"));
}

// Labels: soak
TEST(RealSprites, TraceExactlyOrHaveNoSolidPixel) {
  const auto sprites = real_files("sprites", {".png"});
  if (sprites.empty()) GTEST_SKIP() << "GRAZE_TEST_DATA is not set";
  for (const std::filesystem::path& path : sprites) {
    SCOPED_TRACE(path);
    if (path.filename() == "tracksDouble.png") {
      EXPECT_TRUE(refuses([&] { return trace_sprite(path); }, "no solid pixel"));
      continue;
    }
    const AlphaImage image = decode_png(read_bytes(path), path);
    expect_exact(image);
    expect_within(image, 1);
  }
}

}  // namespace
}  // namespace graze::io::test
