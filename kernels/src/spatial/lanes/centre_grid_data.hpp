#pragma once

// The plain data of the kernels that search a grid of centres.

#include "lanes/kernel_data.hpp"

namespace graze::detail {

/// Circles in the order of the cells that hold their centres, row after row. So the circles of some
/// neighbouring cells of one row are one stretch of memory.
struct CentreGridView {
  CellAxis x, y;
  /// One more than the number of columns. The last cell of each row is its padding, which holds
  /// max_width circles that are infinitely far away.
  std::uint32_t stride;
  float largest_radius;
  /// Where each cell's circles start.
  const std::uint32_t* starts;
  const Origin* circles;
};

/// The most questions that one call of a kernel takes.
inline constexpr std::size_t most_grid_questions = 256;

/// The space after each list that is still to be sorted.
inline constexpr std::size_t list_padding = max_width;

/// Room for the answers to some questions, one after another.
struct IdLists {
  std::uint32_t* ids;
  /// Working memory, as long as `ids`. Each has list_padding + max_width more items than `room`.
  std::uint32_t* unsorted;
  std::size_t room;
  /// How many ids each question has.
  std::uint32_t* counts;
};

/// How far a search of a grid came.
struct GridProgress {
  std::size_t questions;
  std::size_t ids;
  /// How many circles it looked at. Each row of a question counts as `tests_per_row` more.
  std::size_t tests;
};

inline constexpr std::size_t tests_per_row = 8;

/// A kernel takes no further question after this many tests.
inline constexpr std::size_t most_grid_tests = 256 * most_grid_questions;

}  // namespace graze::detail
