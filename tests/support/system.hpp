#pragma once

// What the tests need from the operating system, on Windows and elsewhere.

#include <cstddef>
#include <functional>

namespace graze::test {

/// Memory that ends where an inaccessible page begins.
class FencedBlock {
 public:
  explicit FencedBlock(std::size_t bytes);
  FencedBlock(const FencedBlock&) = delete;
  FencedBlock& operator=(const FencedBlock&) = delete;
  ~FencedBlock();

  [[nodiscard]] void* data() const { return data_; }

 private:
  std::size_t mapped_bytes_;
  char* mapping_;
  char* data_;
};

/// Runs a call on a new thread, and gives the most bytes of its stack that were in use. A new stack
/// is all zeros, so the lowest byte that is not zero shows how deep the call went.
std::size_t stack_used_by(const std::function<void()>& call);

}  // namespace graze::test
