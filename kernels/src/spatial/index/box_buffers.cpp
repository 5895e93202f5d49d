#include "spatial/index/box_buffers.hpp"

#include <algorithm>
#include <numeric>

namespace graze::detail {

void BoxBuffers::assign(std::span<const NumberedBoxes> lots) {
  std::size_t total = 0;
  for (const NumberedBoxes& lot : lots) total += lot.count;
  reset(total);
  std::size_t first = 0;
  for (const NumberedBoxes& lot : lots) {
    std::copy_n(lot.boxes.min_x, lot.count, &min_x_[first]);
    std::copy_n(lot.boxes.min_y, lot.count, &min_y_[first]);
    std::copy_n(lot.boxes.max_x, lot.count, &max_x_[first]);
    std::copy_n(lot.boxes.max_y, lot.count, &max_y_[first]);
    if (lot.ids == nullptr) {
      std::iota(&ids_[first], &ids_[first] + lot.count, lot.first_id);
    } else {
      std::copy_n(lot.ids, lot.count, &ids_[first]);
    }
    first += lot.count;
  }
}

}  // namespace graze::detail
