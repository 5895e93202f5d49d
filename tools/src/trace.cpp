// graze trace: the outlines of sprites, as WKT, Python lists or C++ initialisers.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "commands/options.hpp"
#include "graze/bench/command.hpp"
#include "graze/error.hpp"
#include "graze/io/formats/shape_text.hpp"
#include "graze/io/sprites.hpp"
#include "graze/io/text/files.hpp"
#include "graze/io/text/names.hpp"
#include "graze/io/text/numbers.hpp"
#include "graze/io/text/strings.hpp"
#include "trace_preview.hpp"

namespace graze::bench {
namespace {

namespace limits = io::limits;

struct TraceArguments {
  std::vector<std::string> sprites;
  std::optional<std::string> alpha;
  std::optional<std::string> tolerance;
  std::optional<std::string> max_vertices;
  std::optional<std::string> grid;
  std::optional<std::string> format;
  std::optional<std::string> preview;
  bool flip_y = false;
};

struct FrameSize {
  int width = 0;
  int height = 0;
};

io::TraceOptions parse_options(const TraceArguments& given) {
  io::TraceOptions options{.flip_y = given.flip_y};
  if (given.alpha) options.alpha = static_cast<int>(parse_whole("--alpha", *given.alpha, 1, 255));
  if (given.tolerance) {
    options.tolerance = parse_real("--tolerance", *given.tolerance, 0, limits::image_side);
  }
  if (given.max_vertices) {
    options.max_vertices = parse_whole("--max-vertices", *given.max_vertices, 3, limits::vertices);
  }
  return options;
}

std::optional<FrameSize> parse_grid(const std::optional<std::string>& given) {
  if (!given) return std::nullopt;
  const std::string text = io::lower(*given);
  const std::vector<std::string_view> sides = io::split(text, 'x');
  if (sides.size() != 2) {
    throw Error(fmt::format("--grid takes a frame's size in pixels, such as 32x48, not {}",
                            io::quote(*given)));
  }
  return FrameSize{static_cast<int>(parse_whole("--grid", sides[0], 1, limits::image_side)),
                   static_cast<int>(parse_whole("--grid", sides[1], 1, limits::image_side))};
}

TracedSprite trace_file(const std::string& path, std::optional<FrameSize> grid,
                        const io::TraceOptions& options) {
  TracedSprite sprite{io::source_name(path), io::read_bytes(path)};
  const io::AlphaImage image = io::decode_png(sprite.png, sprite.name);
  print_warnings(image.warnings);
  sprite.width = image.width;
  sprite.height = image.height;
  sprite.frame_width = grid ? grid->width : image.width;
  sprite.frame_height = grid ? grid->height : image.height;
  std::string where = sprite.name;
  try {
    if (*std::max_element(image.alpha.begin(), image.alpha.end()) < options.alpha) {
      throw Error(io::why_no_outline(image, options));
    }
    for (const auto& frame : split_sheet(image, sprite.frame_width, sprite.frame_height)) {
      if (grid) where = fmt::format("{}: frame {}", sprite.name, sprite.outlines.size());
      sprite.outlines.push_back(trace(frame, options));
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", where, error.what()));
  }
  return sprite;
}

std::string python_list(Vec2 vertex) {
  return fmt::format("({}, {})", io::format_float(vertex.x), io::format_float(vertex.y));
}

template <class Item>
std::string python_list(const std::vector<Item>& items) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Item& item : items) texts.push_back(python_list(item));
  return fmt::format("[{}]", io::join(texts));
}

/// Nested no deeper than the outline needs: vertices, rings of vertices, or parts of rings.
std::string to_python(const std::optional<Polygon>& outline) {
  if (!outline) return "[]";
  const std::vector<Polygon::Part>& parts = outline->parts();
  if (parts.size() > 1) return python_list(parts);
  return parts[0].size() > 1 ? python_list(parts[0]) : python_list(parts[0][0]);
}

std::string cpp_list(Vec2 vertex) {
  // A whole number needs no suffix, and may not have one.
  const auto literal = [](float value) {
    const std::string text = io::format_float(value);
    return text.find_first_of(".e") == std::string::npos ? text : text + 'F';
  };
  return fmt::format("{{{}, {}}}", literal(vertex.x), literal(vertex.y));
}

template <class Item>
std::string cpp_list(const std::vector<Item>& items) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Item& item : items) texts.push_back(cpp_list(item));
  return '{' + io::join(texts) + '}';
}

/// An expression that makes the Polygon. A frame without one suits a std::optional.
std::string to_cpp(const std::optional<Polygon>& outline) {
  if (!outline) return "std::nullopt";
  const std::vector<Polygon::Part>& parts = outline->parts();
  if (parts.size() == 1 && parts[0].size() == 1)
    return "graze::Polygon(" + cpp_list(parts[0][0]) + ')';
  return "graze::Polygon::from_parts(" + cpp_list(parts) + ')';
}

std::string to_wkt(const std::optional<Polygon>& outline) {
  return outline ? io::to_wkt(*outline) : "POLYGON EMPTY";
}

void check_preview_path(const TraceArguments& given) {
  if (!given.preview) return;
  if (*given.preview == "-")
    throw Error("--preview needs a file: the outlines go to standard output");
  // "--preview *.png" would otherwise replace the first sprite.
  bool is_a_sprite = io::is_png(*given.preview);
  for (const std::string& sprite : given.sprites) {
    std::error_code missing;
    is_a_sprite |= std::filesystem::equivalent(sprite, *given.preview, missing);
  }
  if (is_a_sprite) {
    throw Error(
        fmt::format("--preview writes SVG, and will not write over the image {}", *given.preview));
  }
}

ExitStatus run_trace(const TraceArguments& given) {
  if (given.sprites.empty()) throw Error("name at least one PNG sprite; see graze trace --help");
  const std::array<std::string, 3> formats{"wkt", "python", "cpp"};
  const std::array writers{to_wkt, to_python, to_cpp};
  const auto write = writers[io::find_name("format", given.format.value_or("wkt"), formats)];
  const io::TraceOptions options = parse_options(given);
  const std::optional<FrameSize> grid = parse_grid(given.grid);
  check_preview_path(given);

  std::vector<TracedSprite> sprites;
  sprites.reserve(given.sprites.size());
  for (const std::string& path : given.sprites) sprites.push_back(trace_file(path, grid, options));
  if (given.preview) io::write_file(*given.preview, trace_preview(sprites, given.flip_y));
  for (const TracedSprite& sprite : sprites) {
    fmt::print(stderr, "{}: {}\n", sprite.name, describe_outlines(sprite));
    for (const auto& outline : sprite.outlines) {
      fmt::print("{}\n", write(outline));
    }
  }
  return exit_success;
}

}  // namespace

Command trace_command() {
  const auto given = std::make_shared<TraceArguments>();
  return {
      "trace",
      "Turn the alpha of PNG sprites into polygons, one line a sprite or frame",
      "  graze trace ship.png\n"
      "  graze trace ship.png rock.png --max-vertices 12 --preview outlines.svg\n"
      "  graze trace walk.png --grid 32x48 --flip-y --format python",
      {
          {"SPRITE", "", "PNG files, or - for standard input", &given->sprites},
          {"--alpha", "N", "The least alpha that is solid, 1 to 255 (default 128)", &given->alpha},
          {"--tolerance", "PIXELS", "How far the outline may stray; 0 is exact (default 1)",
           &given->tolerance},
          {"--max-vertices", "N", "Stray further if need be, to have at most this many vertices",
           &given->max_vertices},
          {"--flip-y", "", "Measure y upward from the bottom edge", &given->flip_y},
          {"--grid", "WxH", "Trace a sheet's frames of this size in pixels, row by row",
           &given->grid},
          {"--format", "NAME", "wkt (default), python or cpp", &given->format},
          {"--preview", "FILE.svg", "Draw the outlines over the pictures", &given->preview},
      },
      [given] { return run_trace(*given); },
  };
}

}  // namespace graze::bench
