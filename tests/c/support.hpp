#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "graze.h"

#define EXPECT_OK(call) EXPECT_EQ(call, GRAZE_OK) << graze_last_error()

namespace graze::test {

/// Owns a handle. `&owner` is the place for a call to put one.
template <typename Handle, void (*Destroy)(Handle*)>
class Owner {
 public:
  Owner() = default;
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  ~Owner() { Destroy(handle_); }

  Handle** operator&() { return &handle_; }
  operator Handle*() const { return handle_; }

 private:
  Handle* handle_ = nullptr;
};

using CWorld = Owner<graze_world, graze_world_destroy>;
using CGeometry = Owner<graze_geometry, graze_geometry_destroy>;
using CSnapshot = Owner<graze_snapshot, graze_snapshot_destroy>;
using CBroadphase = Owner<graze_broadphase, graze_broadphase_destroy>;

inline testing::AssertionResult fails_with(graze_status status, std::string_view words) {
  if (status == GRAZE_BAD_INPUT &&
      std::string_view(graze_last_error()).find(words) != std::string_view::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << status << ": " << graze_last_error();
}

/// Gets a list that has some items: first with no room, then with one place too few, and then
/// whole.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> list_of(Function function, const Arguments&... arguments) {
  std::size_t count = 0;
  EXPECT_EQ(function(arguments..., nullptr, 0, &count), GRAZE_TOO_SMALL) << graze_last_error();
  if (count == 0) return {};
  std::vector<Item> too_few(count - 1);
  EXPECT_EQ(function(arguments..., too_few.data(), too_few.size(), &count), GRAZE_TOO_SMALL);
  std::vector<Item> items(count);
  EXPECT_OK(function(arguments..., items.data(), items.size(), &count));
  EXPECT_EQ(count, too_few.size() + 1);
  return items;
}

}  // namespace graze::test
