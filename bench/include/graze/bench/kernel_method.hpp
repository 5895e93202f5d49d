#pragma once

// A way to answer a batch of yes/no tests.

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "graze/bench/method.hpp"
#include "graze/scenarios/batch.hpp"

namespace graze::bench {

/// Built anew for each repetition. It converts and prepares the batch when it is made, and is run
/// once before the timer starts.
class KernelMethod {
 public:
  KernelMethod() = default;
  KernelMethod(const KernelMethod&) = delete;
  KernelMethod& operator=(const KernelMethod&) = delete;
  virtual ~KernelMethod() = default;

  /// Timed. Writes 1 or 0 for each item.
  virtual void run(std::span<std::uint8_t> hits) = 0;

  /// Outside the timer, after `run`: a method whose output has another form turns it into hits.
  virtual void collect(std::span<std::uint8_t> /*hits*/) {}

  [[nodiscard]] virtual Work work() const { return {}; }
};

/// The batch outlives the method. Timed as `setup_ms`.
using MakeKernelMethod = std::function<std::unique_ptr<KernelMethod>(const scenarios::Batch& batch,
                                                                     const MethodOptions& options)>;

struct KernelEntry {
  std::string name;
  /// One line for `graze list`.
  std::string summary;
  /// `make` is called only for these.
  std::vector<scenarios::Kernel> kernels;
  MakeKernelMethod make;
  Axes axes{};
};

}  // namespace graze::bench
