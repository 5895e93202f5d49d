#pragma once

#include <array>

#include "graze/detail/buffer.hpp"
#include "placement.hpp"

namespace graze::detail::motion {

/// Finds the bodies whose courses may come near a box, during one step. It is a hierarchy of loose
/// hashed grids: a box is listed once, in the cell of its lower corner, at the finest level whose
/// cells are as large as it is. So adding a box is one write, whatever its size.
///
/// Nothing is removed. A course that a body has left only makes it a needless candidate.
class CourseGrid {
 public:
  /// Empties it. The finest cells are made for about `count` boxes of about this size.
  void reset(double box_size, std::size_t count);
  void add(std::uint32_t body, const Box& box);

  /// Calls visit(body) for the boxes that overlap a box, perhaps more than once.
  template <class Visit>
  void for_each_in(const Box& box, Visit visit) const {
    for (std::size_t i = 0; i < levels_in_use_; ++i) levels_[i].for_each_in(box, visit);
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::uint32_t end_of_list = UINT32_MAX;

  struct Item {
    Box box;
    std::uint32_t body;
    std::uint32_t next;
  };

  struct Level {
    double cells_per_unit = 0;
    /// The longest side of any box here.
    double largest = 0;
    /// Rows and columns wrap round, so that memory does not depend on the size of the world.
    unsigned column_bits = 0;
    Buffer<std::uint32_t> heads;
    Buffer<Item> items;

    [[nodiscard]] std::int64_t cell_of(double coordinate) const {
      // The bias makes the cast round down.
      constexpr double bias = 0x1p44;
      return static_cast<std::int64_t>(std::clamp(coordinate * cells_per_unit, -bias, bias) + bias);
    }
    [[nodiscard]] std::size_t bucket_of(std::int64_t column, std::int64_t row) const {
      return static_cast<std::size_t>(row * ((1 << column_bits) + 1) + column) & (heads.size() - 1);
    }
    void link(std::uint32_t item);
    void rehash(std::size_t count);

    template <class Visit>
    void for_each_in(const Box& box, Visit& visit) const {
      if (items.size() == 0) return;
      const std::int64_t left = cell_of(box.min_x - largest);
      const std::int64_t right = cell_of(box.max_x);
      const std::int64_t bottom = cell_of(box.min_y - largest);
      const std::int64_t top = cell_of(box.max_y);
      const double cells =
          static_cast<double>(right - left + 1) * static_cast<double>(top - bottom + 1);
      if (cells > static_cast<double>(items.size())) {
        for (const Item& item : items) {
          if (overlap(item.box, box)) visit(item.body);
        }
        return;
      }
      for (std::int64_t row = bottom; row <= top; ++row) {
        for (std::int64_t column = left; column <= right; ++column) {
          for (std::uint32_t i = heads[bucket_of(column, row)]; i != end_of_list;
               i = items[i].next) {
            if (overlap(items[i].box, box)) visit(items[i].body);
          }
        }
      }
    }
  };

  /// The cells of each are four times as wide as those of the one before.
  std::array<Level, 12> levels_;
  std::size_t levels_in_use_ = 0;
};

}  // namespace graze::detail::motion
