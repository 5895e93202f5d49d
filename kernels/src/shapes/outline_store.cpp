#include "shapes/outline_store.hpp"

#include <array>
#include <string>

#include "graze/error.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t max_edges = std::size_t{1} << 31U;

std::uint32_t narrow(std::size_t count) { return static_cast<std::uint32_t>(count); }

}  // namespace

OutlineStore::Record OutlineStore::add(const Shape& shape) {
  Record record{};
  record.first_edge = narrow(edges_.size());
  record.first_anchor = narrow(anchors_.size());
  record.first_part = narrow(part_starts_.size());
  record.bounds = bounds(shape);
  if (const auto* point = std::get_if<Point>(&shape)) {
    add_path(record, {&point->at, 1});
  } else if (const auto* circle = std::get_if<Circle>(&shape)) {
    record.radius = circle->radius;
    add_path(record, {&circle->centre, 1});
  } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    record.radius = capsule->radius;
    add_path(record, std::array{capsule->a, capsule->b});
  } else if (const auto* chain = std::get_if<Chain>(&shape)) {
    record.radius = chain->radius;
    for (const auto& path : chain->paths) add_path(record, path);
  } else if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    for (const Polygon::Part& part : polygon->parts()) {
      begin_part(record);
      for (const Polygon::Ring& ring : part) add_path(record, ring);
    }
  } else {
    begin_part(record);
    add_path(record, corners_of(record.bounds));
  }
  return record;
}

OutlineStore::Record OutlineStore::add(const OutlineStore& other, Record record) {
  const Outline outline = other.view(record);
  record.first_edge = narrow(edges_.size());
  record.first_anchor = narrow(anchors_.size());
  record.first_part = narrow(part_starts_.size());
  edges_.ax.append(outline.edges.ax, outline.edge_count);
  edges_.ay.append(outline.edges.ay, outline.edge_count);
  edges_.bx.append(outline.edges.bx, outline.edge_count);
  edges_.by.append(outline.edges.by, outline.edge_count);
  anchors_.append(outline.anchors, outline.anchor_count);
  part_starts_.append(outline.part_starts, outline.part_count);
  return record;
}

void OutlineStore::add_edge(Record& record, Vec2 a, Vec2 b) {
  const std::size_t i = edges_.size();
  if (i == max_edges) {
    throw Error("the shapes have too many edges: the limit is " + std::to_string(max_edges));
  }
  edges_.resize(i + 1);
  edges_.ax[i] = a.x;
  edges_.ay[i] = a.y;
  edges_.bx[i] = b.x;
  edges_.by[i] = b.y;
  ++record.edge_count;
}

void OutlineStore::add_path(Record& record, std::span<const Vec2> path) {
  anchors_.push_back(record.edge_count);
  ++record.anchor_count;
  for (std::size_t i = 1; i < path.size(); ++i) add_edge(record, path[i - 1], path[i]);
  if (record.solid || path.size() == 1) add_edge(record, path.back(), path.front());
}

void OutlineStore::begin_part(Record& record) {
  record.solid = true;
  part_starts_.push_back(record.edge_count);
  ++record.part_count;
}

void OutlineStore::clear() {
  edges_.resize(0);
  anchors_.clear();
  part_starts_.clear();
}

}  // namespace graze::detail
