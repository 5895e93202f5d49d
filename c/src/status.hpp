#pragma once

// What every call of the C API does: check the caller's pointers, and turn exceptions into a
// status.

#include <cstddef>
#include <span>

#include "graze.h"
#include "graze/error.hpp"

namespace graze::c {

/// A list is longer than the caller's array.
class TooSmall : public Error {
 public:
  TooSmall(const char* name, std::size_t capacity, std::size_t count);
};

/// The status of the exception that is being handled. Its text becomes the thread's last error.
graze_status status_of_exception() noexcept;

template <typename Call>
graze_status guarded(Call call) noexcept {
  try {
    call();
    return GRAZE_OK;
  } catch (...) {
    return status_of_exception();
  }
}

[[noreturn]] void refuse_null(const char* name);

template <typename T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return *pointer;
}

/// Throws for an array that is missing, or longer than any can be, as a count of -1 is.
void check_array(const void* items, std::size_t count, std::size_t item_size, const char* name);

template <typename T>
std::span<T> array(T* items, std::size_t count, const char* name) {
  check_array(items, count, sizeof(T), name);
  return {items, count};
}

/// Gives the caller a new handle to what `make` returns, or a null one if that throws.
template <typename Handle, typename Make>
graze_status create(Handle** handle, const char* name, Make make) noexcept {
  return guarded([&] {
    required(handle, name) = nullptr;
    *handle = new Handle(make());  // NOLINT(bugprone-unhandled-exception-at-new): it is guarded.
  });
}

}  // namespace graze::c
