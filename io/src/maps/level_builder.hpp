#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/labels.hpp"
#include "formats/roles.hpp"
#include "graze/io.hpp"
#include "graze/io/formats/rounding.hpp"
#include "maps/summary.hpp"
#include "text/text_place.hpp"

namespace graze::io {

/// What a body is, apart from its shape and its place.
struct Identity {
  std::uint32_t label = 0;
  /// The role that the user gave it.
  std::optional<Role> role{};
  /// Whether the map marks it as solid, or as not solid.
  std::optional<bool> mark{};
};

/// Gathers the static bodies of a map from any editor, and holds the map to its limits.
class LevelBuilder {
 public:
  /// Has `read` add the map's layers to a builder. That happens twice if the first time shows which
  /// layers of plain tiles are solid.
  [[nodiscard]] static Level build(TextPlace root, const LoadOptions& options,
                                   const std::function<void(LevelBuilder&)>& read);

  /// What is being read, for messages.
  TextPlace at;
  Warnings warnings;

  /// Later bodies count toward this layer. `is_picked` says whether `map_layers` names it.
  void start_layer(LayerTally layer, bool is_picked);
  [[nodiscard]] LayerTally& layer() { return layers_.back(); }
  /// Whether `roles` names this layer, which is then loaded even if others are picked.
  [[nodiscard]] bool layer_has_role() const { return layer_role_.has_value(); }

  /// Whether a tile of this layer becomes a body. It counts the tile in the layer's tally.
  [[nodiscard]] bool takes_tile(const Identity& identity, bool has_shape);

  /// A point of the map, measured from the origin.
  [[nodiscard]] Vec2 position(double x, double y);
  /// Counts the map's own rectangle in its area.
  void cover_rectangle(double left, double top, double width, double height);

  /// Each refuses a map that is too large before the work is done.
  void expect_cells(std::size_t count);
  void expect_bodies(std::size_t count) const;

  [[nodiscard]] std::uint32_t add_shape(const Shape& shape);
  [[nodiscard]] bool wants_labels() const { return labels_.wanted() || !roles_.empty(); }
  [[nodiscard]] Identity identify(Label label);
  void add_body(std::uint32_t shape, const Transform& transform, std::string id,
                const Identity& identity);

 private:
  LevelBuilder(TextPlace root, const LoadOptions& options, std::set<std::string> solid_layers);

  void run(const std::function<void(LevelBuilder&)>& read);
  void check_plain_tiles();
  [[nodiscard]] Level finish();
  void cover(const Box& box);
  void check_limit(std::size_t count, std::size_t limit, const char* what) const;

  std::string_view source_;
  Origin origin_;
  Level level_;
  LabelList labels_;
  Roles roles_;
  /// The paths of the layers that are solid although they are not picked.
  std::set<std::string> solid_layers_;
  bool has_picked_layer_ = false;
  // Of the layer being read.
  bool layer_is_picked_ = false;
  bool layer_is_solid_ = false;
  std::optional<Role> layer_role_;
  Rounding rounding_;
  std::vector<LayerTally> layers_;
  std::vector<Box> shape_bounds_;
  std::vector<std::size_t> shape_sizes_;
  std::optional<Box> area_;
  std::size_t cells_ = 0;
  std::size_t shape_vertices_ = 0;
  std::size_t body_vertices_ = 0;
};

}  // namespace graze::io
