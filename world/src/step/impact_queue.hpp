#pragma once

#include <algorithm>
#include <tuple>

#include "collide/plane.hpp"
#include "counting_sort.hpp"
#include "graze/pair_list.hpp"

namespace graze::detail {

/// The impacts that lie ahead in a step, the earliest first. Most are known from the start. Those
/// are sorted once, and only the later ones go through a heap.
class ImpactQueue {
 public:
  static constexpr std::uint32_t no_link = UINT32_MAX;

  /// An impact that will happen if its bodies keep their trajectories.
  struct Event {
    double t;
    /// If there is no link, b is a wall. If b is `no_link` too, a only has to look further ahead.
    Pair pair;
    std::uint32_t link;
    /// How many impacts each body had had.
    std::uint16_t impacts_of_a;
    std::uint16_t impacts_of_b;
    /// From a to b.
    Real2 normal;
    /// Where a meets a wall.
    Real2 position{};
  };

  void clear() {
    heap_.clear();
    sorted_.clear();
    next_ = 0;
    has_started_ = false;
  }

  void push(const Event& event) {
    heap_.push_back(event);
    if (has_started_) std::push_heap(heap_.begin(), heap_.end(), is_later);
  }

  /// Sorts the events so far: into as many spans of time as there are events, and then within each.
  void start() {
    has_started_ = true;
    const std::size_t count = heap_.size();
    if (count == 0) return;
    sorted_.reset(count);
    ends_.reset(count + 1);
    std::fill(ends_.begin(), ends_.end(), 0);
    const auto span_of = [&](std::size_t i) {
      return static_cast<std::size_t>(heap_[i].t * static_cast<double>(count));
    };
    count_by_key(count, span_of, ends_.data());
    counts_to_starts(ends_.data(), ends_.size());
    deal_by_key(count, span_of, ends_.data(),
                [&](std::size_t i, std::uint32_t place) { sorted_[place] = heap_[i]; });
    Event* first = sorted_.begin();
    for (const std::uint32_t end : ends_) {
      Event* const last = sorted_.begin() + end;
      if (last - first > 1)
        std::sort(first, last, [](const Event& p, const Event& q) { return is_later(q, p); });
      first = last;
    }
    heap_.clear();
  }

  [[nodiscard]] bool empty() const { return heap_.size() == 0 && next_ == sorted_.size(); }

  Event pop() {
    const bool takes_sorted =
        next_ != sorted_.size() && (heap_.size() == 0 || is_later(heap_[0], sorted_[next_]));
    if (takes_sorted) return sorted_[next_++];
    std::pop_heap(heap_.begin(), heap_.end(), is_later);
    heap_.resize(heap_.size() - 1);
    return *heap_.end();
  }

  /// An event that will come in about so many pops, or null.
  [[nodiscard]] const Event* peek(std::size_t ahead) const {
    return next_ + ahead < sorted_.size() ? &sorted_[next_ + ahead] : nullptr;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(sorted_, heap_, ends_); }

 private:
  /// A body has one wall ahead at a time, so the wall's index is left out, and the order of the
  /// tiles with it.
  static constexpr auto is_later = [](const Event& p, const Event& q) {
    const auto key = [](const Event& event) {
      return std::tuple{event.t, event.pair.a, event.link == no_link ? 0 : event.pair.b};
    };
    return key(q) < key(p);
  };

  Buffer<Event> sorted_;
  std::size_t next_ = 0;
  Buffer<Event> heap_;
  Buffer<std::uint32_t> ends_;
  bool has_started_ = false;
};

}  // namespace graze::detail
