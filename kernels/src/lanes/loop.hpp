#pragma once

// The one loop that hides lanes and tails from the kernels.

#include "lanes/kernel_data.hpp"
#include "lanes/lanes.hpp"

namespace graze::detail {
namespace {

/// A whole vector of items.
struct Whole {
  std::size_t first;

  [[nodiscard]] static unsigned live() { return all_lanes; }
  [[nodiscard]] std::size_t item(std::size_t lane) const { return first + lane; }
  Floats operator()(const float* column) const { return load(column + first); }
  void write(float* column, Floats v) const { store(column + first, v); }
  void write(std::uint8_t* column, unsigned lanes) const { store_bits(column + first, lanes); }
};

/// The items left over. Spare lanes repeat the last one, so they hold valid data.
struct Tail {
  std::size_t first;
  std::size_t count;

  [[nodiscard]] unsigned live() const { return first_lanes(count); }
  [[nodiscard]] std::size_t item(std::size_t lane) const { return first + fewer(lane, count - 1); }
  Floats operator()(const float* column) const {
    return load_first(column + first, count, column[first + count - 1]);
  }
  void write(float* column, Floats v) const {
    float items[width];
    store(items, v);
    std::memcpy(column + first, items, count * sizeof(float));
  }
  void write(std::uint8_t* column, unsigned lanes) const {
    for (std::size_t i = 0; i < count; ++i) column[first + i] = (lanes >> i) & 1U;
  }
};

/// Calls `body` with each Whole and Tail of a range for as long as it returns true.
template <class Body>
GRAZE_FLATTEN inline bool all_vectors(Range range, Body body) {
  std::size_t i = range.begin;
  for (; i + width <= range.end; i += width) {
    if (!body(Whole{i})) return false;
  }
  return i == range.end || body(Tail{i, range.end - i});
}

template <class Body>
inline void for_each_vector(Range range, Body body) {
  all_vectors(range, [&](auto at) {
    body(at);
    return true;
  });
}

/// A whole vector from columns that may be read past their end.
struct Padded : Whole {
  std::size_t end;
  [[nodiscard]] unsigned live() const { return first_lanes(end - first); }
};

template <class Test>
inline bool any_vector(Range range, Test test) {
  for (std::size_t i = range.begin; i < range.end; i += width) {
    if (test(Padded{{i}, range.end})) return true;
  }
  return false;
}

/// Splits a range into blocks whose working data fits on the stack.
template <class Body>
inline void for_each_block(Range range, std::size_t size, Body body) {
  for (std::size_t i = range.begin; i < range.end; i += size) {
    body(Range{i, fewer(i + size, range.end)});
  }
}

inline std::uint32_t id_of(const NumberedBoxes& boxes, std::size_t i) {
  return boxes.ids == nullptr ? boxes.first_id + static_cast<std::uint32_t>(i) : boxes.ids[i];
}

/// Appends pairs to a sink without a branch on which lanes hit. The counts live here, where the
/// compiler can keep them in registers, until `finish`.
class Emitter {
 public:
  explicit Emitter(PairSink& sink) : sink_(&sink), count_(sink.count) {}

  void emit(Ints a, Ints b, unsigned lanes) {
    compress(sink_->a + count_, a, lanes);
    keep(b, lanes);
  }
  void emit_one_with_many(std::uint32_t a, Ints b, unsigned lanes) {
    store(sink_->a + count_, splat(std::size_t{a}));
    keep(b, lanes);
  }
  void count_tests(std::size_t tests) { tests_ += tests; }
  void finish() {
    sink_->count = count_;
    sink_->tests += tests_;
  }

 private:
  void keep(Ints b, unsigned lanes) {
    compress(sink_->b + count_, b, lanes);
    count_ += count_lanes(lanes);
    if (count_ >= PairSink::capacity) [[unlikely]] {
      sink_->count = count_;
      sink_->drain(*sink_);
      count_ = 0;
    }
  }

  PairSink* sink_;
  std::size_t count_;
  std::uint64_t tests_ = 0;
};

}  // namespace
}  // namespace graze::detail
