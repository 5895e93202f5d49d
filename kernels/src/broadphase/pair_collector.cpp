#include "broadphase/pair_collector.hpp"

#include <algorithm>
#include <string>

#include "graze/error.hpp"

namespace graze::detail {
namespace {

std::size_t keep_meeting(PairSink& sink, const Layers* layers) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < sink.count; ++i) {
    const std::uint32_t a = sink.a[i] & ~visitor_bit;
    const std::uint32_t b = sink.b[i] & ~visitor_bit;
    sink.a[kept] = a;
    sink.b[kept] = b;
    kept += std::size_t{meet(layers[a], layers[b])};
  }
  return kept;
}

void write_in_order(const PairSink& sink, std::size_t count, Pair* __restrict out) {
  for (std::size_t i = 0; i < count; ++i) {
    // Signed, since that is the comparison which every CPU can vectorise.
    const auto a = static_cast<std::int32_t>(sink.a[i] & ~visitor_bit);
    const auto b = static_cast<std::int32_t>(sink.b[i] & ~visitor_bit);
    out[i].a = static_cast<std::uint32_t>(std::min(a, b));
    out[i].b = static_cast<std::uint32_t>(std::max(a, b));
  }
}

}  // namespace

void PairCollector::begin(PairList& list, std::size_t max_pairs) {
  list_ = &list.pairs_;
  list_->clear();
  layers_ = nullptr;
  max_pairs_ = max_pairs;
  found_ = 0;
  for (auto& [sink] : sinks_) sink.count = sink.tests = 0;
}

void PairCollector::open(std::size_t workers) {
  if (workers <= sinks_.size()) return;
  sinks_.resize(workers);
  for (auto& [sink] : sinks_) {
    sink.owner = this;
    sink.drain = [](PairSink& full) { static_cast<PairCollector*>(full.owner)->drain(full); };
  }
}

void PairCollector::filter_by(const Layers* layers_by_id) {
  if (layers_by_id == layers_) return;
  for (auto& [sink] : sinks_) drain(sink);
  layers_ = layers_by_id;
}

void PairCollector::drain(PairSink& sink) {
  const std::size_t count = layers_ == nullptr ? sink.count : keep_meeting(sink, layers_);
  sink.count = 0;
  if (count == 0) return;
  const std::size_t start = found_.fetch_add(count, std::memory_order_relaxed);
  if (start + count > max_pairs_) {
    throw Error("more than " + std::to_string(max_pairs_) +
                " pairs of boxes overlap, which is the limit set by max_pairs");
  }
  if (start + count <= list_->capacity()) write_in_order(sink, count, list_->data() + start);
}

bool PairCollector::finish() {
  for (auto& [sink] : sinks_) drain(sink);
  const bool fitted = found_ <= list_->capacity();
  list_->reset(found_);
  return fitted;
}

std::uint64_t PairCollector::tests() const {
  std::uint64_t tests = 0;
  for (const auto& [sink] : sinks_) tests += sink.tests;
  return tests;
}

}  // namespace graze::detail
