#include "maps/level_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "graze/io/text/limits.hpp"
#include "graze/io/text/strings.hpp"
#include "maps/plain_tiles.hpp"

namespace graze::io {
namespace {

// Compression, ellipses and shared shapes let a small file ask for much. These bound a whole map.
constexpr std::size_t max_cells = std::size_t{1} << 28U;
constexpr std::size_t max_shape_vertices = std::size_t{1} << 24U;
constexpr std::size_t max_body_vertices = std::size_t{1} << 27U;

/// The shapes of a map have one ring or path.
std::size_t vertices_of(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return polygon->parts()[0][0].size();
  if (const auto* chain = std::get_if<Chain>(&shape)) return chain->paths[0].size();
  return 1;
}

}  // namespace

LevelBuilder::LevelBuilder(TextPlace root, const LoadOptions& options,
                           std::set<std::string> solid_layers)
    : at(root),
      source_(root.source),
      origin_(options.origin),
      labels_(options.with_labels),
      roles_(options.roles),
      solid_layers_(std::move(solid_layers)) {}

Level LevelBuilder::build(TextPlace root, const LoadOptions& options,
                          const std::function<void(LevelBuilder&)>& read) {
  LevelBuilder builder(root, options, {});
  builder.run(read);
  if (builder.has_picked_layer_ || builder.roles_.gives(Role::solid)) return builder.finish();
  if (std::set<std::string> solid = solid_layers(builder.layers_); !solid.empty()) {
    builder = LevelBuilder(root, options, std::move(solid));
    builder.run(read);
  } else {
    builder.check_plain_tiles();
  }
  return builder.finish();
}

void LevelBuilder::run(const std::function<void(LevelBuilder&)>& read) {
  try {
    read(*this);
  } catch (const LocatedError&) {
    throw;
  } catch (const Error& error) {
    // The library refused a shape, and knows nothing of files.
    at.fail(error.what());
  }
  roles_.require_all_used(source_);
}

/// Speaks up if tiles were left out, and nothing in the map says what is solid instead.
void LevelBuilder::check_plain_tiles() {
  if (shows_what_is_solid(layers_)) return;
  std::vector<std::string> listed;
  for (const LayerTally& tally : layers_) {
    if (tally.shapeless_tiles == 0) continue;
    listed.push_back(fmt::format("{} ({})", quote(tally.path), tally.shapeless_tiles));
  }
  if (listed.empty()) return;
  const std::string message = fmt::format(
      "{}: no tile has a collision shape, and the map does not show which are solid. Name the "
      "solid layers with --map-layers or the option map_layers. The layers with tiles are {}",
      source_, join(listed));
  if (level_.scene.bodies.empty()) throw LocatedError(message);
  warnings.push_back(message);
}

void LevelBuilder::start_layer(LayerTally layer, bool is_picked) {
  layer_role_ = roles_.find({layer.path});
  layer_is_picked_ = is_picked;
  has_picked_layer_ |= is_picked;
  layer_is_solid_ = solid_layers_.contains(layer.path);
  layers_.push_back(std::move(layer));
}

bool LevelBuilder::takes_tile(const Identity& identity, bool has_shape) {
  LayerTally& tally = layer();
  if (has_shape || identity.mark) ++tally.judged_tiles;
  if (has_shape) return true;
  if (identity.role == Role::left_out) {
    ++tally.left_out_by_role;
    return false;
  }
  const bool is_taken =
      identity.role || layer_is_picked_ || identity.mark.value_or(layer_is_solid_);
  ++(is_taken ? tally.whole_tiles : tally.shapeless_tiles);
  return is_taken;
}

Identity LevelBuilder::identify(Label label) {
  Identity identity{.role = roles_.find(label), .mark = marked_solid(label)};
  identity.label = labels_.add(std::move(label), at);
  return identity;
}

Vec2 LevelBuilder::position(double x, double y) {
  return rounding_.round(Written::from(x), Written::from(y), origin_, at.source, at.line);
}

void LevelBuilder::cover_rectangle(double left, double top, double width, double height) {
  const Vec2 first = position(left, top);
  const Vec2 last = position(left + width, top + height);
  cover(box_around({first.x, first.y, first.x, first.y}, {last.x, last.y, last.x, last.y}));
}

void LevelBuilder::expect_cells(std::size_t count) {
  cells_ += count;
  check_limit(cells_, max_cells, "cells in its layers");
}

void LevelBuilder::expect_bodies(std::size_t count) const {
  check_limit(level_.scene.bodies.size() + count, limits::rows, "bodies");
}

std::uint32_t LevelBuilder::add_shape(const Shape& shape) {
  shape_sizes_.push_back(vertices_of(shape));
  shape_vertices_ += shape_sizes_.back();
  check_limit(shape_vertices_, max_shape_vertices, "vertices in its shapes");
  level_.scene.shapes.push_back(shape);
  shape_bounds_.push_back(bounds(shape));
  return static_cast<std::uint32_t>(level_.scene.shapes.size() - 1);
}

void LevelBuilder::add_body(std::uint32_t shape, const Transform& transform, std::string id,
                            const Identity& identity) {
  const Role role = identity.role.value_or(Role::solid);
  if (role == Role::left_out) {
    ++layer().left_out_by_role;
    return;
  }
  Scene& scene = level_.scene;
  expect_bodies(1);
  body_vertices_ += shape_sizes_[shape];
  check_limit(body_vertices_, max_body_vertices, "vertices in its bodies");
  cover(
      bounds(place(transform.angle == 0 ? shape_bounds_[shape] : scene.shapes[shape], transform)));
  scene.shape_of.push_back(shape);
  scene.bodies.push_back(
      {.position = transform.position, .angle = transform.angle, .is_static = true});
  give_role(scene.bodies.back(), role, true);
  scene.ids.push_back(std::move(id));
  level_.label_of.push_back(identity.label);
  ++layer().bodies;
  if (role == Role::sensor) ++layer().sensors;
  if (role == Role::one_way) ++layer().one_way_bodies;
}

Level LevelBuilder::finish() {
  level_.area = area_.value_or(Box{});
  level_.summary = summarise(source_, layers_);
  level_.y_down = true;
  level_.labels = labels_.take();
  rounding_.report(level_.area, warnings);
  level_.warnings = std::move(warnings);
  return std::move(level_);
}

void LevelBuilder::cover(const Box& box) {
  if (std::max({-box.min_x, -box.min_y, box.max_x, box.max_y}) > max_coordinate) {
    at.fail("it reaches beyond 2^40, the largest coordinate");
  }
  area_ = box_around(area_.value_or(box), box);
}

void LevelBuilder::check_limit(std::size_t count, std::size_t limit, const char* what) const {
  if (count > limit) at.fail(fmt::format("the map has more than {} {}, the limit", limit, what));
}

}  // namespace graze::io
