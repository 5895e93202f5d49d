#pragma once

#include "runtime/kernel_table.hpp"
#include "spatial/index/box_buffers.hpp"

namespace graze::detail {

/// The room to sort one row of boxes along x.
class RowSorter {
 public:
  static constexpr std::size_t bytes_per_box = 36;

  void reserve(std::size_t count) {
    sorted_.reset(count);
    floor_x_.reset(count);
    for (Buffer<std::uint32_t>* column : {&keys_, &starts_, &sources_}) column->reset(count);
  }

  /// The result lasts until the next call.
  SortedBoxes sort(const KernelTable& kernels, const Entry* entries, std::size_t count) {
    const SortedBoxes row{.boxes = sorted_.columns(),
                          .ids = sorted_.ids(),
                          .floor_x = floor_x_.data(),
                          .next_row = entries + count};
    kernels.sort_by_x(entries, count, {keys_.data(), starts_.data(), sources_.data()}, row);
    return row;
  }

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(sorted_, floor_x_, keys_, starts_, sources_);
  }

 private:
  BoxBuffers sorted_;
  Buffer<float> floor_x_;
  Buffer<std::uint32_t> keys_, starts_, sources_;
};

}  // namespace graze::detail
