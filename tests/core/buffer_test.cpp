#include "graze/detail/buffer.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <new>

namespace graze::test {
namespace {

TEST(Buffers, ACountWhoseBytesWouldWrapIsOutOfMemory) {
  constexpr std::size_t count = SIZE_MAX / sizeof(double) + 1;
  detail::Buffer<double> buffer;
  EXPECT_THROW(buffer.reserve(count), std::bad_alloc);
  EXPECT_THROW(buffer.reset(count), std::bad_alloc);
}

}  // namespace
}  // namespace graze::test
