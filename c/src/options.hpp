#pragma once

#include "graze.h"
#include "graze/graze.hpp"

namespace graze::c {

/// The caller's threads, if it has any. Options that are made from it must not outlive it.
class HostThreads final : public ParallelFor {
 public:
  explicit HostThreads(const graze_parallel_for& host) : host_(host) {}

  [[nodiscard]] int thread_count() const override { return host_.thread_count; }
  void run(int count, Job job) override { host_.run(host_.context, count, job.function, job.data); }

  [[nodiscard]] ParallelFor* or_null() { return host_.run != nullptr ? this : nullptr; }

 private:
  graze_parallel_for host_;
};

Options options_from(const graze_options& options, HostThreads& threads);

}  // namespace graze::c
