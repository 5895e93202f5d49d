#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace graze::detail {

/// A value made on first use, by whichever thread comes first. Its type is the caller's business,
/// so that core can keep an index which only the kernels understand.
class Lazy {
 public:
  template <class T, class... Arguments>
  const T& get(const Arguments&... arguments) const {
    if (!is_made()) {
      const std::lock_guard lock(mutex_);
      if (value_ == nullptr) value_ = std::make_shared<const T>(arguments...);
      made_.store(true, std::memory_order_release);
    }
    return *static_cast<const T*>(value_.get());
  }

  [[nodiscard]] bool is_made() const { return made_.load(std::memory_order_acquire); }

 private:
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const void> value_;
  mutable std::atomic<bool> made_ = false;
};

}  // namespace graze::detail
