#pragma once

#include "shapes/lanes/outline_index_data.hpp"
#include "shapes/outline_store.hpp"

namespace graze::detail {

/// Cuts a large outline into upright strips, and copies each edge into every strip that it crosses.
/// A small shape then finds the edges near it, and those above it, without walking a tree. This
/// suits a landscape. An outline that has several rings, or many wide edges, gets no strips.
class EdgeStrips {
 public:
  explicit EdgeStrips(const Outline& outline);

  [[nodiscard]] EdgeStripsView view() const;
  [[nodiscard]] std::size_t bytes() const { return bytes_of(starts_, edges_); }

 private:
  CellAxis axis_{};
  Buffer<std::uint32_t> starts_;
  EdgeBuffers edges_;
};

/// Starts to load the edges near an x, in the shape's own coordinates.
void prefetch_strip(const EdgeStripsView& strips, float x);

}  // namespace graze::detail
