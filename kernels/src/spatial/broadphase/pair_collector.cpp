#include "spatial/broadphase/pair_collector.hpp"

#include <algorithm>
#include <string>

#include "compiler.hpp"
#include "graze/error.hpp"

namespace graze::detail {
namespace {

template <class Keep>
void keep_in_sink(PairSink& sink, Keep keep) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < sink.count; ++i) {
    const std::uint32_t a = sink.a[i] & ~visitor_bit;
    const std::uint32_t b = sink.b[i] & ~visitor_bit;
    sink.a[kept] = a;
    sink.b[kept] = b;
    kept += std::size_t{keep(a, b)};
  }
  sink.count = kept;
}

void apply_filter(PairFilter filter, PairSink& sink) {
  if (filter.is_query != nullptr) {
    keep_in_sink(sink, [filter](std::uint32_t query, std::uint32_t item) {
      return filter.is_query[item] == 0 || query < item;
    });
  }
  if (filter.layers != nullptr) {
    keep_in_sink(sink, [filter](std::uint32_t a, std::uint32_t b) {
      return meet(filter.layers[a], filter.layers[b]);
    });
  }
  if (filter.roots != nullptr) {
    keep_in_sink(sink, [roots = filter.roots->data(), count = filter.roots->size()](
                           std::uint32_t a, std::uint32_t b) {
      return std::max(a, b) >= count || roots[a] != roots[b];
    });
  }
}

void write_in_order(const PairSink& sink, std::size_t count, Pair* GRAZE_RESTRICT out) {
  for (std::size_t i = 0; i < count; ++i) {
    // Signed, since that is the comparison which every CPU can vectorise.
    const auto a = static_cast<std::int32_t>(sink.a[i] & ~visitor_bit);
    const auto b = static_cast<std::int32_t>(sink.b[i] & ~visitor_bit);
    out[i].a = static_cast<std::uint32_t>(std::min(a, b));
    out[i].b = static_cast<std::uint32_t>(std::max(a, b));
  }
}

}  // namespace

void PairCollector::begin(PairList& list, std::size_t max_pairs, std::size_t known) {
  list_ = &storage_of(list);
  list_->clear();
  filter_ = {};
  max_pairs_ = max_pairs;
  known_ = known;
  found_ = 0;
  for (auto& [sink] : sinks_) {
    sink.count = 0;
    sink.tests = 0;
  }
}

void PairCollector::open(std::size_t workers) {
  if (workers <= sinks_.size()) return;
  sinks_.resize(workers);
  for (auto& [sink] : sinks_) {
    sink.owner = this;
    sink.drain = [](PairSink& full) { static_cast<PairCollector*>(full.owner)->drain(full); };
  }
}

void PairCollector::filter_by(PairFilter filter) {
  if (filter == filter_) return;
  checkpoint();
  filter_ = filter;
}

std::size_t PairCollector::checkpoint() {
  for (auto& [sink] : sinks_) drain(sink);
  return found_;
}

void PairCollector::roll_back(std::size_t checkpoint) {
  for (auto& [sink] : sinks_) sink.count = 0;
  found_ = checkpoint;
}

void PairCollector::drain(PairSink& sink) {
  apply_filter(filter_, sink);
  const std::size_t count = std::exchange(sink.count, 0);
  if (count == 0) return;
  const std::size_t start = found_.fetch_add(count, std::memory_order_relaxed);
  if (known_ + start + count > max_pairs_) {
    throw Error("more than " + std::to_string(max_pairs_) +
                " pairs were found, which is the limit set by max_pairs");
  }
  if (start + count <= list_->capacity()) write_in_order(sink, count, list_->data() + start);
}

bool PairCollector::finish() {
  const bool fitted = checkpoint() <= list_->capacity();
  list_->reset(found_);
  return fitted;
}

std::uint64_t PairCollector::tests() const {
  std::uint64_t tests = 0;
  for (const auto& [sink] : sinks_) tests += sink.tests;
  return tests;
}

}  // namespace graze::detail
