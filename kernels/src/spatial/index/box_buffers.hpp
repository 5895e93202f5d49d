#pragma once

#include <span>

#include "graze/detail/buffer.hpp"
#include "graze/views.hpp"
#include "lanes/kernel_data.hpp"

namespace graze::detail {

inline BoxColumns columns_of(const BoxView& view) {
  return {view.min_x.data(), view.min_y.data(), view.max_x.data(), view.max_y.data()};
}

inline Box box_at(const BoxColumns& boxes, std::size_t i) {
  return {boxes.min_x[i], boxes.min_y[i], boxes.max_x[i], boxes.max_y[i]};
}

inline std::uint32_t id_at(const NumberedBoxes& boxes, std::size_t i) {
  return boxes.ids == nullptr ? boxes.first_id + static_cast<std::uint32_t>(i) : boxes.ids[i];
}

inline NumberedBoxes slice_of(const NumberedBoxes& all, Range range) {
  const std::size_t first = range.begin;
  const BoxColumns& from = all.boxes;
  return {.boxes = {from.min_x + first, from.min_y + first, from.max_x + first, from.max_y + first},
          .ids = all.ids == nullptr ? nullptr : all.ids + first,
          .first_id = all.first_id + static_cast<std::uint32_t>(first),
          .count = range.end - first};
}

/// Boxes and their ids, as a structure of arrays.
class BoxBuffers {
 public:
  /// Forgets the boxes.
  void reset(std::size_t count) {
    ids_.clear();
    for (Buffer<float>* column : {&min_x_, &min_y_, &max_x_, &max_y_}) column->reset(count);
    ids_.reset(count);
  }
  /// Keeps the boxes. If it throws, `size()` is as it was.
  void resize(std::size_t count) {
    for (Buffer<float>* column : {&min_x_, &min_y_, &max_x_, &max_y_}) column->resize(count);
    ids_.resize(count);
  }
  /// Replaces the boxes with copies of some others, one lot after another.
  void assign(std::span<const NumberedBoxes> lots);

  void set_box(std::size_t i, const Box& box) {
    min_x_[i] = box.min_x;
    min_y_[i] = box.min_y;
    max_x_[i] = box.max_x;
    max_y_[i] = box.max_y;
  }
  void set(std::size_t i, const Box& box, std::uint32_t id) {
    set_box(i, box);
    ids_[i] = id;
  }

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] Box box(std::size_t i) const { return box_at(view().boxes, i); }
  [[nodiscard]] std::uint32_t* ids() { return ids_.data(); }
  [[nodiscard]] BasicBoxColumns<float> columns() { return columns_from(0); }
  [[nodiscard]] BasicBoxColumns<float> columns_from(std::size_t first) {
    return {min_x_.data() + first, min_y_.data() + first, max_x_.data() + first,
            max_y_.data() + first};
  }
  [[nodiscard]] NumberedBoxes view() const {
    return {{min_x_.data(), min_y_.data(), max_x_.data(), max_y_.data()}, ids_.data(), 0, size()};
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(min_x_, min_y_, max_x_, max_y_, ids_); }

 private:
  Buffer<float> min_x_, min_y_, max_x_, max_y_;
  Buffer<std::uint32_t> ids_;
};

}  // namespace graze::detail
