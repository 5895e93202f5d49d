#pragma once

// Most of the C structs have a twin in C++, with the same fields at the same places. So arrays pass
// through without a copy. tests/c/layout_test.cpp compares the twins field by field.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

#include "graze.h"
#include "graze/graze.hpp"
#include "status.hpp"

namespace graze::c {

/// The table of twins. The functions are only declared. Any other type is its own twin.
template <typename T>
T twin_of(T);
Vec2 twin_of(graze_vec2);
Box twin_of(graze_box);
Transform twin_of(graze_transform);
ShapeId twin_of(graze_shape_id);
BodyId twin_of(graze_body_id);
Body twin_of(graze_body);
BodyPair twin_of(graze_body_pair);
Pair twin_of(graze_pair);
Contact twin_of(graze_contact);
Impact twin_of(graze_impact);
Hit twin_of(graze_hit);
Floor twin_of(graze_floor);
MoveHit twin_of(graze_move_hit);
Move twin_of(graze_move);
CastHit twin_of(graze_cast_hit);
Nearest twin_of(graze_nearest);
Distance twin_of(graze_distance);
Match twin_of(graze_match);
Stats twin_of(graze_stats);
Isa twin_of(graze_isa);

template <typename C>
using Twin = decltype(twin_of(C{}));

template <typename To, typename From>
To same_bytes(const From& from) {
  static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To>);
  To to;
  std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

template <typename C>
Twin<C> to_cpp(const C& value) {
  return same_bytes<Twin<C>>(value);
}

template <typename C>
C to_c(const Twin<C>& value) {
  return same_bytes<C>(value);
}

/// Checks `answer` before it calls `find`, so that a null pointer changes nothing.
template <typename C, typename Find>
graze_status answer_with(C* answer, const char* name, Find find) noexcept {
  return guarded([&] {
    required(answer, name);
    *answer = to_c<C>(find());
  });
}

/// The caller's array, as its twins.
template <typename C>
auto twins(C* items, std::size_t count, const char* name) {
  using Item = std::conditional_t<std::is_const_v<C>, const Twin<C>, Twin<C>>;
  static_assert(sizeof(Item) == sizeof(C));
  static_assert(alignof(Item) == alignof(C));
  return array(reinterpret_cast<Item*>(items), count, name);
}

/// The caller's room for a list of unknown length. Make it before the work, since it checks the
/// pointers.
template <typename C>
class ListOut {
 public:
  ListOut(C* items, std::size_t capacity, std::size_t* count, const char* name)
      : room_(twins(items, capacity, name)), count_(required(count, "count")), name_(name) {
    count_ = 0;
  }

  /// Writes the list's length, and as many of its items as fit.
  template <typename List>
  void write_what_fits(const List& list) {
    count_ = list.size();
    std::copy_n(list.begin(), std::min(count_, room_.size()), room_.begin());
  }

  /// Writes a length, and throws if it is above the capacity.
  void require_room(std::size_t count) {
    count_ = count;
    if (count > room_.size()) throw TooSmall(name_, room_.size(), count);
  }

  template <typename List>
  void write(const List& list) {
    write_what_fits(list);
    require_room(list.size());
  }

 private:
  std::span<Twin<C>> room_;
  std::size_t& count_;
  const char* name_;
};

}  // namespace graze::c
