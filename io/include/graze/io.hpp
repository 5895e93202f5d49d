#pragma once

// The library graze::io: maps, scenes, shapes and sprites from files, and recordings of a World.
// docs/io.md describes it. A call that fails throws Error with the file, the line and the cause.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graze/body.hpp"
#include "graze/shapes.hpp"

namespace graze {
class World;
}

namespace graze::io {

/// Problems that did not stop a file from being read. Each is one line that names the file, with no
/// newline at its end.
using Warnings = std::vector<std::string>;

/// Shapes and the bodies that use them. `shape_of`, `bodies` and `ids` have one item for each body.
struct Scene {
  std::vector<Shape> shapes;
  /// Body i has the shape `shapes[shape_of[i]]`.
  std::vector<std::uint32_t> shape_of;
  std::vector<Body> bodies;
  /// What the file calls each body. Empty for a generated scene.
  std::vector<std::string> ids;
};

/// What the editor says about a body. Whatever the file does not give is empty.
struct Label {
  /// The layer's name, after those of its groups or its level: "group/layer".
  std::string layer{};
  std::string name{};
  std::string class_name{};
  /// Custom properties as text. A nested value has a dotted key, such as "stats.health".
  std::map<std::string, std::string> properties{};
  friend bool operator==(const Label&, const Label&) = default;
};

/// A point in a file's own coordinates, which may have more digits than float32 keeps.
struct Origin {
  double x = 0;
  double y = 0;
  friend bool operator==(const Origin&, const Origin&) = default;
};

/// What a body of a file is to the game.
enum class Role : std::uint8_t {
  solid,
  sensor,
  /// Solid only from above, as the editor shows it.
  one_way,
  left_out,
};

/// The role that is called "solid", "sensor", "one-way" or "left-out".
[[nodiscard]] Role parse_role(std::string_view text);

struct LoadOptions {
  /// The solid layers, groups or levels of a map, by name or as "group/layer". Only these are
  /// loaded, and on them a tile without a collision shape counts as its whole square. If the list
  /// is empty, every layer is loaded, but such a tile only where the map shows that it is solid.
  std::vector<std::string> map_layers{};
  /// This point is subtracted from every coordinate before it is rounded to float32. If it is 0,0,
  /// a scene that lies too far away for float32 gets an origin of its own: see `Level::origin`.
  Origin origin{};
  /// If true, a round number near the middle of the bodies is used in place of `origin`.
  bool auto_origin = false;
  /// The one frame to take from a recording.
  std::optional<std::int64_t> frame{};
  /// If false, every body gets an empty label, which saves memory.
  bool with_labels = true;
  /// The role of the bodies that have a certain name, tag, class or layer, which count in that
  /// order: `{{"ladder", Role::sensor}}`. A key that matches nothing is an error, unless it ends
  /// in "?".
  std::map<std::string, Role> roles{};
  /// If true, `origin` is used even if it is 0,0, and whatever float32 then loses is only a
  /// warning.
  bool fixed_origin = false;
};

/// A map or a scene file, loaded.
struct Level {
  Scene scene{};
  /// The box around all of the bodies, and around a map's own rectangle if it has one.
  Box area{};
  /// Lines of text that say what was loaded from each layer of a map, and what was left out.
  std::string summary{};
  Warnings warnings{};
  /// The point, in the file's coordinates, that became 0,0 in the scene.
  Origin origin{};
  /// Whether y grows downward, as it does in Tiled and LDtk.
  bool y_down = false;
  /// Bodies that are labelled alike share a label. Body i has `labels[label_of[i]]`, which
  /// `label(i)` returns.
  std::vector<Label> labels{};
  std::vector<std::uint32_t> label_of{};

  [[nodiscard]] const Label& label(std::size_t body) const { return labels.at(label_of.at(body)); }
};

/// Reads a Tiled map, an LDtk project or level, GeoJSON or a scene CSV.
[[nodiscard]] Level load_level(const std::filesystem::path& path, const LoadOptions& options = {});

/// Adds the scene's shapes and bodies, and gives the bodies' ids in the scene's order.
std::vector<BodyId> add_scene(World& world, const Scene& scene);

/// Reads one shape from WKT, GeoJSON, a list of vertices or a CSV with one vertex a row. One that
/// lies too far from 0,0 for float32 is an error.
[[nodiscard]] Shape load_shape(const std::filesystem::path& path, Warnings* warnings = nullptr);

/// The same with `origin` subtracted first. Whatever float32 then loses is only a warning.
[[nodiscard]] Shape load_shape(const std::filesystem::path& path, Origin origin,
                               Warnings* warnings = nullptr);

struct TraceOptions {
  /// The least alpha that counts as solid, from 1 to 255.
  int alpha = 128;
  /// How far, in pixels, the outline may stray from the pixels' edges. 0 follows them exactly.
  double tolerance = 1;
  /// A limit on the vertices of all rings together, or 0 for none. To meet it, the outline may
  /// stray further than `tolerance`.
  std::size_t max_vertices = 0;
  /// Measures y upward from the image's bottom edge.
  bool flip_y = false;
};

/// The outline of a PNG file's solid pixels, with its holes and separate parts. Pixel (x, y) is the
/// square from (x, y) to (x + 1, y + 1), with y down. An image with no solid pixel is an error.
[[nodiscard]] Polygon trace_sprite(const std::filesystem::path& path,
                                   const TraceOptions& options = {}, Warnings* warnings = nullptr);

/// The same for an image in memory, given as one byte of alpha for each pixel, row by row from the
/// top.
[[nodiscard]] Polygon trace_alpha(std::span<const std::uint8_t> alpha, int width, int height,
                                  const TraceOptions& options = {});

/// Writes a recording, which `graze run` benchmarks: a World and every call made on it, or for a
/// name that ends in ".csv", where its bodies are in each frame. docs/recording.md describes it.
/// The Recorder and the World may each be moved, and destroyed in either order.
class Recorder {
 public:
  /// Creates the file, or empties it.
  explicit Recorder(const std::filesystem::path& path);
  Recorder(Recorder&&) noexcept;
  Recorder& operator=(Recorder&&) noexcept;
  ~Recorder();

  /// Call it once a frame. The first call stores the World as it stands, and no other thread may
  /// use the World meanwhile. Each later one ends a frame of calls. In a CSV, each appends the
  /// enabled bodies. Once a frame would make the file larger than graze reads, this and all later
  /// calls write nothing and return false.
  bool record(const World& world);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace graze::io
