#include "motion/course_grid.hpp"

#include <bit>

namespace graze::detail::motion {

void CourseGrid::reset(double box_size, std::size_t count) {
  double cell = std::max(2 * box_size, 0x1p-100);
  for (Level& level : levels_) {
    level.cells_per_unit = 1 / cell;
    level.largest = 0;
    level.items.clear();
    level.heads.clear();
    cell *= 4;
  }
  levels_in_use_ = 1;
  levels_[0].items.reset(count);
  levels_[0].items.clear();
  levels_[0].rehash(count);
}

void CourseGrid::add(std::uint32_t body, const Box& box) {
  const double size = std::max(double{box.max_x} - box.min_x, double{box.max_y} - box.min_y);
  std::size_t number = 0;
  while (number + 1 < levels_.size() && size * levels_[number].cells_per_unit > 1) ++number;
  levels_in_use_ = std::max(levels_in_use_, number + 1);
  Level& level = levels_[number];
  level.largest = std::max(level.largest, size);
  if (level.items.size() >= 2 * level.heads.size()) level.rehash(2 * level.items.size());
  level.items.push_back({.box = box, .body = body, .next = end_of_list});
  level.link(static_cast<std::uint32_t>(level.items.size() - 1));
}

void CourseGrid::Level::link(std::uint32_t item) {
  const Box& box = items[item].box;
  items[item].next = std::exchange(heads[bucket_of(cell_of(box.min_x), cell_of(box.min_y))], item);
}

void CourseGrid::Level::rehash(std::size_t count) {
  heads.resize(std::bit_ceil(std::max<std::size_t>(count * 3 / 4, 16)));
  column_bits = static_cast<unsigned>(std::bit_width(heads.size())) / 2;
  std::fill(heads.begin(), heads.end(), end_of_list);
  for (std::uint32_t item = 0; item < items.size(); ++item) link(item);
}

std::size_t CourseGrid::bytes() const {
  std::size_t bytes = 0;
  for (const Level& level : levels_) bytes += bytes_of(level.heads, level.items);
  return bytes;
}

}  // namespace graze::detail::motion
