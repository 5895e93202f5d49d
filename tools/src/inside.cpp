// graze inside: which points lie in a shape.

#include <fmt/format.h>

#include <memory>

#include "commands/options.hpp"
#include "commands/scene_file.hpp"
#include "graze/batch.hpp"
#include "graze/bench/command.hpp"
#include "graze/error.hpp"
#include "graze/io/formats/scene_csv.hpp"
#include "graze/io/formats/shape_text.hpp"
#include "graze/io/sprites.hpp"
#include "graze/io/text/csv.hpp"
#include "graze/world.hpp"

namespace graze::bench {
namespace {

struct InsideArguments {
  std::string shape, points;
  std::optional<std::string> isa, threads, origin;
};

std::vector<std::uint8_t> test_points(const Shape& shape, const io::PointTable& points,
                                      BatchOptions options) {
  std::vector<std::uint8_t> inside(points.x.size());
  if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    points_in_polygon(*polygon, points.x, points.y, inside, options);
    return inside;
  }
  World world({.isa = options.isa});
  world.add_body(world.add_shape(shape));
  for (std::size_t i = 0; i < inside.size(); ++i) {
    inside[i] = world.query_point({points.x[i], points.y[i]}).empty() ? 0 : 1;
  }
  return inside;
}

struct InsideQuestion {
  Shape shape;
  io::PointTable points;
};

/// The shape and the points are measured from one origin, which lies in the shape if it is graze's
/// own choice.
InsideQuestion read_question(const InsideArguments& given, io::Warnings& warnings) {
  const io::LoadOptions options = parse_origin(given.origin);
  const std::optional<Polygon> sprite =
      io::is_png(given.shape)
          ? std::optional(io::trace_sprite(given.shape, {.tolerance = 0}, &warnings))
          : std::nullopt;
  const std::string shape_text = sprite ? "" : io::read_text(given.shape, &warnings);
  const std::string points_text = io::read_text(given.points, &warnings);
  const std::size_t warnings_of_files = warnings.size();
  io::Rounding rounding;
  const auto read = [&](io::Origin origin) -> InsideQuestion {
    rounding = {};
    warnings.resize(warnings_of_files);
    const Vec2 corner{static_cast<float>(-origin.x), static_cast<float>(-origin.y)};
    return {sprite ? place(*sprite, {corner})
                   : io::parse_shape(shape_text, io::source_name(given.shape), origin, rounding,
                                     warnings),
            io::parse_points_csv(points_text, io::source_name(given.points), origin, rounding,
                                 warnings)};
  };

  InsideQuestion question = read(options.origin);
  Box area = bounds(question.shape);
  if (options.auto_origin || (!given.origin && rounding.needs_origin(area))) {
    const io::Origin origin = sprite ? io::Origin{} : io::central_origin(area);
    if (options.auto_origin) print_origin(origin);
    question = read(origin);
    area = bounds(question.shape);
  }
  for (std::size_t i = 0; i < question.points.x.size(); ++i) {
    const Vec2 point{question.points.x[i], question.points.y[i]};
    area = io::box_around(area, {point.x, point.y, point.x, point.y});
  }
  rounding.report(area, warnings);
  return question;
}

ExitStatus run_inside(const InsideArguments& given) {
  const BatchOptions options{parse_isa(given.isa.value_or("best")),
                             parse_threads(given.threads.value_or("1"))};
  if (given.shape == "-" && given.points == "-") {
    throw Error("only one of SHAPE and POINTS can come from standard input");
  }
  io::Warnings warnings;
  const auto [shape, points] = read_question(given, warnings);
  print_warnings(warnings);
  const std::vector<std::uint8_t> inside = test_points(shape, points, options);
  fmt::print("id,inside\n");
  for (std::size_t i = 0; i < inside.size(); ++i) {
    fmt::print("{},{}\n", io::csv_field(points.ids[i]), inside[i]);
  }
  return exit_success;
}

}  // namespace

Command inside_command() {
  const auto given = std::make_shared<InsideArguments>();
  return {
      "inside",
      "Print 1 or 0 for each point: whether it lies in a shape or on its boundary",
      "  graze inside lake.wkt points.csv\n"
      "  graze trace ship.png | graze inside - clicks.csv",
      {
          {"SHAPE", "", "A file of WKT, GeoJSON, x,y rows or a list of vertices, or a PNG sprite",
           &given->shape},
          {"POINTS", "", "A CSV with the columns x, y and perhaps id", &given->points},
          origin_argument(given->origin),
          {"--isa", "NAME", "An instruction set (default: best)", &given->isa},
          {"--threads", "N", "A thread count, or all (default 1)", &given->threads},
      },
      [given] { return run_inside(*given); },
  };
}

}  // namespace graze::bench
