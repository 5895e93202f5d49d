#include "spatial/broadphase/grid.hpp"

#include <bit>
#include <cmath>

#include "spatial/index/sample.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t grain = 4096;

/// More rows than this scatter to more places than the cache holds; further ones wrap round.
constexpr std::size_t max_rows = 4096;

std::size_t most_rows_for(std::size_t count) {
  return std::bit_floor(std::clamp<std::size_t>(count / 16, 1, max_rows));
}

/// Low rows copy many boxes into a second row, and high rows test many that are apart in y. The
/// balance depends on how much of the plane the boxes cover.
double best_height(const Sample& sample, std::size_t count) {
  if (sample.y.size == 0) return sample.y.range / static_cast<double>(most_rows_for(count));
  const double area = (sample.x.range + sample.x.size) * (sample.y.range + sample.y.size);
  const double covered = static_cast<double>(count) * sample.x.size * sample.y.size;
  const double boxes_high = covered > 0 ? std::sqrt(1 + 16 * area / covered) : 8;
  return sample.y.size * std::clamp(boxes_high, 3.5, 8.0);
}

RowMap map_rows(const Spread& y, double height, std::size_t count) {
  const auto most = static_cast<double>(most_rows_for(count));
  const auto rows = static_cast<std::uint32_t>(std::min(1.25 * y.range / height + 2, most));
  return {static_cast<float>(y.low), static_cast<float>(1 / height), std::bit_ceil(rows)};
}

/// With the buffers' headroom, this keeps the grid within 96 bytes a box.
std::size_t max_bytes(std::size_t count) { return 66 * count + 4096; }

bool fits_in_memory(std::size_t entries, std::size_t largest_row, std::size_t count) {
  return entries * sizeof(Entry) + largest_row * RowSorter::bytes_per_box <= max_bytes(count);
}

/// Keeps the shares' counters in cache lines of their own.
std::size_t stride_of(RowMap map) { return map.row_count + 16; }

}  // namespace

float Grid::find_pairs(const Search& search, float asked_height, WorkLimit& limit) {
  const std::size_t boxes = search.boxes.count;
  const std::size_t shares = search.team.workers_for(boxes, grain);
  const Sample sample = take_sample(search.boxes);
  double height = asked_height > 0 ? asked_height : best_height(sample, boxes);
  height = std::max({height, sample.y.size / 4, sample.y.range * 0x1p-28, 0x1p-126});

  // The sample can miss tall boxes, so the count has the last word.
  for (double growth = 2;; height *= growth, growth *= 1.25) {
    const RowMap map = map_rows(sample.y, height, boxes);
    const std::optional<std::size_t> largest_row = count(search, map, shares);
    if (!largest_row || !fits_in_memory(entry_count_, *largest_row, boxes)) continue;
    scatter(search, map, shares);
    search_rows(search, *largest_row, limit);
    return static_cast<float>(height);
  }
}

std::optional<std::size_t> Grid::count(const Search& search, RowMap map, std::size_t shares) {
  const std::size_t most_rows = most_rows_for(search.boxes.count);
  cursors_.reset(shares * (most_rows + 16));
  row_starts_.reset(most_rows + 1);
  row_starts_.resize(map.row_count + 1);
  const std::size_t most_entries = max_bytes(search.boxes.count) / sizeof(Entry);
  std::atomic<bool> is_too_many = false;
  search.team.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
    std::uint32_t* counts = &cursors_[share * stride_of(map)];
    std::fill_n(counts, map.row_count, 0);
    const Range range = share_of(share, shares, search.boxes.count);
    if (!search.kernels.count_rows(search.boxes.boxes, range, map, most_entries, counts)) {
      is_too_many = true;
    }
  });
  if (is_too_many) return std::nullopt;

  std::size_t largest_row = 0;
  std::size_t total = 0;
  for (std::size_t row = 0; row < map.row_count; ++row) {
    const std::size_t start = total;
    row_starts_[row] = static_cast<std::uint32_t>(start);
    for (std::size_t share = 0; share < shares; ++share) {
      std::uint32_t& cursor = cursors_[share * stride_of(map) + row];
      const std::uint32_t counted = cursor;
      cursor = static_cast<std::uint32_t>(total);
      total += counted;
    }
    largest_row = std::max(largest_row, total - start);
  }
  row_starts_[map.row_count] = static_cast<std::uint32_t>(total);
  entry_count_ = total;
  return largest_row;
}

void Grid::scatter(const Search& search, RowMap map, std::size_t shares) {
  entries_.reset(entry_count_);
  search.team.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
    search.kernels.scatter_rows(search.boxes, share_of(share, shares, search.boxes.count), map,
                                &cursors_[share * stride_of(map)], entries_.data());
  });
}

void Grid::search_rows(const Search& search, std::size_t largest_row, WorkLimit& limit) {
  // More workers than this would only wait for the largest row.
  const std::size_t workers = search.open(entry_count_, std::max(grain, largest_row));
  if (sorters_.size() < workers) sorters_.resize(workers);
  for (std::size_t worker = 0; worker < workers; ++worker) sorters_[worker].reserve(largest_row);

  // A long row is searched in pieces, so that the limit can stop it.
  const std::size_t piece = largest_row > 4096 ? 8 * max_width : 4096;
  const std::size_t rows = row_starts_.size() - 1;
  search.team.for_blocks(workers, rows, 1 + rows / 256, [&](Range block, std::size_t worker) {
    for (std::size_t row = block.begin; row < block.end; ++row) {
      const std::size_t size = row_starts_[row + 1] - row_starts_[row];
      if (size < 2 || limit.is_passed()) continue;
      const SortedBoxes sorted =
          sorters_[worker].sort(search.kernels, &entries_[row_starts_[row]], size);
      PairSink& sink = search.out.sink(worker);
      for (std::size_t first = 0; first < size; first += piece) {
        const Range range{first, std::min(first + piece, size)};
        limit.run(sink, [&] { search.kernels.sweep_sorted(sorted, range, sink); });
      }
    }
  });
}

std::size_t Grid::bytes() const {
  std::size_t bytes = bytes_of(cursors_, row_starts_, entries_);
  for (const RowSorter& sorter : sorters_) bytes += sorter.bytes();
  return bytes;
}

}  // namespace graze::detail
